//! The stuck report, the trace and the profile, as a user sees them.

mod causes;
mod healthy;
mod profile;
mod stuck;
mod trace;

use std::process::Command;

use tempfile::TempDir;

use crate::support::{Finished, finish, rbsc};

const LEGEND: &str = r##"
[legend]
"#" = { built = "wall" }
w = { order = "wall" }
f = { order = "floor" }
H = { stack = "heavy", units = 20 }
h = { stack = "heavy", units = 2 }
L = { stack = "light", units = 20 }
1 = { marker = "red_cone" }
2 = { marker = "blue_cube" }
"##;

/// Builds with its assignment, and waits when it finds nothing.
const BUILDER: &str = "\
*main
if units > 0 then goto *build
if !find(assigned_mat) then goto *idle
gosub *walk
get
get
goto *main
*build
if !find(assigned_part) then goto *idle
gosub *walk
if go_result == GO_ARRIVED then put
goto *main
*idle
wait
goto *main
*walk
go
if go_result == GO_MOVED then goto *walk
return
";

/// A scenario in a folder of its own.
struct Yard {
    folder: TempDir,
    scenario: String,
    scripts: usize,
}

impl Yard {
    /// A world whose lowest layer is drawn, north first, with one character for each cell.
    fn new(rows: &[&str]) -> Self {
        let map: Vec<_> =
            rows.iter().map(|row| row.chars().map(|cell| format!("{cell} ")).collect::<String>()).collect();
        let (width, depth, map) = (rows[0].len(), rows.len(), map.join("\n"));
        let scenario = format!("size = [{width}, {depth}, 8]\n{LEGEND}\n[[cells]]\nmap = '''\n{map}\n'''\n");
        Self { folder: TempDir::new().unwrap(), scenario, scripts: 0 }
    }

    /// Adds a robot. The scripts are called `a.bas`, `b.bas` and so on.
    fn robot(mut self, [x, y]: [u32; 2], script: &str) -> Self {
        let name = format!("{}.bas", char::from(b'a' + self.scripts as u8));
        std::fs::write(self.folder.path().join(&name), script).unwrap();
        self.scripts += 1;
        self.with(&format!("[[robots]]\nat = [{x}, {y}, 0]\nscript = '{name}'"))
    }

    /// Adds lines to the end of the scenario.
    fn with(mut self, lines: &str) -> Self {
        self.scenario += &format!("{lines}\n");
        self
    }

    /// Adds a key to the top of the scenario.
    fn headed(mut self, line: &str) -> Self {
        self.scenario.insert_str(0, &format!("{line}\n"));
        self
    }

    fn command(&self, arguments: &[&str]) -> Command {
        std::fs::write(self.folder.path().join("yard.toml"), &self.scenario).unwrap();
        let mut command = rbsc();
        command.current_dir(self.folder.path()).arg("yard.toml").args(arguments);
        command
    }

    fn run(&self, arguments: &[&str]) -> Finished {
        let finished = finish(&mut self.command(arguments));
        assert_eq!(finished.status, Some(0), "{}", finished.stderr);
        finished
    }

    /// The tick at which a run with no `--ticks` ends, and the report on it.
    fn ending(&self) -> (u64, String) {
        let Finished { stdout, stderr, .. } = self.run(&["--json"]);
        let state: serde_json::Value = serde_json::from_str(&stdout).unwrap();
        (state["tick"].as_u64().unwrap(), stderr)
    }
}
