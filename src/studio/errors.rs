//! What can go wrong in the studio, and what it warns of.

use std::io;

use rbsc_runtime::WorldError;

use crate::codegen::CodegenError;
use crate::diagnostic::Diagnostics;
use crate::script_file::UnwritableCharacter;

/// Why there is no window.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// There is no desktop to put it on.
    NoDisplay,
    /// The desktop has refused.
    Refused(#[source] eframe::Error),
}

/// Why a request has failed. A dialog shows it.
#[derive(Debug)]
pub enum StudioError {
    Reading(Diagnostics),
    Writing(io::Error),
    Codegen(CodegenError),
}

/// Why a script was not saved.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    Encoding(#[from] UnwritableCharacter),
    Writing(#[from] io::Error),
}

/// Why the world cannot be drawn. Each `log` is the graphics driver's own text.
#[derive(Debug)]
pub enum RendererError {
    OldOpenGl { major: u32, minor: u32 },
    ObjectNotCreated { log: String },
    ShaderNotCompiled { log: String },
    ProgramNotLinked { log: String },
}

impl RendererError {
    /// For the result of one of OpenGL's `create` functions.
    pub fn not_created(log: String) -> Self {
        Self::ObjectNotCreated { log }
    }
}

/// What an action would lose.
#[derive(Clone, Copy, Debug)]
pub enum UnsavedWork {
    EditorText,
    RobotProgram,
    Site,
    /// Edits that lie later on the timeline.
    EditsAhead,
    /// Edits of the site that a reset would undo.
    SiteEditsAfterStart,
}

/// A remark beside the control that it is about.
pub enum StudioWarning<'a> {
    ScriptHasErrors,
    ScriptTooLong,
    EditRefused(&'a WorldError),
    Overruns { count: u64 },
    FileExists,
    NoDesktopDialog,
    Unencodable(&'a UnwritableCharacter),
}
