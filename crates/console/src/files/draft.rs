//! The new content of a regular file, which is finished in a temporary file before the old one is touched.
//!
//! `atomic-write-file` does only the renaming, as `tempfile` does here. It would cut hard links, replace
//! symbolic ones and read-only files, and fail on the longest names.

use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::error::Unwritable;

/// The mode of a draft that replaces a file, until it gets that file's mode.
const OWNER_ONLY: u32 = 0o600;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Data,
    Executable,
}

/// Dropping it leaves everything as it was.
pub struct Draft {
    path: PathBuf,
    temporary: NamedTempFile,
    method: Method,
    /// What the file must end up with, unless it is new.
    permissions: Option<Permissions>,
}

/// How a draft becomes the file.
enum Method {
    Rename,
    /// For a file that a renamed draft could not stand in for: one with further hard links, with an owner or
    /// group that we cannot give, or in a folder that we cannot change.
    Overwrite,
}

impl Draft {
    /// `path` is absolute, and does not end in a symbolic link.
    pub fn begin(path: &Path, usage: Usage) -> Result<Self, Unwritable> {
        let folder = path.parent().ok_or(Unwritable::IsFolder)?;
        let old = match fs::metadata(path) {
            Ok(old) => old,
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let mode = if usage == Usage::Executable { 0o777 } else { 0o666 };
                let temporary = temporary_in(folder, mode).map_err(Unwritable::ClosedFolder)?;
                return Ok(Self {
                    path: path.to_owned(),
                    temporary,
                    method: Method::Rename,
                    permissions: None,
                });
            }
            Err(error) => return Err(error.into()),
        };
        // The system would let root write it.
        if old.permissions().readonly() {
            return Err(Unwritable::ReadOnly);
        }
        let (temporary, method) = match temporary_in(folder, OWNER_ONLY) {
            Ok(temporary) if stand_in_for(temporary.as_file(), &old) => (temporary, Method::Rename),
            Ok(temporary) => (temporary, Method::Overwrite),
            Err(error)
                if matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem) =>
            {
                (temporary_in(&std::env::temp_dir(), OWNER_ONLY)?, Method::Overwrite)
            }
            Err(error) => return Err(Unwritable::ClosedFolder(error)),
        };
        // Renaming asks for no right to the file itself, so this does.
        match (open_for_writing(path), &method) {
            (Ok(_), _) => {}
            // A program that is running cannot be written to, but it can be replaced.
            (Err(error), Method::Rename) if error.kind() == ErrorKind::ExecutableFileBusy => {}
            (Err(error), _) => return Err(error.into()),
        }
        Ok(Self { path: path.to_owned(), temporary, method, permissions: Some(permissions_for(usage, &old)) })
    }

    pub fn file(&self) -> &File {
        self.temporary.as_file()
    }

    /// Makes what has been written to [`Self::file`] the content of the file.
    pub fn commit(self) -> io::Result<()> {
        let Self { path, temporary, method, permissions } = self;
        let overwrite_with = |content: &File| {
            let file = open_for_writing(&path)?;
            overwrite(&file, content)?;
            set_permissions(&file, permissions.as_ref())
        };
        match method {
            Method::Overwrite => overwrite_with(temporary.as_file()),
            Method::Rename => {
                set_permissions(temporary.as_file(), permissions.as_ref())?;
                temporary.as_file().sync_all()?;
                match temporary.persist(&path) {
                    Ok(_) => Ok(()),
                    // The file is a mount point, as a single file that is shared with a container is.
                    Err(failure) if failure.error.kind() == ErrorKind::ResourceBusy => {
                        overwrite_with(failure.file.as_file())
                    }
                    Err(failure) => Err(failure.error),
                }
            }
        }
    }
}

/// A new file, with the bits of `mode` that the umask leaves.
fn temporary_in(
    folder: &Path,
    #[cfg_attr(not(unix), expect(unused))] mode: u32,
) -> io::Result<NamedTempFile> {
    let mut options = File::options();
    options.read(true).write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, mode);
    tempfile::Builder::new().make_in(folder, |name| options.open(name))
}

fn open_for_writing(path: &Path) -> io::Result<File> {
    File::options().write(true).open(path)
}

/// Changes them only if they differ, which only the owner may, and some file systems never.
fn set_permissions(file: &File, wanted: Option<&Permissions>) -> io::Result<()> {
    match wanted {
        Some(wanted) if file.metadata()?.permissions() != *wanted => file.set_permissions(wanted.clone()),
        _ => Ok(()),
    }
}

/// Copies `content` over `file`. The part beyond the old end goes first: that is what can run out of room,
/// and it can be taken back.
fn overwrite(file: &File, content: &File) -> io::Result<()> {
    let old_length = file.metadata()?.len();
    let new_length = content.metadata()?.len();
    if new_length > old_length
        && let Err(error) = copy_range(content, file, old_length..new_length)
    {
        file.set_len(old_length)?;
        return Err(error);
    }
    copy_range(content, file, 0..old_length.min(new_length))?;
    file.set_len(new_length)?;
    file.sync_all()
}

fn copy_range(mut from: &File, mut to: &File, range: Range<u64>) -> io::Result<()> {
    from.seek(SeekFrom::Start(range.start))?;
    to.seek(SeekFrom::Start(range.start))?;
    io::copy(&mut from.take(range.end - range.start), &mut to)?;
    // A network file system tells of a full disk only now.
    to.sync_data()
}

/// Gives `new` the owner and group of `old`, and tells whether renaming it would then lose nothing.
#[cfg(unix)]
fn stand_in_for(new: &File, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};

    let has_same_owner = new.metadata().is_ok_and(|new| (new.uid(), new.gid()) == (old.uid(), old.gid()));
    old.nlink() == 1 && (has_same_owner || fchown(new, Some(old.uid()), Some(old.gid())).is_ok())
}

/// The standard library can neither count a file's links here, nor copy its owner.
#[cfg(not(unix))]
fn stand_in_for(_new: &File, _old: &Metadata) -> bool {
    false
}

/// The old permissions, except that a file which nobody could run becomes executable for its readers.
#[cfg(unix)]
fn permissions_for(usage: Usage, old: &Metadata) -> Permissions {
    use std::os::unix::fs::PermissionsExt;

    let mut mode = old.permissions().mode();
    if usage == Usage::Executable && mode & 0o111 == 0 {
        mode |= (mode & 0o444) >> 2;
    }
    Permissions::from_mode(mode)
}

#[cfg(not(unix))]
fn permissions_for(_usage: Usage, old: &Metadata) -> Permissions {
    old.permissions()
}
