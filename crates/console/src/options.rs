//! The options of a run that need no compiler.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use rbsc_runtime::{Engine, RobotId, Settings};

use crate::files::{OutputError, OutputGuard, Stream};
use crate::inspect::{TraceFormat, TraceSettings};
use crate::run::RunLimits;

/// More threads than this are a typing mistake.
pub const MAX_THREADS: i64 = 1024;

/// How long a run is, and what it writes.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct RunOptions {
    /// How long it is.
    #[command(flatten)]
    pub limits: LimitOptions,

    /// The threads to work on.
    #[command(flatten)]
    pub threads: Threads,

    /// Print only the final state, as JSON
    #[arg(long, conflicts_with = "quiet")]
    pub json: bool,

    /// Print nothing on standard output
    #[arg(long, short)]
    pub quiet: bool,

    /// Show every print on a line of its own, however often it repeats
    #[arg(long, conflicts_with_all = ["json", "quiet"])]
    pub all_prints: bool,

    /// Save the session when the run ends, on Ctrl-C too; `rbsc FILE` resumes it
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,

    /// What to record of the run.
    #[command(flatten)]
    pub(crate) inspect: InspectOptions,
}

impl RunOptions {
    /// The settings of a simulation on an engine.
    pub fn settings(&self, engine: Engine) -> Settings {
        self.threads.settings(engine)
    }

    /// Checks the place of each file that the run is to write.
    pub fn check_outputs(&self, guard: &mut OutputGuard) -> Result<(), OutputError> {
        self.save.iter().try_for_each(|path| guard.admit_session(path))
    }

    /// Whether an output other than the commentary depends on how the run ends.
    pub(crate) fn needs_the_end(&self) -> bool {
        let has_own_profile_stream = self.inspect.profile && self.report_stream() != self.trace_stream();
        self.json || self.save.is_some() || has_own_profile_stream
    }

    /// Whether standard output is for a person.
    pub fn is_for_a_person(&self) -> bool {
        !(self.json || self.quiet || self.inspect.trace_format == TraceFormat::Json)
    }

    pub(crate) fn trace(&self) -> Option<TraceSettings> {
        self.inspect.trace.map(|robot| TraceSettings {
            robot,
            format: self.inspect.trace_format,
            stream: self.trace_stream(),
            shows_prints: !self.is_for_a_person(),
        })
    }

    fn trace_stream(&self) -> Stream {
        if self.json || self.quiet { Stream::Stderr } else { Stream::Stdout }
    }

    /// Where the profile and the diagnosis go.
    pub(crate) fn report_stream(&self) -> Stream {
        if self.is_for_a_person() { Stream::Stdout } else { Stream::Stderr }
    }
}

/// The options that end a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::Args)]
pub struct LimitOptions {
    /// Run N ticks, or until every robot sleeps [default: until the orders are built, or the tick limit]
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,

    /// The tick limit of a run without --ticks [default: the scenario's, or 100000]
    #[arg(long, value_name = "N")]
    pub max_ticks: Option<u64>,

    /// Also end when orders are left and no unit has gone into a part for N ticks
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub patience: Option<u64>,
}

impl From<LimitOptions> for RunLimits {
    fn from(LimitOptions { ticks, max_ticks, patience }: LimitOptions) -> Self {
        Self { ticks, max_ticks, patience }
    }
}

/// The option `--threads`.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct Threads {
    /// Threads to work on; results never depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
}

impl Threads {
    /// How many to use.
    pub fn count(self) -> NonZeroUsize {
        self.threads.and_then(|threads| NonZeroUsize::new(threads.into())).unwrap_or_else(all_cores)
    }

    /// The settings of a simulation on an engine.
    pub fn settings(self, engine: Engine) -> Settings {
        Settings { threads: self.count(), ..Settings::new(engine) }
    }
}

/// The number of threads that can run at once.
pub fn all_cores() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// What to record of a run.
#[derive(Clone, Debug, Default, clap::Args)]
pub(crate) struct InspectOptions {
    /// Show each action, search and error with its outcome, for one robot or for all
    #[arg(long, value_name = "ROBOT", value_parser = robot_number)]
    pub trace: Option<Option<RobotId>>,

    /// How to write the trace
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t, ignore_case = true, requires = "trace")]
    pub trace_format: TraceFormat,

    /// Show the ops, ticks, overruns and failed actions of each source line
    #[arg(long)]
    pub profile: bool,
}

/// What follows `--trace` is probably the file.
#[derive(Debug, thiserror::Error)]
pub(crate) struct NotARobotNumber;

fn robot_number(text: &str) -> Result<RobotId, NotARobotNumber> {
    text.parse().map_err(|_| NotARobotNumber)
}
