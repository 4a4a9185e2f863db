//! How a run ends: only on a proof as stuck, and alike in runs, sweeps and executables.

mod last_words;
mod proofs;

use std::process::Command;

use serde_json::Value;

use crate::support::{Finished, finish, rbsc};

fn in_cases(command: &mut Command, arguments: &str) -> Finished {
    finish(command.current_dir("tests/cases/endings").args(arguments.split_whitespace()))
}

/// The ending, the tick, and what is written to standard error.
fn ending_of(command: &mut Command, arguments: &str) -> (String, u64, String) {
    let Finished { status, stdout, stderr } = in_cases(command, &format!("{arguments} --json"));
    assert_eq!(status, Some(0), "{arguments}: {stderr}");
    let state: Value = serde_json::from_str(&stdout).unwrap();
    let tick = state.get("tick").unwrap_or(&state["ticks"]).as_u64().unwrap();
    (state["ending"].as_str().unwrap().to_owned(), tick, stderr)
}

fn assert_ends(arguments: &str, ending: &str, tick: u64) {
    let (found, found_tick, stderr) = ending_of(&mut rbsc(), arguments);
    assert_eq!((found.as_str(), found_tick), (ending, tick), "{arguments}");
    let has_line = stderr.starts_with(&format!("Stopped at tick {tick}: "));
    assert_eq!(has_line, !["built", "asleep", "ticks"].contains(&ending), "{arguments}: {stderr}");
}

#[test]
fn a_swarm_on_a_long_walk_gets_there() {
    assert_ends("far.toml", "built", 611);
}

#[test]
fn jams_get_the_time_to_dissolve() {
    assert_ends("nearest.bas --world crowd.toml", "built", 2828);
    assert_ends("../../../examples/crew.bas --robots 29", "built", 17_506);
}

#[test]
fn a_person_is_told_meanwhile_that_nothing_is_built() {
    let shown = in_cases(&mut rbsc(), "../../../examples/crew.bas --robots 29").stdout;
    let notes: Vec<_> =
        shown.lines().filter(|line| line.contains("nothing has been built since tick 264")).collect();
    assert!(
        notes.len() == 2 && notes[0].contains("at tick 1264") && notes[1].contains("at tick 10264"),
        "{shown}"
    );
    assert!(shown.contains("163 of 163"), "{shown}");
}

#[test]
fn a_script_that_waits_for_a_count_gets_its_print() {
    let shown = in_cases(&mut rbsc(), "timeout.bas --world empty.toml").stdout;
    assert!(shown.contains("tick 1000    robot 0: seen 0 times") && shown.contains("Stuck: "), "{shown}");
}

#[test]
fn a_run_that_is_cut_at_the_limit_says_so() {
    assert_ends("primes.bas", "limit", 100_000);
    let quiet = in_cases(&mut rbsc(), "primes.bas --quiet");
    assert!(quiet.stdout.is_empty() && quiet.stderr.contains("the tick limit"), "{quiet:?}");
    assert_eq!(ending_of(&mut rbsc(), "primes.bas --max-ticks 1000000").0, "asleep");
}

#[test]
fn max_ticks_is_only_a_limit() {
    assert_ends("nearest.bas --world crowd.toml --max-ticks 30", "limit", 30);
    assert_ends("nearest.bas --world crowd.toml --max-ticks 0", "limit", 0);
    assert_ends("say-done.toml --max-ticks 30", "built", 5);
    assert_ends("primes.bas --max-ticks 30 --ticks 40", "ticks", 40);
}

#[test]
fn patience_counts_from_the_last_unit_and_only_while_orders_are_left() {
    assert_ends("../../../examples/crew.bas --robots 29 --patience 300", "stalled", 264 + 300);
    assert_ends("../../../examples/crew.bas --robots 29 --patience 300 --ticks 9000", "stalled", 264 + 300);
    assert_ends("primes.bas --world empty.toml --patience 10 --max-ticks 50", "limit", 50);
    assert_eq!(in_cases(&mut rbsc(), "primes.bas --patience 0").status, Some(2));
}

#[test]
fn sweeps_and_executables_end_as_runs_do() {
    let folder = tempfile::tempdir().unwrap();
    let executable = folder.path().join("program.exe");
    for (input, limits) in [
        ("nearest.bas --world crowd.toml", "--patience 70"),
        ("nearest.bas --world crowd.toml", "--max-ticks 20"),
        ("timeout.bas --world empty.toml", ""),
        ("say-done.toml", ""),
    ] {
        let run = ending_of(&mut rbsc(), &format!("{input} {limits}"));
        let (ending, tick, stderr) = ending_of(rbsc().arg("sweep"), &format!("{input} {limits}"));
        assert_eq!((&ending, tick), (&run.0, run.1));
        assert_eq!(stderr.contains(&format!("1 {ending}")), ending != "built", "{stderr}");
        assert_eq!(in_cases(rbsc().args(["build", "-o"]).arg(&executable), input).status, Some(0));
        assert_eq!(ending_of(&mut Command::new(&executable), limits), run);
    }
}
