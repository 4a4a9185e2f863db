//! Going on with a file of rows, and leaving any other file alone.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::SweepFolder;

const SWEEP: &str = "yard.toml --set limit=1..4 --engine interp";
const FILES: [&str; 2] = ["rows.csv", "rows.jsonl"];

#[test]
fn a_file_that_is_cut_anywhere_is_finished_exactly() {
    let yard = SweepFolder::new();
    for file in FILES {
        let arguments = format!("{SWEEP} -o {file}");
        yard.output(&arguments);
        let whole = yard.read(file);
        let ends = whole.match_indices('\n').flat_map(|(end, _)| [end, end + 1, end + 2]);
        for length in (0..whole.len()).step_by(61).chain(ends).filter(|&length| length <= whole.len()) {
            yard.write(file, &whole[..length]);
            yard.output(&arguments);
            assert_eq!(yard.read(file), whole, "cut to {length} bytes");
        }
    }
}

#[test]
fn only_missing_runs_are_done() {
    let yard = SweepFolder::new();
    let whole = yard.output(&format!("{SWEEP} --json"));
    // A result that no run gives shows that the row is kept.
    let marked = whole.replacen(r#""ticks":4"#, r#""ticks":77"#, 1);
    let lines: Vec<_> = marked.lines().collect();
    yard.write("rows.jsonl", format!("\u{FEFF}{}\r\n\r\n{}\r\n", lines[3], lines[1]));
    assert!(yard.output(&format!("{SWEEP} -o rows.jsonl")).ends_with("4 runs, 2 done earlier\n"));
    assert_ne!(marked, whole);
    assert_eq!(yard.read("rows.jsonl"), marked);
}

#[test]
fn a_file_that_has_lost_its_quotes_and_last_line_end_resumes() {
    let yard = SweepFolder::new();
    let arguments = format!("{SWEEP} --csv -o rows.csv");
    let whole = yard.output(&arguments);
    yard.write("rows.csv", whole.replace('"', "").trim_end());
    assert_eq!(yard.output(&arguments), whole);
    assert_eq!(yard.read("rows.csv").replace('"', ""), whole.replace('"', ""));
}

#[test]
fn a_killed_sweep_resumes() {
    let yard = SweepFolder::new();
    // The rows are far more than a pipe holds, so the sweep cannot end while they are unread.
    let sweep = "yard.toml --set limit=1 --set mem[0]=1..1500 --threads 2 --json";
    let mut command = yard.rbsc(&format!("sweep {sweep} -o rows.jsonl"));
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    output.read_line(&mut String::new()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();

    let (part, whole) = (yard.read("rows.jsonl"), yard.output(sweep));
    assert!(!part.is_empty() && part.len() < whole.len());
    assert_eq!(yard.output(&format!("{sweep} -o rows.jsonl")), whole);
    assert_eq!(yard.read("rows.jsonl"), whole);
}

#[track_caller]
fn assert_refused(yard: &SweepFolder, sweep: &str, file: &str, cause: &str) {
    let before = fs::read(yard.0.path().join(file)).unwrap();
    let finished = yard.sweep(&format!("{sweep} -o {file}"));
    assert_eq!(finished.status, Some(1));
    assert!(finished.stderr.contains(cause), "{}", finished.stderr);
    assert_eq!(fs::read(yard.0.path().join(file)).unwrap(), before);
}

#[test]
fn another_sweep_is_not_mixed_in() {
    for (file, place) in FILES.into_iter().zip(["rows.csv:2:1", "rows.jsonl:1:1"]) {
        let yard = SweepFolder::new();
        yard.output(&format!("{SWEEP} --shard 1/4 -o {file}"));
        for other in ["--ticks 9", "--set limit=5", "--robots 2"] {
            assert_refused(&yard, &format!("{SWEEP} {other}"), file, place);
        }
        for input in ["yard.toml", "scripts/counter.bas"] {
            let original = yard.read(input);
            yard.write(input, original.replace('1', "2"));
            assert_refused(&yard, SWEEP, file, place);
            yard.write(input, original.replace('\n', "\r\n"));
        }
        yard.write(file, yard.read(file).trim_end());
        assert_refused(&yard, &format!("{SWEEP} --ticks 9"), file, place);
        yard.output(&format!("{SWEEP} -o {file}"));
    }
}

#[test]
fn a_users_file_is_left_alone() {
    let yard = SweepFolder::new();
    for file in FILES {
        for content in [&b"my notes"[..], b"a,b\n1,2\n", b"{\"run\":1}\n", b"\n\xFF\xFE\0\n"] {
            yard.write(file, content);
            assert_refused(&yard, SWEEP, file, "not a row of this sweep");
        }
    }
}

#[test]
fn two_sweeps_do_not_share_a_file() {
    let yard = SweepFolder::new();
    let file = File::create(yard.0.path().join("rows.csv")).unwrap();
    file.lock().unwrap();
    let finished = yard.sweep(&format!("{SWEEP} -o rows.csv"));
    assert!(finished.stderr.contains("another sweep is writing"), "{}", finished.stderr);
    assert_eq!(file.metadata().unwrap().len(), 0);
}

#[test]
fn a_csv_file_has_the_mark_for_excel_whichever_row_needs_it() {
    let yard = SweepFolder::new();
    yard.write("bad.bas", "柱 = 1");
    yard.output(&format!("{SWEEP} -o plain.csv"));
    assert!(yard.read("plain.csv").is_ascii());

    let arguments = "yard.toml scripts/counter.bas bad.bas --threads 1 -o rows.csv";
    yard.sweep(arguments);
    let whole = yard.read("rows.csv");
    assert!(whole.starts_with('\u{FEFF}') && whole.contains('柱'), "{whole}");
    let unmarked = whole.trim_start_matches('\u{FEFF}');
    for earlier in [&whole, unmarked, &unmarked[..unmarked.trim_end().rfind('\n').unwrap()]] {
        yard.write("rows.csv", earlier);
        yard.sweep(arguments);
        assert_eq!(yard.read("rows.csv"), whole);
    }
}

#[test]
fn a_line_over_the_limit_is_refused_by_merging_and_by_resuming() {
    let yard = SweepFolder::new();
    let line = "\0".repeat(2 << 20);
    yard.write("rows.csv", &line);
    let merged = yard.sweep_with_input(&format!("{SWEEP} --merge"), &line);
    for finished in [merged, yard.sweep(&format!("{SWEEP} -o rows.csv"))] {
        assert_eq!(finished.status, Some(1));
        assert!(finished.stderr.contains(":1:1: the line is over the limit of 1,048,576"), "{finished:?}");
    }
    assert!(yard.read("rows.csv") == line);
}
