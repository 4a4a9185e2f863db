//! The file of a sweep's rows, which is also all that resuming needs.
//!
//! A row is appended as soon as its run ends, so a killed process leaves one truncated row at most.

use std::fs::{File, TryLockError};
use std::io::{self, BufReader, Seek, SeekFrom, Write};
use std::path::Path;

use rbsc_console::write_atomically;
use rbsc_source::reading::{LineError, read_line};

use super::{MAX_LINE_BYTES, RowCodec, RowError, RowFileError, SweepRow, SweepRows, is_new};
use crate::source::BOM;

/// A file that holds rows of one sweep and nothing else. No other sweep can open it meanwhile.
pub struct RowFile<'a> {
    path: &'a Path,
    codec: RowCodec<'a>,
    file: File,
    /// The run of each row, in the order of the file.
    runs: Vec<u32>,
    /// Whether the file starts with a byte order mark.
    has_bom: bool,
}

impl<'a> RowFile<'a> {
    /// Opens or creates the file, and gives the rows that it has. One that has anything else is left as it is.
    pub fn open(path: &'a Path, codec: RowCodec<'a>) -> Result<(Self, SweepRows), RowFileError> {
        let file = lock(path)?;
        let mut row_file = Self { path, codec, file, runs: Vec::new(), has_bom: false };
        let (rows, length) = row_file.read()?;
        row_file
            .truncate(if rows.is_empty() { 0 } else { length })
            .map_err(|error| cannot_write(path, error))?;
        Ok((row_file, rows))
    }

    /// Adds a row.
    pub fn append(&mut self, run: u32, row: &SweepRow) -> Result<(), RowFileError> {
        self.runs.push(run);
        let line = self.codec.line(run, row);
        self.file.write_all(line.as_bytes()).map_err(|error| cannot_write(self.path, error))
    }

    /// Puts all of its rows in order, so that a finished file never shows how the work was shared.
    ///
    /// The file gets its byte order mark here, if only a row has brought the need for one.
    pub fn close(self, rows: &SweepRows) -> Result<(), RowFileError> {
        let header = self.codec.file_header(rows);
        let lacks_bom = header.starts_with(BOM) && !self.has_bom;
        if self.runs.iter().eq(rows.keys()) && !lacks_bom {
            return self.file.sync_all().map_err(|error| cannot_write(self.path, error));
        }
        // Windows does not replace a file that is open. Elsewhere the lock can last until it is replaced.
        if cfg!(windows) {
            drop(self.file);
        }
        write_atomically(self.path, |out| {
            out.write_all(header.as_bytes())?;
            rows.iter().try_for_each(|(&run, row)| out.write_all(self.codec.line(run, row).as_bytes()))
        })?;
        Ok(())
    }

    /// The rows, and the length of the whole lines.
    fn read(&mut self) -> Result<(SweepRows, u64), RowFileError> {
        let mut rows = SweepRows::new();
        let mut length = 0;
        let mut input = BufReader::new(&self.file);
        let mut read_row = self.codec.reader();
        for number in 1.. {
            let refuse = |cause| RowFileError::BadLine { path: self.path.into(), line: number, cause };
            let line = read_line(&mut input, MAX_LINE_BYTES).map_err(|error| match error {
                LineError::TooLong(_) => refuse(RowError::Unreadable(error)),
                LineError::Unreadable(error) => RowFileError::Io(error),
            })?;
            if number == 1 {
                self.has_bom = line.starts_with(BOM.to_string().as_bytes());
            }
            if !line.ends_with(b"\n") {
                let is_header = number == 1 && self.codec.file_header(&rows).as_bytes().starts_with(&line);
                if is_header || self.codec.is_truncated_row(&line) || read_row(&line).is_ok() {
                    break;
                }
                return Err(refuse(RowError::Foreign));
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
    fn truncate(&mut self, length: u64) -> io::Result<()> {
        if self.file.metadata()?.len() != length {
            self.file.set_len(length)?;
        }
        self.file.seek(SeekFrom::Start(length))?;
        if length == 0 {
            let header = self.codec.file_header(&SweepRows::new());
            self.has_bom = header.starts_with(BOM);
            self.file.write_all(header.as_bytes())?;
        }
        Ok(())
    }
}

fn lock(path: &Path) -> Result<File, RowFileError> {
    if path.exists() && !path.is_file() {
        return Err(RowFileError::NotAPlainFile(path.into()));
    }
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
    let file = file.map_err(|error| cannot_write(path, error))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(RowFileError::Locked(path.into())),
        // Some network file systems have no locks, which is no reason to refuse them.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

fn cannot_write(path: &Path, cause: io::Error) -> RowFileError {
    RowFileError::Unwritable { path: path.into(), cause }
}
