//! The file of a sweep's rows, which is also all that resuming needs.
//!
//! A row is appended as soon as its run ends, so a killed process leaves whole rows and one torn row at most.

use std::fs::{File, TryLockError};
use std::io::{self, BufReader, Seek, SeekFrom, Write};
use std::path::Path;

use rbsc_console::write_atomically;

use super::sheet::FOREIGN;
use super::{MAX_LINE_BYTES, Row, Rows, Sheet, is_new};
use crate::source::BOM;
use rbsc_source::reading::{LineError, read_line};

/// A file that holds rows of one sweep and nothing else. No other sweep can open it meanwhile.
pub struct Journal<'a> {
    path: &'a Path,
    sheet: Sheet<'a>,
    file: File,
    /// The run of each row, in the order of the file.
    runs: Vec<u32>,
    /// Whether the file starts with a byte order mark.
    has_mark: bool,
}

impl<'a> Journal<'a> {
    /// Opens or creates the file, and gives the rows that it has. One that has anything else is left as it is.
    pub fn open(path: &'a Path, sheet: Sheet<'a>) -> io::Result<(Self, Rows)> {
        let file = lock(path).map_err(|error| cannot_write(path, &error))?;
        let mut journal = Self { path, sheet, file, runs: Vec::new(), has_mark: false };
        let (rows, length) = journal.read()?;
        journal.cut(if rows.is_empty() { 0 } else { length }).map_err(|error| cannot_write(path, &error))?;
        Ok((journal, rows))
    }

    /// Adds a row.
    pub fn append(&mut self, run: u32, row: &Row) -> io::Result<()> {
        self.runs.push(run);
        let line = self.sheet.line(run, row);
        self.file.write_all(line.as_bytes()).map_err(|error| cannot_write(self.path, &error))
    }

    /// Puts all of its rows in order, so that a finished file never shows how the work was shared.
    ///
    /// The file gets its byte order mark here, if only a row has brought the need for one.
    pub fn close(self, rows: &Rows) -> io::Result<()> {
        let header = self.sheet.file_header(rows);
        let lacks_mark = header.starts_with(BOM) && !self.has_mark;
        if self.runs.iter().eq(rows.keys()) && !lacks_mark {
            return self.file.sync_all().map_err(|error| cannot_write(self.path, &error));
        }
        // Windows does not replace a file that is open. Elsewhere the lock can last until it is replaced.
        let _lock = (!cfg!(windows)).then_some(self.file);
        write_atomically(self.path, |out| {
            out.write_all(header.as_bytes())?;
            rows.iter().try_for_each(|(&run, row)| out.write_all(self.sheet.line(run, row).as_bytes()))
        })
    }

    /// The rows, and the length of the whole lines.
    fn read(&mut self) -> io::Result<(Rows, u64)> {
        let (mut rows, mut length) = (Rows::new(), 0);
        let (mut input, mut read_row) = (BufReader::new(&self.file), self.sheet.reader());
        for number in 1.. {
            let refuse = |problem| refusal(self.path, number, problem);
            let line = read_line(&mut input, MAX_LINE_BYTES).map_err(|error| match error {
                LineError::TooLong(_) => refusal(self.path, number, &error.to_string()),
                LineError::Unreadable(error) => error,
            })?;
            if number == 1 {
                self.has_mark = line.starts_with(BOM.to_string().as_bytes());
            }
            if !line.ends_with(b"\n") {
                let is_header = number == 1 && self.sheet.file_header(&rows).as_bytes().starts_with(&line);
                if is_header || self.sheet.is_torn(&line) || read_row(&line).is_ok() {
                    break;
                }
                return Err(refuse(FOREIGN));
            }
            length += line.len() as u64;
            if let Some((run, row)) = read_row(&line).map_err(refuse)? {
                is_new(&rows, run, &row).map_err(refuse)?;
                rows.insert(run, row);
                self.runs.push(run);
            }
        }
        Ok((rows, length))
    }

    /// Drops what follows the first `length` bytes, and gets ready to append.
    fn cut(&mut self, length: u64) -> io::Result<()> {
        if self.file.metadata()?.len() != length {
            self.file.set_len(length)?;
        }
        self.file.seek(SeekFrom::Start(length))?;
        if length == 0 {
            let header = self.sheet.file_header(&Rows::new());
            self.has_mark = header.starts_with(BOM);
            self.file.write_all(header.as_bytes())?;
        }
        Ok(())
    }
}

fn lock(path: &Path) -> io::Result<File> {
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(io::Error::other("another sweep is writing to it")),
        // Some network file systems have no locks, which is no reason to refuse them.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}

fn refusal(path: &Path, line: u64, problem: &str) -> io::Error {
    let advice = "resuming needs the same settings, inputs and rows, so name a new file with -o";
    io::Error::other(format!("{}:{line}:1: {problem}; {advice}", path.display()))
}
