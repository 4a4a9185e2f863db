//! Whole sessions, with buffers for their streams.

mod brick;
mod cases;
mod language;
mod link;
mod memory;
mod prompt;
mod random_programs;
mod watchers;

use std::io::{self, Write};
use std::ops::Range;
use std::sync::{Arc, Mutex};

use rbsc_source::source::Source;

use crate::prompt::{OutputStreams, SessionStreams};
use crate::session::run_on;
use crate::{Arena, MemorySize, Millis, XsOutcome, XsSetup};

const ALWAYS_COLLECT: MemorySize = MemorySize { always_collect: true, ..MemorySize::RCX };
const LARGEST_MEMORY: MemorySize =
    MemorySize { cells: MemorySize::MAX_CELLS, stack: MemorySize::MAX_STACK, always_collect: false };

/// The settings that each run of a test starts from.
struct TestBrick {
    program: Option<Source>,
    arena: String,
    memory: MemorySize,
    seed: u64,
    presses: Vec<Range<Millis>>,
    time_limit: Option<Millis>,
}

struct FinishedSession {
    outcome: XsOutcome,
    stdout: String,
    stderr: String,
}

/// A prompt in the built-in arena.
fn xs() -> TestBrick {
    arena(Arena::BUILT_IN)
}

/// A prompt in the arena of this file.
fn arena(text: &str) -> TestBrick {
    TestBrick {
        program: None,
        arena: text.to_owned(),
        memory: MemorySize::RCX,
        seed: 0,
        presses: Vec::new(),
        time_limit: None,
    }
}

impl TestBrick {
    fn program(self, name: &str, text: impl Into<String>) -> Self {
        Self { program: Some(Source::new(name, text.into())), ..self }
    }

    fn memory(self, memory: MemorySize) -> Self {
        Self { memory, ..self }
    }

    fn seconds(self, seconds: u64) -> Self {
        Self { time_limit: Some(seconds * 1000), ..self }
    }

    fn run(&self, input: impl Into<Vec<u8>>) -> FinishedSession {
        let mut input = input.into();
        let (stdout, stderr) = (SharedBuffer::default(), SharedBuffer::default());
        let mut errors = stderr.clone();
        let streams = SessionStreams {
            is_interactive: false,
            read_input: Box::new(move || std::mem::take(&mut input)),
            output: OutputStreams {
                stdout: Box::new(stdout.clone()),
                is_terminal: false,
                write_error: Box::new(move |line| {
                    writeln!(errors, "{}", anstream::adapter::strip_str(line)).unwrap()
                }),
            },
        };
        let setup = XsSetup {
            program: self.program.clone(),
            encoding: None,
            memory: self.memory,
            arena: Arena::parse(Source::new("arena.toml", &self.arena)).unwrap(),
            clock: None,
            seed: self.seed,
            presses: self.presses.clone(),
            time_limit: self.time_limit,
            outlives_stdout: false,
            site: None,
        };
        let outcome = run_on(streams, setup).unwrap();
        FinishedSession { outcome, stdout: stdout.text(), stderr: stderr.text() }
    }

    /// What the prompt prints for some input, between its greeting and its farewell.
    fn answers(&self, input: &str) -> String {
        self.run(input).answers()
    }

    /// Types each text in turn, and checks the answer to its last form.
    #[track_caller]
    fn check(&self, dialogue: &[(&str, &str)]) -> XsOutcome {
        // A reader error separates the exchanges, because it leaves the brick alone.
        let input: String = dialogue.iter().map(|(typed, _)| format!("{typed}\n#next\n")).collect();
        let run = self.run(input);
        let answers = format!("\n{}", run.answers());
        let exchanges: Vec<_> =
            answers.split_terminator(">Error: bad # syntax -- #next\nat toplevel").collect();
        assert_eq!(exchanges.len(), dialogue.len() + 1, "{answers}");
        for ((typed, wanted), exchange) in dialogue.iter().zip(exchanges) {
            assert_eq!(exchange.rsplit("\n>").next().unwrap().trim_end(), *wanted, "after {typed}");
        }
        run.outcome
    }
}

impl FinishedSession {
    fn answers(&self) -> String {
        assert!(!self.outcome.failed, "{}", self.stderr);
        let (_, dialogue) = self.stdout.split_once("\n\n").unwrap();
        dialogue.strip_suffix(">Goodbye\n").unwrap_or_else(|| panic!("no farewell: {dialogue}")).to_owned()
    }
}

#[derive(Clone, Default)]
struct SharedBuffer(Arc<Mutex<Vec<u8>>>);

impl SharedBuffer {
    fn text(&self) -> String {
        String::from_utf8(self.0.lock().unwrap().clone()).unwrap()
    }
}

impl Write for SharedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
