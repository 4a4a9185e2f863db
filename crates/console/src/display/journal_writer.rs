//! The journal on standard output, written as it grows.

use std::io;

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
    /// Set once the run has ended, and events are the scripts' last words.
    last_words: Option<LastWords>,
    /// Set under a trace, since what a tick prints belongs under the trace of that tick.
    pub waits_for_flush: bool,
    /// Set once standard output has failed. Nothing more is written then.
    pub is_muted: bool,
    /// A failure in the middle of a batch waits here for its end.
    failure: Option<io::Error>,
}

struct LastWords {
    /// The totals of the errors up to the end of the run, as the summary counts them.
    error_totals: String,
    has_error: bool,
}

impl JournalWriter {
    pub fn new(journal: Journal) -> Self {
        Self {
            journal,
            bar: None,
            has_lines: false,
            last_words: None,
            waits_for_flush: false,
            is_muted: false,
            failure: None,
        }
    }

    pub fn begin_last_words(&mut self) {
        self.last_words = Some(LastWords { error_totals: self.journal.error_totals(), has_error: false });
    }

    /// The lines that say how much was folded.
    pub fn closing_lines(&self) -> String {
        let before_last_words = self.last_words.as_ref().map(|it| it.error_totals.clone());
        before_last_words.unwrap_or_else(|| self.journal.error_totals()) + &self.journal.hidden_prints_note()
    }

    fn add(&mut self, event: &Event) {
        match (&mut self.last_words, &event.kind) {
            // A script may well idle in a loop once its work is done.
            (Some(_), EventKind::Overrun) => return,
            (Some(last_words), EventKind::Error(_)) if !last_words.has_error => {
                last_words.has_error = true;
                self.journal.close_tick();
                self.journal
                    .note("the last order is built, so the summary does not count errors from here on");
            }
            _ => {}
        }
        self.journal.add(event);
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
            let write = || Stream::Stdout.write_styled(text);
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
            self.add(event);
            if self.journal.text.len() >= WRITTEN_AT && !self.waits_for_flush {
                self.write_text();
            }
        }
    }
}
