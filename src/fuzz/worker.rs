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

use crate::fuzz::lockstep::check_with_heartbeat;
use crate::fuzz::{CaseFault, Coverage, FuzzCase, Stopwatch};

const HEARTBEAT_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Serialize, Deserialize)]
enum WorkerReply {
    /// The case is making progress.
    Heartbeat,
    Done(Coverage, Option<CaseFault>),
}

/// The child's side: checks cases until its standard input closes, and then ends the process.
pub fn serve() -> io::Result<()> {
    let (sender, cases) = mpsc::channel::<FuzzCase>();
    // On a thread of its own, this also ends a child that hangs when its parent is killed.
    thread::spawn(move || {
        while let Ok(case) = receive(&mut io::stdin()) {
            _ = sender.send(case);
        }
        process::exit(0)
    });
    for case in cases {
        let mut coverage = Coverage::default();
        let mut last_heartbeat = Instant::now();
        let verdict = check_with_heartbeat(&case, &mut coverage, &mut || {
            if last_heartbeat.elapsed() >= HEARTBEAT_INTERVAL {
                last_heartbeat = Instant::now();
                _ = send(&mut io::stdout(), &WorkerReply::Heartbeat);
            }
        });
        send(&mut io::stdout(), &WorkerReply::Done(coverage, verdict.err()))?;
    }
    Ok(())
}

/// Makes the command of a process that calls [`serve`].
pub type Launcher<'a> = &'a (dyn Fn() -> Command + Sync);

/// The parent's side. It starts a child when it has none.
pub(super) struct Worker<'a> {
    launcher: Launcher<'a>,
    process: Option<WorkerProcess>,
}

impl<'a> Worker<'a> {
    pub fn new(launcher: Launcher<'a>) -> Self {
        Self { launcher, process: None }
    }

    /// Checks a case. It hangs if it is silent for `timeout` and as long again as it has run, which
    /// leaves the unobserved run the time that the reference took. Gives up once `is_cancelled`.
    pub fn check(
        &mut self,
        case: &FuzzCase,
        timeout: Duration,
        coverage: &mut Coverage,
        is_cancelled: &dyn Fn() -> bool,
    ) -> io::Result<Option<CaseFault>> {
        if is_cancelled() {
            return Ok(None);
        }
        let mut process = match self.process.take() {
            Some(process) => process,
            None => WorkerProcess::start((self.launcher)())?,
        };
        // A child that cannot take the case has ended, which its replies show.
        _ = send(&mut process.input, case);
        let start = Stopwatch::start();
        let mut last_heartbeat = Duration::ZERO;
        while !is_cancelled() {
            match process.replies.recv_timeout(HEARTBEAT_INTERVAL) {
                Ok(WorkerReply::Heartbeat) => last_heartbeat = start.elapsed(),
                Ok(WorkerReply::Done(covered, fault)) => {
                    coverage.merge(&covered);
                    self.process = Some(process);
                    return Ok(fault);
                }
                Err(RecvTimeoutError::Timeout)
                    if start.elapsed() < timeout.saturating_add(2 * last_heartbeat) => {}
                Err(RecvTimeoutError::Timeout) => return Ok(Some(CaseFault::Hang)),
                // Ctrl-C reaches a child too.
                Err(RecvTimeoutError::Disconnected) if is_cancelled() => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Ok(Some(CaseFault::Crash(process.exit_message()?)));
                }
            }
        }
        Ok(None)
    }
}

struct WorkerProcess {
    child: Child,
    input: ChildStdin,
    replies: Receiver<WorkerReply>,
}

impl WorkerProcess {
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
    fn exit_message(&mut self) -> io::Result<String> {
        let mut errors = Vec::new();
        if let Some(stream) = &mut self.child.stderr {
            stream.read_to_end(&mut errors)?;
        }
        let errors = String::from_utf8_lossy(&errors);
        let status = self.child.wait()?.to_string();
        let lines = errors.lines().filter(|line| !line.is_empty() && !line.starts_with("note:"));
        Ok(lines.chain([status.as_str()]).collect::<Vec<_>>().join(" "))
    }
}

impl Drop for WorkerProcess {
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
    let mut length = [0; 8];
    let mut bytes = Vec::new();
    input.read_exact(&mut length)?;
    input.take(u64::from_le_bytes(length)).read_to_end(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}
