//! A case that fails, and its files.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rbsc_console::write_atomically;

use crate::diagnostic::Diagnostics;
use crate::fuzz::error::{FindingWriteError, MalformedCase};
use crate::fuzz::{CaseFault, FuzzCase};
use crate::scenario::MAX_FILE_BYTES;
use crate::source::{Source, Span, lines};

/// The file that holds a whole case, its plan included.
pub(super) const CASE_FILE: &str = "case.json";

/// A case that fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FuzzFinding {
    /// The case.
    pub case: FuzzCase,
    /// How it fails.
    pub fault: CaseFault,
}

impl FuzzFinding {
    /// Writes the scripts, a scenario and the whole case to a new folder inside `parent`, and gives that.
    pub fn write(&self, parent: &Path, name: &str) -> Result<PathBuf, FindingWriteError> {
        let folder = new_folder(parent, name)
            .map_err(|cause| FindingWriteError::Folder { parent: parent.into(), cause })?;
        let write = |name: &str, text: &str| {
            write_atomically(&folder.join(name), |file| file.write_all(text.as_bytes()))
        };
        let FuzzCase { scripts, scene, plan } = &self.case;
        let names: Vec<_> = (0..scripts.len()).map(FuzzCase::script_name).collect();
        for (name, script) in names.iter().zip(scripts) {
            write(name, script)?;
        }
        let heading = format!("# ticks: {}\n# {}\n", plan.ticks(), self.fault.headline(None));
        write("scenario.toml", &(heading + &crate::scenario::write(scene, &names)))?;
        write(CASE_FILE, &(serde_json::to_string(&self.case).map_err(io::Error::from)? + "\n"))?;
        Ok(folder)
    }
}

impl FuzzCase {
    /// Reads the file in which a finding has written its whole case.
    pub fn read(path: &Path) -> Result<Self, Diagnostics> {
        let mut source = Source::read_limited(path, Some(encoding_rs::UTF_8), MAX_FILE_BYTES)?;
        source.text = source.unix_text().into_owned();
        serde_json::from_str(&source.text).map_err(|error| {
            let line_start: usize = lines(&source.text)
                .take(error.line().saturating_sub(1))
                .map(|line| line.text.len() + 1)
                .sum();
            let place = source.text.floor_char_boundary(line_start + error.column().saturating_sub(1));
            Diagnostics::one(source, MalformedCase { span: Span::at(place), cause: error }.into())
        })
    }
}

/// An earlier finding of the same name may have been edited since, so it stays.
fn new_folder(parent: &Path, name: &str) -> io::Result<PathBuf> {
    fs::create_dir_all(parent)?;
    let mut folder = parent.join(name);
    let mut number = 1;
    loop {
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            made => return made.map(|()| folder),
        }
        folder = parent.join(format!("{name}-{number}"));
    }
}
