//! Where the output of looking inside a run goes.

use std::io::{self, BufWriter, Write};

use crate::run::RunOptions;

/// Where a trace or a report goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outlet {
    Stdout,
    Stderr,
}

impl Outlet {
    pub fn for_trace(options: &RunOptions) -> Self {
        if options.json || options.quiet { Self::Stderr } else { Self::Stdout }
    }

    pub fn for_reports(options: &RunOptions) -> Self {
        if options.is_for_a_person() { Self::Stdout } else { Self::Stderr }
    }

    pub fn open(self) -> BufWriter<Box<dyn Write>> {
        let stream: Box<dyn Write> = match self {
            Self::Stdout => Box::new(io::stdout()),
            Self::Stderr => Box::new(io::stderr()),
        };
        BufWriter::with_capacity(1 << 16, stream)
    }

    /// Writes a report as a paragraph of its own.
    pub fn report(self, text: &str) -> io::Result<()> {
        let mut out = self.open();
        write!(out, "\n{text}").and_then(|()| out.flush())
    }
}
