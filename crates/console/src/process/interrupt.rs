//! The signals that ask a command to stop: Ctrl-C, and on Unix SIGTERM and SIGHUP.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::process::Status;

/// `timeout` signals its child and then the child's group. Two interrupts this close are one request.
const REPEAT_WINDOW: Duration = Duration::from_millis(100);

static HAS_CTRL_C: AtomicBool = AtomicBool::new(false);
static IS_TERMINATED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C, SIGTERM and SIGHUP only ask for a stop. A second Ctrl-C ends the process.
///
/// The other two never end it, however often they come: programs that send them often send them twice.
pub fn catch_interrupt() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let mut first_press = Instant::now();
        // Without a handler a signal still ends the run, so a failure is not worth a message.
        _ = system::install(move || {
            if !HAS_CTRL_C.swap(true, Ordering::Relaxed) {
                first_press = Instant::now();
            } else if first_press.elapsed() > REPEAT_WINDOW {
                std::process::exit(Status::Interrupted as i32);
            }
        });
    });
    catch_file_size_limit();
}

/// From now on a write past `ulimit -f` fails like any other, where it would kill the process.
pub(crate) fn catch_file_size_limit() {
    #[cfg(unix)]
    {
        static INSTALLED: Once = Once::new();
        static UNREAD: AtomicBool = AtomicBool::new(false);
        INSTALLED.call_once(|| _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, &UNREAD));
    }
}

/// Whether any signal has asked for a stop since [`catch_interrupt`].
pub fn is_interrupted() -> bool {
    HAS_CTRL_C.load(Ordering::Relaxed) || is_terminated()
}

/// Whether SIGTERM or SIGHUP has come, which even a prompt must not outlive.
pub fn is_terminated() -> bool {
    IS_TERMINATED.load(Ordering::Relaxed)
}

/// As [`is_interrupted`], but Ctrl-C is then forgotten, for a prompt that lives on after it.
pub fn take_interrupt() -> bool {
    is_interrupted() && (HAS_CTRL_C.swap(false, Ordering::Relaxed) || is_terminated())
}

#[cfg(unix)]
mod system {
    use std::ffi::c_int;
    use std::sync::Once;
    use std::{io, mem, ptr, thread};

    use nix::libc;
    use nix::sys::signal::Signal;
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;

    use crate::process::stalled_write::abandon_stalled_writes;

    pub fn install(mut on_ctrl_c: impl FnMut() + Send + 'static) -> io::Result<()> {
        // A command that was started to outlive a signal, as by `nohup`, must still do so.
        let terminations: Vec<_> =
            [SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal)).collect();
        for &signal in &terminations {
            signal_hook::flag::register(signal, &super::IS_TERMINATED)?;
        }
        let mut signals = Signals::new(terminations.into_iter().chain([SIGINT]))?;
        let watchdog = Once::new();
        thread::Builder::new().spawn(move || {
            for signal in signals.forever() {
                match Signal::try_from(signal) {
                    Ok(Signal::SIGINT) | Err(_) => on_ctrl_c(),
                    Ok(signal) => watchdog.call_once(|| {
                        _ = thread::Builder::new().spawn(move || abandon_stalled_writes(signal));
                    }),
                }
            }
        })?;
        Ok(())
    }

    /// Neither `signal-hook` nor `nix` can ask this without setting a new action.
    #[expect(unsafe_code, reason = "a call into the C library")]
    fn is_ignored(signal: c_int) -> bool {
        // SAFETY: All zeros are a valid `sigaction`, and with no new action the call only fills that in.
        unsafe {
            let mut current: libc::sigaction = mem::zeroed();
            libc::sigaction(signal, ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
        }
    }
}

#[cfg(windows)]
mod system {
    pub use ctrlc::set_handler as install;
}
