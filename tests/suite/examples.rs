//! The examples do what they say.

use serde_json::Value;

use crate::support::{files_in, final_state, finish, rbsc};

fn unfinished(state: &Value) -> usize {
    state["cells"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|cell| cell["kind"] == "order" || cell["kind"] == "construction")
        .count()
}

fn assert_builds_the_site(script: &str, robots: usize) {
    let state = final_state(rbsc().args([script, "--robots", &robots.to_string()]));
    assert_eq!(state["robots"].as_array().unwrap().len(), robots);
    assert_eq!(unfinished(&state), 0, "{script} with {robots} robots");
    assert_ne!(state["funds"], 0);
}

#[test]
fn the_house_is_built_by_any_number_of_robots() {
    for robots in [1, 2, 3, 4, 8, 19, 32, 33, 65, 100] {
        assert_builds_the_site("examples/house.bas", robots);
    }
}

#[test]
fn plain_scripts_build_the_site_too() {
    for script in ["examples/japanese.bas", "examples/crew.bas", "tests/cases/r-basic/jobs/first_builder.bas"]
    {
        assert_builds_the_site(script, 1);
    }
}

#[test]
fn the_first_script_walks_a_square() {
    let robot = &final_state(rbsc().arg("examples/hello.bas"))["robots"][0];
    assert_eq!(robot["log"][0], format!("Hello from {}, {}", robot["pos"][0], robot["pos"][1]));
    assert_eq!(robot["log"][4], "Side 4 done, now facing NORTH");
    assert_eq!(robot["asleep"], true);
}

#[test]
fn the_patrol_visits_each_marker_twice() {
    let log = &final_state(rbsc().arg("examples/patrol.bas"))["robots"][0]["log"];
    let markers = ["RED_CONE", "BLUE_CUBE", "GREEN_SPHERE", "YELLOW_DIAMOND", "PURPLE_CYLINDER"];
    let wanted: Value = markers.repeat(2).iter().map(|marker| format!("Reached MK_{marker}")).collect();
    assert_eq!(*log, wanted);
}

#[test]
fn the_scenarios_meet_their_expectations() {
    for scenario in files_in("examples", "toml") {
        let run = finish(rbsc().arg(&scenario));
        assert_eq!((run.status, &*run.stderr), (Some(0), ""), "{}", scenario.display());
        assert!(run.stdout.contains("as the scenario expects"), "{}", run.stdout);
    }
}

#[test]
fn no_script_gets_a_warning() {
    for script in files_in("examples", "bas") {
        let run = finish(rbsc().arg(script).args(["--ticks", "0"]));
        assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""));
    }
}
