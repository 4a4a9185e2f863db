//! Waiting for input in a way that SIGTERM and SIGHUP can end.
//!
//! Neither the standard library nor the line editor gives up a read at a signal, so the read gets a thread.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use rbsc_console::is_terminated;

const CHECK_INTERVAL: Duration = Duration::from_millis(50);

/// The result of `read`, unless the session must end first. Its thread is then left waiting.
pub fn unless_terminated<T, F>(thread: thread::Builder, read: F) -> Option<T>
where
    T: Send + 'static,
    F: FnOnce() -> T + Send + 'static,
{
    if is_terminated() {
        return None;
    }
    let (read_sender, read_receiver) = mpsc::channel::<F>();
    let (running, finished) = mpsc::channel::<()>();
    let reader = thread.spawn(move || {
        let _running = running;
        read_receiver.recv().ok().map(|read| read())
    });
    // Where no thread is to be had, the input is still read.
    let Ok(reader) = reader else { return Some(read()) };
    read_sender.send(read).ok()?;
    while finished.recv_timeout(CHECK_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        if is_terminated() {
            return None;
        }
    }
    reader.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
}
