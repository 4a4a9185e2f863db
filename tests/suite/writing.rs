//! How every command treats the places that it writes to.

use std::collections::BTreeSet;
use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::support::{Finished, finish, rbsc};

/// A user and group that own nothing else.
const STRANGER: u32 = 65534;

const LIST: &str = "rbsc a.bas --emit bytecode";

/// A folder with a small source of each kind, in which shell lines run.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("a.bas", "print \"ran\"\nend\n");
        folder.write("a.lsp", "(write 'ran) (motor :a :forward) (sleep 20) (play '((:La4 . 1))) (sleep 5)");
        folder.write("w.toml", "size = [3, 3, 1]\nrobots = [{ at = [0, 0, 0] }]");
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: &str) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// A shell, in which `rbsc` is the program under test.
    pub fn shell(&self, line: &str) -> Command {
        let program = PathBuf::from(rbsc().get_program());
        let mut command = Command::new("sh");
        command.arg("-c").arg(format!("PATH=\"$0:$PATH\"; {line}")).arg(program.parent().unwrap());
        command.current_dir(&self.0).env("NO_COLOR", "1");
        command
    }

    /// Runs a line that must succeed, and gives its output.
    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        let Finished { status, stdout, stderr } = finish(&mut self.shell(line));
        assert_eq!(status, Some(0), "{line}: {stderr}");
        stdout
    }

    /// Runs a line that must fail for a cause, and gives its output.
    #[track_caller]
    fn fails(&self, line: &str, wanted_status: i32, cause: &str) -> String {
        let Finished { status, stdout, stderr } = finish(&mut self.shell(line));
        assert!(status == Some(wanted_status) && stderr.contains(cause), "{line}: {status:?}, {stderr}");
        stdout
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn names(&self) -> BTreeSet<PathBuf> {
        fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().path()).collect()
    }

    fn mode(&self, name: &str) -> u32 {
        fs::metadata(self.path(name)).unwrap().mode() & 0o7777
    }

    fn owner(&self, name: &str) -> (u32, u32) {
        let metadata = fs::metadata(self.path(name)).unwrap();
        (metadata.uid(), metadata.gid())
    }

    fn set_mode(&self, name: &str, mode: u32) {
        fs::set_permissions(self.path(name), Permissions::from_mode(mode)).unwrap();
    }
}

#[test]
fn an_unwritable_output_is_refused_before_any_work() {
    let folder = Folder::new();
    folder.run("echo old > locked.csv; chmod 444 locked.csv; mkdir folder.csv");
    symlink("missing/file", folder.path("dangling.csv")).unwrap();
    symlink("loop.csv", folder.path("loop.csv")).unwrap();
    let too_long = "n".repeat(300) + ".csv";
    let mut outputs = vec![
        ("locked.csv", "it is read-only"),
        ("folder.csv", "it is a folder"),
        ("missing/a.csv", "its folder does not exist"),
        ("dangling.csv", "it is a link to missing/file, whose folder does not exist"),
        ("loop.csv", "(os error"),
        ("a.bas/a.csv", "(os error"),
        (&too_long, "(os error"),
    ];
    if cfg!(target_os = "linux") {
        outputs.push(("/proc/a.csv", "its folder takes no new file"));
    }
    let before = folder.names();
    for command in [
        "a.bas --save",
        "a.bas --emit ir -o",
        "build a.bas -o",
        "sweep a.bas --csv -o",
        "xs a.lsp --png good.png --wav",
        "xs a.lsp --world w.toml --state",
    ] {
        for (output, cause) in &outputs {
            let Finished { status, stdout, stderr } =
                finish(&mut folder.shell(&format!("rbsc {command} {output}")));
            assert_eq!((status, stdout.as_str()), (Some(1), ""), "{command} {output}");
            assert!(
                stderr.contains(&format!("cannot write {output}: ")) && stderr.contains(cause),
                "{stderr}"
            );
        }
    }
    folder.fails(&format!("{LIST} -o new/"), 1, "it is a folder");
    assert_eq!(folder.names(), before);
    assert_eq!(folder.text("locked.csv"), "old\n");
}

#[test]
fn the_folder_for_findings_is_tried_and_not_made() {
    let folder = Folder::new();
    symlink("missing", folder.path("dangling")).unwrap();
    let before = folder.names();
    for output in ["a.bas", "a.bas/inside", "dangling", &format!("new/{}", "n".repeat(300))] {
        let printed = folder.fails(&format!("rbsc fuzz --cases 0 -o {output}"), 1, "cannot write to ");
        assert_eq!(printed, "");
    }
    folder.run("rbsc fuzz --cases 0 -o new/deeper");
    assert_eq!(folder.names(), before);
}

#[test]
fn fmt_refuses_a_read_only_script_only_if_it_would_change() {
    let folder = Folder::new();
    folder.run("echo 'x=1' > locked.bas; cp locked.bas open.bas; chmod 444 locked.bas a.bas; rbsc fmt a.bas");
    folder.fails("rbsc fmt locked.bas open.bas", 1, "cannot write locked.bas: it is read-only");
    assert_eq!([folder.text("locked.bas"), folder.text("open.bas")], ["x=1\n", "x = 1\n"]);
}

#[test]
fn a_new_file_follows_the_umask_and_an_old_one_keeps_its_mode() {
    let folder = Folder::new();
    folder.run(&format!("umask 027; {LIST} -o listing; rbsc build a.bas -o program"));
    assert_eq!([folder.mode("listing"), folder.mode("program")], [0o640, 0o750]);
    folder.set_mode("listing", 0o606);
    folder.set_mode("program", 0o744);
    folder.run(&format!("umask 077; {LIST} -o listing; rbsc build a.bas -o program"));
    assert_eq!([folder.mode("listing"), folder.mode("program")], [0o606, 0o744]);
    folder.run("rbsc build a.bas -o listing");
    assert_eq!(folder.mode("listing"), 0o707);
}

#[test]
fn a_failed_write_leaves_the_old_file_whole() {
    let folder = Folder::new();
    folder.run("echo old > single; echo old > linked; ln linked twin");
    let before = folder.names();
    for name in ["single", "linked", "new"] {
        folder.fails(
            &format!("ulimit -f 1; rbsc xs a.lsp --png {name}"),
            1,
            &format!("cannot write {name}: "),
        );
    }
    assert_eq!([folder.text("single"), folder.text("linked")], ["old\n", "old\n"]);
    assert_eq!(folder.names(), before);
}

#[test]
fn a_descriptor_is_written_where_it_stands() {
    let folder = Folder::new();
    let listing = folder.run(LIST);
    symlink("/dev/stdout", folder.path("alias")).unwrap();
    let mut outputs = vec![("/dev/stdout", 1), ("alias", 1), ("/dev/stderr", 2), ("/dev/fd/7", 7)];
    if cfg!(target_os = "linux") {
        outputs.push(("/proc/self/fd/7", 7));
    }
    for (output, number) in outputs {
        folder.run(&format!("echo old > log; {LIST} -o {output} {number}>> log"));
        assert_eq!(folder.text("log"), format!("old\n{listing}"), "{output}");
        folder.run(&format!(
            "exec {number}> log; echo first >&{number}; {LIST} -o {output}; echo last >&{number}"
        ));
        assert_eq!(folder.text("log"), format!("first\n{listing}last\n"), "{output}");
    }
    folder.fails(&format!("{LIST} -o /dev/fd/7 7>&-"), 1, "descriptor 7 is not open for writing");
    folder.fails(&format!("{LIST} -o /dev/stdin < log"), 1, "descriptor 0 is not open for writing");
}

#[test]
fn an_ordinary_user_writes_what_the_file_allows_whatever_its_folder_does() {
    let folder = Folder::new();
    folder.run("chmod 777 .; mkdir closed; echo old > closed/open; echo old > shared; echo old > forbidden");
    folder.run("chmod 666 a.bas closed/open shared; chmod 464 forbidden; chmod 555 closed");
    // The build folder may be closed to another user.
    let (original, program) = (rbsc().get_program().to_owned(), folder.path("rbsc"));
    fs::hard_link(&original, &program).or_else(|_| fs::copy(&original, &program).map(drop)).unwrap();
    let owner = folder.owner("shared");
    let list_to = |output: &str| {
        let mut command = Command::new(&program);
        command.args(["a.bas", "--emit", "bytecode", "-o", output]).current_dir(&folder.0);
        if nix::unistd::geteuid().is_root() {
            command.uid(STRANGER).gid(STRANGER);
        }
        finish(&mut command).stderr
    };
    assert!(list_to("closed/new").contains("its folder takes no new file"));
    assert!(list_to("forbidden").contains("cannot write forbidden"));
    for output in ["closed/open", "shared"] {
        assert_eq!(list_to(output), "");
        assert_eq!((folder.text(output), folder.owner(output)), (folder.run(LIST), owner));
    }
    folder.set_mode("closed", 0o755);
}

/// These need `/dev/full`.
#[cfg(target_os = "linux")]
mod one_failure {
    use super::*;

    const FULL_STDOUT: &str = "cannot write standard output: No space left";

    #[test]
    fn costs_xs_no_other_output() {
        let folder = Folder::new();
        let xs = "rbsc xs a.lsp --png path.png --wav tune.wav";
        folder.run(xs);
        let whole = [folder.read("path.png"), folder.read("tune.wav")];
        folder.fails(&format!("rm path.png tune.wav; {xs} > /dev/full"), 1, FULL_STDOUT);
        assert!([folder.read("path.png"), folder.read("tune.wav")] == whole);

        let line = "rm tune.wav; rbsc xs a.lsp --png /dev/fd/7 --wav tune.wav 7> /dev/full";
        assert_eq!(folder.fails(line, 1, "cannot write /dev/fd/7"), "ran");
        assert!(folder.read("tune.wav") == whole[1]);

        let line = "rbsc xs a.lsp --world w.toml --wav /dev/fd/1 --state state.json > /dev/full";
        folder.fails(line, 1, "cannot write /dev/fd/1");
        assert!(folder.text("state.json").contains("\"robots\""));
    }

    #[test]
    fn costs_a_sweep_no_other_output() {
        let folder = Folder::new();
        folder.write("a.bas", "print n\nend");
        let sweep = "rbsc sweep a.bas --world w.toml --set n=1..40";
        let rows = folder.run(&format!("{sweep} --csv"));
        for format in ["--csv", "--json", ""] {
            folder.fails(
                &format!("rm -f rows.csv; {sweep} {format} -o rows.csv > /dev/full"),
                1,
                FULL_STDOUT,
            );
            assert_eq!(folder.text("rows.csv"), rows, "{format}");
        }
        let limited = format!("rm rows.csv; ulimit -f 1; {sweep} -o rows.csv");
        assert_eq!(folder.fails(&format!("{limited} --csv"), 1, "cannot write rows.csv"), rows);
        assert!(folder.fails(&limited, 1, "cannot write rows.csv").contains("40 runs"));
    }

    #[test]
    fn of_standard_output_is_named() {
        let folder = Folder::new();
        for line in
            [LIST, "rbsc fmt - < a.bas", "rbsc xs --print-arena", "rbsc xs a.lsp", "rbsc sweep a.bas --csv"]
        {
            let finished = finish(folder.shell(line).stdout(File::create("/dev/full").unwrap()));
            assert!(
                finished.status == Some(1) && finished.stderr.contains(FULL_STDOUT),
                "{line}: {finished:?}"
            );
        }
    }
}
