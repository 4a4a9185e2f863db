//! `rbsc check`.

use std::path::{Path, PathBuf};

use rbsc_console::Status;
use rbsc_runtime::{Engine, Settings};

use super::result::{CommandResult, show};
use super::script_input::{STDIN_PATH, read_script};
use crate::diagnostic::Diagnostics;
use crate::scenario::{Input, Job, is_scenario};

/// Show the errors and warnings of scripts or scenarios, without running them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rbsc check builder.bas town.toml")]
pub struct CheckArgs {
    /// Scripts (.bas), or scenarios (.toml) to check together with their scripts; `-` reads a script from standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Exit with status 1 after a warning too
    #[arg(long)]
    deny_warnings: bool,

    #[command(flatten)]
    input: Input,
}

pub fn run(args: CheckArgs) -> CommandResult {
    let mut status = Status::Fine;
    for file in &args.files {
        let (found, fails) = match warnings(file, &args.input) {
            Ok(warnings) => (warnings, args.deny_warnings),
            Err(errors) => (vec![errors], true),
        };
        found.iter().for_each(show);
        if fails && !found.is_empty() {
            status = Status::BadInput;
        }
    }
    Ok(status)
}

fn warnings(file: &Path, input: &Input) -> Result<Vec<Diagnostics>, Diagnostics> {
    let job = if file == STDIN_PATH {
        Job::of_script(read_script(file, input.encoding)?.source(), input)?
    } else {
        Job::open(file, input)?
    };
    // Some faults of a world, such as a robot inside a wall, show only when it is built.
    if is_scenario(file) || input.world.is_some() {
        job.start(Settings::new(Engine::Interp))?;
    }
    Ok(job.warnings().collect())
}
