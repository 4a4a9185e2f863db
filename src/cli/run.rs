//! `rbsc FILE`: runs a script or a scenario.

use std::error::Error;
use std::path::{Path, PathBuf};

use rbsc_console::{Hook, OutputGuard, RunOptions};
use rbsc_runtime::Simulation;
use rbsc_runtime::scene::Objective;

use super::advice;
use super::build::{self, BuildOptions};
use super::engine::EngineOption;
use super::pictures::PictureOptions;
use super::result::{CommandResult, show};
use crate::scenario::{Input, Job};
use crate::session;

pub const EXAMPLES: &str = "\
Examples:
  rbsc house.bas                      Run a script on the built-in site
  rbsc house.bas --robots 1000        The same, with a swarm
  rbsc house.bas --world town.toml    Run it in your own world
  rbsc town.toml --ticks 500 --json   Run a scenario, and print its final state";

#[derive(clap::Args)]
#[command(mut_arg("output", |it| it.requires("emit")), mut_arg("cpu", |it| it.requires("emit")))]
#[command(mut_arg("emit", |it| it.conflicts_with("engine").conflicts_with_all(run_options())))]
pub struct RunArgs {
    /// A script (.bas), a scenario (.toml) that names its scripts, or a saved session (.rbs)
    #[arg(required = true)]
    file: Option<PathBuf>,

    /// Always a mistake, and taken only in order to give advice
    #[arg(hide = true)]
    surplus: Vec<PathBuf>,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    engine: EngineOption,

    #[command(flatten)]
    options: RunOptions,

    #[command(flatten)]
    build: BuildOptions,

    #[command(flatten)]
    pictures: PictureOptions,
}

fn run_options() -> Vec<clap::Id> {
    let options = <RunOptions as clap::Args>::augment_args(clap::Command::default());
    options.get_arguments().map(|option| option.get_id().clone()).collect()
}

pub fn run(args: RunArgs, definition: fn() -> clap::Command) -> CommandResult {
    let file = args.file.as_deref().expect("clap requires a file when there is no subcommand");
    advice::check_words(file, &args.surplus, definition)?;
    if args.build.emit.is_some() {
        return build::make(file, &args.input, args.build);
    }
    let (mut simulation, goal) = start(file, &args)?;
    let mut pictures = args.pictures.hooks(&simulation);
    let mut hooks: Vec<&mut dyn Hook> = pictures.iter_mut().map(|hook| &mut **hook as _).collect();
    let status = rbsc_console::run_to_end(&mut simulation, &goal, &args.options, &mut hooks);
    // The process is about to end, and freeing a million robots one by one takes a while.
    std::mem::forget(simulation);
    Ok(status)
}

fn start(file: &Path, args: &RunArgs) -> Result<(Simulation, Objective), Box<dyn Error>> {
    let settings = args.options.settings(args.engine.chosen());
    if session::is_session(file) && !args.input.changes_the_start() {
        check_outputs(args, OutputGuard::new([file]))?;
        return Ok((session::read(file, settings)?, Objective::default()));
    }
    let job = Job::open(file, &args.input)?;
    check_outputs(args, OutputGuard::new(job.paths()))?;
    if args.options.quiet {
        // A misread file changes the result, which even a quiet run must not do in silence.
        job.encoding_warnings().for_each(|warning| show(&warning));
    } else {
        job.warnings().for_each(|warnings| show(&warnings));
    }
    Ok((job.start(settings)?, job.scenario.scene.goal))
}

fn check_outputs(args: &RunArgs, mut guard: OutputGuard) -> Result<(), Box<dyn Error>> {
    args.options.check_outputs(&mut guard)?;
    for path in args.pictures.paths() {
        guard.admit(path)?;
    }
    Ok(())
}
