//! Where the parts of a scenario are written, for errors that show only after it has been read.

use std::path::PathBuf;

use rbsc_runtime::scene::SceneError;

use crate::source::Span;

/// A script that a scenario names.
#[derive(Clone, Debug)]
pub struct ScriptName {
    /// Its path from the scenario's folder, or `None` for robots that name no script.
    pub path: Option<PathBuf>,
    pub(super) span: Span,
}

/// Where the parts of a scene are written.
#[derive(Clone, Debug, Default)]
pub(super) struct SceneSpans {
    pub size: Span,
    pub tile: Option<Span>,
    /// Each `[[cells]]` entry, with the number of fills up to its end.
    pub entries: Vec<(usize, Span)>,
    pub teams: Vec<Span>,
    /// Each variable with a starting value: its team, and its name as written.
    pub variables: Vec<(usize, String, Span)>,
}

impl SceneSpans {
    /// The span of the part that is at fault.
    pub fn of(&self, error: SceneError) -> Option<Span> {
        match error {
            SceneError::Size(_) => Some(self.size),
            SceneError::Whole(_) => self.tile.or(Some(self.size)),
            SceneError::Fill(fill, _) | SceneError::Overfilled(fill) => {
                self.entries.iter().find(|&&(end, _)| fill < end).map(|&(_, span)| span)
            }
            SceneError::Team(team, _) => self.teams.get(team).copied(),
        }
    }
}
