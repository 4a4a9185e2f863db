//! The options that look inside a run, and where their output goes.

use std::io::{self, BufWriter, Write};

use crate::console::RunOptions;
use crate::robot::RobotId;

/// What to record of a run.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct InspectOptions {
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

/// How a trace is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum TraceFormat {
    /// A table for people.
    #[default]
    Text,
    /// JSON Lines, with nothing else on standard output.
    #[value(alias = "jsonl")]
    Json,
}

fn robot_number(text: &str) -> Result<RobotId, &'static str> {
    text.parse().map_err(|_| "expected a robot's number; to trace all robots, put --trace after the file")
}

/// Where a trace or a report goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outlet {
    Stdout,
    Stderr,
}

impl Outlet {
    pub fn for_trace(options: &RunOptions) -> Self {
        if options.json || options.quiet { Self::Stderr } else { Self::Stdout }
    }

    pub fn for_reports(options: &RunOptions) -> Self {
        if options.is_for_a_person() { Self::Stdout } else { Self::Stderr }
    }

    pub fn open(self) -> BufWriter<Box<dyn Write>> {
        let stream: Box<dyn Write> = match self {
            Self::Stdout => Box::new(io::stdout()),
            Self::Stderr => Box::new(io::stderr()),
        };
        BufWriter::with_capacity(1 << 16, stream)
    }

    /// Writes a report as a paragraph of its own.
    pub fn report(self, text: &str) -> io::Result<()> {
        let mut out = self.open();
        write!(out, "\n{text}").and_then(|()| out.flush())
    }
}
