//! What a robot's script and actions can run into.

use std::fmt::{self, Display, Formatter};

use crate::robot::{Failure, MAX_DROPPED, MAX_LOAD, Outcome, RuntimeError};
use crate::simulation::ImpossibleState;
use crate::value::PrintedValue;

impl Display for RuntimeError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::DivisionByZero => write!(f, "Division by zero"),
            Self::MemoryIndex(index) => write!(f, "Memory index out of bounds: {}", PrintedValue(*index)),
            Self::InvalidDirection(value) => write!(f, "Invalid direction: {}", PrintedValue(*value)),
            Self::InvalidFindTarget(value) => write!(f, "Invalid find target: {}", PrintedValue(*value)),
            Self::CallStackOverflow => write!(f, "Call stack overflow"),
            Self::ReturnWithoutGosub => write!(f, "Return without gosub"),
        }
    }
}

impl Display for Outcome {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Moved => write!(f, "moved"),
            Self::Arrived => write!(f, "arrived"),
            Self::Took(material) => write!(f, "took a unit of {}", material.name()),
            Self::Added(part) => write!(f, "added a unit to a {}", part.name()),
            Self::Built(part) => write!(f, "finished a {}", part.name()),
            Self::Dropped(material) => write!(f, "dropped a unit of {}", material.name()),
            Self::Failed(failure) => write!(f, "failed: {failure}"),
        }
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoMove => write!(f, "there is no way ahead"),
            Self::RobotInTheWay(point) => write!(f, "a robot is in the way at {point}"),
            Self::NoTarget => write!(f, "it has no target"),
            Self::NoWalk => write!(f, "no walk leads to its destination"),
            Self::RouteCut => write!(f, "its route has been cut"),
            Self::NoStack => write!(f, "there is no stack ahead"),
            Self::HandsFull => write!(f, "it carries {MAX_LOAD} units already"),
            Self::OtherMaterial => write!(f, "the stack ahead is of another material"),
            Self::HandsEmpty => write!(f, "it carries nothing"),
            Self::Overtaken => write!(f, "another robot got there first"),
            Self::StackFull => {
                write!(f, "the stack ahead is full: a drop needs it under {MAX_DROPPED} units")
            }
            Self::NoRoom => write!(f, "there is no order ahead, and no room to drop a unit"),
        }
    }
}

impl Display for ImpossibleState {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let part = match self {
            Self::NextOp => "next op",
            Self::Variables => "variables",
            Self::Mem => "`mem`",
            Self::OpenCalls => "open calls",
            Self::DataStack => "data stack",
            Self::UnfinishedText => "unfinished text",
            Self::Counts => "counts",
            Self::Load => "load",
            Self::Log => "log",
        };
        write!(f, "a robot's state is impossible: its {part} cannot be so")
    }
}
