//! The causes that a report gives are the true ones.

use serde_json::Value;

use super::{BUILDER, Yard};
use crate::support::{finish, rbsc};

fn shown(arguments: &str) -> String {
    finish(rbsc().current_dir("tests/cases/report").args(arguments.split_whitespace())).stdout
}

#[track_caller]
fn assert_says(report: &str, wanted: &[&str], unwanted: &[&str]) {
    assert!(wanted.iter().all(|text| report.contains(text)), "{report}");
    assert!(!unwanted.iter().any(|text| report.contains(text)), "{report}");
}

#[test]
fn units_in_the_hands_of_a_sleeper() {
    let report = shown("material-in-hand.toml");
    assert_says(&report, &["4 units are in the hands of sleeping robot 0"], &["enough material"]);
}

#[test]
fn units_in_the_hands_of_a_robot_that_cannot_put() {
    let yard = Yard::new(&["h...w", "....."]).robot([0, 0], "get\n").robot([3, 0], BUILDER);
    assert_says(
        &yard.ending().1,
        &["2 units are in the hands of robot 0, with no `put`"],
        &["enough material"],
    );
}

#[test]
fn material_on_the_other_side_of_a_wall() {
    let yard = Yard::new(&["H.#..w", "..#..."]).robot([1, 0], BUILDER).robot([3, 0], BUILDER);
    let wanted = "reach the order at (5, 1, 0) are cut off from the material";
    assert_says(&yard.ending().1, &[wanted], &["enough material"]);
}

#[test]
fn orders_that_only_a_sleeper_could_reach() {
    let yard = Yard::new(&["H.#..w", "..#..."]).robot([1, 0], BUILDER).robot([3, 0], "end\n");
    assert_says(
        &yard.ending().1,
        &["Only robots that sleep or have no `put` can reach 1 wall"],
        &["All are"],
    );
}

#[test]
fn corners_that_are_closed_in() {
    let report = shown("../endings/nearest.bas --world boxed-in.toml");
    assert_says(
        &report,
        &["4 walls, at (0, 0, 4), (4, 0, 4), (0, 4, 4) and 1 more: closed in"],
        &["too high"],
    );
}

#[test]
fn a_slab_in_the_air_is_too_high_all_over() {
    let yard = Yard::new(&["H....", ".....", "....."]).robot([1, 0], BUILDER);
    let report = yard.with("[[cells]]\norder = 'floor'\nat = [2, 0, 5]\nto = [4, 2, 5]").ending().1;
    assert_says(
        &report,
        &["9 floors, at (2, 0, 5), (3, 0, 5), (4, 0, 5) and 6 more: too high"],
        &["closed in"],
    );
}

#[test]
fn stacks_that_bar_the_way() {
    let report = shown("../endings/nearest.bas --world stack-blocks.toml");
    assert_says(
        &report,
        &["the stacks at (8, 1, 0), (8, 0, 0) and (8, 2, 0) bar the way"],
        &["no walk", "(0, 1, 0)"],
    );
}

#[test]
fn each_kind_of_order_is_told_its_own_stacks() {
    let report = Yard::new(&["wL...Hf"]).robot([3, 0], "put\n").ending().1;
    assert_says(
        &report,
        &["(0, 0, 0): the stack at (1, 0, 0) bars", "(6, 0, 0): the stack at (5, 0, 0) bars"],
        &[],
    );
}

#[test]
fn stacks_behind_stacks_are_no_shortage() {
    let report = Yard::new(&["Hh..w", "##..w"]).robot([2, 0], "put\n").ending().1;
    assert_says(&report, &["there is enough material"], &["No builder can reach"]);
}

#[test]
fn a_floor_in_reach_hides_no_order_that_it_cannot_help() {
    let yard = Yard::new(&["w#..f", "#...H"])
        .robot([2, 0], "put\n")
        .with("[[cells]]\norder = 'pillar'\nat = [3, 0, 7]");
    assert_says(&yard.ending().1, &["(0, 1, 0): closed in", "(3, 0, 7): too high"], &["may open"]);
}

#[test]
fn robots_that_only_meet_a_sleeper_do_not_block_one_another() {
    let walker = "ok = find(MK_RED_CONE)\ngo\n";
    let yard = Yard::new(&["#.#", "...", "#1#"]).headed("ticks = 600").robot([1, 1], "end\n");
    let report = yard.robot([0, 1], walker).robot([2, 1], walker).robot([1, 2], walker).ending().1;
    assert_says(&report, &["That robot sleeps there"], &["Jam"]);
}

#[test]
fn a_robot_that_is_held_up_is_reported_without_a_proof() {
    let (bumper, cause) = ("step\nprint n\nn = n + 1\n", "`step` fails: it faces the edge of the world");
    assert_says(
        &Yard::new(&["..", ".."]).robot([0, 0], bumper).run(&["--ticks", "200"]).stdout,
        &[cause],
        &["Stuck"],
    );
    let beside_a_patrol = Yard::new(&["..", ".."]).headed("ticks = 600").robot([0, 0], "step\n");
    assert_says(
        &beside_a_patrol.robot([1, 0], "step\nturn BACK\n").ending().1,
        &[cause],
        &["Stuck", "b.bas"],
    );
}

#[test]
fn a_stack_before_a_wall_is_not_what_bars_the_way() {
    let report = Yard::new(&["H..L#.w"]).robot([1, 0], BUILDER).ending().1;
    assert_says(&report, &["no walk leads"], &["bar"]);
}

#[test]
fn a_crowd_is_placed_and_its_trapped_robots_are_named() {
    let arguments = "../endings/nearest.bas --world ../endings/crowd.toml --patience 200";
    let report = shown(arguments);
    assert_says(
        &report,
        &["Jam at (48, 46, 0)", "Pressing on to a stack, such as the one at (46, 46, 0)"],
        &["Stuck"],
    );
    let state: Value = serde_json::from_str(&shown(&format!("{arguments} --json"))).unwrap();
    let trapped = report.lines().find(|line| line.contains("Trapped by them")).unwrap();
    let named = trapped.split_once("them: robots ").unwrap().1.split_once(" and ").unwrap().0;
    for robot in named.split(", ").map(|id| &state["robots"][id.parse::<usize>().unwrap()]) {
        assert_eq!(robot["units"], 8, "{robot}");
    }
}

#[test]
fn a_cell_whose_robot_leaves_in_the_same_tick_was_taken_all_the_same() {
    let yard =
        Yard::new(&["...", "..."]).robot([2, 0], "step\nend\n").robot([0, 0], "ok = move_to(2, 0, 0)\nend\n");
    assert_says(&yard.run(&["--trace"]).stdout, &["another robot stands in that cell"], &["no walk"]);
}

#[test]
fn robots_on_a_long_walk_are_not_blamed() {
    let row = format!("H{}w", ".".repeat(1500));
    let report = Yard::new(&[&row]).headed("ticks = 400").robot([1499, 0], BUILDER).ending().1;
    assert_says(&report, &["It is still on its way to (1, 0, 0)"], &["fails", "condition"]);
}

#[test]
fn scenery_counts_for_nothing() {
    assert_says(
        &shown("../endings/nearest.bas --world boxed-in.toml --ticks 0"),
        &["parts built   0 of 30"],
        &["quake"],
    );
    // The scenery is LIGHT, and the robot builds with HEAVY.
    let summary = ["parts built   25 of 30", "quake rating  50.0"];
    assert_says(&shown("../endings/nearest.bas --world boxed-in.toml"), &summary, &[]);
    assert_says(&shown("sweep ../endings/nearest.bas boxed-in.toml --json"), &["\"built\":25,"], &[]);
}

#[test]
fn scenery_stays_scenery_in_a_session_and_counts_under_expect() {
    let yard = Yard::new(&["H..w", "###."]).robot([1, 1], BUILDER).with("[expect]\nbuilt = 4");
    assert_says(&yard.run(&["--save", "a.rbs"]).stdout, &["parts built   1 of 1"], &[]);
    let resumed = finish(rbsc().current_dir(&yard.folder).args(["a.rbs", "--ticks", "0"]));
    assert_says(&resumed.stdout, &["parts built   1 of 1", "quake rating  50.0"], &[]);
}
