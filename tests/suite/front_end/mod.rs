//! The front end and the tools that are built on it.

mod cases;

use std::fs;
use std::path::{Path, PathBuf};

/// The scripts in a folder of the repository and below it, in order. There is at least one.
fn scripts_in(folder: &str) -> Vec<PathBuf> {
    let mut scripts = Vec::new();
    let mut pending = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)];
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "bas") {
            scripts.push(path);
        }
    }
    assert!(!scripts.is_empty(), "no scripts in {folder}");
    scripts.sort();
    scripts
}
