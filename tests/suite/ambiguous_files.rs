//! Files that are valid both as UTF-8 and as half-width katakana in CP932.

use std::fs;

use crate::support::{Finished, finish, rbsc};

const READINGS: &str = "warning: this is read as `ʲ` in UTF-8, but would be `ﾊｲ` in CP932";

const WORLD: &str = "size = [3, 3, 1]\nrobots = [{ at = [0, 0, 0], script = \"a.bas\" }]\n";

/// Runs a command among files that are saved in CP932.
fn run(files: &[(&str, &str)], arguments: &str) -> Finished {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), encoding_rs::SHIFT_JIS.encode(text).0).unwrap();
    }
    finish(rbsc().current_dir(&folder).args(arguments.split(' ')))
}

#[track_caller]
fn assert_warns_once(run: &Finished, place: &str) {
    assert!(run.stderr.matches(READINGS).count() == 1 && run.stderr.contains(place), "{run:?}");
}

#[test]
fn a_script_gets_a_warning_however_it_is_opened() {
    let files = [("a.bas", "; ﾏｴ\r\nprint \"; ﾊｲ\"\r\nend"), ("w.toml", WORLD), ("a.lsp", "")];
    for arguments in [
        "a.bas",
        "check a.bas",
        "build a.bas",
        "w.toml",
        "check w.toml",
        "a.bas -q",
        "sweep w.toml -q",
        "xs a.lsp --world w.toml",
    ] {
        let warned = run(&files, arguments);
        assert_warns_once(&warned, "a.bas:2:10");
        assert_eq!(warned.status, Some(0));
        for encoding in ["cp932", "utf-8"] {
            assert_eq!(run(&files, &format!("{arguments} --encoding {encoding}")).stderr, "");
        }
    }
    assert_eq!(run(&files, "check a.bas --deny-warnings").status, Some(1));
}

#[test]
fn a_scenario_gets_a_warning_also_when_it_misnames_a_script() {
    let world = format!("{WORLD}# ﾏｴ\n[[expect.robots]]\nprinted = \"# ﾊｲ\"");
    for arguments in ["w.toml", "check a.bas --world w.toml"] {
        assert_warns_once(&run(&[("a.bas", "end"), ("w.toml", &world)], arguments), "w.toml:5:14");
    }
    let refused = run(&[("ﾊｲ.bas", "end"), ("w.toml", &WORLD.replace("a.bas", "ﾊｲ.bas"))], "w.toml");
    assert_warns_once(&refused, "cannot read");
}

#[test]
fn an_xs_program_gets_a_warning_also_when_it_is_loaded() {
    let files = [("a.lsp", "(write ; ﾏｴ\r\n \"; ﾊｲ\")"), ("b.lsp", "(load \"a.lsp\")")];
    for arguments in ["xs a.lsp", "xs b.lsp"] {
        assert_warns_once(&run(&files, arguments), "a.lsp:2:5");
    }
}

#[test]
fn comments_get_no_warning() {
    let world = format!("{WORLD}# ﾊｲ");
    let files = [("a.bas", "rem ﾊｲ\nend // ﾊｲ"), ("w.toml", &world), ("a.lsp", "(list 1 ; ﾊｲ\n 2)")];
    for arguments in ["w.toml", "xs a.lsp"] {
        let Finished { status, stderr, .. } = run(&files, arguments);
        assert_eq!((status, &*stderr), (Some(0), ""));
    }
}
