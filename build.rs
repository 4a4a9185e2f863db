//! Names the code that the runner is made of, so that `rbsc build` refuses a runner that is out of date.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

const RUNNER_SOURCES: [&str; 3] = ["runtime/src", "crates/console/src", "src/bin"];

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    // A package from a registry lacks the other crates' folders. Its version then names their code.
    for folder in RUNNER_SOURCES.iter().map(Path::new).filter(|folder| folder.is_dir()) {
        println!("cargo::rerun-if-changed={}", folder.display());
        hash_sources(folder, &mut hasher)?;
    }
    println!("cargo::rustc-env=RBSC_RUNNER_BUILD={:016x}", hasher.finish());
    Ok(())
}

fn hash_sources(folder: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        if path.is_dir() {
            hash_sources(&path, hasher)?;
        } else if path.is_file() && path.extension().is_some_and(|extension| extension == "rs") {
            fs::read(&path)?.hash(hasher);
        }
    }
    Ok(())
}
