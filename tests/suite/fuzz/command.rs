//! `rbsc fuzz`, and its child processes.

use serde_json::{Value, json};

use crate::support::{final_state, finish, fuzz_summary, rbsc, small_program_case};

const SCENARIO: &str = "tests/cases/r-basic/jobs/tower.toml";

fn summary(arguments: &str) -> Value {
    final_state(rbsc().arg("fuzz").args(arguments.split(' ')))
}

fn sum(left: &Value, right: &Value) -> Value {
    match (left, right) {
        (Value::Object(left), _) => {
            left.iter().map(|(key, value)| (key.clone(), sum(value, &right[key]))).collect()
        }
        (Value::Number(left), _) => json!(left.as_u64().unwrap() + right.as_u64().unwrap()),
        _ => left.clone(),
    }
}

#[test]
fn shards_add_up_to_the_whole_on_any_number_of_threads() {
    let whole = summary("--seed 3 --cases 7 --threads 3");
    assert_eq!((&whole["cases"], &whole["findings"]), (&json!(7), &json!([])));
    let [first, second] =
        ["1/2", "2/2"].map(|shard| summary(&format!("--seed 3 --cases 7 --threads 1 --shard {shard}")));
    assert_eq!(sum(&first, &second), whole);
    let last_seed = 3 + 0x9E37_79B9_7F4A_7C15_u64.wrapping_mul(6);
    let last = summary(&format!("--seed {last_seed} --cases 1"));
    assert_eq!(last, summary("--seed 3 --cases 7 --shard 7/7"));
}

#[test]
fn small_programs_are_checked_unless_the_campaign_is_short_or_has_a_script() {
    let counts = |arguments: &str| {
        let summary = summary(arguments);
        let families = summary["coverage"]["small"].as_object().into_iter().flat_map(|it| it.values());
        (summary["cases"].as_u64().unwrap(), families.map(|count| count.as_u64().unwrap()).sum::<u64>())
    };
    let share = 10097_u64.div_ceil(1000);
    assert_eq!(counts("--shard 1/1000"), (1, share));
    assert_eq!(counts("--shard 1/1000 --only small"), (0, share));
    assert_eq!(counts("--shard 1/1000 --only random"), (1, 0));
    assert_eq!(counts("--shard 1/1000 --cases 999"), (1, 0));
    assert_eq!(counts("--shard 1/1000 tests/cases/r-basic/jobs/first_builder.bas"), (1, 0));
}

#[test]
fn the_totals_tell_how_many_small_programs_are_left_out() {
    let totals = |arguments: &str| {
        let shown = finish(rbsc().arg("fuzz").args(arguments.split(' '))).stdout;
        let from_totals = &shown[shown.find("total ").unwrap()..];
        from_totals.split_once("\n\n").unwrap().0.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(totals("--only small --shard 1/1000"), "total small programs 11 of 10,097");
    assert_eq!(totals("--cases 0"), "total cases 0 programs 0 robot-ticks 0 small programs 0 of 10,097");
    assert_eq!(totals("--seconds 0"), totals("--cases 0"));
}

#[test]
fn a_stored_case_is_repeated_with_its_edits() {
    let mut case = small_program_case("wait");
    let placement =
        serde_json::to_value(rbsc_runtime::Placement { position: [4, 0, 0].into(), ..Default::default() })
            .unwrap();
    case["plan"]["steps"] = json!([{ "add": [placement, 0] }, { "pilot": [8, { "turn": 0 }] }, { "run": 2 }]);
    let summary = fuzz_summary(&case);
    let runs = &summary["coverage"]["runs"];
    assert_eq!([&runs["added_robots"], &runs["pilot_commands"], &summary["robot_ticks"]], [1, 1, 18]);
}

#[test]
fn a_script_is_kept_while_the_world_varies() {
    let summary = summary("tests/cases/r-basic/jobs/first_builder.bas --seed 3 --cases 5");
    assert_eq!(summary["programs"], 5);
    assert_ne!(summary["coverage"]["ops"]["find"], 0);
    assert_eq!(summary["coverage"]["ops"]["store_mem"], 0);
}

#[test]
fn a_scenario_is_checked_in_lockstep() {
    let robots = final_state(rbsc().args([SCENARIO, "--ticks", "0"]))["robots"].as_array().unwrap().len();
    assert_eq!(summary(&format!("{SCENARIO} --ticks 30"))["robot_ticks"], 30 * robots);
    let shown = finish(rbsc().args(["fuzz", SCENARIO, "--ticks", "30"])).stdout;
    assert!(shown.ends_with("No mismatch, crash or hang.\n"), "{shown}");
}

#[test]
fn options_that_do_not_fit_are_refused() {
    for arguments in [
        "--shard 0/2",
        "--shard 3/2",
        "--cases 1 --seconds 1",
        "--robots 2",
        "a.toml --cases 2",
        "--only small --cases 2",
        "--only small a.bas",
        "--only random a.toml",
    ] {
        assert_eq!(finish(rbsc().arg("fuzz").args(arguments.split(' '))).status, Some(2), "{arguments}");
    }
}

#[test]
#[cfg(unix)]
fn a_pause_is_not_a_hang() {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;
    use std::thread::sleep;
    use std::time::Duration;

    use nix::sys::signal::{Signal, kill, killpg};
    use nix::unistd::Pid;

    let findings = tempfile::tempdir().unwrap();
    let mut command = rbsc();
    command.args(["fuzz", "tests/cases/r-basic/run/budget-endless.toml", "--ticks", "1000000000000"]);
    command.args(["--timeout", "2", "--json", "--output"]).arg(findings.path());
    let campaign = command.process_group(0).stdout(Stdio::piped()).spawn().unwrap();
    // The child may go on a moment after its parent, as it can after `fg`.
    let (group, pause) = (Pid::from_raw(campaign.id().cast_signed()), |ms| sleep(Duration::from_millis(ms)));
    pause(500);
    killpg(group, Signal::SIGSTOP).unwrap();
    pause(3500);
    kill(group, Signal::SIGCONT).unwrap();
    pause(300);
    killpg(group, Signal::SIGCONT).unwrap();
    pause(300);
    kill(group, Signal::SIGINT).unwrap();

    let summary: Value = serde_json::from_slice(&campaign.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!((&summary["findings"], &summary["interrupted"]), (&json!([]), &json!(true)));
}
