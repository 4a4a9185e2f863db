//! Writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Writes a file under another name and then renames it, so that a failure leaves the old file whole.
///
/// A file that is replaced keeps its permissions, and a link to it stays a link. An error names the path.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    replace(path, write)
        .map_err(|error| io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display())))
}

fn replace(path: &Path, write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>) -> io::Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        write(&mut out).and_then(|()| out.flush())
    };
    let old = fs::metadata(path).ok();
    // A device or a pipe cannot be replaced, and has no old content to lose.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fill(&File::create(path)?);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    // The library's own files are private to their owner. This one gets the usual permissions.
    let new =
        tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), |name| File::create_new(name))?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    fill(new.as_file())?;
    new.as_file().sync_all()?;
    new.persist(&path)?;
    Ok(())
}
