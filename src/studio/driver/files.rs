//! Opening and saving whole worlds, through the same library calls as the command line.

use std::io::{self, Write as _};
use std::path::{Path, PathBuf};

use rbsc_console::{FileKind, write_atomically};
use rbsc_runtime::program::Program;
use rbsc_runtime::{Script, Settings, Simulation};

use crate::diagnostic::Diagnostics;
use crate::scenario::{self, Input, Job};
use crate::source::{Encoding, Source};
use crate::studio::script_reading::{existing_script, read_script, utf8_bytes};
use crate::{bytecode, session};

const EXAMPLE_NAME: &str = "house.bas";
const EXAMPLE: &str = include_str!("../../../examples/house.bas");
const EXAMPLE_ROBOTS: u32 = 4;
/// What robots run until the errors in the script that was opened are put right.
const IDLE: &str = "; This robot has no program yet.\nwait\n";

/// A world for the studio to show, and where it came from.
pub struct Project {
    pub(super) simulation: Simulation,
    /// For the first robot that is placed, if there is none yet.
    pub(super) script: Script,
    pub(super) origin: ProjectOrigin,
}

#[derive(Debug)]
pub struct ProjectOrigin {
    /// The scenario or session.
    pub path: Option<PathBuf>,
    pub scripts: Vec<Script>,
    /// Whether the scripts were read from the files that they are named after.
    pub has_script_files: bool,
    /// A script that was opened but does not compile.
    pub draft: Option<Source>,
    /// The encoding that the user has named for files without a byte order mark.
    pub encoding: Option<&'static Encoding>,
}

#[derive(Clone, Copy, Debug)]
pub enum WorldFormat {
    Session,
    Scenario,
}

impl Project {
    /// Opens a script, a scenario or a session. Without a file, robots run an example.
    ///
    /// A script with errors opens too, so that they can be put right in the editor.
    pub fn open(file: Option<&Path>, input: &Input, settings: Settings) -> Result<Self, Diagnostics> {
        let of_script = |source: &Source| Job::of_script(source, input)?.start(settings);
        let example = Source::new(EXAMPLE_NAME, EXAMPLE);
        let mut origin = ProjectOrigin {
            path: input.world.clone(),
            scripts: Vec::new(),
            has_script_files: false,
            draft: None,
            encoding: input.encoding,
        };
        let simulation = match file {
            None if input.changes_the_start() => of_script(&example)?,
            None => Job::of_script(&example, &Input { robots: Some(EXAMPLE_ROBOTS), ..Input::default() })?
                .start(settings)?,
            Some(file) if session::is_session(file) && !input.changes_the_start() => {
                origin.path = Some(file.into());
                session::read(file, settings)?
            }
            Some(file) if scenario::is_scenario(file) || session::is_session(file) => {
                origin.path = Some(file.into());
                origin.has_script_files = true;
                Job::open(file, input)?.start(settings)?
            }
            Some(file) => {
                let source = read_script(file, input.encoding)?;
                origin.has_script_files = bytecode::compile(&source).is_ok();
                if origin.has_script_files {
                    of_script(&source)?
                } else {
                    origin.draft = Some(source);
                    let input = Input { set: Vec::new(), ..input.clone() };
                    Job::of_script(&Source::new("idle.bas", IDLE), &input)?.start(settings)?
                }
            }
        };
        origin.scripts = scripts(&simulation);
        if origin.scripts.is_empty() {
            origin.scripts = Job::of_script(&example, &Input::default())?.scripts(settings.engine)?;
            origin.has_script_files = false;
        }
        Ok(Self { script: origin.scripts[0].clone(), simulation, origin })
    }
}

/// Every script that a robot runs.
pub fn scripts(simulation: &Simulation) -> Vec<Script> {
    simulation.distinct_scripts().0.into_iter().cloned().collect()
}

pub fn save(
    simulation: &Simulation,
    format: WorldFormat,
    path: &Path,
    encoding: Option<&'static Encoding>,
) -> io::Result<()> {
    match format {
        WorldFormat::Session => {
            write_atomically(path, |file| file.write_all(&rbsc_runtime::session::save(simulation)))
        }
        WorldFormat::Scenario => {
            let names = scripts(simulation)
                .iter()
                .map(|script| place_script(script.program(), path, encoding))
                .collect::<io::Result<Vec<_>>>()?;
            let text = scenario::write(&scenario::scene_of(simulation), &names);
            write_atomically(path, |file| file.write_all(text.as_bytes()))
        }
    }
}

/// The name of a file beside a scenario that holds a program. One is made if need be, but none is replaced.
fn place_script(
    program: &Program,
    scenario: &Path,
    encoding: Option<&'static Encoding>,
) -> io::Result<String> {
    let stem = Path::new(&program.name).file_stem().unwrap_or("script".as_ref()).display().to_string();
    let extension = FileKind::Script.extension();
    let mut name = format!("{stem}.{extension}");
    let mut number = 1;
    loop {
        let path = scenario.with_file_name(&name);
        if !path.exists() {
            return write_atomically(&path, |file| file.write_all(&script_bytes(program, encoding)))
                .map(|()| name);
        } else if Source::read(&path, encoding).is_ok_and(|source| source.unix_text() == program.source) {
            return Ok(name);
        }
        number += 1;
        name = format!("{stem}-{number}.{extension}");
    }
}

/// A program in the form of the file that it is named after, or in UTF-8 if that form cannot hold it.
fn script_bytes(program: &Program, encoding: Option<&'static Encoding>) -> Vec<u8> {
    existing_script(Path::new(&program.name), encoding)
        .and_then(|original| original.rewrite(&original.restore_line_ends(&program.source)).ok())
        .unwrap_or_else(|| utf8_bytes(&program.source, encoding))
}
