//! Getting out of a write whose reader has stopped reading, once the process has been told to end.
//!
//! Such a write blocks for ever, and would cost the run its files. So the writing thread is signalled again
//! and again. A write that has made progress then returns, and the system starts any other anew: in the end,
//! with its descriptor pointed at the null device.

use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, RawFd};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use nix::errno::Errno;
use nix::libc;
use nix::sys::pthread::{Pthread, pthread_kill, pthread_self};
use nix::sys::signal::Signal;

/// A write that makes no progress for this long has stalled.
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

/// Does a write to a pipe or a device. Gives nothing if it was abandoned.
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
        for write in pending().iter_mut() {
            if !write.is_abandoned && write.started.max(since).elapsed() > GRACE {
                write.is_abandoned = redirect_to_null(write.descriptor).is_ok();
            }
            _ = pthread_kill(write.thread, wake_up);
        }
    }
}

#[expect(unsafe_code, reason = "the descriptor is known only by its number")]
fn redirect_to_null(descriptor: RawFd) -> io::Result<()> {
    let null = File::options().write(true).open("/dev/null")?;
    // SAFETY: A pending write keeps the descriptor open, and it stays open, for the same owner.
    Errno::result(unsafe { libc::dup2(null.as_raw_fd(), descriptor) })?;
    Ok(())
}
