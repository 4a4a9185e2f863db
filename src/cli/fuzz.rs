//! `rbsc fuzz`.

use std::error::Error;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use crate::fuzz::{self, Campaign, Case, Coverage, Fault, Finding, Origin, Report, Stopwatch};
use crate::scenario::{Input, Job, is_scenario};
use crate::shard::Shard;
use clap::error::ErrorKind;
use indicatif::ProgressBar;
use rbsc_console::printable_json;
use rbsc_console::{RunLimits, RunPlan, Status, Threads, bar_style};
use rbsc_runtime::{Engine, Settings};

use super::Outcome;

const DEFAULT_CASES: u64 = 1000;

const EXAMPLES: &str = "\
Examples:
  rbsc fuzz                         Every small program, and 1000 random scripts in random worlds
  rbsc fuzz --seconds 60            The same, with as many random ones as the time allows
  rbsc fuzz builder.bas             Your script in random worlds
  rbsc fuzz town.toml --ticks 500   One scenario, on both engines in lockstep

The exit status is 3 if a fault is found.";

/// Compare native code with the interpreter, tick for tick, on enumerated and random scripts
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A script (.bas) to try in random worlds, or one case to check: a scenario (.toml) or a finding (.json)
    file: Option<PathBuf>,

    #[command(flatten)]
    selection: Selection,

    #[command(flatten)]
    input: Input,

    /// Check N ticks of a scenario [default: until the orders are built, or the tick limit]
    #[arg(long, value_name = "N", requires = "file")]
    ticks: Option<u64>,

    #[command(flatten)]
    threads: Threads,

    /// Call a case a hang after this long without progress
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..))]
    timeout: u64,

    /// The folder for findings
    #[arg(long, short, value_name = "FOLDER", default_value = "fuzz-findings")]
    output: PathBuf,

    /// Print only the summary, as JSON
    #[arg(long, conflicts_with = "quiet")]
    json: bool,

    /// Print nothing on standard output
    #[arg(long, short)]
    quiet: bool,

    /// Be one of the child processes that check the cases
    #[arg(long, hide = true)]
    worker: bool,
}

#[derive(Default, PartialEq, clap::Args)]
struct Selection {
    /// The seed of the first case, from which the others' follow [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Check N random cases. Fewer than the default leave out the small programs [default: 1000]
    #[arg(long, value_name = "N", conflicts_with = "seconds")]
    cases: Option<u64>,

    /// Start cases for N seconds
    #[arg(long, value_name = "N")]
    seconds: Option<u64>,

    /// Check only the Ith of every N cases, counted from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Check only one kind of case
    #[arg(long, value_name = "KIND")]
    only: Option<Kind>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    /// Random scripts in random worlds
    Random,
    /// Every small program of a vocabulary that is aimed at the optimisations
    Small,
}

pub fn run(args: Args) -> Outcome {
    rbsc_console::catch_interrupt();
    if args.worker {
        fuzz::serve()?;
        return Ok(Status::Fine);
    }
    rbsc_console::check_folder_writable(&args.output)?;
    let program = std::env::current_exe()?;
    let launcher = || {
        let mut command = Command::new(&program);
        command.args(["fuzz", "--worker"]);
        command
    };
    let campaign = Campaign {
        launcher: &launcher,
        workers: args.threads.count(),
        patience: Duration::from_secs(args.timeout),
        is_cancelled: &rbsc_console::is_interrupted,
    };
    let mut report = Report::default();
    let (origin, finding) = match one_case(&args, &campaign)? {
        Some(case) => (None, check(case, &args, &campaign, &mut report.coverage)?),
        None => search(&args, &campaign, &mut report.coverage)?.unzip(),
    };
    if let Some(finding) = finding {
        // This comes first, so that it is known even if the files cannot be written.
        rbsc_console::complain(finding.headline(origin.as_ref()));
        let _spinner = progress(&args, None, "shrinking the case");
        report.add(origin.as_ref(), finding.fault.clone(), &campaign.shrink(finding)?, &args.output)?;
    }
    report.interrupted = rbsc_console::is_interrupted();
    if !args.quiet {
        let text = if args.json { printable_json(&report) } else { report.to_string() };
        rbsc_console::unless_closed(writeln!(io::stdout(), "{text}"))?;
    }
    Ok(if report.findings.is_empty() { Status::Fine } else { Status::Missed })
}

/// The case that the command line describes in full, if it does.
fn one_case(args: &Args, campaign: &Campaign) -> Result<Option<Case>, Box<dyn Error>> {
    let has_options = args.input.changes_the_start() || args.ticks.is_some();
    let is_finding = |file: &Path| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"));
    let file = match args.file.as_deref() {
        None if has_options => misuse("--world, --robots and --set need a script"),
        Some(file) if has_options || is_scenario(file) || is_finding(file) => file,
        _ => return Ok(None),
    };
    if args.selection != Selection::default() {
        misuse(
            "--seed, --cases, --seconds, --shard and --only are for many cases, \
             but a scenario, a finding, --world, --robots, --set or --ticks asks for one case",
        );
    } else if is_finding(file) && has_options {
        misuse("a finding is repeated as it is, without --world, --robots, --set or --ticks");
    } else if is_finding(file) {
        return Ok(Some(Case::read(file)?));
    }
    let job = Job::open(file, &args.input)?;
    let limits = RunLimits { ticks: args.ticks, ..RunLimits::default() };
    let course = RunPlan::new(&job.start(Settings::new(Engine::Interp))?, &job.scenario.scene.goal, limits);
    Ok(Some(Case::of_job(job, course, campaign.workers)))
}

fn check(
    case: Case,
    args: &Args,
    campaign: &Campaign,
    coverage: &mut Coverage,
) -> io::Result<Option<Finding>> {
    let _spinner = progress(args, None, "comparing the engines");
    match campaign.check(case, coverage)? {
        Some(Finding { fault: fault @ Fault::Invalid(_), .. }) => Err(io::Error::other(fault)),
        finding => Ok(finding),
    }
}

fn search(
    args: &Args,
    campaign: &Campaign,
    coverage: &mut Coverage,
) -> Result<Option<(Origin, Finding)>, Box<dyn Error>> {
    let Selection { seed, cases, seconds, shard, only } = args.selection;
    if only == Some(Kind::Small) && (args.file.is_some() || seed.is_some() || cases.is_some()) {
        misuse("a script, --seed and --cases are for random cases, which --only small leaves out");
    }
    let job = args.file.as_deref().map(|file| Job::open(file, &args.input)).transpose()?;
    let script = job.as_ref().map(|job| job.programs[0].source.as_str());

    let cases = match only {
        Some(Kind::Small) => 0,
        _ => cases.unwrap_or(if seconds.is_some() { u64::MAX } else { DEFAULT_CASES }),
    };
    // A shorter campaign is a quick look, or repeats a finding.
    let enumerates = only.map_or(script.is_none() && cases >= DEFAULT_CASES, |kind| kind == Kind::Small);
    let programs = if enumerates { fuzz::small_programs() } else { Vec::new() };
    let program_count = programs.len() as u64;

    let shard = shard.unwrap_or_default();
    let origins = Origin::interleave(
        shard.indices(cases).map(|index| Campaign::case_seed(seed.unwrap_or(0), index)),
        shard.indices(program_count).map(|index| programs[index as usize].clone()),
        program_count.div_ceil(DEFAULT_CASES),
    );
    let length =
        seconds.is_none().then(|| shard.share_of(cases).saturating_add(shard.share_of(program_count)));
    let (bar, stopwatch) = (progress(args, length, "checking cases"), Stopwatch::start());
    let origins = origins
        .take_while(|_| seconds.is_none_or(|seconds| stopwatch.elapsed().as_secs() < seconds))
        .inspect(|_| bar.inc(1));
    Ok(campaign.search(origins, script, coverage)?)
}

/// Shows in a terminal, until it is dropped.
fn progress(args: &Args, length: Option<u64>, message: &'static str) -> ProgressBar {
    if args.quiet {
        return ProgressBar::hidden();
    }
    let template = if length.is_some() {
        "{msg} {wide_bar} {human_pos}/{human_len}, {eta} left"
    } else {
        "{spinner} {elapsed}, {wide_msg}"
    };
    let style = bar_style(template);
    let bar = ProgressBar::new(length.unwrap_or(0)).with_style(style).with_message(message);
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}

fn misuse(message: &str) -> ! {
    clap::Error::raw(ErrorKind::ArgumentConflict, format!("{message}\n")).exit()
}
