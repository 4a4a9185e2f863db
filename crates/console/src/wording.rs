//! The words for every error of this crate.

use std::fmt::{Display, Formatter, Result};

use rbsc_runtime::value::PrintedValue;

use crate::expectations::MissedCheck;
use crate::files::{Conflict, OutputError, Unwritable, WriteError};
use crate::inspect::{NoSuchRobot, SearchFailure};
use crate::options::NotARobotNumber;
use crate::report::counted;
use crate::run::Unchecked;

impl Display for MissedCheck {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Total { measure, bounds, found } => {
                write!(f, "expected `{}` to be {bounds}, but it is {found}", measure.word())
            }
            Self::Cell { at, wanted, found } => {
                write!(f, "expected {wanted} at {at}, but there is ")?;
                match found {
                    Some(cell) => cell.fmt(f),
                    None => f.write_str("no such cell"),
                }
            }
            Self::Position { robot, wanted, found } => {
                write!(f, "expected robot {robot} at {wanted}, but it is at {found}")
            }
            Self::Value { robot, slot, wanted, found } => {
                write!(f, "expected `{slot}` of robot {robot} to be {}, but ", PrintedValue(*wanted))?;
                match found {
                    Some(value) => write!(f, "it is {}", PrintedValue(*value)),
                    None => f.write_str("its script has no such variable"),
                }
            }
            Self::Printed { robot, wanted, last_line } => {
                write!(f, "expected robot {robot} to print \"{wanted}\", but ")?;
                match last_line {
                    Some(line) => write!(f, "its log lacks that, and ends with \"{line}\""),
                    None => f.write_str("it printed nothing"),
                }
            }
            Self::NoRobot(robot) => write!(f, "expected a robot {robot}, but there is none"),
            Self::AfterLastOrder { missed, ticks } => {
                write!(f, "{missed}, {} after the last order", counted(*ticks, "tick"))
            }
        }
    }
}

impl Display for Unchecked {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str("The run was cut short, so what the scenario expects is not checked.")
    }
}

impl Display for SearchFailure {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::NoStack => "no stack of that kind is left",
            Self::NoOrder => "no order of that kind is left",
            Self::NoMarker => "there is no such marker",
            Self::NoneInReach => "there is none that it can reach",
            Self::UnderAStack => "each one in reach is under another stack, and robots take from the top",
            Self::AboveAnOrder => {
                "each one in reach is above another order, and robots build from the bottom"
            }
            Self::Outside => "that cell is outside the world",
            Self::NoTarget => "that cell holds no stack, order or marker",
            Self::NoFooting => "a robot cannot stand in that cell",
            Self::Taken => "another robot stands in that cell",
            Self::NoWalk => "no walk leads there",
        })
    }
}

impl Display for NoSuchRobot {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let robots = counted(self.count.into(), "robot");
        write!(f, "cannot trace robot {}: this world has {robots}, numbered from 0", self.robot)
    }
}

impl Display for NotARobotNumber {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str("expected a robot's number; to trace all robots, put --trace after the file")
    }
}

impl Display for OutputError {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Conflict(path, conflict) => {
                let reason = match conflict {
                    Conflict::Source => "that is the name of a source",
                    Conflict::Session => "that is the name of a session",
                    Conflict::Input => "this command reads that file",
                    Conflict::Output => "another option writes that file",
                };
                write!(f, "cannot write {}: {reason}; choose another name", path.display())
            }
            Self::Unwritable(error) => error.fmt(f),
        }
    }
}

impl Display for WriteError {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "cannot write {}: {}", self.output, self.cause)
    }
}

impl Display for Unwritable {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::IsFolder => f.write_str("it is a folder"),
            Self::NoFolder => f.write_str("its folder does not exist"),
            Self::NoFolderBehindLink(target) => {
                write!(f, "it is a link to {}, whose folder does not exist", target.display())
            }
            Self::ReadOnly => f.write_str("it is read-only"),
            Self::ClosedFolder(error) => write!(f, "its folder takes no new file: {error}"),
            #[cfg(unix)]
            Self::ClosedDescriptor(number) => write!(f, "descriptor {number} is not open for writing"),
            Self::System(error) => error.fmt(f),
        }
    }
}
