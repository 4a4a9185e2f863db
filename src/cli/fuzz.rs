//! `rbsc fuzz`.

use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use clap::error::ErrorKind;
use indicatif::ProgressBar;
use rbsc_console::{RunLimits, RunPlan, Status, Threads, bar_style, printable_json};
use rbsc_runtime::{Engine, Settings};

use super::result::CommandResult;
use crate::fuzz::{
    self, Campaign, CampaignReport, CampaignScope, CaseFault, CaseOrigin, Coverage, FuzzCase, FuzzFinding,
    Stopwatch,
};
use crate::scenario::{Input, Job, is_scenario};
use crate::shard::Shard;

const DEFAULT_CASES: u64 = 1000;

const EXAMPLES: &str = "\
Examples:
  rbsc fuzz                         Every small program, and 1000 random scripts in random worlds
  rbsc fuzz --seconds 60            As many of both kinds as the time allows
  rbsc fuzz builder.bas             Your script in random worlds
  rbsc fuzz town.toml --ticks 500   One scenario, on both engines in lockstep

The exit status is 3 if a fault is found.";

/// Compare native code with the interpreter, tick for tick, on enumerated and random scripts
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct FuzzArgs {
    /// A script (.bas) to try in random worlds, or one case to check: a scenario (.toml) or a finding (.json)
    file: Option<PathBuf>,

    #[command(flatten)]
    selection: CaseSelection,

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
struct CaseSelection {
    /// The seed of the first case, from which the others' follow [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Check N random cases. Fewer than the default leave out the small programs [default: 1000]
    #[arg(long, value_name = "N", conflicts_with = "seconds")]
    cases: Option<u64>,

    /// Start cases for N seconds. Small programs that are not reached by then are left out
    #[arg(long, value_name = "N")]
    seconds: Option<u64>,

    /// Check only the Ith of every N cases, counted from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Check only one kind of case
    #[arg(long, value_name = "KIND")]
    only: Option<CaseKind>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum CaseKind {
    /// Random scripts in random worlds
    Random,
    /// Every small program of a vocabulary that is aimed at the optimisations
    Small,
}

pub fn run(args: FuzzArgs) -> CommandResult {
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
        timeout: Duration::from_secs(args.timeout),
        is_cancelled: &rbsc_console::is_interrupted,
    };
    let case = one_case(&args, &campaign)?;
    let mut report = CampaignReport::new(match (&case, args.selection.only) {
        (Some(_), _) => CampaignScope::OneCase,
        (None, Some(CaseKind::Small)) => CampaignScope::OnlySmallPrograms,
        (None, _) => CampaignScope::ManyCases,
    });
    let (origin, finding) = match case {
        Some(case) => (None, check(case, &args, &campaign, &mut report.coverage)?),
        None => search(&args, &campaign, &mut report.coverage)?.unzip(),
    };
    let mut written = Ok(());
    if let Some(finding) = finding {
        // This comes first, since shrinking takes a while.
        rbsc_console::complain(finding.fault.headline(origin.as_ref()));
        let _spinner = progress(&args, None, "shrinking the case");
        written =
            report.add(origin.as_ref(), finding.fault.clone(), &campaign.shrink(finding)?, &args.output);
    }
    report.interrupted = rbsc_console::is_interrupted();
    if !args.quiet {
        let text = if args.json { printable_json(&report) } else { report.to_string() };
        rbsc_console::unless_closed(rbsc_console::write_stdout(format!("{text}\n").as_bytes()))?;
    }
    written?;
    Ok(if report.findings.is_empty() { Status::Fine } else { Status::Missed })
}

/// The case that the command line describes in full, if it does.
fn one_case(args: &FuzzArgs, campaign: &Campaign) -> Result<Option<FuzzCase>, Box<dyn Error>> {
    let has_options = args.input.changes_the_start() || args.ticks.is_some();
    let is_finding = |file: &Path| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"));
    let file = match args.file.as_deref() {
        None if has_options => misuse("--world, --robots and --set need a script"),
        Some(file) if has_options || is_scenario(file) || is_finding(file) => file,
        _ => return Ok(None),
    };
    if args.selection != CaseSelection::default() {
        misuse(
            "--seed, --cases, --seconds, --shard and --only are for many cases, \
             but a scenario, a finding, --world, --robots, --set or --ticks asks for one case",
        );
    } else if is_finding(file) && has_options {
        misuse("a finding is repeated as it is, without --world, --robots, --set or --ticks");
    } else if is_finding(file) {
        return Ok(Some(FuzzCase::read(file)?));
    }
    let job = Job::open(file, &args.input)?;
    let limits = RunLimits { ticks: args.ticks, ..RunLimits::default() };
    let run_plan = RunPlan::new(&job.start(Settings::new(Engine::Interp))?, &job.scenario.scene.goal, limits);
    Ok(Some(FuzzCase::of_job(job, run_plan, campaign.workers)))
}

fn check(
    case: FuzzCase,
    args: &FuzzArgs,
    campaign: &Campaign,
    coverage: &mut Coverage,
) -> io::Result<Option<FuzzFinding>> {
    let _spinner = progress(args, None, "comparing the engines");
    match campaign.check(case, coverage)? {
        Some(FuzzFinding { fault: fault @ CaseFault::Invalid(_), .. }) => Err(io::Error::other(fault)),
        finding => Ok(finding),
    }
}

fn search(
    args: &FuzzArgs,
    campaign: &Campaign,
    coverage: &mut Coverage,
) -> Result<Option<(CaseOrigin, FuzzFinding)>, Box<dyn Error>> {
    let CaseSelection { seed, cases, seconds, shard, only } = args.selection;
    if only == Some(CaseKind::Small) && (args.file.is_some() || seed.is_some() || cases.is_some()) {
        misuse("a script, --seed and --cases are for random cases, which --only small leaves out");
    }
    let job = args.file.as_deref().map(|file| Job::open(file, &args.input)).transpose()?;
    let script = job.as_ref().map(|job| job.programs[0].source.as_str());

    let cases = match only {
        Some(CaseKind::Small) => 0,
        _ => cases.unwrap_or(if seconds.is_some() { u64::MAX } else { DEFAULT_CASES }),
    };
    // A shorter campaign is a quick look, or repeats a finding.
    let enumerates = match only {
        Some(kind) => kind == CaseKind::Small,
        None => script.is_none() && cases >= DEFAULT_CASES,
    };
    let programs = if enumerates { fuzz::small_programs() } else { Vec::new() };
    let program_count = programs.len() as u64;

    let shard = shard.unwrap_or_default();
    let origins = CaseOrigin::interleave(
        shard.indices(cases).map(|index| Campaign::case_seed(seed.unwrap_or(0), index)),
        shard.indices(program_count).map(|index| programs[index as usize].clone()),
        program_count.div_ceil(DEFAULT_CASES),
    );
    let length =
        seconds.is_none().then(|| shard.share_of(cases).saturating_add(shard.share_of(program_count)));
    let bar = progress(args, length, "checking cases");
    let stopwatch = Stopwatch::start();
    let origins = origins
        .take_while(|_| seconds.is_none_or(|seconds| stopwatch.elapsed().as_secs() < seconds))
        .inspect(|_| bar.inc(1));
    Ok(campaign.search(origins, script, coverage)?)
}

/// Shows in a terminal, until it is dropped.
fn progress(args: &FuzzArgs, length: Option<u64>, message: &'static str) -> ProgressBar {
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
