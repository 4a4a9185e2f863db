//! `rbsc check`, `rbsc fmt` and `rbsc lsp` as commands, and the warnings before a run.

use std::fs::{self, File};

use lsp_server::{Message, Notification, Request};
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Finished, finish, rbsc};

/// A folder of files to run commands in. The file `stdin`, if there is one, is their input.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in files {
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        Self(folder)
    }

    fn run(&self, arguments: &str) -> Finished {
        let mut command = rbsc();
        if let Ok(input) = File::open(self.0.path().join("stdin")) {
            command.stdin(input);
        }
        finish(command.args(arguments.split(' ')).current_dir(&self.0))
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }
}

#[track_caller]
fn assert_ends(finished: Finished, status: i32, said: &[&str]) {
    let is_said = |words: &&str| finished.stderr.contains(words);
    assert!(finished.status == Some(status) && said.iter().all(is_said), "{finished:?}");
    assert_eq!(finished.stderr.is_empty(), said.is_empty(), "{finished:?}");
}

#[test]
fn check_reports_every_file() {
    let folder =
        Folder::with(&[("good.bas", b"wait"), ("bad.bas", b"wiat\nwait 1"), ("odd.bas", b"print n\nend")]);
    assert_ends(folder.run("check good.bas"), 0, &[]);
    let places = ["bad.bas:1:1", "bad.bas:2:6", "cannot read none.bas", "odd.bas:1:7"];
    assert_ends(folder.run("check bad.bas none.bas odd.bas good.bas"), 1, &places);
}

#[test]
fn a_warning_stops_nothing_unless_it_is_denied() {
    let folder = Folder::with(&[("odd.bas", b"print n\nend")]);
    assert_ends(folder.run("check odd.bas"), 0, &["warning", "odd.bas:1:7"]);
    assert_ends(folder.run("odd.bas"), 0, &["warning", "odd.bas:1:7"]);
    assert_ends(folder.run("check --deny-warnings odd.bas"), 1, &["warning"]);
    assert_ends(folder.run("check --deny-warnings odd.bas --set N=1"), 0, &[]);
}

#[test]
fn check_builds_the_world_of_a_scenario() {
    let scenario = |z| format!("size = [2, 2, 2]\n[[robots]]\nat = [0, 0, {z}]\nscript = \"a.bas\"");
    let (standing, flying) = (scenario(0), scenario(1));
    let folder =
        Folder::with(&[("a.bas", b"turn 1"), ("a.toml", standing.as_bytes()), ("b.toml", flying.as_bytes())]);
    assert_ends(folder.run("check a.toml"), 0, &["a.bas:1:6"]);
    assert_ends(folder.run("check b.toml"), 1, &["b.toml:"]);
}

#[test]
fn fmt_rewrites_a_file_in_its_own_encoding() {
    // The comment is 「材料を探す」 in CP932.
    let comment = b";\x8D\xDE\x97\xBF\x82\xF0\x92\x54\x82\xB7\r\n";
    let messy = [comment, &b"A=1\r\n"[..]].concat();
    let folder = Folder::with(&[("a.bas", &messy), ("b.bas", b"\xFF\xFEG\0O\0")]);

    let checked = folder.run("fmt --check a.bas");
    assert_eq!((checked.status, checked.stdout.as_str()), (Some(1), "a.bas is not formatted\n"));
    assert_eq!(folder.read("a.bas"), messy);

    assert_ends(folder.run("fmt a.bas b.bas"), 0, &[]);
    assert_eq!(folder.read("a.bas"), [comment, &b"A = 1\r\n"[..]].concat());
    assert_eq!(folder.read("b.bas"), b"\xFF\xFEg\0o\0\n\0");
    assert_ends(folder.run("fmt --check a.bas b.bas"), 0, &[]);
}

#[test]
fn fmt_leaves_other_files_alone_and_goes_on() {
    let folder = Folder::with(&[("bad.bas", b"a=("), ("a.toml", b"a=1"), ("good.bas", b"a=1")]);
    assert_ends(folder.run("fmt bad.bas a.toml good.bas"), 1, &["bad.bas:1:4", "a.toml is a scenario"]);
    assert_eq!(
        ["bad.bas", "a.toml", "good.bas"].map(|name| folder.read(name)),
        [&b"a=("[..], b"a=1", b"a = 1\n"]
    );
}

#[test]
fn fmt_is_a_filter_too() {
    for input in ["WAIT", "wait\n"] {
        assert_eq!(Folder::with(&[("stdin", input.as_bytes())]).run("fmt -").stdout, "wait\n");
    }
    assert_ends(Folder::with(&[("stdin", &[b' '; 300_000])]).run("fmt -"), 1, &["<stdin>:1:1", "65,535"]);
}

#[test]
fn lsp_ends_well_only_after_a_shutdown() {
    let request = |method: &str| Message::from(Request::new(1.into(), method.to_owned(), Value::Null));
    let mut input = Vec::new();
    for message in [request("initialize"), request("shutdown"), Notification::new("exit".into(), ()).into()] {
        message.write(&mut input).unwrap();
    }
    let finished = Folder::with(&[("stdin", &input)]).run("lsp --stdio");
    assert!(finished.status == Some(0) && finished.stdout.contains("hoverProvider"), "{finished:?}");
    assert_ends(Folder::with(&[("stdin", b"")]).run("lsp"), 1, &[]);
    assert_ends(Folder::with(&[("stdin", b"hello\n")]).run("lsp"), 1, &["error: "]);
}

#[test]
fn fmt_keeps_second_codes_and_user_defined_characters() {
    for (name, messy, tidy) in [
        ("cp932-duplicates.bas", &b"END\r\n"[..], &b"end\r\n"[..]),
        ("cp932-gaiji.bas", b"STEP\r\n", b"step\r\n"),
    ] {
        let bytes = fs::read(format!("tests/cases/files/{name}")).unwrap();
        let folder = Folder::with(&[(name, &bytes)]);
        assert_ends(folder.run(&format!("fmt {name}")), 0, &[]);
        assert_eq!(folder.read(name), [bytes.strip_suffix(messy).unwrap(), tidy].concat());
    }
}
