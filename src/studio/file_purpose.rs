//! The files that the studio reads and writes.

use std::path::Path;

use rbsc_console::FileKind;

/// What a file is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilePurpose {
    OpenScenario,
    LoadSession,
    ImportScript,
    SaveScript,
    SaveSession,
    SaveScenario,
}

impl FilePurpose {
    pub fn title(self) -> &'static str {
        match self {
            Self::OpenScenario => "Open scenario",
            Self::LoadSession => "Load session",
            Self::ImportScript => "Import script",
            Self::SaveScript => "Save script as",
            Self::SaveSession => "Save session",
            Self::SaveScenario => "Save scenario",
        }
    }

    /// The way to read a file, going by its name.
    pub fn to_read(path: &Path) -> Self {
        [Self::OpenScenario, Self::LoadSession]
            .into_iter()
            .find(|purpose| purpose.fits(path))
            .unwrap_or(Self::ImportScript)
    }

    fn kind(self) -> FileKind {
        match self {
            Self::ImportScript | Self::SaveScript => FileKind::Script,
            Self::LoadSession | Self::SaveSession => FileKind::Session,
            Self::OpenScenario | Self::SaveScenario => FileKind::Scenario,
        }
    }

    pub fn extension(self) -> &'static str {
        self.kind().extension()
    }

    /// Whether a file's name shows the kind that is wanted.
    pub fn fits(self, path: &Path) -> bool {
        FileKind::by_name(path) == Some(self.kind())
    }

    pub fn is_saving(self) -> bool {
        matches!(self, Self::SaveScript | Self::SaveSession | Self::SaveScenario)
    }
}
