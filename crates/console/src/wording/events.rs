//! What goes wrong during a run, as the journal, the trace and the profile tell it.

use std::fmt::{Display, Formatter, Result};

use anstyle::{AnsiColor, Style};
use rbsc_runtime::Failure;
use rbsc_runtime::program::limits::BUDGET;

use super::phrases::place;
use crate::inspect::diagnosis::SearchFailure;
use crate::inspect::{TalliedFailure, TraceFailure};
use crate::report::{FaultTotal, FoldReason, JournalNote, RobotFault, counted};

const ERROR: Style = AnsiColor::BrightRed.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();

impl Display for RobotFault {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Error(error) => write!(f, "{ERROR}error{ERROR:#}: {error}"),
            Self::Overrun => write!(f, "{WARNING}warning{WARNING:#}: Instruction limit reached ({BUDGET})"),
        }
    }
}

impl Display for FaultTotal {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "{} at {}, {}", self.fault, place(&self.script, self.line), counted(self.times, "time"))
    }
}

impl Display for JournalNote {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Folded { line, reason } => write!(f, "line {line} {reason}"),
            Self::HiddenPrints(count) => {
                write!(f, "left out {}; `--all-prints` shows every one", counted(*count, "print"))
            }
            Self::Overrun => write!(f, "It ran {BUDGET} ops with no action, and goes on in the next tick."),
        }
    }
}

impl Display for FoldReason {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::ManyLines => "has printed many lines, so its later ones are left out",
            Self::Restart => {
                "repeats because a script starts over after its last line.\n\
                 Finish the script with `end` to run it once."
            }
            Self::EndlessLoop => {
                "repeats because it is in a loop that no `end` follows.\nIts repeats are left out."
            }
            Self::SameText => "is in a loop and keeps printing the same; its repeats are left out",
        })
    }
}

impl Display for TraceFailure {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Search(failure) => failure.fmt(f),
            Self::Error(error) => error.fmt(f),
            Self::Blocked { blocker, at } => write!(f, "robot {blocker} is in the way at {at}"),
            Self::Facing(ahead) => write!(f, "it faces {ahead}"),
            Self::Action(failure) => failure.fmt(f),
            Self::Overrun => write!(f, "{BUDGET} ops ran without an action"),
        }
    }
}

impl Display for TalliedFailure {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self.0 {
            Failure::RobotInTheWay(_) => f.write_str("a robot is in the way"),
            failure => failure.fmt(f),
        }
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
