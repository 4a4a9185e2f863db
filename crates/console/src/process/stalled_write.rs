//! Getting out of a write whose reader has stopped reading, once the process has been told to end.
//!
//! Such a write blocks for ever, and would cost the run its files. So the stream is pointed at the null
//! device, and the writing thread gets a signal, after which the system starts the write again.

use std::fs::File;
use std::io;
use std::os::fd::RawFd;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use nix::libc::STDOUT_FILENO;
use nix::sys::pthread::{Pthread, pthread_kill, pthread_self};
use nix::sys::signal::Signal;
use nix::unistd::{dup2_stderr, dup2_stdout};

/// A write that takes longer than this has stalled.
const GRACE: Duration = Duration::from_secs(2);

struct PendingWrite {
    descriptor: RawFd,
    thread: Pthread,
    started: Instant,
    is_abandoned: bool,
}

static PENDING: Mutex<Vec<PendingWrite>> = Mutex::new(Vec::new());

fn pending() -> MutexGuard<'static, Vec<PendingWrite>> {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does a write to standard output or standard error. Gives nothing if it was abandoned.
pub fn unless_stalled<T>(descriptor: RawFd, write: impl FnOnce() -> T) -> Option<T> {
    let thread = pthread_self();
    pending().push(PendingWrite { descriptor, thread, started: Instant::now(), is_abandoned: false });
    let result = write();
    let mut pending = pending();
    let index = pending.iter().rposition(|write| write.thread == thread)?;
    if pending.swap_remove(index).is_abandoned { None } else { Some(result) }
}

/// Abandons each write that stalls from now on. `wake_up` must be a signal that has a handler.
pub fn abandon_stalled_writes(wake_up: Signal) -> ! {
    let since = Instant::now();
    loop {
        std::thread::sleep(GRACE / 20);
        // The lock keeps each of these threads from ending.
        for write in pending().iter_mut().filter(|write| write.started.max(since).elapsed() > GRACE) {
            write.is_abandoned = true;
            _ = redirect_to_null(write.descriptor).and_then(|()| Ok(pthread_kill(write.thread, wake_up)?));
        }
    }
}

fn redirect_to_null(descriptor: RawFd) -> io::Result<()> {
    let null = File::options().write(true).open("/dev/null")?;
    Ok(if descriptor == STDOUT_FILENO { dup2_stdout(null) } else { dup2_stderr(null) }?)
}
