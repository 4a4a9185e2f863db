//! What the path of an output leads to.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

#[cfg(unix)]
use super::descriptor::{self, Descriptor};
use super::error::Unwritable;
#[cfg(unix)]
use super::named_pipe::{await_reader, is_named_pipe};

pub enum Destination {
    /// A copy of a descriptor that the process was started with, which shares its position.
    #[cfg(unix)]
    Descriptor(File),
    /// A device, a named pipe or another process's descriptor, none of which can be replaced.
    Stream(PathBuf),
    /// A regular file, or the place for one. The path is absolute, and does not end in a symbolic link.
    File(PathBuf),
}

impl Destination {
    /// Follows links one at a time, since `canonicalize` fails at a dangling one and sees through descriptors.
    pub fn of(path: &Path) -> Result<Self, Unwritable> {
        // The system follows the links here, and so refuses a loop of them.
        let metadata = match fs::metadata(path) {
            Ok(metadata) => Some(metadata),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error.into()),
        };
        if metadata.as_ref().is_some_and(|it| it.is_dir()) || !ends_in_file_name(path) {
            return Err(Unwritable::IsFolder);
        }
        let path = std::path::absolute(path)?;
        let folder = path.parent().filter(|folder| folder.is_dir()).ok_or(Unwritable::NoFolder)?;
        #[cfg(unix)]
        match descriptor::named_by(&path)? {
            Some(Descriptor::Own(file)) => return Ok(Self::Descriptor(file)),
            Some(Descriptor::Foreign) => return Ok(Self::Stream(path)),
            None => {}
        }
        if path.is_symlink() {
            let target = fs::read_link(&path)?;
            return match Self::of(&folder.join(&target)) {
                Err(Unwritable::NoFolder) => Err(Unwritable::NoFolderBehindLink(target)),
                other => other,
            };
        }
        Ok(if metadata.is_some_and(|it| !it.is_file()) { Self::Stream(path) } else { Self::File(path) })
    }
}

/// False for `out/` and `out/.`, in which `Path` still finds the name `out`.
fn ends_in_file_name(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes()))
}

pub fn open_stream(path: PathBuf) -> Result<File, Unwritable> {
    #[cfg(unix)]
    if is_named_pipe(&path)? {
        return await_reader(move || open_to_append(&path));
    }
    Ok(open_to_append(&path)?)
}

pub fn try_stream(path: &Path) -> io::Result<()> {
    // Opening a named pipe would wait for its reader, and closing it would end that reader's input.
    #[cfg(unix)]
    if is_named_pipe(path)? {
        return Ok(nix::unistd::access(path, nix::unistd::AccessFlags::W_OK)?);
    }
    open_to_append(path).map(drop)
}

fn open_to_append(path: &Path) -> io::Result<File> {
    File::options().append(true).open(path)
}
