//! What a run shows to a person.

use std::io::Read;
use std::process::Stdio;

use crate::support::{Finished, finish, rbsc};

fn run(script: &str, options: &[&str]) -> Finished {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.bas"), script).unwrap();
    let run = finish(rbsc().current_dir(&folder).arg("a.bas").args(options));
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    run
}

fn assert_shows(run: &Finished, wanted: &[&str]) {
    for text in wanted {
        assert!(run.stdout.contains(text), "no `{text}` in:\n{}", run.stdout);
    }
}

#[test]
fn a_finished_house_has_a_map_and_a_summary() {
    let run = finish(rbsc().arg("examples/house.bas"));
    let parts =
        ["## wall", "the last order is built", "ticks", "parts built", "funds", "quake rating", "a second"];
    assert_shows(&run, &parts);
}

#[test]
fn every_print_of_a_finite_loop_is_shown() {
    let run = run("*l\nprint i\ni = i + 1\nwait\nif i < 300 then goto *l\nend", &[]);
    assert_eq!(run.stdout.matches("robot 0: ").count(), 300);
    assert_shows(&run, &["tick 299     robot 0: 299\n"]);
}

#[test]
fn a_script_without_end_is_told_why_it_repeats() {
    for script in ["print \"hi\"", "print \"hi\"\nwait", "print \"hi\" + i\ni = i + 1"] {
        let run = run(script, &["--ticks", "500"]);
        assert_shows(
            &run,
            &["robot 0: hi", "starts over after its last line", "a.bas:1 | print", "--all-prints"],
        );
        assert!(run.stdout.lines().count() < 100, "{}", run.stdout);
    }
    assert_shows(
        &run("*l\nprint 1\nwait\ngoto *l", &["--ticks", "50"]),
        &["in a loop that no `end` follows"],
    );
}

#[test]
fn all_prints_folds_nothing() {
    assert_eq!(run("print 7\nwait", &["--ticks", "90", "--all-prints"]).stdout.matches(": 7\n").count(), 90);
}

#[test]
fn a_swarm_that_says_the_same_shares_a_line() {
    assert_shows(&run("print \"hi\"\nend", &["--robots", "100"]), &["robot 0 and 99 more: hi\n"]);
}

#[test]
fn errors_and_overruns_are_shown_once_with_their_line() {
    let errors = run("wait\nx = 1 / y", &["--ticks", "11"]);
    assert_shows(&errors, &["a.bas:2 | x = 1 / y", "Division by zero at a.bas:2, 10 times"]);
    assert_eq!(errors.stdout.matches("robot 0: error").count(), 1);
    assert_shows(
        &run("x = x + 1", &["--ticks", "9"]),
        &["Instruction limit reached (500)", "a.bas:1 | x = x + 1"],
    );
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let run = run("print \"a\u{7}b\u{1b}[2J\"\nend", &[]);
    assert_shows(&run, &["a␇b␛[2J"]);
}

#[test]
fn quiet_prints_nothing() {
    assert_eq!(run("print 1\nend", &["--quiet"]).stdout, "");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut command = rbsc();
    command.args(["examples/house.bas", "--robots", "2000", "--ticks", "0", "--json"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 8]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
