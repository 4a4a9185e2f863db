//! Slips on the command line and in files: nothing is lost, and the message says what to do.

use std::fs::{self, File};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::support::{finish, rbsc};

const WORLD: &str = "size = [3, 3, 3]\n[[robots]]\nat = [0, 0, 0]\n";

/// A folder with a file of each kind.
struct Workspace(TempDir);

impl Workspace {
    fn new() -> Self {
        let workspace = Self(tempfile::tempdir().unwrap());
        workspace.write("a.bas", "print 1\nend");
        workspace.write("notes.txt", "end");
        workspace.write("t.lsp", "1");
        workspace.write("w.toml", format!("{WORLD}script = \"notes.txt\""));
        workspace.write("photo", b"\x89PNG\r\n\x1A\n");
        workspace.says("a.bas --save saved", 0, "");
        workspace
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = rbsc();
        command.current_dir(&self.0).args(line.split(' '));
        command
    }

    #[track_caller]
    fn says(&self, line: &str, status: i32, wanted: &str) {
        let finished = finish(&mut self.command(line));
        assert!(finished.status == Some(status) && finished.stderr.contains(wanted), "{line}: {finished:?}");
    }
}

#[test]
fn no_output_destroys_a_file() {
    let workspace = Workspace::new();
    let contents = || ["notes.txt", "t.lsp", "saved"].map(|name| workspace.read(name));
    let before = contents();
    for (line, cause) in [
        ("notes.txt --save ./notes.txt", "reads that file"),
        ("w.toml --save notes.txt", "reads that file"),
        ("xs t.lsp --world w.toml --state notes.txt", "reads that file"),
        ("build a.bas -o t.lsp", "name of a source"),
        ("xs t.lsp --wav T.LSP", "name of a source"),
        ("a.bas --emit ir -o saved", "name of a session"),
        ("a.bas --png saved", "name of a session"),
        ("saved --gif saved", "name of a session"),
        ("a.bas --save new --png new", "another option"),
    ] {
        workspace.says(line, 2, cause);
    }
    assert_eq!(contents(), before);
    workspace.says("saved --save saved", 0, "");
}

#[test]
fn a_closed_pipe_changes_no_file_and_no_verdict() {
    let workspace = Workspace::new();
    workspace.write("a.bas", "print i\ni = i + 1\nwait");
    workspace.write("crew.bas", include_str!("../../examples/crew.bas"));
    workspace.write("crews.toml", include_str!("../../examples/crews.toml"));
    let unread = |line: &str| {
        let (_, writer) = std::io::pipe().unwrap();
        let finished = finish(workspace.command(line).stdout(writer));
        assert_eq!(finished.status, Some(0), "{line}: {}", finished.stderr);
    };
    unread("crews.toml --trace");
    workspace.says("a.bas --ticks 90 --save whole", 0, "");
    for shown in ["--trace", "--watch", "--all-prints"] {
        unread(&format!("a.bas --ticks 90 --save piped {shown}"));
        assert_eq!(workspace.read("piped"), workspace.read("whole"), "{shown}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_no_verdict() {
    use std::io::Read;

    let workspace = Workspace::new();
    workspace.write("a.bas", "print 1\n*idle\nwait\ngoto *idle");
    workspace.write("w.toml", format!("{WORLD}script = \"a.bas\"\n[expect]\nerrors = 1"));
    let mut command = workspace.command("w.toml --ticks 1000000000000");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    Command::new("sh").arg("-c").arg(format!("kill -INT {}", child.id())).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(!String::from_utf8_lossy(&output.stderr).contains("missed"));
}

#[test]
fn a_garbled_command_is_put_right() {
    let workspace = Workspace::new();
    workspace.says("run a.bas", 2, "`rbsc a.bas`");
    workspace.says("chek a.bas", 2, "`rbsc check a.bas`");
    workspace.says("a.bas check", 2, "`rbsc check a.bas`");
    workspace.says("a.bas w.toml", 2, "`rbsc a.bas --world w.toml`");
    workspace.says("w.toml a.bas", 2, "`rbsc a.bas --world w.toml`");
    workspace.says("a.bas notes.txt", 2, "`rbsc sweep a.bas notes.txt`");
}

#[test]
fn a_file_of_the_wrong_kind_is_named_as_such() {
    let workspace = Workspace::new();
    for line in ["fmt saved", "sweep saved", "xs saved", "a.bas --world saved", "xs t.lsp --arena saved"] {
        workspace.says(line, 1, "saved is a saved session");
    }
    workspace.says("t.lsp", 1, "`rbsc xs t.lsp`");
    workspace.says("photo", 1, "photo is a picture");
    workspace.says("a.bas --world a.bas", 1, "a scenario is needed");
    workspace.says("saved --robots 3", 1, "`--robots` cannot change");
}

#[test]
fn a_slip_in_a_scenario_is_named() {
    let workspace = Workspace::new();
    for (line, hint) in [
        (r#"script="sub\b.bas""#, "write `/`"),
        (r#"script="sub\crew.bas""#, "write `/`"),
        ("script=“a.bas”", "`\"` in place of `“`"),
        ("script=\"家ー.bas”", "`\"` in place of `”`"),
        ("to=[0、0、0]", "`,` in place of `、`"),
        ("dir\u{3000}= \"east\"", "ordinary space in place of `\u{3000}` (U+3000)"),
        ("dir=\"ｅａｓｔ\"", "`east` in place of `ｅａｓｔ`"),
    ] {
        workspace.write("w.toml", format!("{WORLD}{line}\n"));
        workspace.says("w.toml", 1, hint);
    }
}

#[test]
fn no_option_is_ignored() {
    let workspace = Workspace::new();
    for option in ["--ticks 5", "--threads 1", "--json", "--save b", "--trace", "--engine interp"] {
        workspace.says(&format!("a.bas --emit ir {option}"), 2, "cannot be used with");
    }
    workspace.write("w.toml", "size = [3, 3, 3]");
    workspace.says("a.bas --world w.toml --robots 3", 1, "w.toml has none");
}

#[test]
fn json_and_usage_errors_hold_no_control_character() {
    let workspace = Workspace::new();
    workspace.write("\u{9b}.bas", "print \"\u{7f}\u{9b}\"\nend");
    for line in ["\u{9b}.bas --json", "\u{9b}.bas --trace --trace-format json", "sweep \u{9b}.bas --pack"] {
        let json = finish(&mut workspace.command(line)).stdout;
        assert!(json.contains("\\u009b") && !json.contains(['\u{7f}', '\u{9b}']), "{line}: {json}");
    }
    workspace.says("a.bas --ticks 5\r", 2, "'5␍'");
}

#[test]
fn check_reads_standard_input() {
    let workspace = Workspace::new();
    workspace.write("a.bas", "wait\nprint (");
    let finished =
        finish(workspace.command("check -").stdin(File::open(workspace.0.path().join("a.bas")).unwrap()));
    assert!(finished.status == Some(1) && finished.stderr.contains("<stdin>:2:"), "{finished:?}");
}
