//! `rbsc sweep`.

mod resuming;
mod rows;
mod shards;

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Finished, finish, rbsc};

/// A folder with `yard.toml`, whose two robots run `scripts/counter.bas` until tick `limit`.
struct SweepFolder(TempDir);

impl SweepFolder {
    fn new() -> Self {
        let yard = Self(TempDir::new().unwrap());
        fs::create_dir(yard.0.path().join("scripts")).unwrap();
        for name in ["yard.toml", "scripts/counter.bas"] {
            yard.write(name, fs::read(Path::new("tests/cases/sweep").join(name)).unwrap());
        }
        yard
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn rbsc(&self, arguments: &str) -> Command {
        let mut command = rbsc();
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    fn sweep(&self, arguments: &str) -> Finished {
        finish(&mut self.rbsc(&format!("sweep {arguments}")))
    }

    fn sweep_with_input(&self, arguments: &str, input: &str) -> Finished {
        self.write("input", input);
        let input = fs::File::open(self.0.path().join("input")).unwrap();
        finish(self.rbsc(&format!("sweep {arguments}")).stdin(input))
    }

    /// What a sweep that goes well prints.
    fn output(&self, arguments: &str) -> String {
        let finished = self.sweep(arguments);
        assert_eq!(finished.status, Some(0), "{arguments}: {}", finished.stderr);
        finished.stdout
    }
}

fn parse(json_lines: &str) -> Vec<Value> {
    json_lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// One column of some rows, as an array.
fn column(rows: &[Value], name: &str) -> Value {
    rows.iter().map(|row| row[name].clone()).collect()
}
