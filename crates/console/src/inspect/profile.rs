//! `--profile`: what each source line has cost, and how its actions went.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::mem::discriminant;

use indicatif::HumanCount;
use rbsc_runtime::program::{Action, Op, Pc, Program};
use rbsc_runtime::{Failure, Outcome, Query, RobotId, Simulation, Target, Watcher};

use crate::printable::printable;
use crate::report::counted;
use crate::script_index::ScriptIndex;
use crate::wording::phrases::{command, place, quoted};

/// How many of the commonest failures are spelt out.
const SHOWN_FAILURES: usize = 8;

/// A failure that stands for all of its kind, wherever they happened.
pub(crate) struct TalliedFailure(pub Failure);

pub(super) struct Profile {
    scripts: ScriptIndex,
    /// How often each op of each program ran. It stands apart from `tallies` to stay in the cache.
    runs: Vec<Vec<u64>>,
    tallies: Vec<Vec<OpCounts>>,
    /// The op that each robot ran last.
    last_op: Vec<Pc>,
}

/// What came of one op.
#[derive(Clone, Default)]
struct OpCounts {
    overruns: u64,
    fruitless_searches: u64,
    /// One failure of each kind, and how many of its kind there were.
    failures: Vec<(Failure, u64)>,
}

/// The sums over a line or a run.
#[derive(Clone, Copy, Default)]
struct LineTotals {
    ops: u64,
    ticks: u64,
    overruns: u64,
    actions: u64,
    failed: u64,
    searches: u64,
    fruitless: u64,
}

impl LineTotals {
    fn add(&mut self, op: Op, runs: u64, tally: &OpCounts) {
        let runs_if = |counts: bool| if counts { runs } else { 0 };
        self.ops += runs;
        self.ticks += runs_if(op.ends_tick()) + tally.overruns;
        self.overruns += tally.overruns;
        self.actions += runs_if(matches!(op, Op::Act(_)));
        self.failed += tally.failures.iter().map(|&(_, count)| count).sum::<u64>();
        self.searches += runs_if(matches!(op, Op::Search(_)));
        self.fruitless += tally.fruitless_searches;
    }
}

impl Profile {
    pub fn new(simulation: &Simulation) -> Self {
        let scripts = ScriptIndex::of(simulation);
        let last_op = vec![0; simulation.robot_count() as usize];
        Self { runs: scripts.op_table(), tallies: scripts.op_table(), last_op, scripts }
    }

    fn tally(&mut self, robot: RobotId) -> &mut OpCounts {
        &mut self.tallies[self.scripts.index(robot)][usize::from(self.last_op[robot as usize])]
    }

    /// Each op of a program that ran, with its line, runs and tally.
    fn ops<'a>(
        &'a self,
        index: usize,
        program: &'a Program,
    ) -> impl Iterator<Item = (u32, Op, u64, &'a OpCounts)> {
        let (runs, tallies) = (&self.runs[index], &self.tallies[index]);
        (0..runs.len())
            .filter(|&pc| runs[pc] > 0)
            .map(|pc| (program.lines[pc], program.ops[pc], runs[pc], &tallies[pc]))
    }

    fn write_failures(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut failures = Vec::new();
        for (index, program) in self.scripts.programs().enumerate() {
            for (line, op, _, tally) in self.ops(index, program) {
                failures.extend(tally.failures.iter().map(|&(why, count)| (count, program, line, op, why)));
            }
        }
        failures.sort_by_key(|&(count, ..)| Reverse(count));
        let width = failures.first().map_or(0, |(most, ..)| most.to_string().len());
        for (count, program, line, op, failure) in failures.into_iter().take(SHOWN_FAILURES) {
            let reason = TalliedFailure(failure);
            writeln!(f, "  {count:>width$} x {} at {}: {reason}", command(op), place(&program.name, line))?;
        }
        Ok(())
    }
}

impl Watcher for Profile {
    #[inline]
    fn op(&mut self, robot: RobotId, pc: Pc, _numbers: &[i32]) {
        self.runs[self.scripts.index(robot)][usize::from(pc)] += 1;
        self.last_op[robot as usize] = pc;
    }

    fn searched(&mut self, robot: RobotId, _pc: Pc, _query: Query, found: Option<Target>) {
        self.tally(robot).fruitless_searches += u64::from(found.is_none());
    }

    fn overran(&mut self, robot: RobotId, _pc: Pc) {
        self.tally(robot).overruns += 1;
    }

    #[inline]
    fn acted(&mut self, robot: RobotId, _action: Action, outcome: Outcome) {
        let Outcome::Failed(failure) = outcome else { return };
        let failures = &mut self.tally(robot).failures;
        match failures.iter_mut().find(|(known, _)| discriminant(known) == discriminant(&failure)) {
            Some((_, count)) => *count += 1,
            None => failures.push((failure, 1)),
        }
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut total = LineTotals::default();
        for (index, program) in self.scripts.programs().enumerate() {
            let mut lines = BTreeMap::<u32, LineTotals>::new();
            for (line, op, runs, tally) in self.ops(index, program) {
                lines.entry(line).or_default().add(op, runs, tally);
                total.add(op, runs, tally);
            }
            write_table(f, program, &lines)?;
        }
        let LineTotals { ops, ticks, overruns, actions, failed, searches, fruitless } = total;
        let (ops, ticks) = (counted(ops, "op"), counted(ticks, "robot-tick"));
        writeln!(f, "{ops} in {ticks}, with {}", counted(overruns, "overrun"))?;
        if searches > 0 {
            writeln!(f, "Failed searches: {}", portion(fruitless, searches))?;
        }
        writeln!(f, "Failed actions: {}", portion(failed, actions))?;
        self.write_failures(f)
    }
}

fn write_table(
    f: &mut fmt::Formatter<'_>,
    program: &Program,
    lines: &BTreeMap<u32, LineTotals>,
) -> fmt::Result {
    let all_ops = lines.values().map(|sums| sums.ops).sum();
    let unless_zero = |count: u64| if count == 0 { String::new() } else { count.to_string() };
    let headings = ["line", "ops", "share", "ticks", "overruns", "actions", "failed"].map(str::to_owned);
    let mut rows = vec![(headings, "source".to_owned())];
    let source: Vec<_> = program.source.lines().collect();
    for (&line, sums) in lines {
        let cells = [
            line.to_string(),
            sums.ops.to_string(),
            share(sums.ops, all_ops),
            unless_zero(sums.ticks),
            unless_zero(sums.overruns),
            unless_zero(sums.actions),
            if sums.actions == 0 { String::new() } else { share(sums.failed, sums.actions) },
        ];
        rows.push((cells, quoted(source.get((line as usize).wrapping_sub(1)).unwrap_or(&""))));
    }
    let widths: [usize; 7] =
        std::array::from_fn(|column| rows.iter().map(|(cells, _)| cells[column].len()).max().unwrap_or(0));
    writeln!(f, "Profile of {}", printable(&program.name))?;
    for (cells, text) in rows {
        cells.iter().zip(widths).try_for_each(|(cell, width)| write!(f, "  {cell:>width$}"))?;
        writeln!(f, "  {text}")?;
    }
    writeln!(f)
}

fn portion(part: u64, whole: u64) -> String {
    format!("{} of {} ({})", HumanCount(part), HumanCount(whole), share(part, whole))
}

fn share(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}
