//! One line of a trace, as text or as JSON.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};

use rbsc_runtime::program::Program;
use rbsc_runtime::value::{Category, PrintedValue};
use rbsc_runtime::view::Body;
use rbsc_runtime::{Failure, Outcome, Point, Query, RobotId, RuntimeError, Simulation, Target, World};
use serde::{Serialize, Serializer};

use crate::inspect::CellAhead;
use crate::inspect::diagnosis::SearchFailure;
use crate::inspect::occupancy::Occupancy;
use crate::inspect::trace::entry::{TraceEntry, TraceEvent};
use crate::printable::{printable, write_printable_json};
use crate::script_index::ScriptIndex;
use crate::wording::phrases::load;

/// An entry, with the robot and the world as its tick left them.
pub(super) struct TraceRow<'a> {
    entry: &'a TraceEntry,
    tick: u64,
    program: &'a Program,
    body: &'a Body,
    world: &'a World,
    blocker: Option<RobotId>,
}

/// Why the event of a row went wrong.
pub(crate) enum TraceFailure {
    Search(SearchFailure),
    Error(RuntimeError),
    Blocked {
        blocker: RobotId,
        at: Point,
    },
    /// No move leads there.
    Facing(CellAhead),
    Action(Failure),
    Overrun,
}

impl<'a> TraceRow<'a> {
    pub fn new(
        entry: &'a TraceEntry,
        simulation: &'a Simulation,
        program: &'a Program,
        robots: &Occupancy,
    ) -> Self {
        let blocker = match entry.event {
            TraceEvent::Act(_, Some(Outcome::Failed(Failure::RobotInTheWay(point)))) => {
                Some(robots.robot_at(point))
            }
            _ => None,
        };
        let body = &simulation.bodies()[entry.robot as usize];
        Self { entry, tick: simulation.tick() - 1, program, body, world: simulation.world(), blocker }
    }

    fn line(&self) -> u32 {
        self.program.line_of(self.entry.pc)
    }

    fn position(&self) -> Point {
        self.world.grid().point(self.body.cell_index)
    }

    /// The word for what the robot did.
    fn action(&self) -> &'static str {
        match self.entry.event {
            TraceEvent::Search(Query::Find(_), _) => "find",
            TraceEvent::Search(Query::TargetAt(_), _) => "target_at",
            TraceEvent::Search(Query::MoveTo(_), _) => "move_to",
            TraceEvent::Print(_) => "print",
            TraceEvent::Error(_) => "error",
            TraceEvent::Turn(_) => "turn",
            TraceEvent::Act(action, _) => action.name(),
            TraceEvent::Wait => "wait",
            TraceEvent::End => "end",
            TraceEvent::Overrun => "overrun",
        }
    }

    fn argument(&self) -> Option<Argument<'_>> {
        match self.entry.event {
            TraceEvent::Search(Query::Find(value), _) | TraceEvent::Turn(value) => {
                Some(Argument::Value(Text(PrintedValue(value))))
            }
            TraceEvent::Search(Query::TargetAt(point) | Query::MoveTo(point), _) => {
                Some(Argument::Point(point))
            }
            TraceEvent::Print(ref line) => Some(Argument::Line(line)),
            _ => None,
        }
    }

    /// The word for how it went.
    fn outcome(&self) -> &'static str {
        match self.entry.event {
            TraceEvent::Search(_, Ok(_)) => "found",
            TraceEvent::Print(_) => "printed",
            TraceEvent::Turn(value) if self.body.direction.resolve(value).is_some() => "turned",
            TraceEvent::Act(_, Some(Outcome::Moved)) => "moved",
            TraceEvent::Act(_, Some(Outcome::Arrived)) => "arrived",
            TraceEvent::Act(_, Some(Outcome::Took(_))) => "took",
            TraceEvent::Act(_, Some(Outcome::Added(_))) => "added",
            TraceEvent::Act(_, Some(Outcome::Built(_))) => "built",
            TraceEvent::Act(_, Some(Outcome::Dropped(_))) => "dropped",
            TraceEvent::Wait => "waited",
            TraceEvent::End => "asleep",
            TraceEvent::Overrun => "paused",
            TraceEvent::Search(_, Err(_))
            | TraceEvent::Error(_)
            | TraceEvent::Turn(_)
            | TraceEvent::Act(..) => "failed",
        }
    }

    /// Why it went wrong, if it did.
    fn reason(&self) -> Option<TraceFailure> {
        Some(match self.entry.event {
            TraceEvent::Search(query, Err(occupant)) => {
                TraceFailure::Search(SearchFailure::without_survey(self.world, query, occupant.is_some()))
            }
            TraceEvent::Error(error) => TraceFailure::Error(error),
            TraceEvent::Turn(value) if self.body.direction.resolve(value).is_none() => {
                TraceFailure::Error(RuntimeError::InvalidDirection(value))
            }
            TraceEvent::Act(_, Some(Outcome::Failed(failure))) => match (failure, self.blocker) {
                (Failure::RobotInTheWay(at), Some(blocker)) => TraceFailure::Blocked { blocker, at },
                (Failure::NoMove, _) => TraceFailure::Facing(CellAhead::of(self.world, self.body)),
                _ => TraceFailure::Action(failure),
            },
            TraceEvent::Overrun => TraceFailure::Overrun,
            _ => return None,
        })
    }

    fn write_action(&self, text: &mut String) -> fmt::Result {
        match self.entry.event {
            TraceEvent::Search(query, _) => write!(text, "{query}"),
            TraceEvent::Turn(value) => write!(text, "turn {}", PrintedValue(value)),
            _ => text.write_str(self.action()),
        }
    }

    fn write_outcome(&self, out: &mut impl Write) -> io::Result<()> {
        let direction = self.body.direction.name();
        match (&self.entry.event, self.reason()) {
            (TraceEvent::Error(_), Some(reason)) => write!(out, "{reason}"),
            (_, Some(reason)) => write!(out, "{}: {reason}", self.outcome()),
            (TraceEvent::Search(_, Ok(Target { cell, destination })), _) if cell != destination => {
                write!(out, "found {cell}, to be reached from {destination}")
            }
            (TraceEvent::Search(_, Ok(target)), _) => write!(out, "found {}", target.cell),
            (TraceEvent::Print(line), _) => write!(out, "{}", printable(line)),
            (TraceEvent::Turn(_), _) => write!(out, "turned to face {direction}"),
            (TraceEvent::Act(_, Some(Outcome::Moved)), _) => {
                write!(out, "moved {direction} to {}", self.position())
            }
            (TraceEvent::Act(_, Some(Outcome::Arrived)), _) => {
                write!(out, "arrived at {}, facing {direction}", self.position())
            }
            (TraceEvent::Act(_, Some(outcome)), _) => {
                write!(out, "{outcome}; carries {}", load(self.body.load()))
            }
            _ => write!(out, "{}", self.outcome()),
        }
    }

    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let target = if let TraceEvent::Search(_, found) = self.entry.event { found.ok() } else { None };
        let json = Json {
            tick: self.tick,
            robot: self.entry.robot,
            script: &self.program.name,
            line: self.line(),
            action: self.action(),
            argument: self.argument(),
            outcome: self.outcome(),
            reason: self.reason().map(|reason| reason.to_string()),
            blocker: self.blocker,
            target: target.map(|target| target.cell),
            dest: target.map(|target| target.destination),
            count: self.entry.count,
            pos: self.position(),
            dir: self.body.direction.name(),
            carrying: self.body.load().map_or(Category::Material.names()[0], |load| load.material.name()),
            units: self.body.load().map_or(0, |load| load.units),
        };
        write_printable_json(&mut *out, &json)?;
        out.write_all(b"\n")
    }
}

/// Lays rows out in columns, under a heading.
pub(super) struct TraceTable {
    /// Whether a line number needs its script's name.
    names_scripts: bool,
    line_width: usize,
    has_heading: bool,
    /// The cell being written, kept for its memory.
    cell: String,
}

impl TraceTable {
    const ACTION_WIDTH: usize = 20;

    pub fn new(scripts: &ScriptIndex) -> Self {
        let names_scripts = scripts.programs().len() > 1;
        let longest = scripts.programs().map(|program| program.name.chars().count()).max().unwrap_or(0);
        let line_width = 4 + if names_scripts { longest } else { 0 };
        Self { names_scripts, line_width, has_heading: false, cell: String::new() }
    }

    pub fn write(&mut self, row: &TraceRow, out: &mut impl Write) -> io::Result<()> {
        let (line_width, action_width) = (self.line_width, Self::ACTION_WIDTH);
        if !std::mem::replace(&mut self.has_heading, true) {
            writeln!(out, "  tick  robot  {:>line_width$}  {:action_width$}  outcome", "line", "action")?;
        }
        self.cell.clear();
        if self.names_scripts {
            self.cell.extend([&*printable(&row.program.name), ":"]);
        }
        write!(self.cell, "{}", row.line()).map_err(io::Error::other)?;
        write!(out, "{:6} {:6}  {:>line_width$}  ", row.tick, row.entry.robot, self.cell)?;
        self.cell.clear();
        row.write_action(&mut self.cell).map_err(io::Error::other)?;
        write!(out, "{:action_width$}  ", self.cell)?;
        row.write_outcome(out)?;
        if row.entry.count > 1 {
            write!(out, " ({} times)", row.entry.count)?;
        }
        out.write_all(b"\n")
    }
}

#[derive(Serialize)]
struct Json<'a> {
    tick: u64,
    robot: RobotId,
    script: &'a str,
    line: u32,
    action: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    argument: Option<Argument<'a>>,
    outcome: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blocker: Option<RobotId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dest: Option<Point>,
    count: u32,
    pos: Point,
    dir: &'static str,
    carrying: &'static str,
    units: u8,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Argument<'a> {
    Value(Text),
    Point(Point),
    Line(&'a str),
}

/// A value as a JSON string, so that constants keep their names.
struct Text(PrintedValue);

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0 as &dyn Display)
    }
}
