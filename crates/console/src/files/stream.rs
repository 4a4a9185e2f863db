//! Standard output and standard error, with errors that say which of them has failed.

use std::fs::File;
use std::io::{self, BufWriter, Write};
#[cfg(unix)]
use std::os::fd::AsRawFd;

use anstream::adapter::strip_str;
use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};

use super::error::Unwritable;
#[cfg(unix)]
use crate::process::stalled_write::{forget_abandoned, unless_stalled};

/// Where a trace, a report or the final state goes.
///
/// After SIGTERM or SIGHUP, a write that its reader keeps waiting fails, and so does every later one.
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

    /// Writes a text with its colours, where the stream shows colours.
    pub(crate) fn write_styled(self, text: &str) -> io::Result<()> {
        match self {
            Self::Stdout => self.write_adapted(anstream::stdout(), text),
            Self::Stderr => self.write_adapted(anstream::stderr(), text),
        }
    }

    fn write_adapted<S: RawStream + AsLockedWrite>(
        mut self,
        mut adapter: AutoStream<S>,
        text: &str,
    ) -> io::Result<()> {
        match adapter.current_choice() {
            ColorChoice::AlwaysAnsi => self.write_all(text.as_bytes()),
            // Left to the adapter, each piece between two stripped colours would cost a write of its own.
            ColorChoice::Never => self.write_all(strip_str(text).to_string().as_bytes()),
            // Only an old Windows console, which takes its colours by calls to the system.
            ColorChoice::Always | ColorChoice::Auto => self.guard(|| adapter.write_all(text.as_bytes())),
        }
    }

    /// Does one write to the stream. An error keeps its kind, and names the stream.
    fn guard<T>(self, write: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        #[cfg(unix)]
        let written = {
            let descriptor =
                if self == Self::Stdout { nix::libc::STDOUT_FILENO } else { nix::libc::STDERR_FILENO };
            unless_stalled(descriptor, write).ok_or_else(|| Unwritable::Stalled.about(self))?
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
        let written = unless_stalled(self.0.as_raw_fd(), || self.0.write(bytes));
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

#[cfg(unix)]
impl Drop for PipeOrDevice {
    fn drop(&mut self) {
        forget_abandoned(self.0.as_raw_fd());
    }
}
