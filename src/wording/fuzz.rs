//! The fuzzer's findings and errors.

use std::fmt;

use rbsc_console::{MAX_THREADS, printable};

use crate::diagnostic::Diagnostic;
use crate::fuzz::error::{FaultHeadline, FindingWriteError, InvalidCase, MalformedCase};
use crate::fuzz::{CaseFault, CaseOrigin, Difference};

/// The most characters of a small program that a headline quotes.
const QUOTED_CHARACTERS: usize = 60;

impl fmt::Display for CaseFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mismatch { tick, unobserved, difference } => {
                write!(f, "mismatch after {}", ticks(*tick))?;
                if *unobserved > 1 {
                    write!(f, " (the last {unobserved} in one run)")?;
                }
                write!(f, ": {}", contrast(difference, "the interpreter", "native code"))
            }
            Self::StaleTable { tick, entry } => write!(f, "stale table after {}: {entry}", ticks(*tick)),
            Self::Crash(cause) => write!(f, "crash: {cause}"),
            Self::Hang => write!(f, "hang: the case did not finish"),
            Self::Invalid(cause) => write!(f, "invalid case: {cause}"),
            Self::PilotMismatch { tick, robot, command, difference } => {
                let statement = command.statement();
                write!(
                    f,
                    "mismatch after {}, when robot {robot} is piloted as by `{statement}`",
                    ticks(*tick)
                )?;
                write!(f, ": {}", contrast(difference, "the script", "the pilot"))
            }
        }
    }
}

fn ticks(count: u64) -> String {
    format!("{count} tick{}", if count == 1 { "" } else { "s" })
}

fn contrast(difference: &Difference, reference: &str, other: &str) -> String {
    let Difference { robot, field, expected, found } = difference;
    let robot = robot.map(|robot| format!("robot {robot}, ")).unwrap_or_default();
    format!("{robot}{field}: {reference} has {expected}, {other} has {found}")
}

impl fmt::Display for FaultHeadline<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.origin {
            Some(CaseOrigin::Seed(seed)) => write!(f, "--seed {seed} --cases 1: ")?,
            Some(CaseOrigin::Small(program)) => match program.source.char_indices().nth(QUOTED_CHARACTERS) {
                Some((end, _)) => write!(f, "small program {:?}...: ", &program.source[..end])?,
                None => write!(f, "small program {:?}: ", program.source)?,
            },
            None => {}
        }
        write!(f, "{}", printable(&self.fault.to_string()))
    }
}

impl From<InvalidCase> for CaseFault {
    fn from(invalid: InvalidCase) -> Self {
        Self::Invalid(match invalid {
            InvalidCase::RobotWithoutScript => "a robot has no script".into(),
            InvalidCase::TooManyThreads => format!("it asks for more than {MAX_THREADS} threads"),
            InvalidCase::Script(errors) => errors.to_string(),
            InvalidCase::Scene(cause) => cause.to_string(),
            InvalidCase::Tables(cause) => cause.to_string(),
        })
    }
}

impl From<MalformedCase> for Diagnostic {
    fn from(MalformedCase { span, cause }: MalformedCase) -> Self {
        Self::error(span, format!("this is not the case of a finding: {cause}"))
    }
}

impl fmt::Display for FindingWriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Folder { parent, cause } => write!(f, "cannot write to {}: {cause}", parent.display()),
            Self::File(cause) => cause.fmt(f),
        }
    }
}
