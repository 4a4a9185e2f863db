//! `rbsc sweep`.

mod axes;
mod outputs;

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use axes::AxesOptions;
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressFinish};
use outputs::RowOutputs;
use rbsc_console::{
    LimitOptions, OutputGuard, Status, Stream, Threads, bar_style, complain, fail, unless_closed,
    write_stdout,
};
use rbsc_runtime::scene::Measure;
use rbsc_source::reading::read_line;

use super::engine::EngineOption;
use super::result::{CommandResult, show};
use crate::shard::Shard;
use crate::sweep::{self, PackedSweep, RowCodec, RowError, RowFile, SweepFormat, SweepPlan, SweepRows};

const EXAMPLES: &str = "\
Examples:
  rbsc sweep old.bas new.bas --robots 1,4,16          Rank two scripts on the built-in site
  rbsc sweep town.toml --set laps=1..20 -o rows.csv   Keep the rows; the same command resumes
  rbsc sweep a.toml b.toml --shard 1/2 --json         Do half of the runs, and print their rows

The exit status is 1 if a run has failed or is still to do,
or else 3 if one has missed an expectation.";

const CLUSTERS: &str = "Options for several machines";

/// Failures after this many different ones are left to their rows.
const SHOWN_FAILURES: usize = 10;

/// Run every combination of scenarios, scripts, robot counts and starting values, and rank the runs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct SweepArgs {
    #[command(flatten)]
    axes: AxesOptions,

    #[command(flatten)]
    engine: EngineOption,

    #[command(flatten)]
    limits: LimitOptions,

    #[command(flatten)]
    threads: Threads,

    /// Print nothing on standard output
    #[arg(long, short)]
    quiet: bool,

    /// Print only the rows, as JSON Lines
    #[arg(long, conflicts_with = "quiet")]
    json: bool,

    /// Print only the rows, as CSV
    #[arg(long, conflicts_with_all = ["json", "quiet"])]
    csv: bool,

    /// Keep the rows in this .csv or .jsonl file, and skip the runs that it has already
    #[arg(long, short, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(with_format))]
    output: Option<(PathBuf, SweepFormat)>,

    /// Rank by this first [default: the share of the parts that is built, then ticks]
    #[arg(long, value_name = "MEASURE", value_parser = measures(), ignore_case = true)]
    rank: Option<Measure>,

    /// Show the N best runs
    #[arg(long, value_name = "N", default_value_t = 20)]
    top: usize,

    /// Do only the Ith of every N runs, counted from 1
    #[arg(long, value_name = "I/N", help_heading = CLUSTERS)]
    shard: Option<Shard>,

    /// Run nothing, and take the rows of shards from standard input, as JSON Lines
    #[arg(long, conflicts_with_all = ["pack", "unpack"], help_heading = CLUSTERS)]
    merge: bool,

    /// Run nothing, and print the inputs and the runs still to do, for --unpack
    #[arg(long, help_heading = CLUSTERS)]
    pack: bool,

    /// Take the sweep from standard input, as --pack has printed it
    #[arg(long, conflicts_with_all = ["AxesOptions", "LimitOptions", "engine", "pack"], help_heading = CLUSTERS)]
    unpack: bool,
}

fn with_format(path: PathBuf) -> Result<(PathBuf, SweepFormat), &'static str> {
    SweepFormat::of(&path).map(|format| (path, format)).ok_or("its name must end in .csv or .jsonl")
}

fn measures() -> impl TypedValueParser<Value = Measure> {
    PossibleValuesParser::new(Measure::ALL.iter().map(|measure| measure.word())).try_map(|word| {
        Measure::ALL.iter().copied().find(|it| it.word().eq_ignore_ascii_case(&word)).ok_or("unknown measure")
    })
}

pub fn run(args: SweepArgs) -> CommandResult {
    let axes = args.axes.into_axes();
    let PackedSweep { plan, engine, runs } = if args.unpack {
        PackedSweep::read(io::stdin().lock())?
    } else {
        let (plan, warnings) = SweepPlan::new(&axes, args.limits.into())?;
        warnings.iter().for_each(show);
        PackedSweep { runs: plan.runs().collect(), plan, engine: args.engine.chosen() }
    };
    if let Some((path, _)) = &args.output {
        OutputGuard::new(axes.paths()).admit(path)?;
    }
    let share = args.shard.unwrap_or_default().indices(runs.len() as u64);
    let runs: Vec<_> = share.map(|index| runs[index as usize]).collect();
    let opened =
        args.output.as_ref().map(|(path, format)| RowFile::open(path, RowCodec::new(&plan, *format)));
    let (row_file, rows) = opened.transpose()?.unzip();
    let rows = rows.unwrap_or_default();
    let to_do = missing(&runs, &rows);
    if args.pack {
        let pack = PackedSweep { plan: plan.clone(), engine, runs: to_do };
        let mut out = Stream::Stdout.buffered();
        pack.write(&mut out)?;
        io::Write::flush(&mut out)?;
        return Ok(Status::Fine);
    }

    let format = if args.csv {
        Some(SweepFormat::Csv)
    } else if args.json {
        Some(SweepFormat::JsonLines)
    } else {
        None
    };
    let is_hidden = args.quiet || (format.is_some() && io::stdout().is_terminal());
    let bar = if is_hidden { ProgressBar::hidden() } else { progress(runs.len(), runs.len() - to_do.len()) };
    let codec = format.map(|format| RowCodec::new(&plan, format));
    let shows_table = format.is_none() && !args.quiet;
    let mut outputs =
        RowOutputs { rows, row_file, codec, shows_table, unprinted: &runs, bar, has_failed: false };
    outputs.start()?;
    if args.merge {
        merge(&plan, &mut outputs)?;
    } else {
        rbsc_console::catch_interrupt();
        sweep::execute(&plan, &to_do, args.threads.settings(engine), |run, row| outputs.add(run, row))?;
    }
    let (rows, has_failed) = outputs.close();

    let left = missing(&runs, &rows).len();
    if shows_table {
        let table = sweep::ranked_table(&plan, &rows, args.rank, args.top);
        let totals = totals(&rows, runs.len() - to_do.len());
        unless_closed(write_stdout(format!("{table}{totals}\n").as_bytes()))?;
    }
    if let Some(endings) = premature_endings(&rows).filter(|_| !shows_table) {
        complain(format_args!("Runs that were stopped unfinished: {endings}."));
    }
    let status = report_failures(&rows);
    match (left, args.output) {
        (0, _) if has_failed => Ok(Status::BadInput),
        (0, _) => Ok(status),
        (_, Some(_)) => Err(format!("runs still to do: {left}; the same command resumes the sweep").into()),
        (_, None) => Err(format!("runs still to do: {left}; with -o FILE a sweep can be resumed").into()),
    }
}

fn missing(runs: &[u32], rows: &SweepRows) -> Vec<u32> {
    runs.iter().copied().filter(|run| !rows.contains_key(run)).collect()
}

fn merge(plan: &SweepPlan, outputs: &mut RowOutputs) -> io::Result<()> {
    let codec = RowCodec::new(plan, SweepFormat::JsonLines);
    let mut read_row = codec.reader();
    for number in 1_u64.. {
        let refuse = |problem: RowError| io::Error::other(format!("standard input:{number}:1: {problem}"));
        let line = read_line(io::stdin().lock(), sweep::MAX_LINE_BYTES)
            .map_err(|error| refuse(RowError::Unreadable(error)))?;
        if line.is_empty() {
            break;
        }
        if let Some((run, row)) = read_row(&line).map_err(refuse)?
            && sweep::is_new(&outputs.rows, run, &row).map_err(refuse)?
        {
            outputs.add(run, row)?;
        }
    }
    Ok(())
}

fn progress(runs: usize, done: usize) -> ProgressBar {
    let style = bar_style("{wide_bar} {human_pos}/{human_len} runs, {elapsed}, {eta} left");
    let bar = ProgressBar::new(runs as u64)
        .with_style(style)
        .with_position(done as u64)
        .with_finish(ProgressFinish::AndClear);
    bar.reset_eta();
    bar.enable_steady_tick(Duration::from_millis(250));
    bar
}

fn totals(rows: &SweepRows, earlier: usize) -> String {
    let failed = rows.values().filter(|row| row.is_err()).count();
    let counts = [(earlier, "done earlier"), (failed, "failed"), (missed(rows), "missed an expectation")];
    let mut text = if rows.len() == 1 { "1 run".into() } else { format!("{} runs", rows.len()) };
    for (count, what) in counts.into_iter().filter(|&(count, _)| count > 0) {
        text += &format!(", {count} {what}");
    }
    if let Some(endings) = premature_endings(rows) {
        text += &format!("; stopped unfinished: {endings}");
    }
    text
}

/// Such as `2 limit, 1 stuck`, if there are any.
fn premature_endings(rows: &SweepRows) -> Option<String> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for metrics in rows.values().flatten().filter(|metrics| metrics.ending.is_premature()) {
        *counts.entry(metrics.ending.word()).or_default() += 1;
    }
    let counts: Vec<_> = counts.into_iter().map(|(ending, count)| format!("{count} {ending}")).collect();
    (!counts.is_empty()).then(|| counts.join(", "))
}

fn missed(rows: &SweepRows) -> usize {
    rows.values().flatten().filter(|metrics| metrics.missed > 0).count()
}

/// Reports each failure once, and gives the exit status.
fn report_failures(rows: &SweepRows) -> Status {
    let mut failures: BTreeMap<&str, Vec<u32>> = BTreeMap::new();
    for (&run, row) in rows {
        if let Err(failure) = row {
            failures.entry(&failure.0).or_default().push(run);
        }
    }
    for (failure, runs) in failures.iter().take(SHOWN_FAILURES) {
        let others = if runs.len() > 1 { format!(" and {} more", runs.len() - 1) } else { String::new() };
        fail(format_args!("{failure} (run {}{others})", runs[0]));
    }
    match (failures.len(), missed(rows)) {
        (0, 0) => Status::Fine,
        (0, _) => Status::Missed,
        _ => Status::BadInput,
    }
}
