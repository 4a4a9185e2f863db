//! The id by which `rbsc build` knows a runner that is out of date.

use std::fs;

#[path = "../../build.rs"]
#[expect(dead_code, reason = "only Cargo calls its `main`")]
mod build_script;

#[test]
fn each_source_manifest_and_lock_file_changes_it() {
    let package = tempfile::tempdir().unwrap();
    let id = || build_script::build_id(package.path()).unwrap();
    for file in
        ["src/bin/a.rs", "Cargo.toml", "Cargo.lock", "runtime/Cargo.toml", "crates/console/Cargo.toml"]
    {
        let path = package.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, "old").unwrap();
        let before = id();
        fs::write(&path, "new").unwrap();
        assert_ne!(id(), before, "{file}");
    }
}
