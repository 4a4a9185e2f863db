//! Helpers that the test modules share.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use rbsc_runtime::Simulation;
use serde_json::Value;

/// The files directly in a folder that have an extension, by name. There must be some.
pub fn files_in(folder: impl AsRef<Path>, extension: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        entries.filter(|path| path.extension().is_some_and(|it| it == extension)).collect();
    assert!(!files.is_empty(), "no .{extension} file in {}", folder.as_ref().display());
    files.sort();
    files
}

/// The `rbsc` command, ready for its arguments.
pub fn rbsc() -> Command {
    #[cfg(unix)]
    let_children_hear_sighup();
    let mut command = Command::new(env!("CARGO_BIN_EXE_rbsc"));
    command.env("NO_COLOR", "1");
    command
}

/// Under `nohup` they would inherit that it is ignored. A signal with a handler is reset for them instead.
#[cfg(unix)]
pub fn let_children_hear_sighup() {
    static INSTALLED: std::sync::Once = std::sync::Once::new();
    static UNREAD: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);
    INSTALLED.call_once(|| _ = signal_hook::flag::register(signal_hook::consts::SIGHUP, &UNREAD).unwrap());
}

/// What a command has left behind.
#[derive(Debug)]
pub struct Finished {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// Runs a command to its end.
pub fn finish(command: &mut Command) -> Finished {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Finished { status: status.code(), stdout: text(stdout), stderr: text(stderr) }
}

/// Runs a command with `--json`, and gives the state that it prints.
pub fn final_state(command: &mut Command) -> Value {
    let finished = finish(command.arg("--json"));
    assert_eq!(finished.status, Some(0), "{command:?}: {}", finished.stderr);
    serde_json::from_str(&finished.stdout).unwrap()
}

/// The state of a simulation, as `--json` prints it.
pub fn state_of(simulation: &Simulation) -> Value {
    let mut json = Vec::new();
    rbsc_console::write_json(simulation, None, &mut json).unwrap();
    serde_json::from_slice(&json).unwrap()
}

/// Checks that two simulations have the same tick, robots, funds and cells.
#[track_caller]
pub fn assert_same_state(expected: &Simulation, found: &Simulation) {
    let totals = |it: &Simulation| (it.tick(), it.robot_count(), it.awake_robots(), it.world().funds());
    assert_eq!(totals(expected), totals(found));
    for robot in 0..expected.robot_count() {
        assert_eq!(expected.robot(robot), found.robot(robot), "robot {robot} at tick {}", expected.tick());
    }
    assert!(expected.world().terrain() == found.world().terrain(), "the cells differ");
}

/// The fuzzer's case for a small program, as a finding stores it.
pub fn small_program_case(script: &str) -> Value {
    let stored = std::fs::read_to_string("tests/cases/fuzz/small-program.json").unwrap();
    let mut case: Value = serde_json::from_str(&stored).unwrap();
    case["scripts"][0] = script.into();
    case
}

/// What `rbsc fuzz` says of a case, in which it must find no fault.
pub fn fuzz_summary(case: &Value) -> Value {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("case.json"), case.to_string()).unwrap();
    final_state(rbsc().current_dir(&folder).args(["fuzz", "case.json"]))
}

/// A conformance case that runs.
pub struct Case {
    pub scenario: PathBuf,
    pub ticks: u64,
    expected: Value,
}

impl Case {
    pub fn all() -> impl Iterator<Item = Self> {
        let folders = ["tests/cases/r-basic/run", "tests/cases/r-basic/jobs"];
        folders.into_iter().flat_map(|folder| files_in(folder, "json")).map(|state| {
            let scenario = state.with_extension("toml");
            let text = std::fs::read_to_string(&scenario).unwrap();
            let ticks = text.lines().next().unwrap().strip_prefix("# ticks: ").unwrap().parse().unwrap();
            Self {
                scenario,
                ticks,
                expected: serde_json::from_slice(&std::fs::read(state).unwrap()).unwrap(),
            }
        })
    }

    /// The first way in which a state is not the expected one. It may have more keys.
    pub fn fault(&self, state: &Value) -> Option<String> {
        difference(&self.expected, state).map(|fault| format!("{}: state{fault}", self.scenario.display()))
    }
}

fn difference(wanted: &Value, found: &Value) -> Option<String> {
    match (wanted, found) {
        (Value::Object(wanted), Value::Object(found)) => wanted.iter().find_map(|(key, wanted)| {
            let fault =
                found.get(key).map_or(Some(" is missing".into()), |found| difference(wanted, found))?;
            Some(format!(".{key}{fault}"))
        }),
        (Value::Array(wanted), Value::Array(found)) if wanted.len() == found.len() => (0..wanted.len())
            .find_map(|index| Some(format!("[{index}]{}", difference(&wanted[index], &found[index])?))),
        _ => (wanted != found).then(|| format!(" is {found}, not {wanted}")),
    }
}
