//! Waiting for input in a way that SIGTERM and SIGHUP can end.
//!
//! Neither the standard library nor the line editor gives up a read at a signal, so the read gets a thread.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use rbsc_runtime::run::is_terminated;

use crate::xs::STACK_BYTES;

const CHECK_INTERVAL: Duration = Duration::from_millis(50);

/// The result of `read`, unless the session must end first. Its thread is then left waiting.
pub fn unless_terminated<T: Send + 'static>(read: impl FnOnce() -> T + Send + 'static) -> Option<T> {
    if is_terminated() {
        return None;
    }
    let (sender, receiver) = mpsc::channel();
    // The editor runs the reader, to see whether a form is complete.
    thread::Builder::new().stack_size(STACK_BYTES).spawn(move || _ = sender.send(read())).ok()?;
    loop {
        match receiver.recv_timeout(CHECK_INTERVAL) {
            Err(RecvTimeoutError::Timeout) if !is_terminated() => {}
            outcome => return outcome.ok(),
        }
    }
}
