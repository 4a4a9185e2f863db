//! The journal on standard output, written as it grows.

use std::io::{self, Write};

use anstream::ColorChoice;
use indicatif::ProgressBar;
use rbsc_runtime::{Event, EventKind, EventListener};

use crate::files::Stream;
use crate::report::Journal;

/// The journal's text is written once it has this many bytes, so that a flood of prints takes no memory.
const WRITTEN_AT: usize = 1 << 16;

pub(super) struct JournalWriter {
    pub journal: Journal,
    /// It is hidden while lines are written.
    pub bar: Option<ProgressBar>,
    pub has_lines: bool,
    pub hides_overruns: bool,
    /// Set under a trace, since what a tick prints belongs under the trace of that tick.
    pub waits_for_flush: bool,
    /// Set once standard output has failed. Nothing more is written then.
    pub is_muted: bool,
    /// A failure in the middle of a batch waits here for its end.
    failure: Option<io::Error>,
}

impl JournalWriter {
    pub fn new(journal: Journal) -> Self {
        Self {
            journal,
            bar: None,
            has_lines: false,
            hides_overruns: false,
            waits_for_flush: false,
            is_muted: false,
            failure: None,
        }
    }

    /// Writes all that the journal holds, at the end of a tick.
    pub fn flush(&mut self) -> io::Result<()> {
        self.journal.close_tick();
        self.write_text();
        self.failure.take().map_or(Ok(()), Err)
    }

    fn write_text(&mut self) {
        let text = &self.journal.text;
        if !text.is_empty() && !self.is_muted {
            let write = || Stream::Stdout.guard(|| write_styled(text));
            self.failure = self.bar.as_ref().map_or_else(write, |bar| bar.suspend(write)).err();
            self.is_muted = self.failure.is_some();
            self.has_lines = true;
        }
        self.journal.text.clear();
    }
}

impl EventListener for JournalWriter {
    fn receive(&mut self, events: &[Event]) {
        for event in events {
            if !(self.hides_overruns && event.kind == EventKind::Overrun) {
                self.journal.add(event);
            }
            if self.journal.text.len() >= WRITTEN_AT && !self.waits_for_flush {
                self.write_text();
            }
        }
    }
}

fn write_styled(text: &str) -> io::Result<()> {
    let mut out = anstream::stdout();
    // Left to the stream, each piece between two stripped colours would cost a write of its own.
    if out.current_choice() == ColorChoice::Never {
        io::stdout().write_all(anstream::adapter::strip_str(text).to_string().as_bytes())
    } else {
        out.write_all(text.as_bytes())
    }
}
