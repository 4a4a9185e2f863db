//! `rbsc sweep`.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use crate::shard::Shard;
use crate::sweep::{self, Axes, Format, Journal, Pack, Plan, Row, Rows, Sheet};
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressFinish};
use rbsc_console::{
    OutputGuard, RunLimits, Status, Threads, bar_style, complain, fail, stdout_error, unless_closed,
    write_stdout,
};
use rbsc_runtime::scene::Measure;
use rbsc_source::reading::read_line;

use super::Outcome;
use super::engine::EngineOption;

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
pub struct Args {
    #[command(flatten)]
    axes: Axes,

    #[command(flatten)]
    engine: EngineOption,

    #[command(flatten)]
    limits: RunLimits,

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
    output: Option<(PathBuf, Format)>,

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
    #[arg(long, conflicts_with_all = ["Axes", "RunLimits", "engine", "pack"], help_heading = CLUSTERS)]
    unpack: bool,
}

fn with_format(path: PathBuf) -> Result<(PathBuf, Format), &'static str> {
    Format::of(&path).map(|format| (path, format)).ok_or("its name must end in .csv or .jsonl")
}

fn measures() -> impl TypedValueParser<Value = Measure> {
    PossibleValuesParser::new(Measure::ALL.iter().map(|measure| measure.word())).try_map(|word| {
        Measure::ALL.iter().copied().find(|it| it.word().eq_ignore_ascii_case(&word)).ok_or("unknown measure")
    })
}

pub fn run(args: Args) -> Outcome {
    let Pack { plan, engine, runs } = if args.unpack {
        Pack::read(io::stdin().lock())?
    } else {
        let plan = Plan::new(&args.axes, args.limits)?;
        Pack { runs: plan.runs().collect(), plan, engine: args.engine.chosen() }
    };
    args.output.iter().try_for_each(|(path, _)| OutputGuard::new(args.axes.paths()).admit(path))?;
    let share = args.shard.unwrap_or_default().indices(runs.len() as u64);
    let runs: Vec<_> = share.map(|index| runs[index as usize]).collect();
    let opened = args.output.as_ref().map(|(path, format)| Journal::open(path, Sheet::new(&plan, *format)));
    let (journal, rows) = opened.transpose()?.unzip();
    let rows = rows.unwrap_or_default();
    let to_do = missing(&runs, &rows);
    if args.pack {
        Pack { plan: plan.clone(), engine, runs: to_do }.write(io::stdout().lock()).map_err(stdout_error)?;
        return Ok(Status::Fine);
    }

    let format = args.csv.then_some(Format::Csv).or(args.json.then_some(Format::JsonLines));
    let is_hidden = args.quiet || (format.is_some() && io::stdout().is_terminal());
    let bar = if is_hidden { ProgressBar::hidden() } else { progress(runs.len(), runs.len() - to_do.len()) };
    let sheet = format.map(|format| Sheet::new(&plan, format));
    let shows_table = format.is_none() && !args.quiet;
    let mut sink = Sink { rows, journal, sheet, shows_table, unprinted: &runs, bar, has_failed: false };
    sink.start()?;
    if args.merge {
        merge(&plan, &mut sink)?;
    } else {
        rbsc_console::catch_interrupt();
        sweep::execute(&plan, &to_do, args.threads.settings(engine), |run, row| sink.add(run, row))?;
    }
    let (rows, has_failed) = sink.close();

    let left = missing(&runs, &rows).len();
    if shows_table {
        let table = sweep::ranked_table(&plan, &rows, args.rank, args.top);
        let tally = tally(&rows, runs.len() - to_do.len());
        unless_closed(write_stdout(format!("{table}{tally}\n").as_bytes()))?;
    }
    if let Some(endings) = premature_endings(&rows).filter(|_| !shows_table) {
        complain(format_args!("Runs that were stopped unfinished: {endings}."));
    }
    let status = verdict(&rows);
    match (left, args.output) {
        (0, _) if has_failed => Ok(Status::BadInput),
        (0, _) => Ok(status),
        (_, Some(_)) => Err(format!("runs still to do: {left}; the same command resumes the sweep").into()),
        (_, None) => Err(format!("runs still to do: {left}; with -o FILE a sweep can be resumed").into()),
    }
}

fn missing(runs: &[u32], rows: &Rows) -> Vec<u32> {
    runs.iter().copied().filter(|run| !rows.contains_key(run)).collect()
}

fn merge(plan: &Plan, sink: &mut Sink) -> io::Result<()> {
    let sheet = Sheet::new(plan, Format::JsonLines);
    let mut read_row = sheet.reader();
    for number in 1_u64.. {
        let refuse = |problem: &str| io::Error::other(format!("standard input:{number}:1: {problem}"));
        let line = read_line(io::stdin().lock(), sweep::MAX_LINE_BYTES)
            .map_err(|error| refuse(&error.to_string()))?;
        if line.is_empty() {
            break;
        }
        if let Some((run, row)) = read_row(&line).map_err(refuse)?
            && sweep::is_new(&sink.rows, run, &row).map_err(refuse)?
        {
            sink.add(run, row)?;
        }
    }
    Ok(())
}

/// Where rows go: to the file at once, and to standard output in the order of their runs.
///
/// An output that fails is reported and dropped. The sweep stops only if no other is left.
struct Sink<'a> {
    rows: Rows,
    journal: Option<Journal<'a>>,
    sheet: Option<Sheet<'a>>,
    /// Whether the rows are wanted for the ranking at the end.
    shows_table: bool,
    unprinted: &'a [u32],
    bar: ProgressBar,
    has_failed: bool,
}

impl Sink<'_> {
    fn start(&mut self) -> io::Result<()> {
        self.print(self.sheet.as_ref().map(Sheet::header).unwrap_or_default())
    }

    fn add(&mut self, run: u32, row: Row) -> io::Result<()> {
        if let Some(journal) = &mut self.journal
            && let Err(error) = journal.append(run, &row)
        {
            self.journal = None;
            self.go_on_after(error)?;
        }
        self.rows.insert(run, row);
        self.bar.inc(1);
        self.print(String::new())
    }

    /// Prints a text, and the rows whose turn has come.
    fn print(&mut self, mut text: String) -> io::Result<()> {
        let Some(sheet) = &self.sheet else { return Ok(()) };
        while let [run, later @ ..] = self.unprinted
            && let Some(row) = self.rows.get(run)
        {
            text += &sheet.line(*run, row);
            self.unprinted = later;
        }
        write_stdout(text.as_bytes()).or_else(|error| {
            self.sheet = None;
            self.go_on_after(error)
        })
    }

    /// Reports the error of an output that has been dropped, or gives it back if that was the last one.
    fn go_on_after(&mut self, error: io::Error) -> io::Result<()> {
        if self.journal.is_none() && self.sheet.is_none() && !self.shows_table {
            // A closed pipe is no error, and must not hide the failure of the file.
            return Err(if self.has_failed { io::Error::other(error) } else { error });
        }
        self.report(Err(error));
        Ok(())
    }

    fn report(&mut self, written: io::Result<()>) {
        if let Err(error) = unless_closed(written) {
            self.bar.suspend(|| fail(error));
            self.has_failed = true;
        }
    }

    /// Gives the rows, and whether an output has failed.
    fn close(mut self) -> (Rows, bool) {
        if let Some(journal) = self.journal.take() {
            self.report(journal.close(&self.rows));
        }
        (self.rows, self.has_failed)
    }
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

fn tally(rows: &Rows, earlier: usize) -> String {
    let failed = rows.values().filter(|row| row.is_err()).count();
    let counts = [(earlier, "done earlier"), (failed, "failed"), (missed(rows), "missed an expectation")];
    let notes = counts.into_iter().filter(|&(count, _)| count > 0);
    let total = if rows.len() == 1 { "1 run".into() } else { format!("{} runs", rows.len()) };
    let text = notes.fold(total, |text, (count, what)| format!("{text}, {count} {what}"));
    premature_endings(rows)
        .into_iter()
        .fold(text, |text, endings| format!("{text}; stopped unfinished: {endings}"))
}

/// Such as `2 limit, 1 stuck`, if there are any.
fn premature_endings(rows: &Rows) -> Option<String> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for summary in rows.values().flatten().filter(|summary| summary.ending.is_premature()) {
        *counts.entry(summary.ending.word()).or_default() += 1;
    }
    let counts: Vec<_> = counts.into_iter().map(|(ending, count)| format!("{count} {ending}")).collect();
    (!counts.is_empty()).then(|| counts.join(", "))
}

fn missed(rows: &Rows) -> usize {
    rows.values().flatten().filter(|summary| summary.missed > 0).count()
}

/// Reports each failure once, and gives the exit status.
fn verdict(rows: &Rows) -> Status {
    let mut failures: BTreeMap<&str, Vec<u32>> = BTreeMap::new();
    for (&run, row) in rows {
        if let Err(failure) = row {
            failures.entry(failure).or_default().push(run);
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
