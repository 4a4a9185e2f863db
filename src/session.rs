//! Resuming a saved session. The runtime reads and writes the format; the scripts are compiled here.

use std::error::Error;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use rbsc_console::FileKind;
use rbsc_runtime::session::{MAGIC, MAX_BYTES, Malformation, SavedScript, Session, SessionError};
use rbsc_runtime::{Script, Settings, Simulation};

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::source::Source;
use crate::{bytecode, codegen};

/// Whether a file is taken for a session: by its extension, or else by its first bytes.
pub fn is_session(path: &Path) -> bool {
    FileKind::of(path) == Some(FileKind::Session)
}

/// Loads a session file.
pub fn read(path: &Path, settings: Settings) -> Result<Simulation, Diagnostics> {
    read_bytes(path).and_then(|bytes| load(&bytes, settings)).map_err(|error| {
        let name = path.display().to_string();
        let problem = Diagnostic::unplaced(format!("{name}: {error}"));
        Diagnostics::one(Source::new(name, ""), problem)
    })
}

/// Loads the bytes of a session file.
pub fn load(bytes: &[u8], settings: Settings) -> Result<Simulation, Box<dyn Error>> {
    let session = Session::open(bytes)?;
    let compile = |SavedScript { name, source }: &SavedScript| -> Result<Script, Box<dyn Error>> {
        let program = bytecode::compile(&Source::new(name, source))
            .map_err(|_| SessionError::Malformed(Malformation::ScriptDoesNotCompile))?;
        Ok(codegen::load(program, settings.engine)?)
    };
    let scripts = session.scripts().iter().map(compile).collect::<Result<Vec<_>, _>>()?;
    Ok(session.resume(&scripts, settings)?)
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, Box<dyn Error>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    if file.metadata()?.len() > MAX_BYTES {
        return Err(SessionError::TooLarge.into());
    }
    // A large file of another kind is refused for its first bytes alone.
    (&file).take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
    if bytes == MAGIC {
        file.take(MAX_BYTES).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
