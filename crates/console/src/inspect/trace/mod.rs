//! `--trace`: what each robot does in each tick, and what comes of it.

mod row;

use std::collections::VecDeque;
use std::io::{self, BufWriter, Write};

use crate::inspect::occupancy::Occupancy;
use crate::run::{RunOptions, Stream, TraceFormat};
use crate::script_index::ScriptIndex;
use rbsc_runtime::Outcome;
use rbsc_runtime::Query;
use rbsc_runtime::RobotId;
use rbsc_runtime::RuntimeError;
use rbsc_runtime::Simulation;
use rbsc_runtime::Target;
use rbsc_runtime::Watcher;
use rbsc_runtime::program::{Action, Op, Pc};
use row::{Row, Table};

/// How far back a repeat within one tick is looked for, so that a short loop folds into one round.
const FOLDED_ROUND: usize = 8;

pub(super) struct Trace {
    only_robot: Option<RobotId>,
    /// Whether it is the trace's job to show what robots print.
    shows_prints: bool,
    format: TraceFormat,
    out: BufWriter<Stream>,
    scripts: ScriptIndex,
    occupancy: Occupancy,
    table: Table,
    /// This tick's, in the order of robots.
    entries: Vec<Entry>,
    /// The entries of the actions that are chosen, and not yet carried out.
    awaited: VecDeque<usize>,
    movers: Vec<RobotId>,
    /// The op that ran last, and the top number before it ran.
    last_op: (Pc, i32),
}

struct Entry {
    robot: RobotId,
    pc: Pc,
    deed: Deed,
    /// How often it happened in the tick.
    count: u32,
}

#[derive(PartialEq)]
enum Deed {
    Search(Query, Option<Target>),
    Print(String),
    Error(RuntimeError),
    /// With the value that it was given.
    Turn(i32),
    Act(Action, Option<Outcome>),
    Wait,
    End,
    Overrun,
}

impl Trace {
    pub fn new(simulation: &Simulation, only_robot: Option<RobotId>, options: &RunOptions) -> Self {
        let scripts = ScriptIndex::of(simulation);
        Self {
            only_robot,
            shows_prints: !options.is_for_a_person(),
            format: options.inspect.trace_format,
            out: options.trace_stream().buffered(),
            table: Table::new(&scripts),
            scripts,
            occupancy: Occupancy::of(simulation),
            entries: Vec::new(),
            awaited: VecDeque::new(),
            movers: Vec::new(),
            last_op: (0, 0),
        }
    }

    pub fn only_robot(&self) -> Option<RobotId> {
        self.only_robot
    }

    /// Writes what it has seen of the tick that has just run.
    pub fn write_tick(&mut self, simulation: &Simulation) -> io::Result<()> {
        self.movers.drain(..).for_each(|robot| self.occupancy.follow(simulation, robot));
        for entry in self.entries.drain(..) {
            let row = Row::new(&entry, simulation, self.scripts.program(entry.robot), &self.occupancy);
            match self.format {
                TraceFormat::Text => self.table.write(&row, &mut self.out)?,
                TraceFormat::Json => row.write_json(&mut self.out)?,
            }
        }
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    fn note(&mut self, robot: RobotId, pc: Pc, deed: Deed) {
        if self.only_robot.is_some_and(|only| only != robot) {
            return;
        }
        let recent = self.entries.iter_mut().rev().take(FOLDED_ROUND);
        let mut own = recent.take_while(|entry| entry.robot == robot);
        if let Some(entry) = own.find(|entry| entry.pc == pc && entry.deed == deed) {
            entry.count += 1;
            return;
        }
        if matches!(deed, Deed::Act(..)) {
            self.awaited.push_back(self.entries.len());
        }
        self.entries.push(Entry { robot, pc, deed, count: 1 });
    }
}

impl Watcher for Trace {
    #[inline]
    fn op(&mut self, _robot: RobotId, pc: Pc, numbers: &[i32]) {
        self.last_op = (pc, numbers.last().copied().unwrap_or_default());
    }

    fn searched(&mut self, robot: RobotId, pc: Pc, query: Query, found: Option<Target>) {
        self.note(robot, pc, Deed::Search(query, found));
    }

    fn printed(&mut self, robot: RobotId, pc: Pc, line: &str) {
        if self.shows_prints {
            self.note(robot, pc, Deed::Print(line.to_owned()));
        }
    }

    fn erred(&mut self, robot: RobotId, pc: Pc, error: RuntimeError) {
        // A `turn` shows its error as its outcome.
        if self.scripts.program(robot).ops[usize::from(pc)] != Op::Turn {
            self.note(robot, pc, Deed::Error(error));
        }
    }

    fn yielded(&mut self, robot: RobotId, pc: Pc, op: Op) {
        let deed = match op {
            Op::Act(action) => Deed::Act(action, None),
            Op::Turn => Deed::Turn(self.last_op.1),
            Op::End => Deed::End,
            _ => Deed::Wait,
        };
        self.note(robot, pc, deed);
    }

    fn overran(&mut self, robot: RobotId, _pc: Pc) {
        self.note(robot, self.last_op.0, Deed::Overrun);
    }

    #[inline]
    fn acted(&mut self, robot: RobotId, action: Action, outcome: Outcome) {
        if outcome == Outcome::Moved {
            self.movers.push(robot);
        }
        if let Some(index) = self.awaited.pop_front_if(|index| self.entries[*index].robot == robot) {
            self.entries[index].deed = Deed::Act(action, Some(outcome));
        }
    }
}
