//! After SIGTERM, an output is given up only if nobody reads it, and that is then a failure.

use std::fs::File;
use std::io::{self, Read};
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::writing::Folder;

const ENDLESS_TICKS: &str = "--ticks 1000000000000";

/// Part of the summary of a run that a signal has stopped.
const SUMMARY: &str = ": interrupted.";

/// With 9,000 robots, its first tick prints more than a pipe holds.
const TALK: &str = "print \"a line that is long enough to fill a pipe\"\n*idle\nn = n + 1\nwait\ngoto *idle";
const FLOOD: &str = "talk.bas --robots 9000 --all-prints";

fn start(folder: &Folder, line: &str) -> Child {
    folder.write("talk.bas", TALK);
    folder.shell(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Sends SIGTERM once the child has begun to write to `output`.
fn terminate(child: &Child, output: &mut impl Read) {
    output.read_exact(&mut [0]).unwrap();
    kill(Pid::from_raw(child.id().cast_signed()), Signal::SIGTERM).unwrap();
}

/// Takes a few bytes at a time for longer than a stalled reader is waited for, and then the rest.
fn read_slowly(mut output: impl Read, bytes_at_a_time: u64) -> String {
    let mut bytes = Vec::new();
    for _ in 0..12 {
        output.by_ref().take(bytes_at_a_time).read_to_end(&mut bytes).unwrap();
        sleep(Duration::from_millis(250));
    }
    output.read_to_end(&mut bytes).unwrap();
    String::from_utf8_lossy(&bytes).into_owned()
}

#[track_caller]
fn assert_slow_reader_gets_all(line: &str, bytes_at_a_time: u64) {
    let folder = Folder::new();
    let mut child = start(&folder, &format!("{line} {ENDLESS_TICKS}"));
    let mut stdout = child.stdout.take().unwrap();
    terminate(&child, &mut stdout);
    let text = read_slowly(stdout, bytes_at_a_time);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && text.contains(SUMMARY), "{output:?}");
}

#[test]
fn a_slow_reader_gets_all_of_a_coloured_journal() {
    assert_slow_reader_gets_all(&format!("unset NO_COLOR; CLICOLOR_FORCE=1 exec rbsc {FLOOD}"), 4096);
}

#[test]
fn a_reader_that_takes_less_than_a_page_is_still_reading() {
    assert_slow_reader_gets_all(&format!("exec rbsc {FLOOD}"), 100);
}

#[test]
fn a_slow_reader_gets_all_frames() {
    let folder = Folder::new();
    let mut child = start(&folder, &format!("exec rbsc talk.bas --watch {ENDLESS_TICKS}"));
    let mut stdout = child.stdout.take().unwrap();
    stdout.read_exact(&mut [0]).unwrap();
    // The frames fill the pipe meanwhile.
    sleep(Duration::from_secs(1));
    terminate(&child, &mut stdout);
    let text = read_slowly(stdout, 100);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && text.contains(SUMMARY), "{output:?}");
}

#[test]
fn a_slow_reader_gets_all_of_a_long_message() {
    let folder = Folder::new();
    let long = "x".repeat(200_000);
    folder.write(
        "w.toml",
        &format!("size = [3, 3, 1]\nrobots = [{{ at = [0, 0, 0] }}]\n[[expect.robots]]\nid = 0\nprinted = [\"{long}\"]"),
    );
    let mut child = start(&folder, "exec rbsc a.bas --world w.toml -q");
    let mut stderr = child.stderr.take().unwrap();
    terminate(&child, &mut stderr);
    let text = read_slowly(stderr, 4096);
    assert!(text.ends_with("ends with \"ran\"\n"), "{}", &text[..text.len().min(300)]);
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_profile_is_not_lost_silently_on_a_stream_that_was_given_up() {
    let folder = Folder::new();
    // The line about the limit meets a full pipe first, and has nowhere to report its failure.
    let line = "head -c 65536 /dev/zero >&2; exec rbsc talk.bas --max-ticks 3 --json --profile";
    let mut child = start(&folder, line);
    let mut stdout = child.stdout.take().unwrap();
    terminate(&child, &mut stdout);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_session_is_not_lost_silently_on_a_stream_that_was_given_up() {
    let folder = Folder::new();
    let mut child = start(&folder, &format!("exec rbsc {FLOOD} {ENDLESS_TICKS} --save /dev/stdout"));
    let mut stalled = child.stdout.take().unwrap();
    terminate(&child, &mut stalled);
    let stderr = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert!(stderr.contains("cannot write /dev/stdout: its reader has stopped reading"), "{stderr}");
}

#[test]
fn a_named_pipe_that_nobody_opens_costs_no_other_output() {
    let folder = Folder::new();
    let line = format!("mkfifo pipe; exec rbsc talk.bas {ENDLESS_TICKS} --save pipe --png a.png");
    let mut child = start(&folder, &line);
    let mut stdout = child.stdout.take().unwrap();
    terminate(&child, &mut stdout);
    let text = io::read_to_string(stdout).unwrap();
    let output = child.wait_with_output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(stderr.contains("cannot write pipe: no reader has opened it"), "{stderr}");
    assert_eq!(output.status.code(), Some(1));
    assert!(text.contains(SUMMARY) && folder.read("a.png").starts_with(b"\x89PNG"));
}

#[test]
fn a_named_pipe_that_is_opened_after_the_signal_gets_its_session() {
    let folder = Folder::new();
    let mut child = start(&folder, &format!("mkfifo pipe; exec rbsc talk.bas {ENDLESS_TICKS} --save pipe"));
    let mut stdout = child.stdout.take().unwrap();
    terminate(&child, &mut stdout);
    let mut session = File::create(folder.path("a.rbs")).unwrap();
    io::copy(&mut File::open(folder.path("pipe")).unwrap(), &mut session).unwrap();
    io::copy(&mut stdout, &mut io::sink()).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(0));
    assert!(folder.run("rbsc a.rbs --ticks 0 --json").contains("long enough"));
}
