//! The words for every error and warning of this crate, and for the report on an unfinished run.

mod diagnosis;
mod events;
pub(crate) mod phrases;

use std::fmt::{Display, Formatter, Result};

use rbsc_runtime::program::limits::LOG_LINES;
use rbsc_runtime::value::PrintedValue;

use crate::expectations::{CheckOutcome, MissedCheck};
use crate::files::{Conflict, FileKind, OutputError, Stream, Unwritable, WriteError};
use crate::inspect::NoSuchRobot;
use crate::options::NotARobotNumber;
use crate::printable::printable;
use crate::report::counted;
use crate::run::Unchecked;

impl Display for CheckOutcome<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::AllMet => f.write_str("The outcome is as the scenario expects."),
            Self::Missed(miss) => write!(f, "missed: {}", printable(&miss.to_string())),
        }
    }
}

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
            Self::Printed { robot, wanted, log } => {
                write!(f, "expected robot {robot} to print \"{wanted}\", but ")?;
                let Some(last) = log.last() else { return f.write_str("it printed nothing") };
                let kept = if log.len() == LOG_LINES {
                    format!(" of the last {LOG_LINES} lines")
                } else {
                    String::new()
                };
                write!(f, "its log{kept} lacks that, and ends with \"{last}\"")?;
                write_look_alike(f, wanted, last)
            }
            Self::NoRobot(robot) => write!(f, "expected a robot {robot}, but there is none"),
            Self::AfterLastOrder { missed, ticks } => {
                write!(f, "{missed}, {} after the last order", counted(*ticks, "tick"))
            }
        }
    }
}

/// Names the first character that differs, where two lines may look the same, as with `〜` and `～`.
fn write_look_alike(f: &mut Formatter<'_>, wanted: &str, found: &str) -> Result {
    if wanted.trim() == found.trim() {
        return f.write_str(" (the spaces at the ends differ)");
    }
    let is_sign = |character: char| !character.is_ascii() && !character.is_alphanumeric();
    match wanted.chars().zip(found.chars()).find(|(wanted, found)| wanted != found) {
        Some((wanted, found)) if is_sign(wanted) && is_sign(found) => {
            write!(f, " (U+{:04X} in place of U+{:04X})", u32::from(found), u32::from(wanted))
        }
        _ => Ok(()),
    }
}

impl Display for Unchecked {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str("The run was cut short, so what the scenario expects is not checked.")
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
                    Conflict::Stdout => "standard output goes to that file",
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
            #[cfg(unix)]
            Self::Stalled => f.write_str("its reader has stopped reading"),
            #[cfg(unix)]
            Self::NoReader => f.write_str("no reader has opened it"),
            Self::System(error) => error.fmt(f),
        }
    }
}

impl Display for FileKind {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::Script => "an R-BASIC script",
            Self::Scenario => "a scenario",
            Self::Xs => "an XS program",
            Self::Session => "a saved session",
            Self::Picture => "a picture",
            Self::Sound => "a recording",
        })
    }
}

impl Display for Stream {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::Stdout => "standard output",
            Self::Stderr => "standard error",
        })
    }
}
