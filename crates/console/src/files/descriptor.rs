//! Paths that stand for an open descriptor, such as `/dev/fd/3`, or `/proc/self/fd/1` behind `/dev/stdout`.

use std::fs::{self, File};
use std::io;
use std::os::fd::{BorrowedFd, RawFd};
use std::path::Path;

use nix::fcntl::{FcntlArg, FdFlag, OFlag, fcntl};

use super::error::Unwritable;
use crate::process::stalled_write::is_abandoned;

/// The folders in which a process finds its own descriptors.
const OWN_FOLDERS: [&str; 3] = ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"];

pub enum Descriptor {
    /// A copy of one that this process was started with.
    Own(File),
    /// One of another process.
    Foreign,
}

/// The descriptor that an absolute path names, if it names one.
pub fn named_by(path: &Path) -> Result<Option<Descriptor>, Unwritable> {
    let number = path.file_name().and_then(|name| name.to_str()?.parse::<RawFd>().ok());
    let (Some(number), Some(folder)) = (number, path.parent()) else { return Ok(None) };
    let folder = fs::canonicalize(folder)?;
    if OWN_FOLDERS.iter().any(|own| fs::canonicalize(own).is_ok_and(|own| own == folder)) {
        let file = duplicate(path, number)?.ok_or(Unwritable::ClosedDescriptor(number))?;
        // The copy of an abandoned descriptor leads to the null device too.
        if is_abandoned(number) { Err(Unwritable::Stalled) } else { Ok(Some(Descriptor::Own(file))) }
    } else if folder.starts_with("/proc") && folder.ends_with("fd") {
        Ok(Some(Descriptor::Foreign))
    } else {
        Ok(None)
    }
}

/// A copy of the descriptor at `path`, if the process was started with it open for writing.
///
/// Opening the path instead would give a second position in the file, and the two would overwrite each other.
#[expect(unsafe_code, reason = "the descriptor is known only by its number")]
fn duplicate(path: &Path, number: RawFd) -> io::Result<Option<File>> {
    if number < 0 || !path.exists() {
        return Ok(None);
    }
    // SAFETY: The descriptor is open, since its path exists. One that the process has opened itself is only
    // asked for its flags, and an inherited one is never closed.
    let descriptor = unsafe { BorrowedFd::borrow_raw(number) };
    let is_inherited = fcntl(descriptor, FcntlArg::F_GETFD)? & FdFlag::FD_CLOEXEC.bits() == 0;
    let access = OFlag::from_bits_retain(fcntl(descriptor, FcntlArg::F_GETFL)?) & OFlag::O_ACCMODE;
    if !is_inherited || access == OFlag::O_RDONLY {
        return Ok(None);
    }
    Ok(Some(descriptor.try_clone_to_owned()?.into()))
}
