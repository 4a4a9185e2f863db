//! `--trace`: what each robot does in each tick, and what comes of it.

mod entry;
mod row;

pub(crate) use row::TraceFailure;

use std::collections::VecDeque;
use std::io::{self, BufWriter, Write};

use entry::{TraceEntry, TraceEvent};
use rbsc_runtime::program::{Action, Op, Pc};
use rbsc_runtime::{Outcome, Query, RobotId, RuntimeError, Simulation, Target, Watcher};
use row::{TraceRow, TraceTable};

use crate::files::Stream;
use crate::inspect::occupancy::Occupancy;
use crate::script_index::ScriptIndex;

/// How far back a repeat within one tick is looked for, so that a short loop folds into one round.
const FOLDED_ROUND: usize = 8;

pub(super) struct Trace {
    settings: TraceSettings,
    out: BufWriter<Stream>,
    scripts: ScriptIndex,
    occupancy: Occupancy,
    table: TraceTable,
    /// This tick's, in the order of robots.
    entries: Vec<TraceEntry>,
    /// The entries of the actions that are chosen, and not yet carried out.
    awaited: VecDeque<usize>,
    movers: Vec<RobotId>,
    /// The op that ran last, and the top number before it ran.
    last_op: (Pc, i32),
}

/// What is traced, and where to.
#[derive(Clone, Copy)]
pub(crate) struct TraceSettings {
    /// The only robot that is traced, if it is not all.
    pub robot: Option<RobotId>,
    pub format: TraceFormat,
    pub stream: Stream,
    /// Whether it is the trace's job to show what robots print.
    pub shows_prints: bool,
}

/// How a trace is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum TraceFormat {
    /// A table for people.
    #[default]
    Text,
    /// JSON Lines, with nothing else on standard output.
    #[value(alias = "jsonl")]
    Json,
}

impl Trace {
    pub fn new(simulation: &Simulation, settings: TraceSettings) -> Self {
        let scripts = ScriptIndex::of(simulation);
        Self {
            settings,
            out: settings.stream.buffered(),
            table: TraceTable::new(&scripts),
            scripts,
            occupancy: Occupancy::of(simulation),
            entries: Vec::new(),
            awaited: VecDeque::new(),
            movers: Vec::new(),
            last_op: (0, 0),
        }
    }

    pub fn only_robot(&self) -> Option<RobotId> {
        self.settings.robot
    }

    /// Writes what it has seen of the tick that has just run.
    pub fn write_tick(&mut self, simulation: &Simulation) -> io::Result<()> {
        self.movers.drain(..).for_each(|robot| self.occupancy.follow(simulation, robot));
        for entry in self.entries.drain(..) {
            let row = TraceRow::new(&entry, simulation, self.scripts.program(entry.robot), &self.occupancy);
            match self.settings.format {
                TraceFormat::Text => self.table.write(&row, &mut self.out)?,
                TraceFormat::Json => row.write_json(&mut self.out)?,
            }
        }
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    fn note(&mut self, robot: RobotId, pc: Pc, event: TraceEvent) {
        if self.settings.robot.is_some_and(|only| only != robot) {
            return;
        }
        let recent = self.entries.iter_mut().rev().take(FOLDED_ROUND);
        let mut own = recent.take_while(|entry| entry.robot == robot);
        if let Some(entry) = own.find(|entry| entry.pc == pc && entry.event == event) {
            entry.count += 1;
            return;
        }
        if matches!(event, TraceEvent::Act(..)) {
            self.awaited.push_back(self.entries.len());
        }
        self.entries.push(TraceEntry { robot, pc, event, count: 1 });
    }
}

impl Watcher for Trace {
    #[inline]
    fn op(&mut self, _robot: RobotId, pc: Pc, numbers: &[i32]) {
        self.last_op = (pc, numbers.last().copied().unwrap_or_default());
    }

    fn searched(&mut self, robot: RobotId, pc: Pc, query: Query, found: Option<Target>) {
        self.note(robot, pc, TraceEvent::Search(query, found.ok_or_else(|| self.occupancy.occupant(query))));
    }

    fn printed(&mut self, robot: RobotId, pc: Pc, line: &str) {
        if self.settings.shows_prints {
            self.note(robot, pc, TraceEvent::Print(line.to_owned()));
        }
    }

    fn erred(&mut self, robot: RobotId, pc: Pc, error: RuntimeError) {
        // A `turn` shows its error as its outcome.
        if self.scripts.program(robot).ops[usize::from(pc)] != Op::Turn {
            self.note(robot, pc, TraceEvent::Error(error));
        }
    }

    fn yielded(&mut self, robot: RobotId, pc: Pc, op: Op) {
        let event = match op {
            Op::Act(action) => TraceEvent::Act(action, None),
            Op::Turn => TraceEvent::Turn(self.last_op.1),
            Op::End => TraceEvent::End,
            _ => TraceEvent::Wait,
        };
        self.note(robot, pc, event);
    }

    fn overran(&mut self, robot: RobotId, _pc: Pc) {
        self.note(robot, self.last_op.0, TraceEvent::Overrun);
    }

    #[inline]
    fn acted(&mut self, robot: RobotId, action: Action, outcome: Outcome) {
        if outcome == Outcome::Moved {
            self.movers.push(robot);
        }
        if let Some(index) = self.awaited.pop_front_if(|index| self.entries[*index].robot == robot) {
            self.entries[index].event = TraceEvent::Act(action, Some(outcome));
        }
    }
}
