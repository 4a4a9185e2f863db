//! A look at the keyboard that never waits, for which the standard library has nothing.

/// The lines that have been typed and not yet read.
#[cfg(unix)]
pub fn typed() -> Vec<u8> {
    use std::os::fd::AsFd;

    use nix::poll::{PollFd, PollFlags, PollTimeout, poll};

    let stdin = std::io::stdin();
    let ready = poll(&mut [PollFd::new(stdin.as_fd(), PollFlags::POLLIN)], PollTimeout::ZERO);
    if ready == Ok(1) { super::streams::read_available() } else { Vec::new() }
}

/// The keys that have been typed and not yet read.
#[cfg(windows)]
#[expect(unsafe_code, reason = "the console is read through the C runtime")]
pub fn typed() -> Vec<u8> {
    // SAFETY: the C runtime declares both like this, and neither has a precondition.
    unsafe extern "C" {
        safe fn _kbhit() -> std::ffi::c_int;
        safe fn _getwch() -> u16;
    }

    let units: Vec<u16> = std::iter::from_fn(|| (_kbhit() != 0).then(|| _getwch())).collect();
    String::from_utf16_lossy(&units).into()
}
