//! `rbsc xs`: the Lisp for the Lego brick.

use std::error::Error;
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use clap::value_parser;
use rbsc_console::{
    OutputGuard, Status, complain, fail, is_terminated, printable, unless_closed, write_atomically,
    write_stdout,
};
use rbsc_runtime::{Engine, RobotId, Settings};
use rbsc_source::reading::{FileRole, require_kind};
use rbsc_xs::{Arena, BuildingSite, ClockMode, MemorySize, Millis, RecordingError, XsSetup};

use super::result::{CommandResult, show};
use crate::scenario::Job;
use crate::source::{Encoding, Source, encoding_named};

const EXAMPLES: &str = "\
Examples:
  rbsc xs                                     Talk to the brick at a prompt
  rbsc xs rover.lsp --png path.png            Run a program, and draw where the robot drove
  rbsc xs tune.lsp --press 2 --wav tune.wav   Press Prgm after 2 seconds, and record the sound
  rbsc xs --print-arena > my.toml             Start an arena of your own, for --arena
  rbsc xs --world site.toml                   Drive one building robot among R-BASIC ones";

/// Run XS, a Lisp for the Lego RCX brick, on a simulated robot
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct XsArgs {
    /// The program to run [default: a prompt]
    file: Option<PathBuf>,

    /// The floor, the robot and its sensors [default: the built-in arena]
    #[arg(long, value_name = "FILE")]
    arena: Option<PathBuf>,

    /// Print the built-in arena's file
    #[arg(long, exclusive = true)]
    print_arena: bool,

    /// How time passes [default: real at a terminal's prompt, else instant]
    #[arg(long, value_enum, ignore_case = true)]
    clock: Option<ClockOption>,

    /// What `random` and sensor noise start from
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Tap Prgm at these seconds, or hold it from one to another, as in 2,5.5,8-10
    #[arg(long, value_name = "TIMES", value_delimiter = ',', value_parser = parse_press)]
    press: Vec<Range<Millis>>,

    /// Switch the brick off when its clock reaches this many seconds
    #[arg(long, value_name = "N", value_parser = parse_seconds)]
    seconds: Option<Millis>,

    /// Draw the arena and the path driven
    #[arg(long, value_name = "FILE", conflicts_with = "world")]
    png: Option<PathBuf>,

    /// Record what the brick plays
    #[arg(long, value_name = "FILE")]
    wav: Option<PathBuf>,

    /// The cells in the heap, up to 8192
    #[arg(long, value_name = "CELLS", default_value_t = MemorySize::RCX.cells)]
    #[arg(value_parser = value_parser!(u16).range(16..=MemorySize::MAX_CELLS.into()))]
    heap: u16,

    /// The words in the value stack, up to 32768
    #[arg(long, value_name = "WORDS", default_value_t = MemorySize::RCX.stack)]
    #[arg(value_parser = value_parser!(u16).range(16..=MemorySize::MAX_STACK.into()))]
    stack: u16,

    /// Collect garbage at every allocation, to test the collector
    #[arg(long)]
    always_collect: bool,

    /// Drive one building robot of this scenario, while the others run their R-BASIC
    #[arg(long, value_name = "SCENARIO")]
    world: Option<PathBuf>,

    /// The robot to drive [default: the first with no script, else 0]
    #[arg(long, value_name = "ID", requires = "world")]
    robot: Option<RobotId>,

    /// Write the world's final state as JSON
    #[arg(long, value_name = "FILE", requires = "world")]
    state: Option<PathBuf>,

    /// The encoding of files without a byte order mark, such as cp932 [default: detected]
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    encoding: Option<&'static Encoding>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ClockOption {
    /// Waiting takes no time, and every run is the same
    Instant,
    /// A second on the brick is a second
    Real,
}

impl From<ClockOption> for ClockMode {
    fn from(option: ClockOption) -> Self {
        match option {
            ClockOption::Instant => Self::Instant,
            ClockOption::Real => Self::Real,
        }
    }
}

pub fn run(args: XsArgs) -> CommandResult {
    if args.print_arena {
        write_stdout(Arena::BUILT_IN.as_bytes())?;
        return Ok(Status::Fine);
    }
    let encoding = args.encoding;
    args.file.iter().try_for_each(|file| require_kind(file, FileRole::XsProgram))?;
    let program = args
        .file
        .as_ref()
        .map(|file| Source::read_limited(file, encoding, rbsc_xs::MAX_FILE_BYTES))
        .transpose()?;
    let job = args.world.as_deref().map(|world| Job::open_for_pilot(world, encoding)).transpose()?;
    job.iter().flat_map(Job::encoding_warnings).for_each(|warning| show(&warning));
    let inputs = args.file.iter().chain(&args.arena).map(PathBuf::as_path);
    let mut guard = OutputGuard::new(inputs.chain(job.iter().flat_map(Job::paths)));
    let outputs: Vec<_> = [&args.png, &args.wav, &args.state].into_iter().flatten().collect();
    outputs.iter().try_for_each(|path| guard.admit(path))?;
    let checks = job.as_ref().map_or(&[][..], |job| &job.scenario.scene.goal.checks);
    let ending = rbsc_xs::run(XsSetup {
        program,
        encoding,
        memory: MemorySize { cells: args.heap, stack: args.stack, always_collect: args.always_collect },
        arena: args.arena.map_or_else(|| Ok(Arena::built_in()), |file| Arena::read(&file, encoding))?,
        clock: args.clock.map(ClockMode::from),
        seed: args.seed,
        presses: args.press,
        time_limit: args.seconds,
        outlives_stdout: !outputs.is_empty() || !checks.is_empty(),
        site: job.as_ref().map(|job| open_site(job, args.robot)).transpose()?,
    })?;

    // A run that failed is still drawn and recorded: that is when a picture helps most.
    let mut written =
        vec![save(args.png.as_deref(), || ending.png()), save(args.wav.as_deref(), || ending.wav())];
    let mut misses = Vec::new();
    if let Some(BuildingSite { simulation, .. }) = &ending.site {
        if let Some(path) = args.state {
            written.push(write_atomically(&path, |out| rbsc_console::write_json(simulation, None, out)));
        }
        misses = rbsc_console::misses(simulation, checks);
    }
    written.push(ending.stdout);
    let failures: Vec<_> = written.into_iter().filter_map(|outcome| unless_closed(outcome).err()).collect();
    for failure in &failures {
        fail(failure);
    }
    if ending.failed || !failures.is_empty() {
        return Ok(Status::BadInput);
    }
    if is_terminated() && !checks.is_empty() {
        complain("The session was cut short, so what the scenario expects is not checked.");
        return Ok(Status::Interrupted);
    }
    misses.iter().for_each(|miss| complain(format_args!("missed: {}", printable(&miss.to_string()))));
    Ok(if misses.is_empty() { Status::Fine } else { Status::Missed })
}

fn open_site(job: &Job, robot: Option<RobotId>) -> Result<BuildingSite, Box<dyn Error>> {
    let simulation = job.start(Settings::new(Engine::default()))?;
    let unscripted = simulation.script_groups().find(|(_, script)| script.program().name == Job::UNSCRIPTED);
    let robot = robot.or(unscripted.map(|(robots, _)| robots.start)).unwrap_or(0);
    let count = simulation.robot_count();
    let missing = || format!("there is no robot {robot} to drive: the world has {count}, numbered from 0");
    Ok(BuildingSite::new(simulation, robot).ok_or_else(missing)?)
}

fn save(path: Option<&Path>, content: impl FnOnce() -> Result<Vec<u8>, RecordingError>) -> io::Result<()> {
    path.map_or(Ok(()), |path| {
        write_atomically(path, |out| out.write_all(&content().map_err(io::Error::other)?))
    })
}

fn parse_seconds(text: &str) -> Result<Millis, String> {
    let seconds = text.trim().parse().ok().filter(|seconds: &f64| (0.0..=1e9).contains(seconds));
    seconds
        .map(|seconds| (seconds * 1000.0).round() as Millis)
        .ok_or("expected seconds, such as 2 or 0.5".into())
}

fn parse_press(text: &str) -> Result<Range<Millis>, String> {
    let press = match text.split_once('-') {
        Some((start, end)) => parse_seconds(start)?..parse_seconds(end)?,
        None => parse_seconds(text).map(|start| start..start + rbsc_xs::TAP)?,
    };
    if press.is_empty() { Err("a press must end after it starts".into()) } else { Ok(press) }
}
