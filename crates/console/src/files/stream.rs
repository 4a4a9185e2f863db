//! Standard output and standard error, with errors that say which of them has failed.

use std::fs::File;
use std::io::{self, BufWriter, Write};

use super::error::Unwritable;

/// Where a trace, a report or the final state goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// Standard output.
    Stdout,
    /// Standard error.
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

    /// Does a write to the stream by other means. An error keeps its kind, and names the stream.
    ///
    /// After SIGTERM or SIGHUP, a write that its reader keeps waiting fails.
    pub fn guard<T>(self, write: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        #[cfg(unix)]
        let written = {
            let descriptor =
                if self == Self::Stdout { nix::libc::STDOUT_FILENO } else { nix::libc::STDERR_FILENO };
            crate::process::unless_stalled(descriptor, write)
                .ok_or_else(|| Unwritable::Stalled.about(self))?
        };
        #[cfg(not(unix))]
        let written = write();
        written.map_err(|error| Unwritable::from(error).about(self))
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.guard(|| match *self {
            Self::Stdout => io::stdout().write(bytes),
            Self::Stderr => io::stderr().write(bytes),
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.guard(|| match *self {
            Self::Stdout => io::stdout().flush(),
            Self::Stderr => io::stderr().flush(),
        })
    }
}

/// An output whose reader may stop reading. After SIGTERM or SIGHUP, a write that waits for it fails.
pub(super) struct PipeOrDevice(pub File);

impl Write for PipeOrDevice {
    #[cfg(unix)]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let descriptor = std::os::fd::AsRawFd::as_raw_fd(&self.0);
        let written = crate::process::unless_stalled(descriptor, || self.0.write(bytes));
        written.unwrap_or_else(|| Err(io::Error::other(Unwritable::Stalled)))
    }

    #[cfg(not(unix))]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
