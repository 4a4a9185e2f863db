//! Script files, and the record of which programs are safe on disk.

use std::collections::HashMap;
use std::io::Write as _;
use std::path::{Path, PathBuf};

use rbsc_console::{printable, write_atomically};
use rbsc_runtime::Script;

use super::driver::ProjectOrigin;
use super::errors::SaveError;
use super::file_purpose::FilePurpose;
use super::script_reading::{existing_script, read_script, utf8_bytes};
use crate::diagnostic::Diagnostics;
use crate::script_file::ScriptFile;
use crate::source::{Encoding, Source};

#[derive(Default)]
pub struct Storage {
    /// The file that the world came from, or was last saved to.
    world: Option<PathBuf>,
    /// The text of each script file that was read or written, by its name.
    script_files: HashMap<String, String>,
    /// The programs that are built in, or were saved with a world.
    others: Vec<String>,
    /// The encoding that the user has named for files without a byte order mark.
    encoding: Option<&'static Encoding>,
}

impl Storage {
    pub fn new(origin: &ProjectOrigin) -> Self {
        let mut storage = Self { world: origin.path.clone(), encoding: origin.encoding, ..Self::default() };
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
    pub fn suggestion(&self, purpose: FilePurpose, script: &str) -> PathBuf {
        let world = self.world.clone().unwrap_or_else(|| "site".into());
        match purpose {
            FilePurpose::SaveScript | FilePurpose::ImportScript if self.is_script_file(script) => {
                script.into()
            }
            FilePurpose::SaveScript => {
                world.with_file_name(Path::new(script).file_name().unwrap_or_default())
            }
            _ => world,
        }
    }

    pub fn import_script(&mut self, path: &Path) -> Result<Source, Diagnostics> {
        let source = read_script(path, self.encoding)?;
        self.note_script(&source);
        Ok(source)
    }

    /// Saves the text of the script `name` in the encoding and with the line ends of its earlier file.
    pub fn save_script(&self, path: &Path, name: &str, text: &str) -> Result<(), SaveError> {
        let bytes = match self.earlier_file(path, name) {
            Some(earlier) => earlier.rewrite(&earlier.restore_line_ends(text))?,
            None => utf8_bytes(text, self.encoding),
        };
        Ok(write_atomically(path, |file| file.write_all(&bytes))?)
    }

    /// As [`Self::save_script`], but in UTF-8.
    pub fn save_script_as_utf8(&self, path: &Path, name: &str, text: &str) -> Result<(), SaveError> {
        let text = match self.earlier_file(path, name) {
            Some(earlier) => earlier.restore_line_ends(text),
            None => text.to_owned(),
        };
        Ok(write_atomically(path, |file| file.write_all(&utf8_bytes(&text, self.encoding)))?)
    }

    /// The file that saving to `path` replaces, or else the one that the script `name` came from.
    fn earlier_file(&self, path: &Path, name: &str) -> Option<ScriptFile> {
        let replaced = existing_script(path, self.encoding);
        if replaced.is_none() && self.is_script_file(name) {
            return existing_script(Path::new(name), self.encoding);
        }
        replaced
    }

    pub fn title(&self) -> String {
        let name = self.world.as_deref().and_then(Path::file_name);
        name.map_or("Built-in site".into(), |name| printable(&name.to_string_lossy()).into())
    }
}
