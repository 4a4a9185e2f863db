//! Fingerprints the runtime's source, so that generated code never meets another runtime than its own.

use std::path::Path;
use std::{fs, io};

use crc32fast::Hasher;

fn main() -> io::Result<()> {
    let mut hasher = Hasher::new();
    hash_tree(Path::new("src"), &mut hasher)?;
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-env=RBSC_SOURCE_HASH={:08x}", hasher.finalize());
    Ok(())
}

fn hash_tree(path: &Path, hasher: &mut Hasher) -> io::Result<()> {
    if !path.is_dir() {
        // Git may check files out with either kind of line end.
        fs::read(path)?.split(|&byte| byte == b'\r').for_each(|piece| hasher.update(piece));
        return Ok(());
    }
    let mut children = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    children.sort();
    children.iter().try_for_each(|child| hash_tree(child, hasher))
}
