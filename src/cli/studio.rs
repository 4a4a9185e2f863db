//! `rbsc studio`: opens the window.

use std::io::{self, Write as _};
use std::path::PathBuf;

use rbsc_console::{Status, Threads};

use super::engine::EngineOption;
use super::result::CommandResult;
use crate::scenario::Input;
use crate::studio::{self, Project};

const WITHOUT_A_WINDOW: &str = "\
A run can be seen without one:
  rbsc FILE --png world.png    draws the final world
  rbsc FILE --gif run.gif      films the whole run
  rbsc FILE --watch            animates the map in the terminal";

/// Watch the robots in a window, and edit their program while they work
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  rbsc studio\n  rbsc studio house.bas --robots 16")]
pub struct StudioArgs {
    /// A script (.bas), a scenario (.toml) or a saved session (.rbs) [default: an example]
    file: Option<PathBuf>,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    engine: EngineOption,

    /// On closing, print how long the frames took to make
    #[arg(long)]
    frame_times: bool,
}

pub fn run(args: StudioArgs) -> CommandResult {
    let settings = Threads::default().settings(args.engine.chosen());
    let project = Project::open(args.file.as_deref(), &args.input, settings)?;
    let mut times = Vec::new();
    if let Err(error) = studio::open(project, &mut |time| {
        if args.frame_times {
            times.push(time);
        }
    }) {
        let status = rbsc_console::fail(error);
        rbsc_console::complain(WITHOUT_A_WINDOW);
        return Ok(status);
    }
    times.sort();
    if let Some(median) = times.get(times.len() / 2) {
        let slow = times[times.len() * 95 / 100];
        writeln!(io::stdout(), "{} frames: median {median:.2?}, 95th percentile {slow:.2?}", times.len())?;
    }
    Ok(Status::Fine)
}
