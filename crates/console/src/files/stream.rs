//! Standard output and standard error, with errors that say which of them has failed.

use std::io::{self, BufWriter, Write};

use crate::files::Unwritable;

/// Where a trace, a report or the final state goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Stream {
    /// Standard output.
    #[strum(to_string = "standard output")]
    Stdout,
    /// Standard error.
    #[strum(to_string = "standard error")]
    Stderr,
}

impl Stream {
    /// The stream behind a buffer, which must be flushed.
    pub fn buffered(self) -> BufWriter<Self> {
        BufWriter::with_capacity(1 << 16, self)
    }

    /// Writes a text as a paragraph of its own.
    pub fn write_paragraph(mut self, text: &str) -> io::Result<()> {
        self.write_all(format!("\n{text}").as_bytes())?;
        self.flush()
    }

    /// An error of the same kind, whose message names the stream.
    pub fn name_in(self, error: io::Error) -> io::Error {
        Unwritable::from(error).about(self)
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match self {
            Self::Stdout => io::stdout().write(bytes),
            Self::Stderr => io::stderr().write(bytes),
        };
        written.map_err(|error| self.name_in(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = match self {
            Self::Stdout => io::stdout().flush(),
            Self::Stderr => io::stderr().flush(),
        };
        flushed.map_err(|error| self.name_in(error))
    }
}
