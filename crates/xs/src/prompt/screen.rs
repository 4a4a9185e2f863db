//! Standard output and standard error, kept in order.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use rbsc_console::printable;

use super::streams::OutputStreams;

/// An unfinished line that grows past this many bytes is forgotten.
const LONGEST_REMEMBERED: usize = 4096;

pub struct Screen {
    out: BufWriter<Box<dyn Write + Send>>,
    write_error: Box<dyn FnMut(&str) + Send>,
    /// A pipe or file gets a program's bytes as they are, and a terminal gets them as safe text.
    is_terminal: bool,
    /// The first bytes of a character, waiting for the rest.
    partial: Vec<u8>,
    unfinished_line: String,
    /// How many columns the status line takes.
    status_width: usize,
    /// Why nothing more can be written.
    pub failure: Option<io::Error>,
}

impl Screen {
    pub fn new(streams: OutputStreams) -> Self {
        Self {
            out: BufWriter::new(streams.stdout),
            write_error: streams.write_error,
            is_terminal: streams.is_terminal,
            partial: Vec::new(),
            unfinished_line: String::new(),
            status_width: 0,
            failure: None,
        }
    }

    /// Writes what a program sent.
    pub fn write(&mut self, bytes: &[u8]) {
        if !self.is_terminal {
            return self.put(bytes);
        }
        let mut bytes = [&std::mem::take(&mut self.partial), bytes].concat();
        let last = bytes.utf8_chunks().last().map_or(&[][..], |chunk| chunk.invalid());
        if str::from_utf8(last).is_err_and(|error| error.error_len().is_none()) {
            self.partial = bytes.split_off(bytes.len() - last.len());
        }
        self.erase_status();
        for piece in String::from_utf8_lossy(&bytes).split_inclusive(['\n', '\t']) {
            let text = piece.trim_end_matches(['\n', '\t']);
            let shown = printable(text) + &piece[text.len()..];
            self.put(shown.as_bytes());
            if shown.ends_with('\n') || self.unfinished_line.len() > LONGEST_REMEMBERED {
                self.unfinished_line.clear();
            }
            if !shown.ends_with('\n') {
                self.unfinished_line += &shown;
            }
        }
    }

    /// Writes a line of the session's own, with any user's text in it made safe.
    pub fn say(&mut self, line: impl Display) {
        self.write(format!("{}\n", printable(&line.to_string())).as_bytes());
    }

    /// Writes safe text to standard error, on a line of its own.
    pub fn complain(&mut self, text: impl Display) {
        self.finish_line();
        self.settle();
        (self.write_error)(&text.to_string());
    }

    /// On a terminal, makes sure that what comes next starts a line.
    pub fn finish_line(&mut self) {
        if !self.unfinished_line.is_empty() {
            self.write(b"\n");
        }
    }

    pub(super) fn take_unfinished_line(&mut self) -> String {
        std::mem::take(&mut self.unfinished_line)
    }

    pub(super) fn show_status_line(&mut self, status: &str, columns: usize) {
        if self.unfinished_line.is_empty() {
            let status: String = status.chars().take(columns.saturating_sub(1)).collect();
            self.put(format!("\r{status:width$}", width = self.status_width).as_bytes());
            self.status_width = self.status_width.max(status.chars().count());
        }
    }

    /// Leaves the terminal ready for another writer.
    pub fn settle(&mut self) {
        self.erase_status();
        self.flush();
    }

    pub fn flush(&mut self) {
        if self.failure.is_none() {
            self.failure = self.out.flush().err();
        }
    }

    fn erase_status(&mut self) {
        // Two more columns hold the `^C` that a terminal echoes.
        if let width @ 1.. = std::mem::take(&mut self.status_width) {
            self.put(format!("\r{:width$}\r", "", width = width + 2).as_bytes());
        }
    }

    fn put(&mut self, bytes: &[u8]) {
        if self.failure.is_none() {
            self.failure = self.out.write_all(bytes).err();
        }
    }
}
