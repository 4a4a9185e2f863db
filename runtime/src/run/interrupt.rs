//! Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::run::Status;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C only asks for a stop. A second one ends the process.
pub fn catch_interrupt() {
    // Without a handler Ctrl-C still ends the run, so a failure is not worth a message.
    _ = ctrlc::set_handler(|| {
        if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(Status::Interrupted as i32);
        }
    });
}

/// Whether Ctrl-C has been pressed since [`catch_interrupt`].
pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}

/// As [`is_interrupted`], but the press is then forgotten, for a prompt that lives on after it.
pub fn take_interrupt() -> bool {
    is_interrupted() && IS_INTERRUPTED.swap(false, Ordering::Relaxed)
}
