//! The command `rbsc xs`: its options, files and terminal. The crate `rbsc-xs` tests the language.

mod cases;
mod examples;
mod options;
mod prompt;
mod site;
#[cfg(unix)]
mod terminal;

use std::io::{Seek, Write};
use std::process::Command;

use tempfile::TempDir;

use crate::support::{Finished, finish, rbsc};

/// A folder of files in which `rbsc xs` runs.
struct Bench {
    folder: TempDir,
    arguments: Vec<String>,
}

fn xs(arguments: &str) -> Bench {
    Bench {
        folder: TempDir::new().unwrap(),
        arguments: arguments.split_whitespace().map(Into::into).collect(),
    }
}

fn arena(text: &str) -> Bench {
    xs("--arena arena.toml").with("arena.toml", text)
}

impl Bench {
    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        std::fs::write(self.folder.path().join(name), content).unwrap();
        self
    }

    fn command(&self) -> Command {
        let mut command = rbsc();
        command.arg("xs").args(&self.arguments).current_dir(&self.folder);
        command
    }

    fn run(&self, input: impl AsRef<[u8]>) -> Finished {
        finish(self.command().stdin(file_of(input.as_ref())))
    }

    /// What the prompt prints for some input, between its greeting and its farewell.
    fn answers(&self, input: &str) -> String {
        let Finished { status, stdout, stderr } = self.run(input);
        assert_eq!(status, Some(0), "{stderr}");
        let (_, dialogue) = stdout.split_once("\n\n").unwrap();
        dialogue.strip_suffix(">Goodbye\n").unwrap_or_else(|| panic!("no farewell: {stdout}")).to_owned()
    }

    /// Types each text in turn, and checks the answer to its last form.
    #[track_caller]
    fn check(&self, dialogue: &[(&str, &str)]) {
        // A reader error separates the exchanges, because it leaves the brick alone.
        let input: String = dialogue.iter().map(|(typed, _)| format!("{typed}\n#next\n")).collect();
        let answers = format!("\n{}", self.answers(&input));
        let exchanges: Vec<_> =
            answers.split_terminator(">Error: bad # syntax -- #next\nat toplevel").collect();
        assert_eq!(exchanges.len(), dialogue.len() + 1, "{answers}");
        for ((typed, wanted), exchange) in dialogue.iter().zip(exchanges) {
            assert_eq!(exchange.rsplit("\n>").next().unwrap().trim_end(), *wanted, "after {typed}");
        }
    }
}

fn file_of(content: &[u8]) -> std::fs::File {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(content).and_then(|()| file.rewind()).unwrap();
    file
}
