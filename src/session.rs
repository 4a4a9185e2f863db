//! Resuming a saved session. The runtime reads and writes the format; the scripts are compiled here.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rbsc_console::FileKind;
use rbsc_runtime::session::{MAGIC, MAX_BYTES, SavedScript, Session, SessionError};
use rbsc_runtime::{Script, Settings, Simulation};

use crate::bytecode::{self, CompileError};
use crate::codegen::{self, CodegenError};
use crate::diagnostic::Diagnostics;
use crate::source::Source;

/// Why a session cannot be resumed.
#[derive(Debug, thiserror::Error)]
pub enum ResumeError {
    /// Its file cannot be read.
    Unreadable(#[from] io::Error),
    /// Its bytes are not those of a session.
    Invalid(#[from] SessionError),
    /// One of its scripts does not compile.
    FaultyScript(CompileError),
    /// There is no native code for one of its scripts.
    Codegen(#[from] CodegenError),
}

/// A session file that cannot be resumed.
pub(crate) struct SessionFileError {
    pub path: PathBuf,
    pub cause: ResumeError,
}

/// Whether a file is taken for a session: by its extension, or else by its first bytes.
pub(crate) fn is_session(path: &Path) -> bool {
    FileKind::of(path) == Some(FileKind::Session)
}

/// Loads a session file.
pub(crate) fn read(path: &Path, settings: Settings) -> Result<Simulation, Diagnostics> {
    read_bytes(path).and_then(|bytes| load(&bytes, settings)).map_err(|cause| {
        let error = SessionFileError { path: path.into(), cause };
        Diagnostics::one(Source::new(path.display().to_string(), ""), error.into())
    })
}

/// Loads the bytes of a session file.
pub fn load(bytes: &[u8], settings: Settings) -> Result<Simulation, ResumeError> {
    let session = Session::open(bytes)?;
    let compile = |SavedScript { name, source }: &SavedScript| -> Result<Script, ResumeError> {
        let program = bytecode::compile(&Source::new(name, source)).map_err(ResumeError::FaultyScript)?;
        Ok(codegen::load(program, settings.engine)?)
    };
    let scripts = session.scripts().iter().map(compile).collect::<Result<Vec<_>, _>>()?;
    Ok(session.resume(&scripts, settings)?)
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, ResumeError> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_BYTES {
        return Err(SessionError::TooLarge.into());
    }
    let mut bytes = Vec::new();
    // A large file of another kind is refused for its first bytes alone.
    (&file).take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
    if bytes == MAGIC {
        file.take(MAX_BYTES).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
