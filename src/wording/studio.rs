//! The studio's errors and warnings.

use std::fmt;

use indicatif::HumanCount;
use rbsc_runtime::program::limits::BUDGET;

use crate::studio::errors::{RendererError, SaveError, StudioError, StudioWarning, UnsavedWork, WindowError};

impl fmt::Display for WindowError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoDisplay => f.write_str("there is no display to open the studio on"),
            Self::Refused(cause) => write!(f, "the studio's window cannot be opened: {cause}"),
        }
    }
}

impl fmt::Display for StudioError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reading(cause) => write!(f, "{cause}"),
            Self::Writing(cause) => write!(f, "{cause}"),
            Self::Codegen(cause) => write!(f, "{cause}"),
        }
    }
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Encoding(cause) => write!(f, "{cause}"),
            Self::Writing(cause) => write!(f, "{cause}"),
        }
    }
}

impl fmt::Display for RendererError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("The world cannot be drawn: ")?;
        match self {
            Self::OldOpenGl { major, minor } => {
                write!(f, "it needs OpenGL 3.3, and this display has {major}.{minor}.")
            }
            Self::ObjectNotCreated { log }
            | Self::ShaderNotCompiled { log }
            | Self::ProgramNotLinked { log } => write!(f, "{log}."),
        }
    }
}

impl fmt::Display for UnsavedWork {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::EditorText => "The program in the editor is not saved.",
            Self::RobotProgram => "A robot runs a program that is not saved.",
            Self::Site => "Your changes to the site are not saved.",
            Self::EditsAhead => "The changes that you made later on the timeline will be lost.",
            Self::SiteEditsAfterStart => {
                "Reset undoes the changes that you made to the site after the first tick."
            }
        })
    }
}

impl fmt::Display for StudioWarning<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ScriptHasErrors => f.write_str("Fix the errors first"),
            Self::ScriptTooLong => f.write_str("That would be over the limit"),
            Self::EditRefused(cause) => write!(f, "{cause}"),
            Self::Overruns { count } => {
                write!(f, "Instruction limit reached ({BUDGET}) × {}", HumanCount(*count))
            }
            Self::FileExists => f.write_str("A file of this name exists."),
            Self::NoDesktopDialog => {
                f.write_str("If your desktop shows no dialog, use the list or type a path.")
            }
            Self::Unencodable(cause) => {
                write!(f, "{cause}. Replace that character, or save the whole script as UTF-8.")
            }
        }
    }
}
