//! Names the code that the runner is made of, so that `rbsc build` refuses a runner that is out of date.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

/// The manifests and the lock file choose the runner's dependencies, features and profile.
const RUNNER_INPUTS: [&str; 7] = [
    "Cargo.lock",
    "Cargo.toml",
    "crates/console/Cargo.toml",
    "crates/console/src",
    "runtime/Cargo.toml",
    "runtime/src",
    "src/bin",
];

fn main() -> io::Result<()> {
    println!("cargo::rustc-env=RBSC_RUNNER_BUILD={:016x}", build_id(Path::new("."))?);
    Ok(())
}

pub(crate) fn build_id(package: &Path) -> io::Result<u64> {
    let mut hasher = DefaultHasher::new();
    // A package from a registry lacks the other crates' folders. Its version then names their code.
    for input in RUNNER_INPUTS.iter().map(|input| package.join(input)).filter(|input| input.exists()) {
        println!("cargo::rerun-if-changed={}", input.display());
        if input.is_dir() {
            hash_sources(&input, &mut hasher)?;
        } else {
            fs::read(&input)?.hash(&mut hasher);
        }
    }
    Ok(hasher.finish())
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
