//! Checking cases in a child process, so that a crash or a hang of generated code ends only the child.
//!
//! The parent writes cases to the child's standard input, and reads replies from its standard output.

use std::io::{self, BufReader, Read, Write};
use std::process::{self, Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::fuzz::lockstep::check_with_pulse;
use crate::fuzz::{Case, Coverage, Fault, Stopwatch};

const PULSE_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Serialize, Deserialize)]
enum Reply {
    /// The case is making progress.
    Pulse,
    Done(Coverage, Option<Fault>),
}

/// The child's side: checks cases until its standard input closes, and then ends the process.
pub fn serve() -> io::Result<()> {
    let (sender, cases) = mpsc::channel::<Case>();
    // On a thread of its own, this also ends a child that hangs when its parent is killed.
    thread::spawn(move || {
        while let Ok(case) = receive(&mut io::stdin()) {
            _ = sender.send(case);
        }
        process::exit(0)
    });
    for case in cases {
        let (mut coverage, mut last_pulse) = (Coverage::default(), Instant::now());
        let verdict = check_with_pulse(&case, &mut coverage, &mut || {
            if last_pulse.elapsed() >= PULSE_INTERVAL {
                last_pulse = Instant::now();
                _ = send(&mut io::stdout(), &Reply::Pulse);
            }
        });
        send(&mut io::stdout(), &Reply::Done(coverage, verdict.err()))?;
    }
    Ok(())
}

/// Makes the command of a process that calls [`serve`].
pub type Launcher<'a> = &'a (dyn Fn() -> Command + Sync);

/// The parent's side. It starts a child when it has none.
pub(super) struct Worker<'a> {
    launcher: Launcher<'a>,
    process: Option<Process>,
}

impl<'a> Worker<'a> {
    pub fn new(launcher: Launcher<'a>) -> Self {
        Self { launcher, process: None }
    }

    /// Checks a case. It hangs if it is silent for `patience` and as long again as it has run, which
    /// leaves the unobserved run the time that the reference took. Gives up once `is_cancelled`.
    pub fn check(
        &mut self,
        case: &Case,
        patience: Duration,
        coverage: &mut Coverage,
        is_cancelled: &dyn Fn() -> bool,
    ) -> io::Result<Option<Fault>> {
        if is_cancelled() {
            return Ok(None);
        }
        let mut process = match self.process.take() {
            Some(process) => process,
            None => Process::start((self.launcher)())?,
        };
        // A child that cannot take the case has ended, which its replies show.
        _ = send(&mut process.input, case);
        let (start, mut last_pulse) = (Stopwatch::start(), Duration::ZERO);
        while !is_cancelled() {
            match process.replies.recv_timeout(PULSE_INTERVAL) {
                Ok(Reply::Pulse) => last_pulse = start.elapsed(),
                Ok(Reply::Done(covered, fault)) => {
                    coverage.merge(&covered);
                    self.process = Some(process);
                    return Ok(fault);
                }
                Err(RecvTimeoutError::Timeout)
                    if start.elapsed() < patience.saturating_add(2 * last_pulse) => {}
                Err(RecvTimeoutError::Timeout) => return Ok(Some(Fault::Hang)),
                // Ctrl-C reaches a child too.
                Err(RecvTimeoutError::Disconnected) if is_cancelled() => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(Some(Fault::Crash(process.last_words()?))),
            }
        }
        Ok(None)
    }
}

struct Process {
    child: Child,
    input: ChildStdin,
    replies: Receiver<Reply>,
}

impl Process {
    fn start(mut command: Command) -> io::Result<Self> {
        // A backtrace could fill the pipe that nobody reads until the child has ended.
        command
            .env("RUST_BACKTRACE", "0")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let (sender, replies) = mpsc::channel();
        thread::spawn(move || {
            let mut output = BufReader::new(output);
            while let Ok(reply) = receive(&mut output) {
                _ = sender.send(reply);
            }
        });
        Ok(Self { child, input, replies })
    }

    /// How it ended, and what it wrote to its standard error.
    fn last_words(&mut self) -> io::Result<String> {
        let mut errors = Vec::new();
        if let Some(stream) = &mut self.child.stderr {
            stream.read_to_end(&mut errors)?;
        }
        let (errors, status) = (String::from_utf8_lossy(&errors), self.child.wait()?.to_string());
        let lines = errors.lines().filter(|line| !line.is_empty() && !line.starts_with("note:"));
        Ok(lines.chain([status.as_str()]).collect::<Vec<_>>().join(" "))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn send(output: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let bytes = postcard::to_stdvec(message).map_err(io::Error::other)?;
    output.write_all(&[&(bytes.len() as u64).to_le_bytes()[..], &bytes].concat())?;
    output.flush()
}

fn receive<T: DeserializeOwned>(input: &mut impl Read) -> io::Result<T> {
    let (mut length, mut bytes) = ([0; 8], Vec::new());
    input.read_exact(&mut length)?;
    input.take(u64::from_le_bytes(length)).read_to_end(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}
