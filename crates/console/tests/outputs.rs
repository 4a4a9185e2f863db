//! How an output treats the links, the pipe or the owner at its place.

#![cfg(unix)]

use std::collections::BTreeSet;
use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::path::{Path, PathBuf};
use std::thread;

use nix::sys::stat::Mode;
use rbsc_console::{Conflict, OutputError, OutputGuard, write_atomically};
use tempfile::tempdir;

const CONTENT: &str = "the new content";

/// A user and group that own nothing else.
const STRANGER: u32 = 65534;

/// Checks the place and then writes there, as a command does.
fn write_output(path: &Path) {
    OutputGuard::new(None::<&Path>).admit(path).unwrap();
    write_atomically(path, |file| file.write_all(CONTENT.as_bytes())).unwrap();
}

fn names_in(folder: &Path) -> BTreeSet<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn links_stay_links() {
    let folder = tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir(path("sub")).unwrap();
    symlink("../target", path("sub/near")).unwrap();
    symlink("sub/near", path("far")).unwrap();
    for _dangling_then_whole in 0..2 {
        write_output(&path("far"));
        assert!(path("far").is_symlink() && path("sub/near").is_symlink());
        assert_eq!(fs::read_to_string(path("target")).unwrap(), CONTENT);
        fs::write(path("target"), "old").unwrap();
    }
    fs::hard_link(path("target"), path("twin")).unwrap();
    let before = names_in(folder.path());
    for old in ["shorter", &"longer".repeat(1000)] {
        fs::write(path("target"), old).unwrap();
        write_output(&path("twin"));
        assert_eq!(fs::read_to_string(path("target")).unwrap(), CONTENT);
    }
    assert_eq!(names_in(folder.path()), before);
}

#[test]
fn no_link_leads_an_output_to_a_source_or_to_another_output() {
    let folder = tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("a.bas"), "end").unwrap();
    fs::hard_link(path("a.bas"), path("hard")).unwrap();
    symlink("new.bas", path("soft")).unwrap();
    symlink("sound", path("alias")).unwrap();
    fs::create_dir(path("sub")).unwrap();

    let mut guard = OutputGuard::new([path("a.bas")]);
    guard.admit(&path("alias")).unwrap();
    for (name, wanted) in
        [("hard", Conflict::Input), ("soft", Conflict::Source), ("sub/../sound", Conflict::Output)]
    {
        let error = guard.admit(&path(name)).unwrap_err();
        assert!(matches!(error, OutputError::Conflict(_, found) if found == wanted), "{error}");
    }
}

#[test]
fn the_longest_name_can_be_replaced() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("n".repeat(255));
    fs::write(&path, "old").unwrap();
    write_output(&path);
    assert_eq!(fs::read_to_string(path).unwrap(), CONTENT);
}

#[test]
fn a_named_pipe_is_opened_only_to_be_written() {
    let folder = tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    nix::unistd::mkfifo(&pipe, Mode::S_IRWXU).unwrap();
    let writer = thread::spawn({
        let pipe = pipe.clone();
        move || write_output(&pipe)
    });
    assert_eq!(fs::read_to_string(pipe).unwrap(), CONTENT);
    writer.join().unwrap();
}

#[test]
fn a_replaced_file_keeps_its_owner_and_group() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("theirs");
    fs::write(&path, "old").unwrap();
    // Only root may give a file away. For anyone else, this tests a file of their own.
    _ = chown(&path, Some(STRANGER), Some(STRANGER - 1));
    fs::set_permissions(&path, Permissions::from_mode(0o4750)).unwrap();
    let before = fs::metadata(&path).unwrap();
    write_output(&path);
    let after = fs::metadata(&path).unwrap();
    assert_eq!((after.uid(), after.gid(), after.mode() & 0o7777), (before.uid(), before.gid(), 0o4750));
}
