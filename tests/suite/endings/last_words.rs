//! The ticks after the last order.

use std::fs;

use super::in_cases;
use crate::support::{Finished, final_state, finish, rbsc};

/// Builds the one wall of `say-done.toml` in 5 ticks, runs `after`, and is held to `expect`.
fn run(after: &str, expect: &str, options: &[&str]) -> Finished {
    let folder = tempfile::tempdir().unwrap();
    let scenario = fs::read_to_string("tests/cases/endings/say-done.toml").unwrap();
    let world = scenario.split_once("[expect]").unwrap().0;
    fs::write(folder.path().join("a.toml"), format!("{world}\n{expect}")).unwrap();
    fs::write(folder.path().join("say-done.bas"), format!("get\nget\nturn EAST\nput\nput\n{after}")).unwrap();
    finish(rbsc().current_dir(&folder).arg("a.toml").args(options))
}

fn print_after(ticks: u32) -> String {
    format!("*rest\nwait\nn = n + 1\nif n < {ticks} then goto *rest\nprint \"late\"\nend")
}

#[test]
fn they_are_shown_and_leave_the_state_alone() {
    let shown = in_cases(&mut rbsc(), "last-words.bas").stdout;
    assert!(shown.contains("robot 0: done: 358 units") && shown.contains("ticks         5,009"), "{shown}");
    let state = final_state(rbsc().arg("tests/cases/endings/say-done.toml"));
    assert!(state["tick"] == 5 && state["robots"][0]["log"].as_array().unwrap().is_empty(), "{state}");
}

#[test]
fn there_are_200_of_them() {
    let expect = "[[expect.robots]]\nprinted = 'late'";
    let in_time = run(&print_after(199), expect, &[]);
    assert!(
        in_time.status == Some(0) && in_time.stdout.contains("tick 204     robot 0: late"),
        "{in_time:?}"
    );
    let too_late = run(&print_after(200), expect, &[]);
    assert!(too_late.status == Some(3) && !too_late.stdout.contains("late"), "{too_late:?}");
    assert!(too_late.stderr.contains("it printed nothing, 200 ticks after the last order"), "{too_late:?}");
}

#[test]
fn an_error_among_them_is_shown() {
    let shown = run("*again\nprint 1 / 0\nwait\ngoto *again", "", &[]).stdout;
    assert!(
        shown.contains("does not count errors from here on\ntick 5       robot 0: error: Division"),
        "{shown}"
    );
    assert!(!shown.contains("times"), "{shown}");
}

#[test]
fn a_line_that_only_looks_right_is_told_apart() {
    let missed = run("print \"1～2\"\nend", "[[expect.robots]]\nprinted = '1〜2'", &[]).stderr;
    assert!(missed.contains("(U+FF5E in place of U+301C)"), "{missed}");
}

#[test]
fn an_expectation_needs_to_hold_only_once() {
    let walk = "turn SOUTH\nstep\nturn EAST\nstep\nend";
    for (at, status) in [("[1, 1, 0]", 0), ("[1, 0, 0]", 0), ("[2, 0, 0]", 0), ("[3, 0, 0]", 3)] {
        assert_eq!(
            run(walk, &format!("[[expect.robots]]\nat = {at}"), &["--quiet"]).status,
            Some(status),
            "{at}"
        );
    }
}

#[test]
fn they_do_not_count_as_ticks_of_the_run() {
    for (ticks, status) in [("5", 0), ("{ max = 5 }", 0), ("{ min = 6 }", 3)] {
        assert_eq!(run(&print_after(50), &format!("[expect]\nticks = {ticks}"), &[]).status, Some(status));
    }
}

#[test]
fn a_sweep_waits_for_them_too() {
    let row = in_cases(&mut rbsc(), "sweep say-done.toml --json");
    assert!(row.status == Some(0) && row.stdout.contains("\"missed\":0"), "{row:?}");
}
