//! `--save`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::console::write_atomically;
use crate::session;
use crate::simulation::Simulation;

pub(super) fn save(simulation: &Simulation, path: &Path) -> io::Result<()> {
    write_atomically(path, |file| file.write_all(&session::save(simulation)))
}

/// Finds a mistyped folder before the run, which would otherwise be lost.
pub fn check_folder(path: &Path) -> io::Result<()> {
    let problem = match path.parent() {
        _ if path.is_dir() => "it is a folder",
        Some(folder) if !Path::new(".").join(folder).is_dir() => "its folder does not exist",
        _ => return Ok(()),
    };
    Err(io::Error::other(format!("cannot write {}: {problem}", path.display())))
}

/// Keeps a slip of the hand from replacing a script or a scenario.
pub(super) fn session_path(path: PathBuf) -> Result<PathBuf, String> {
    let has_extension = |extension| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    if has_extension("bas") || has_extension("toml") {
        return Err(format!("that is the name of a source; end a session's in .{}", session::EXTENSION));
    }
    Ok(path)
}
