//! Script files, and the record of which programs are safe on disk.

use std::collections::HashMap;
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};

use rbsc_runtime::Script;
use rbsc_runtime::printable::printable;
use rbsc_runtime::program::limits::SOURCE_LENGTH;
use rbsc_runtime::run::write_atomically;

use super::dialogs::Errand;
use super::driver::Origin;
use crate::diagnostic::Diagnostics;
use crate::source::{Encoding, Source};
use crate::syntax;

#[derive(Default)]
pub struct Storage {
    /// The file that the world came from, or was last saved to.
    world: Option<PathBuf>,
    /// The text of each script file that was read or written, by its name.
    script_files: HashMap<String, String>,
    /// The programs that are built in, or were saved with a world.
    others: Vec<String>,
}

impl Storage {
    pub fn new(origin: &Origin) -> Self {
        let mut storage = Self { world: origin.path.clone(), ..Self::default() };
        for program in origin.scripts.iter().map(Script::program) {
            if origin.has_script_files {
                storage.script_files.insert(program.name.clone(), program.source.clone());
            } else {
                storage.others.push(program.source.clone());
            }
        }
        storage
    }

    pub fn note_script(&mut self, source: &Source) {
        self.script_files.insert(source.name.clone(), source.unix_text().into());
    }

    pub fn note_world(&mut self, path: &Path, scripts: &[Script]) {
        self.world = Some(path.into());
        self.others.extend(scripts.iter().map(|script| script.program().source.clone()));
    }

    /// Whether a program with this text can be had again.
    pub fn holds(&self, text: &str) -> bool {
        self.script_files.values().chain(&self.others).any(|kept| kept == text)
    }

    /// Whether a script's name is a file that the user chose. A name in a session could be any path.
    pub fn is_script_file(&self, name: &str) -> bool {
        self.script_files.contains_key(name)
    }

    /// The file to offer, but for its extension.
    pub fn suggestion(&self, errand: Errand, script: &str) -> PathBuf {
        let world = self.world.clone().unwrap_or_else(|| "site".into());
        match errand {
            Errand::SaveScript | Errand::ImportScript if self.is_script_file(script) => script.into(),
            Errand::SaveScript => world.with_file_name(Path::new(script).file_name().unwrap_or_default()),
            _ => world,
        }
    }

    pub fn title(&self) -> String {
        let name = self.world.as_deref().and_then(Path::file_name);
        name.map_or("Built-in site".into(), |name| printable(&name.to_string_lossy()).into())
    }
}

/// Reads a script that fits in the editor. It need not compile.
pub fn read_script(path: &Path, encoding: Option<&'static Encoding>) -> Result<Source, Diagnostics> {
    let source = Source::read(path, encoding)?;
    if syntax::source_length(&source.text) > SOURCE_LENGTH {
        return Err(Diagnostics::one(source, syntax::too_long()));
    }
    Ok(source)
}

/// A file that is replaced keeps its line ends, and its encoding if that has all the characters.
pub fn write_script(path: &Path, text: &str) -> io::Result<()> {
    let like_old = Source::read(path, None).ok().and_then(|old| {
        let text = if old.text.contains("\r\n") { text.replace('\n', "\r\n") } else { text.into() };
        Source { text, ..old }.encode()
    });
    write_atomically(path, |file| file.write_all(like_old.as_deref().unwrap_or(text.as_bytes())))
}
