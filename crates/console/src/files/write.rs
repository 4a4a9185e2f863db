//! Writing outputs whole or not at all, and finding out beforehand whether that can be done.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf};

use super::destination::{self, Destination};
use super::draft::{Draft, Usage};
use super::error::Unwritable;
use super::stream::{PipeOrDevice, Stream};
use crate::process::catch_file_size_limit;

/// Writes a file so that a failure leaves the old one whole. An error names the path.
///
/// A file that is replaced keeps its owner, group, mode and links, and a read-only one is refused.
/// A device, a pipe or an open descriptor such as `/dev/stdout` is written to, and never replaced.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&mut dyn Write>) -> io::Result<()>,
) -> io::Result<()> {
    write_output(path, Usage::Data, write).map_err(|cause| cause.about(path.display()))
}

/// As [`write_atomically`], for a file that is to be run.
pub fn write_executable(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&mut dyn Write>) -> io::Result<()>,
) -> io::Result<()> {
    write_output(path, Usage::Executable, write).map_err(|cause| cause.about(path.display()))
}

/// Writes to standard output and flushes it. An error names the stream.
pub fn write_stdout(bytes: &[u8]) -> io::Result<()> {
    catch_file_size_limit();
    let mut stdout = Stream::Stdout;
    stdout.write_all(bytes)?;
    stdout.flush()
}

/// Tries all that [`write_atomically`] will need, and changes nothing.
pub(super) fn check_writable(path: &Path) -> io::Result<()> {
    try_output(path).map_err(|cause| cause.about(path.display()))
}

/// Tries whether a folder can be made, if it is missing, and can take new entries. Leaves nothing behind.
pub fn check_folder_writable(folder: &Path) -> io::Result<()> {
    try_folder(folder).map_err(|error| Unwritable::from(error).about(format_args!("to {}", folder.display())))
}

fn write_output(
    path: &Path,
    usage: Usage,
    write: impl FnOnce(&mut BufWriter<&mut dyn Write>) -> io::Result<()>,
) -> Result<(), Unwritable> {
    catch_file_size_limit();
    let fill = |file: &mut dyn Write| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        write(&mut out)?;
        out.flush()
    };
    match Destination::of(path)? {
        #[cfg(unix)]
        Destination::Descriptor(file) => {
            // What was printed earlier comes first. A failure there is for whoever printed it to report.
            _ = Stream::Stdout.flush();
            fill(&mut PipeOrDevice(file))?;
        }
        Destination::Stream(path) => fill(&mut PipeOrDevice(destination::open_stream(path)?))?,
        Destination::File(path) => {
            let draft = Draft::begin(&path, usage)?;
            fill(&mut draft.file())?;
            draft.commit()?;
        }
    }
    Ok(())
}

fn try_output(path: &Path) -> Result<(), Unwritable> {
    catch_file_size_limit();
    match Destination::of(path)? {
        #[cfg(unix)]
        Destination::Descriptor(_) => {}
        Destination::Stream(path) => destination::try_stream(&path)?,
        Destination::File(path) => {
            // Even a full disk takes an empty file.
            Draft::begin(&path, Usage::Data)?.file().write_all(&[0])?;
            try_name(&path)?;
        }
    }
    Ok(())
}

/// Only its file system knows which names it takes.
fn try_name(path: &Path) -> io::Result<()> {
    match File::create_new(path).map(drop) {
        Ok(()) => fs::remove_file(path),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
        Err(error) => Err(error),
    }
}

/// The missing part is tried inside a temporary folder, as other processes may be about to use the real one.
fn try_folder(folder: &Path) -> io::Result<()> {
    let folder = std::path::absolute(folder)?;
    let existing = folder.ancestors().find(|it| it.symlink_metadata().is_ok()).unwrap_or(&folder);
    let missing: PathBuf = folder
        .components()
        .skip(existing.components().count())
        .filter(|component| matches!(component, Component::Normal(_)))
        .collect();
    // Unlike `tempdir_in`, this adds no temporary name to an error.
    let mut trial = tempfile::Builder::new().make_in(existing, |name| fs::create_dir(name))?;
    trial.disable_cleanup(true);
    let made = fs::create_dir_all(trial.path().join(missing));
    made.and(fs::remove_dir_all(trial.path()))
}
