//! Writing the rows of a sweep as they come.

use std::io;

use indicatif::ProgressBar;
use rbsc_console::{fail, unless_closed, write_stdout};

use crate::sweep::{RowCodec, RowFile, SweepRow, SweepRows};

/// Where rows go: to the file at once, and to standard output in the order of their runs.
///
/// An output that fails is reported and dropped. The sweep stops only if no other is left.
pub struct RowOutputs<'a> {
    pub rows: SweepRows,
    pub row_file: Option<RowFile<'a>>,
    pub codec: Option<RowCodec<'a>>,
    /// Whether the rows are wanted for the ranking at the end.
    pub shows_table: bool,
    pub unprinted: &'a [u32],
    pub bar: ProgressBar,
    pub has_failed: bool,
}

impl RowOutputs<'_> {
    pub fn start(&mut self) -> io::Result<()> {
        self.print(self.codec.as_ref().map(RowCodec::header).unwrap_or_default())
    }

    pub fn add(&mut self, run: u32, row: SweepRow) -> io::Result<()> {
        if let Some(row_file) = &mut self.row_file
            && let Err(error) = row_file.append(run, &row)
        {
            self.row_file = None;
            self.go_on_after(io::Error::other(error))?;
        }
        self.rows.insert(run, row);
        self.bar.inc(1);
        self.print(String::new())
    }

    /// Prints a text, and the rows whose turn has come.
    fn print(&mut self, mut text: String) -> io::Result<()> {
        let Some(codec) = &self.codec else { return Ok(()) };
        while let [run, later @ ..] = self.unprinted
            && let Some(row) = self.rows.get(run)
        {
            text += &codec.line(*run, row);
            self.unprinted = later;
        }
        write_stdout(text.as_bytes()).or_else(|error| {
            self.codec = None;
            self.go_on_after(error)
        })
    }

    /// Reports the error of an output that has been dropped, or gives it back if that was the last one.
    fn go_on_after(&mut self, error: io::Error) -> io::Result<()> {
        if self.row_file.is_none() && self.codec.is_none() && !self.shows_table {
            // A closed pipe is no error, and must not hide the failure of the file.
            return Err(if self.has_failed { io::Error::other(error) } else { error });
        }
        self.report(Err(error));
        Ok(())
    }

    fn report(&mut self, written: io::Result<()>) {
        if let Err(error) = unless_closed(written) {
            self.bar.suspend(|| fail(error));
            self.has_failed = true;
        }
    }

    /// Gives the rows, and whether an output has failed.
    pub fn close(mut self) -> (SweepRows, bool) {
        if let Some(row_file) = self.row_file.take() {
            self.report(row_file.close(&self.rows).map_err(io::Error::other));
        }
        (self.rows, self.has_failed)
    }
}
