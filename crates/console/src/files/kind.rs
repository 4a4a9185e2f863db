//! What a file is taken for.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use rbsc_runtime::session;

/// A kind of file that rbsc reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// `.bas`
    Script,
    /// `.toml`
    Scenario,
    /// `.lsp`
    Xs,
    /// `.rbs`
    Session,
    /// `.png` or `.gif`
    Picture,
    /// `.wav`
    Sound,
}

impl FileKind {
    /// The kind that a file's first bytes show, or else its extension.
    pub fn of(path: &Path) -> Option<Self> {
        Self::by_content(path).or_else(|| Self::by_name(path))
    }

    /// The kind that a file's extension shows.
    pub fn by_name(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "bas" => Self::Script,
            "toml" => Self::Scenario,
            "lsp" => Self::Xs,
            session::EXTENSION => Self::Session,
            "png" | "gif" => Self::Picture,
            "wav" => Self::Sound,
            _ => return None,
        })
    }

    /// The extension that a new file of this kind gets.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Script => "bas",
            Self::Scenario => "toml",
            Self::Xs => "lsp",
            Self::Session => session::EXTENSION,
            Self::Picture => "png",
            Self::Sound => "wav",
        }
    }

    fn by_content(path: &Path) -> Option<Self> {
        // A pipe is not looked into, as it would lose those bytes.
        let mut file = path.is_file().then(|| File::open(path))?.ok()?;
        let mut start = [0; 4];
        file.read_exact(&mut start).ok()?;
        match &start {
            b"\x89PNG" => Some(Self::Picture),
            _ => session::MAGIC.starts_with(&start).then_some(Self::Session),
        }
    }

    /// Whether people write such files themselves.
    pub(super) fn is_source(self) -> bool {
        matches!(self, Self::Script | Self::Scenario | Self::Xs)
    }
}
