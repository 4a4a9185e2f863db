//! What the rows and the table say.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{SweepFolder, column, parse};
use crate::support::{Case, finish, rbsc};

#[test]
fn every_combination_runs_once() {
    let yard = SweepFolder::new();
    let arguments = "yard.toml --robots 1,3,1 --set limit=2..3 --set mem[0]=heavy --set LIMIT=99,2 --json";
    let rows = parse(&yard.output(arguments));
    assert_eq!(column(&rows, "run"), json!([1, 2, 3, 4, 5, 6]));
    assert_eq!(column(&rows, "robots"), json!([1, 1, 1, 3, 3, 3]));
    assert_eq!(column(&rows, "set.limit"), json!([2, 3, 99, 2, 3, 99]));
    assert_eq!(column(&rows, "ticks"), json!([2, 3, 50, 2, 3, 50]));
    assert_eq!(column(&rows[..3], "ending"), json!(["asleep", "asleep", "limit"]));
    assert_eq!(rows[0]["set.mem[0]"], "HEAVY");
}

#[test]
fn each_script_runs_in_each_scenario() {
    let yard = SweepFolder::new();
    yard.write("a.bas", "x = 1 / 0\nend");
    yard.write("b.bas", "x = x + 1");
    yard.write("lone.toml", "size = [1, 1, 1]\n[[robots]]\nat = [0, 0, 0]");
    let rows = parse(&yard.output("a.bas yard.toml b.bas ./a.bas --world lone.toml --ticks 5 --json"));
    assert_eq!(column(&rows, "scenario"), json!(["yard.toml", "yard.toml", "lone.toml", "lone.toml"]));
    assert_eq!(column(&rows, "script"), json!(["a.bas", "b.bas", "a.bas", "b.bas"]));
    assert_eq!(column(&rows, "ending"), json!(["asleep", "ticks", "asleep", "ticks"]));
    assert_eq!(column(&rows, "errors"), json!([2, 0, 1, 0]));
    assert_eq!(column(&rows, "overruns"), json!([0, 10, 0, 5]));
}

#[test]
fn a_row_is_that_of_a_single_run() {
    let jobs: Vec<_> = Case::all().filter(|case| case.scenario.parent().unwrap().ends_with("jobs")).collect();
    assert!(!jobs.is_empty());
    for Case { scenario, .. } in jobs {
        let printed = |command: &[&str]| finish(rbsc().args(command).arg(&scenario).arg("--json")).stdout;
        let (state, rows) = (printed(&[]), parse(&printed(&["sweep"])));
        assert_eq!(rows[0]["hash"], format!("h{:.16x}", Sha256::digest(&state)), "{}", scenario.display());
        let state: Value = serde_json::from_str(&state).unwrap();
        assert_eq!([&rows[0]["ticks"], &rows[0]["funds"]], [&state["tick"], &state["funds"]]);
        let is_stuck = scenario.file_name().unwrap().to_str().unwrap().starts_with("stuck");
        assert_eq!(rows[0]["ending"], state["ending"]);
        assert_eq!(rows[0]["ending"] == "stuck" || rows[0]["ending"] == "limit", is_stuck, "{}", rows[0]);
    }
}

#[test]
fn rows_are_the_same_on_every_engine_and_machine() {
    let yard = SweepFolder::new();
    let arguments = "yard.toml --robots 1..5 --set limit=40,3 --json";
    let rows = yard.output(&format!("{arguments} --threads 4"));
    assert_eq!(rows, yard.output(&format!("{arguments} --threads 1 --engine interp")));
    assert_eq!(parse(&rows)[0]["hash"], "h2b6e656d443b0145");
}

#[test]
fn a_failed_run_is_a_row() {
    let yard = SweepFolder::new();
    yard.write("broken.bas", "wait\n  goto *nowhere");
    yard.write("other.bas", "end");
    yard.write("broken.toml", "size = [1, 1]");
    let finished =
        yard.sweep("yard.toml broken.toml broken.bas other.bas scripts/counter.bas --set limit=2 --json");
    let rows = parse(&finished.stdout);
    assert_eq!(finished.status, Some(1));
    assert_eq!(column(&rows, "ending"), json!(["failed", "failed", "asleep", "failed", "failed", "failed"]));
    for (index, cause) in
        [(0, "broken.bas:2:9: "), (1, "other.bas has no variable"), (5, "broken.toml:1:8: ")]
    {
        assert!(rows[index]["failure"].as_str().unwrap().starts_with(cause), "{}", rows[index]);
        assert_eq!(finished.stderr.matches(cause).count(), 1, "{}", finished.stderr);
    }
}

#[test]
fn a_missed_expectation_is_counted() {
    let yard = SweepFolder::new();
    yard.write("yard.toml", yard.read("yard.toml") + "[expect]\nticks = { max = 3 }");
    let finished = yard.sweep("yard.toml --set limit=3,4 --json");
    assert_eq!((finished.status, column(&parse(&finished.stdout), "missed")), (Some(3), json!([0, 1])));
}

#[test]
fn text_stays_text_in_a_spreadsheet() {
    let yard = SweepFolder::new();
    let names = ["=1+1.bas", "@a;=b,c.bas", "＝1.bas", "1e5", "1-2", "'a.bas", "家.bas"];
    names.iter().for_each(|name| yard.write(name, "x = 1\nend"));
    let arguments = format!("{} --set x=-1 --set \u{1b}=1 -o failed.csv", names.join(" "));
    assert!(!yard.sweep(&arguments).stderr.contains('\u{1b}'));
    let text = yard.read("failed.csv");
    assert!(text.starts_with('\u{FEFF}') && !text.contains('\u{1b}'));

    let rows: Vec<_> = csv::Reader::from_reader(text.as_bytes()).records().map(Result::unwrap).collect();
    let scripts: Vec<_> = rows.iter().map(|row| &row[3]).collect();
    assert_eq!(scripts, ["'=1+1.bas", "'@a;=b,c.bas", "'＝1.bas", "'1e5", "'1-2", "''a.bas", "家.bas"]);
    assert_eq!(&rows[0][5], "-1");
    assert!(rows[0].iter().next_back().unwrap().starts_with("'=1+1.bas has no variable"));
    assert_eq!(yard.sweep(&arguments).stdout, "7 runs, 7 done earlier, 7 failed\n");
}

#[test]
fn the_table_ranks_finished_jobs_first() {
    let yard = SweepFolder::new();
    yard.write("idle.bas", "end");
    yard.write("builder.bas", std::fs::read("tests/cases/r-basic/jobs/first_builder.bas").unwrap());
    let cells =
        "cells = [{ order = 'pillar', at = [3, 3, 0] }, { stack = 'heavy', at = [3, 0, 0], units = 9 }]";
    yard.write("job.toml", format!("size = [5, 5, 2]\n{cells}\n[[robots]]\nat = [0, 0, 0]"));
    insta::assert_snapshot!(yard.output("job.toml idle.bas builder.bas --robots 1,4"), @"
    rank  run  scenario  script       robots  ending  ticks  built  unfinished  funds  errors  overruns
       1    3  job.toml  builder.bas       1  built      15      1           0    100       0         0
       2    4  job.toml  builder.bas       4  built      31      4           0    400       0         0
       3    1  job.toml  idle.bas          1  asleep      1      0           1      0       0         0
       4    2  job.toml  idle.bas          4  asleep      1      0           4      0       0         0
    4 runs
    ");
    insta::assert_snapshot!(yard.output("job.toml idle.bas builder.bas --rank ticks --top 1"), @"
    rank  run  scenario  script    robots  ending  ticks  built  unfinished  funds  errors  overruns
       1    1  job.toml  idle.bas       1  asleep      1      0           1      0       0         0
    2 runs
    ");
}

#[test]
fn a_bad_command_line_runs_nothing() {
    let yard = SweepFolder::new();
    for (arguments, status, cause) in [
        ("", 2, "<FILES>"),
        ("yard.toml --robots 1,000", 2, "from 1 to"),
        ("yard.toml --set limit=5..1", 2, "a range goes upwards"),
        ("yard.toml --set limit=1,,2", 2, "the value must be"),
        ("yard.toml --set limit=-2147483648..2147483647", 2, "at most 1,000,000 runs"),
        ("yard.toml --set limit=1..99999 --robots 1..99999", 1, "at most 1,000,000 runs"),
        ("yard.toml --shard 0/2", 2, "I from 1 to N"),
        ("yard.toml -o yard.toml", 2, "must end in .csv or .jsonl"),
        ("yard.toml --unpack", 2, "cannot be used with"),
        ("yard.toml typo.bas", 1, "cannot read typo.bas"),
    ] {
        let finished = yard.sweep(arguments);
        assert_eq!((finished.status, finished.stdout.as_str()), (Some(status), ""), "{arguments}");
        assert!(finished.stderr.contains(cause), "{arguments}: {}", finished.stderr);
    }
}
