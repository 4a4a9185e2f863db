//! The prompt on a pseudo-terminal, as a person uses it.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Child;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use nix::pty::{Winsize, openpty};
use nix::sys::signal::{Signal, kill};
use nix::sys::termios::{LocalFlags, tcgetattr};
use nix::unistd::Pid;

use super::{Bench, xs};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// The editor turns bracketed paste on when it is ready for keys.
const READY: &str = "\x1b[?2004h";

struct Terminal {
    child: Child,
    keys: File,
    output: Receiver<Vec<u8>>,
    unread: String,
}

impl Terminal {
    fn open(bench: &Bench) -> Self {
        let pty = openpty(&Winsize { ws_row: 24, ws_col: 100, ws_xpixel: 0, ws_ypixel: 0 }, None).unwrap();
        let end = || pty.slave.try_clone().unwrap();
        let mut command = bench.command();
        command.env("HOME", bench.folder.path()).env("TERM", "xterm");
        let child = command.stdin(end()).stdout(end()).stderr(end()).spawn().unwrap();
        let keys = File::from(pty.master);
        let (mut screen, (sender, output)) = (keys.try_clone().unwrap(), channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = screen.read(&mut buffer) {
                _ = sender.send(buffer[..length].to_vec());
            }
        });
        Self { child, keys, output, unread: String::new() }
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn send(&mut self, signal: Signal) -> &mut Self {
        kill(Pid::from_raw(self.child.id() as i32), signal).unwrap();
        self
    }

    fn is_raw(&self) -> bool {
        !tcgetattr(&self.keys).unwrap().local_flags.contains(LocalFlags::ICANON | LocalFlags::ECHO)
    }

    /// Waits for the editor, and types.
    #[track_caller]
    fn enter(&mut self, keys: &str) -> &mut Self {
        self.see(READY).press(keys)
    }

    #[track_caller]
    fn see(&mut self, text: &str) -> &mut Self {
        while !self.unread.contains(text) {
            let Ok(bytes) = self.output.recv_timeout(PATIENCE) else {
                panic!("no {text:?} in {:?}", self.unread)
            };
            self.unread += &String::from_utf8_lossy(&bytes);
        }
        self.unread = self.unread.split_once(text).unwrap().1.to_owned();
        self
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn the_prompt_edits_completes_and_remembers() {
    let bench = xs("");
    let mut terminal = Terminal::open(&bench);
    terminal.enter("(define (quadruple n)\r(* n 4))\r").see("quadruple\r\n");
    terminal.enter("(quad\t :max-s\t)\r").see("1020\r\n");
    terminal.enter("+ 40 2)\x01(\r").see("42\r\n");
    terminal.enter("(car\x03").see("Interrupted");
    terminal.enter("\x04").see("Goodbye");
    assert!(terminal.child.wait().unwrap().success());
    Terminal::open(&bench).enter("\x1b[A\r").see("42\r\n");
}

#[test]
fn the_prompt_shows_the_brick_and_keeps_its_own_terminal_safe() {
    let bench = xs("");
    let mut terminal = Terminal::open(&bench);
    terminal.enter("(begin (puts \"hi\") (motor :b :forward))\r").see("[hi   ] A:off B:lit 255");
    terminal.enter("(write-string '(27 91 50 74 195 169))\r").see("␛[2Jé");
}

#[test]
fn enter_is_prgm_and_an_interrupt_leaves_the_definitions() {
    let bench = xs("");
    let mut terminal = Terminal::open(&bench);
    terminal
        .enter("(begin (puts \"go?\") (wait-until (pressed?)) (* 6 7))\r")
        .see("[go?  ]")
        .press("\r")
        .see("42\r\n");
    terminal.enter("(define (spin) (cls) (spin)) (spin)\r").see("spin\r\n").see("\r[     ]");
    terminal.send(Signal::SIGINT);
    terminal.see("Error: terminal interrupt\r\nBacktrace: spin\r\n").enter("spin\r").see("#<function spin>");
}

#[test]
fn a_signal_in_the_middle_of_a_line_restores_the_terminal_and_writes_the_files() {
    for (signal, is_program_reading) in [(Signal::SIGTERM, false), (Signal::SIGHUP, true)] {
        let bench = xs("--wav tune.wav");
        let mut terminal = Terminal::open(&bench);
        if is_program_reading {
            terminal.enter("(read-line)\r");
        }
        assert!(terminal.enter("half").see("half").is_raw());
        terminal.send(signal).see("\x1b[?2004l").see("Goodbye");
        assert!(terminal.child.wait().unwrap().success());
        assert!(!terminal.is_raw());
        assert!(bench.folder.path().join("tune.wav").exists());
    }
}

#[test]
fn a_terminal_that_has_hung_up_costs_no_file() {
    let bench = xs("main.lsp --wav tune.wav").with("main.lsp", "(let loop () (write 1) (loop))");
    let pty = openpty(None, None).unwrap();
    let end = || pty.slave.try_clone().unwrap();
    // The terminal hangs up only once no process has its other end, which children would inherit.
    let mut screen = File::from(pty.master.try_clone().unwrap());
    drop(pty.master);
    let mut child = bench.command().stdin(end()).stdout(end()).stderr(end()).spawn().unwrap();
    screen.read_exact(&mut [0]).unwrap();
    drop(screen);
    kill(Pid::from_raw(child.id() as i32), Signal::SIGHUP).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert!(bench.folder.path().join("tune.wav").exists());
}
