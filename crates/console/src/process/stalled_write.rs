//! Getting out of a write whose reader has stopped reading, once the process has been told to end.
//!
//! Such a write blocks for ever, and would cost the run its files. So the writing thread is signalled again
//! and again. A write that has made progress then returns, and the system starts any other anew: in the end,
//! with its descriptor pointed at the null device. Every later write to that descriptor fails.

use std::ffi::c_int;
use std::fs::File;
use std::os::fd::{AsRawFd, RawFd};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, mem};

use nix::errno::Errno;
use nix::libc;
use nix::sys::pthread::{Pthread, pthread_kill, pthread_self};
use nix::sys::signal::Signal;

/// After SIGTERM or SIGHUP, a reader that does nothing for this long is given up.
pub const GRACE: Duration = Duration::from_secs(2);

/// How often those who wait for a reader look at the time.
pub const CHECK_INTERVAL: Duration = Duration::from_millis(100);

struct PendingWrite {
    descriptor: RawFd,
    /// Its `pthread_t`, which in some C libraries is a pointer, and so not `Send`.
    thread: usize,
    /// The bytes in its pipe at the last look.
    unread: Option<c_int>,
    last_progress: Instant,
}

struct Writes {
    pending: Vec<PendingWrite>,
    /// The descriptors that now lead to the null device.
    abandoned: Vec<RawFd>,
}

static WRITES: Mutex<Writes> = Mutex::new(Writes { pending: Vec::new(), abandoned: Vec::new() });

fn writes() -> MutexGuard<'static, Writes> {
    WRITES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does one `write` to a pipe or a device. Gives nothing if the descriptor is abandoned, now or earlier.
pub fn unless_stalled<T>(descriptor: RawFd, write: impl FnOnce() -> T) -> Option<T> {
    let thread = pthread_self() as usize;
    writes().pending.push(PendingWrite { descriptor, thread, unread: None, last_progress: Instant::now() });
    let result = write();
    writes().pending.retain(|write| write.thread != thread);
    (!is_abandoned(descriptor)).then_some(result)
}

pub fn is_abandoned(descriptor: RawFd) -> bool {
    writes().abandoned.contains(&descriptor)
}

/// For a descriptor that is about to be closed, since the system uses its number again.
pub fn forget_abandoned(descriptor: RawFd) {
    writes().abandoned.retain(|&abandoned| abandoned != descriptor);
}

/// Abandons each write that stalls from now on. `wake_up` must be a signal that has a handler.
pub fn abandon_stalled_writes(wake_up: Signal) -> ! {
    loop {
        std::thread::sleep(CHECK_INTERVAL);
        // The lock keeps each of these threads from ending.
        let Writes { pending, abandoned } = &mut *writes();
        for write in pending {
            // A pipe takes more only once a whole page is read, which a slow reader needs long for.
            let unread = Some(unread_bytes(write.descriptor));
            if mem::replace(&mut write.unread, unread) != unread {
                write.last_progress = Instant::now();
            } else if write.last_progress.elapsed() > GRACE && redirect_to_null(write.descriptor).is_ok() {
                abandoned.push(write.descriptor);
            }
            _ = pthread_kill(write.thread as Pthread, wake_up);
        }
    }
}

/// The bytes that wait in a pipe, or 0 where the system does not tell.
#[expect(unsafe_code, reason = "a call into the C library")]
fn unread_bytes(descriptor: RawFd) -> c_int {
    let mut count: c_int = 0;
    // SAFETY: A pending write keeps the descriptor open, and this request only fills in one `int`.
    unsafe { libc::ioctl(descriptor, libc::FIONREAD, &raw mut count) };
    count
}

#[expect(unsafe_code, reason = "the descriptor is known only by its number")]
fn redirect_to_null(descriptor: RawFd) -> io::Result<()> {
    let null = File::options().write(true).open("/dev/null")?;
    // SAFETY: A pending write keeps the descriptor open, and it stays open, for the same owner.
    Errno::result(unsafe { libc::dup2(null.as_raw_fd(), descriptor) })?;
    Ok(())
}
