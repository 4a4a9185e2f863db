//! The paragraph on robots with the same problem.

use std::fmt::{Display, Formatter, Result};

use rbsc_runtime::program::limits::BUDGET;
use rbsc_runtime::value::PrintedValue;
use rbsc_runtime::view::TargetKinds;
use rbsc_runtime::{Failure, Query};

use crate::inspect::diagnosis::blocking_branch::{ConditionOperands, ConstantCondition};
use crate::inspect::diagnosis::explanation::{
    ActionDetail, BlockerActivity, Confinement, Explanation, IdleHabit, ScriptLine, SearchDetail,
};
use crate::inspect::diagnosis::report::{GroupReport, LineRemark};
use crate::inspect::diagnosis::{SearchFailure, wanted_by};
use crate::report::counted;
use crate::wording::phrases::{command, listed, load, place, quoted, sampled};

impl Display for GroupReport {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let robot = self.robots.examples[0];
        let whereabouts = format!("at {}, carrying {}", self.position, load(self.load));
        match self.robots.count {
            1 => write!(f, "Robot {robot}, {whereabouts}:")?,
            _ => write!(f, "Robots {}, such as robot {robot} {whereabouts}:", sampled(&self.robots))?,
        }
        let mut last_line = None;
        for LineRemark { line, text, later_at, explanation } in &self.remarks {
            if last_line.replace(line) != Some(line) {
                write!(f, "\n  {}: {}", place(&self.script, *line), quoted(text))?;
            }
            match later_at {
                Some(point) => write!(f, "\n    Later, at {point}: {explanation}")?,
                None => write!(f, "\n    {explanation}")?,
            }
        }
        Ok(())
    }
}

impl Display for Explanation {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Asleep => f.write_str("It has run `end`, and sleeps."),
            Self::Ending => f.write_str("It runs `end`, and sleeps."),
            Self::UnderWay { destination: Some(to) } => write!(f, "It is still on its way to {to}."),
            Self::UnderWay { destination: None } => f.write_str("It is still on its way."),
            Self::Idle { habit, lines, starts_over } => {
                write_habit(f, habit, *lines.start(), *lines.end())?;
                if *starts_over {
                    f.write_str(" A script starts over after its last line, unless it runs `end`.")?;
                }
                Ok(())
            }
            Self::FailedSearch { query, is_asleep, detail } => {
                let fails = if *is_asleep { "finds nothing from here" } else { "fails" };
                match detail {
                    Some(detail) => write!(f, "{} {fails}: {detail}.", search(*query)),
                    None => write!(f, "{} {fails}.", search(*query)),
                }
            }
            Self::CellTaken { query, occupant } => {
                write!(f, "`{query}` fails: robot {occupant} stands in that cell.")
            }
            Self::FailedAction { action, failure, detail } => {
                write!(f, "`{}` fails: {}.", action.name(), action_failure(*failure, detail.as_ref()))
            }
            Self::Blocked { action, blocker, at, activity } => {
                write!(f, "`{}` fails: robot {blocker} is in the way at {at}. {activity}.", action.name())
            }
            Self::Error(error) => write!(f, "It records the error \"{error}\"."),
            Self::Condition(condition) => condition.fmt(f),
        }
    }
}

fn write_habit(f: &mut Formatter<'_>, habit: &IdleHabit, first: u32, last: u32) -> Result {
    let lines = if first == last { format!("line {first}") } else { format!("lines {first} to {last}") };
    let hauling = |actions| format!("It {actions} within {lines}, and adds none to an order.");
    f.write_str(&match habit {
        IdleHabit::Thinking => {
            format!("It does not act: it loops within {lines}, for {BUDGET} ops in every tick.")
        }
        IdleHabit::AtDestination => format!("It is at its destination, and loops within {lines}."),
        IdleHabit::Repeating(op) => {
            format!("It stays where it is, and repeats `{}` within {lines}.", command(*op))
        }
        IdleHabit::Walking => format!("It walks about within {lines}, and neither takes nor puts a unit."),
        IdleHabit::Taking => hauling("takes units"),
        IdleHabit::Dropping => hauling("drops units"),
        IdleHabit::TakingAndDropping => hauling("takes units and drops them again"),
    })
}

/// `find(assigned_mat)` with no assignment is `find(NONE)`, which would puzzle a reader.
fn search(query: Query) -> String {
    match wanted_by(query) {
        Some(TargetKinds::ANY_MATERIAL) => "`find` of any material".to_owned(),
        Some(TargetKinds::ANY_PART) => "`find` of any order".to_owned(),
        _ => format!("`{query}`"),
    }
}

impl Display for SearchDetail {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::OtherStacks(others) if others.is_empty() => f.write_str("no stack is left"),
            Self::OtherStacks(others) => {
                write!(
                    f,
                    "{}, only {}",
                    SearchFailure::NoStack,
                    listed(others.iter().map(|other| other.name()))
                )
            }
            Self::OutOfReach(failure, confinement) => write!(f, "{failure}{}", walled_in(confinement)),
            Self::Other(failure) => failure.fmt(f),
        }
    }
}

fn action_failure(failure: Failure, detail: Option<&ActionDetail>) -> String {
    let Some(detail) = detail else { return failure.to_string() };
    match detail {
        ActionDetail::NoMove { ahead, confinement } => format!("it faces {ahead}{}", walled_in(confinement)),
        ActionDetail::NoTarget => {
            format!("{failure}. A search such as `find` sets one, and a `go` that arrives or fails clears it")
        }
        ActionDetail::NoWalk { destination, confinement } => {
            let to = destination.map_or(String::new(), |to| format!(" {to}"));
            format!("{failure}{to}{}", walled_in(confinement))
        }
        ActionDetail::Facing(ahead) => format!("{failure}. It faces {ahead}"),
        ActionDetail::FacingWithLoad(ahead, carried) => {
            format!("{failure}. It faces {ahead}, and carries {}", load(*carried))
        }
        ActionDetail::MixedLoad { load: carried, stack } => {
            let (carried, name) = (load(*carried), stack.map_or("another", |material| material.name()));
            format!("it carries {carried}, the stack ahead is {name}, and hands hold one material at a time")
        }
    }
}

/// A further sentence, if the robot is confined.
fn walled_in(confinement: &Option<Confinement>) -> String {
    match confinement {
        Some(Confinement(1)) => ". The robot is walled in, and cannot move at all".to_owned(),
        Some(Confinement(cells)) => {
            format!(". The robot is walled in, with {} to walk on", counted(*cells, "cell"))
        }
        None => String::new(),
    }
}

impl Display for BlockerActivity {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Asleep { end } => write!(f, "That robot sleeps there, after `end` at {end}"),
            Self::FallingAsleep => f.write_str("That robot falls asleep"),
            Self::Repeating(op, line) => {
                write!(f, "That robot does not move: it repeats `{}` at {line}", command(*op))
            }
            Self::Looping(line) => write!(f, "That robot does not move: it loops at {line}"),
            Self::BlockedInReturn => f.write_str("The two block each other"),
            Self::Passing => f.write_str("That robot passes by"),
            Self::HeldUp => f.write_str("That robot is held up too"),
        }
    }
}

impl Display for ScriptLine {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(&place(&self.script, self.number))
    }
}

impl Display for ConstantCondition {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let Self { value, skipped_op, skipped_line, operands } = self;
        let command = command(*skipped_op);
        write!(f, "The condition stays {value}, so `{command}` on line {skipped_line} does not run.")?;
        match *operands {
            Some(ConditionOperands::Compared(left, right)) => {
                write!(f, " It compares {} with {}.", PrintedValue(left), PrintedValue(right))
            }
            Some(ConditionOperands::Constant(value)) => {
                write!(f, " Its value is {}, and only 0 is false.", PrintedValue(value))
            }
            None => Ok(()),
        }
    }
}
