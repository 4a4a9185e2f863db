//! SIGTERM and SIGHUP end every kind of run with its files written.

use std::io::{Read, Write};
use std::process::{Child, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::writing::Folder;

const SIGNALS: [Signal; 2] = [Signal::SIGTERM, Signal::SIGHUP];

const ENDLESS_SCRIPT: &str = "print \"running\"\n*idle\nn = n + 1\nwait\ngoto *idle";
const ENDLESS_TICKS: &str = "--ticks 1000000000000";

/// A command whose standard input stays open.
struct Running(Child);

impl Running {
    fn start(folder: &Folder, line: &str) -> Self {
        let mut shell = folder.shell(line);
        Self(shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap())
    }

    fn enter(&mut self, text: &str) -> &mut Self {
        self.0.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
        self
    }

    /// Waits for some output, which shows how far the command has come.
    fn see(&mut self, text: &str) -> &mut Self {
        let mut seen = Vec::new();
        while !seen.ends_with(text.as_bytes()) {
            let mut byte = [0];
            self.0.stdout.as_mut().unwrap().read_exact(&mut byte).expect(text);
            seen.extend(byte);
        }
        self
    }

    fn send(&mut self, signal: Signal) -> &mut Self {
        kill(Pid::from_raw(self.0.id() as i32), signal).unwrap();
        self
    }

    /// Signals again and again until the command has ended, and gives its status.
    fn end_with(&mut self, signal: Signal) -> Option<i32> {
        loop {
            self.send(signal);
            if let Some(status) = self.0.try_wait().unwrap() {
                return status.code();
            }
            std::thread::yield_now();
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
fn a_run_and_a_built_executable_save_however_often_the_signal_comes() {
    let folder = Folder::new();
    folder.write("a.bas", ENDLESS_SCRIPT);
    folder.run("rbsc build a.bas -o built");
    for program in ["rbsc a.bas", "./built"] {
        for signal in SIGNALS {
            let mut run = Running::start(&folder, &format!("exec {program} {ENDLESS_TICKS} --save a.rbs"));
            assert_eq!(run.see("running").end_with(signal), Some(0), "{program}, {signal}");
            assert!(folder.run("rbsc a.rbs --ticks 0 --json && rm a.rbs").contains("running"));
        }
    }
}

#[test]
fn a_running_executable_can_be_built_again() {
    let folder = Folder::new();
    folder.write("a.bas", ENDLESS_SCRIPT);
    folder.run("rbsc build a.bas -o built");
    let mut run = Running::start(&folder, &format!("exec ./built {ENDLESS_TICKS}"));
    run.see("running");
    folder.write("a.bas", "print \"rebuilt\"\nend");
    assert!(folder.run("rbsc build a.bas -o built && ./built").contains("rebuilt"));
}

#[test]
fn a_sweep_keeps_its_rows_and_says_that_runs_are_left() {
    let folder = Folder::new();
    folder.write("a.bas", "if n == 1 then end\nm = m + 1\nwait");
    for signal in SIGNALS {
        let sweep =
            format!("rbsc sweep a.bas --world w.toml --set n=1,2 {ENDLESS_TICKS} --json -o rows.jsonl");
        let mut run = Running::start(&folder, &format!("rm -f rows.jsonl; exec {sweep}"));
        assert_eq!(run.see("\n").end_with(signal), Some(1));
        assert_eq!(folder.run("grep -c asleep rows.jsonl"), "1\n");
    }
}

#[test]
fn xs_ends_whatever_it_is_doing() {
    let folder = Folder::new();
    for (program, typed, status) in [
        ("(let loop () (loop))", None, 1),
        ("(read-line)", None, 1),
        ("", Some(""), 0),
        ("", Some("(list 1"), 0),
        ("", Some("(read)"), 0),
        ("", Some("(let loop () (loop)) (let loop () (loop))"), 0),
    ] {
        let start = "(play '((:La4 . 1))) (sleep 5) (write 'running)";
        folder.write("a.lsp", &format!("{start} {program}"));
        let file = if typed.is_some() { "" } else { "a.lsp" };
        for signal in SIGNALS {
            let mut run = Running::start(&folder, &format!("exec rbsc xs {file} --wav tune.wav"));
            if let Some(typed) = typed {
                run.enter(&format!("{start} {typed}\n"));
            }
            assert_eq!(run.see("running").end_with(signal), Some(status), "{program}{typed:?}, {signal}");
            assert!(hound::WavReader::open(folder.path("tune.wav")).unwrap().len() > 0);
            folder.run("rm tune.wav");
        }
    }
}

#[test]
fn xs_gives_no_verdict_on_a_session_that_is_cut_short() {
    let folder = Folder::new();
    folder.run("printf '\\n[expect]\\nerrors = 1' >> w.toml");
    let mut run = Running::start(&folder, "exec rbsc xs --world w.toml --state state.json");
    assert_eq!(run.see(">").end_with(Signal::SIGTERM), Some(130));
    assert!(folder.path("state.json").exists());
}

#[test]
fn an_ignored_hangup_stays_ignored() {
    let folder = Folder::new();
    let mut run = Running::start(&folder, "trap '' HUP; exec rbsc xs");
    run.see(">").send(Signal::SIGHUP).enter("(* 6 7)\n").see("42").enter("(* 7 8)\n").see("56");
}

#[test]
fn only_a_later_ctrl_c_ends_the_process_at_once() {
    let folder = Folder::new();
    folder.write("a.bas", ENDLESS_SCRIPT);
    // With no reader, saving to the pipe never ends.
    let mut run =
        Running::start(&folder, &format!("mkfifo pipe; exec rbsc a.bas {ENDLESS_TICKS} --save pipe"));
    assert_eq!(run.see("running").end_with(Signal::SIGINT), Some(130));
}
