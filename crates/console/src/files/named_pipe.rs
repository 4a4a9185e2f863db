//! Named pipes, which open only once they have a reader.

use std::fs::{self, File};
use std::os::unix::fs::FileTypeExt;
use std::path::Path;
use std::sync::mpsc;
use std::{io, thread};

use super::error::Unwritable;
use crate::process::is_terminated;
use crate::process::stalled_write::{CHECK_INTERVAL, GRACE};

pub fn is_named_pipe(path: &Path) -> io::Result<bool> {
    Ok(fs::metadata(path)?.file_type().is_fifo())
}

/// Waits for `open` to meet a reader. After SIGTERM or SIGHUP it waits only as long as a write would.
pub fn await_reader(open: impl FnOnce() -> io::Result<File> + Send + 'static) -> Result<File, Unwritable> {
    // No signal gets a thread out of `open`, so that is left to one which the process can end without.
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(open()))?;
    while !is_terminated() {
        if let Ok(opened) = receiver.recv_timeout(CHECK_INTERVAL) {
            return Ok(opened?);
        }
    }
    Ok(receiver.recv_timeout(GRACE).map_err(|_| Unwritable::NoReader)??)
}
