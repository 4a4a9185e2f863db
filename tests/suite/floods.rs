//! Floods of prints and errors, and standard streams that fail.

use std::fs;

use crate::support::{finish, rbsc};

/// What a run shows, but for its speed.
fn shown(script: &str, options: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.bas"), script).unwrap();
    let run = finish(rbsc().current_dir(&folder).arg("a.bas").args(options.split_whitespace()));
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    run.stdout.split_inclusive('\n').filter(|line| !line.ends_with("robot-ticks a second\n")).collect()
}

fn case(name: &str) -> String {
    fs::read_to_string(format!("tests/cases/outputs/{name}")).unwrap()
}

#[test]
fn the_line_after_a_sudden_flood_is_shown() {
    assert!(shown(&case("burst.bas"), "--robots 100").contains("robot 0 and 99 more: ANSWER 3000\n"));
}

#[test]
fn both_engines_show_the_same_lines() {
    let script = case("think.bas").replace("300000", "30000");
    let native = shown(&script, "--robots 100");
    assert!(native.contains("ANSWER 3000") && native.contains("left out 100,000 prints"), "{native}");
    assert_eq!(native, shown(&script, "--robots 100 --engine interp --threads 1"));
}

#[test]
fn a_flood_within_one_tick_hides_no_other_line_and_is_counted_exactly() {
    let script = "*more\nprint robot_id * 100 + i\ni = i + 1\nif i < 30 then goto *more\n\
                  if robot_id == 2999 then print \"last\" + 1 / 0\nwait\ni = 0\nn = n + 1\nif n == 3 then end";
    let one_thread = shown(script, "--robots 3000 --threads 1");
    for wanted in ["robot 2999: error: Division by zero", "robot 2999: last0", "left out 268,000 prints"] {
        assert!(one_thread.contains(wanted), "no `{wanted}` in:\n{one_thread}");
    }
    assert_eq!(one_thread, shown(script, "--robots 3000 --threads 3"));

    let every_print = shown(script, "--robots 3000 --threads 3 --all-prints");
    let numbers = every_print.lines().filter_map(|line| line.split_once(": ")?.1.parse::<u32>().ok());
    let one_tick = (0..3000).flat_map(|robot| (0..30).map(move |i| robot * 100 + i));
    assert!(numbers.eq(one_tick.cycle().take(270_000)));
}

#[test]
fn a_line_of_a_crowd_counts_every_print_that_it_stands_for() {
    let script = "*a\nprint i % 2\ni = i + 1\nif i < 6 then goto *a\nend";
    assert!(shown(script, "--robots 9").contains("robot 0 and 8 more: 1  (27 times in all)\n"));
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs::{self, File};
    use std::io::{BufRead, BufReader, Read};
    use std::process::Stdio;

    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    use crate::support::{final_state, finish, rbsc};

    fn full_device() -> File {
        File::options().write(true).open("/dev/full").unwrap()
    }

    #[test]
    fn showing_every_print_takes_little_memory() {
        let mut command = rbsc();
        command.args(["tests/cases/outputs/burst.bas", "--robots", "1000", "--all-prints"]);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        // Kept as events, these lines would take over 70 MB.
        assert!(lines.nth(1_000_000).is_some());
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        drop(lines);
        assert_eq!(child.wait().unwrap().code(), Some(0));
        let heap = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
        assert!(heap.trim_end_matches("kB").trim().parse::<u64>().unwrap() < 40_000, "{heap}");
    }

    #[test]
    fn a_full_standard_output_costs_no_file() {
        let talk = fs::canonicalize("tests/cases/outputs/talk.bas").unwrap();
        for options in
            [&[][..], &["--json"], &["--trace"], &["--watch"], &["--trace", "--trace-format", "json"]]
        {
            let folder = tempfile::tempdir().unwrap();
            let mut command = rbsc();
            command
                .current_dir(&folder)
                .arg(&talk)
                .args(["--ticks", "5000", "--save", "s.rbs", "--png", "a.png"]);
            let run = finish(command.args(options).stdout(full_device()));
            assert_eq!(run.status, Some(1), "{options:?}");
            assert_eq!(run.stderr.matches("cannot write standard output: No space").count(), 1, "{run:?}");
            assert_eq!(
                final_state(rbsc().current_dir(&folder).args(["s.rbs", "--ticks", "0"]))["tick"],
                5000
            );
            assert!(fs::read(folder.path().join("a.png")).unwrap().starts_with(b"\x89PNG"));
        }
    }

    #[test]
    fn a_reader_that_has_stopped_reading_costs_no_file_after_sigterm() {
        let folder = tempfile::tempdir().unwrap();
        let session = folder.path().join("s.rbs");
        let mut command = rbsc();
        command.args([
            "tests/cases/outputs/talk.bas",
            "--robots",
            "9000",
            "--ticks",
            "99999999999",
            "--all-prints",
        ]);
        let mut child = command
            .arg("--save")
            .arg(&session)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // The first tick prints more than the pipe holds.
        let mut stalled = child.stdout.take().unwrap();
        stalled.read_exact(&mut [0]).unwrap();
        kill(Pid::from_raw(child.id().cast_signed()), Signal::SIGTERM).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(
            String::from_utf8_lossy(&output.stderr).contains("its reader has stopped reading"),
            "{output:?}"
        );
        assert_eq!(final_state(rbsc().arg(&session).args(["--ticks", "0"]))["tick"], 1);
    }

    #[test]
    fn a_session_that_nobody_reads_costs_no_picture_after_sigterm() {
        let folder = tempfile::tempdir().unwrap();
        let picture = folder.path().join("a.png");
        let mut command = rbsc();
        command.args([
            "examples/house.bas",
            "--robots",
            "5000",
            "--ticks",
            "0",
            "-q",
            "--save",
            "/dev/stdout",
            "--png",
        ]);
        let mut child = command.arg(&picture).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut stalled = child.stdout.take().unwrap();
        stalled.read_exact(&mut [0]).unwrap();
        kill(Pid::from_raw(child.id().cast_signed()), Signal::SIGTERM).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(1));
        assert!(picture.exists());
    }

    #[test]
    fn no_file_replaces_the_one_behind_standard_output() {
        let folder = tempfile::tempdir().unwrap();
        let both = folder.path().join("both.rbs");
        let stdout = File::create(&both).unwrap();
        let run = finish(rbsc().args(["examples/house.bas", "--json", "--save"]).arg(&both).stdout(stdout));
        assert!(run.status == Some(2) && run.stderr.contains("standard output goes to that file"), "{run:?}");
    }

    #[test]
    fn a_file_that_fails_costs_no_other_output() {
        let folder = tempfile::tempdir().unwrap();
        let picture = folder.path().join("a.png");
        let mut command = rbsc();
        command.args(["examples/house.bas", "--ticks", "9", "--json", "--save", "/dev/full", "--png"]);
        let run = finish(command.arg(&picture));
        assert!(run.status == Some(1) && run.stderr.contains("cannot write /dev/full"), "{run:?}");
        assert!(picture.exists() && run.stdout.starts_with("{\"tick\":9,"));
    }

    #[test]
    fn a_full_standard_error_costs_no_final_state() {
        let mut command = rbsc();
        command.args(["examples/house.bas", "--ticks", "900", "--json", "--trace"]).stderr(full_device());
        let run = finish(&mut command);
        assert!(run.status == Some(1) && run.stdout.starts_with("{\"tick\":900,"), "{run:?}");
    }
}
