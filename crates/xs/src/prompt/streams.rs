//! Where a session reads and writes: the standard streams, or a test's buffers.

use std::io::{self, BufRead, IsTerminal, Write};
use std::thread;

use super::waiting::unless_terminated;

pub struct SessionStreams {
    /// Whether standard input and output are both a terminal. The line editor then does the reading.
    pub is_interactive: bool,
    /// Waits for some input. It gives none at the end.
    pub read_input: Box<dyn FnMut() -> Vec<u8> + Send>,
    pub output: OutputStreams,
}

pub struct OutputStreams {
    pub stdout: Box<dyn Write + Send>,
    pub is_terminal: bool,
    /// Writes a line, which may have colours, to standard error.
    pub write_error: Box<dyn FnMut(&str) + Send>,
}

impl SessionStreams {
    pub fn standard() -> Self {
        let is_terminal = io::stdout().is_terminal();
        Self {
            is_interactive: is_terminal && io::stdin().is_terminal(),
            read_input: Box::new(|| {
                unless_terminated(thread::Builder::new(), read_available).unwrap_or_default()
            }),
            output: OutputStreams {
                stdout: Box::new(rbsc_console::Stream::Stdout),
                is_terminal,
                write_error: Box::new(|line| rbsc_console::complain(line)),
            },
        }
    }
}

/// Waits for some standard input. There is none after its end, or an error.
pub fn read_available() -> Vec<u8> {
    let mut stdin = io::stdin().lock();
    let text = stdin.fill_buf().map(<[u8]>::to_vec).unwrap_or_default();
    stdin.consume(text.len());
    text
}
