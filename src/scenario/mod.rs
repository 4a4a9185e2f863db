//! Scenario files, the built-in site, and opening whatever a user names as something to run.

mod cells;
mod expect;
mod job;
mod map;
mod memory;
mod presets;
mod read;
mod table;
mod write;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use rbsc_runtime::scene::Scene;
use rbsc_runtime::scene::SceneError;
use rbsc_runtime::{Script, Settings, Simulation};

pub(crate) use job::read_script;
pub use job::{Input, Job, is_scenario};
pub use presets::parse_preset;
pub use write::{scene_of, write};

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::source::{Encoding, Source, Span};
use rbsc_source::reading::{FileRole, require_kind};

/// The size of the longest scenario file.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// A scene, with the text that it was read from, so that errors can point into that.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// The world, the robots and the goal.
    pub scene: Scene,
    /// The scripts that the scene's teams refer to by index.
    pub scripts: Vec<ScriptName>,
    source: Source,
    places: Places,
}

/// A script that a scenario names.
#[derive(Clone, Debug)]
pub struct ScriptName {
    /// Its path from the scenario's folder, or `None` for robots that name no script.
    pub path: Option<PathBuf>,
    span: Span,
}

/// Where the parts of a scene are written.
#[derive(Clone, Debug, Default)]
struct Places {
    size: Span,
    tile: Option<Span>,
    /// Each `[[cells]]` entry, with the number of fills up to its end.
    entries: Vec<(usize, Span)>,
    teams: Vec<Span>,
    /// Each variable with a starting value: its team, and its name as written.
    variables: Vec<(usize, String, Span)>,
}

impl Scenario {
    /// Reads a scenario file. Its scripts are not read.
    pub fn read(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self, Diagnostics> {
        require_kind(path, FileRole::Scenario)?;
        Self::parse(Source::read_limited(path, encoding, MAX_FILE_BYTES)?)
    }

    /// Reads the text of a scenario, or reports every faulty entry.
    pub fn parse(mut source: Source) -> Result<Self, Diagnostics> {
        // TOML has no line that ends in CR alone.
        if let Cow::Owned(text) = source.unix_text() {
            source.text = text;
        }
        let scenario = match read::read(&source.text) {
            Ok((scene, scripts, places)) => Self { scene, scripts, source, places },
            Err(errors) => return Err(Diagnostics::new(source, errors)),
        };
        scenario.scene.check_limits().map_err(|error| scenario.locate(error))?;
        Ok(scenario)
    }

    /// The site that a script runs on when it is given no world: a two-storey house to build, and one robot.
    pub fn site() -> Self {
        Self::parse(Source::new("the built-in site", include_str!("site.toml"))).expect("the site is valid")
    }

    /// The text that it was read from.
    pub(crate) fn source(&self) -> &Source {
        &self.source
    }

    /// Makes every robot run the script of index 0, whatever the scenario names.
    pub fn use_one_script(&mut self) {
        self.scripts.clear();
        self.places.variables.clear();
        for team in &mut self.scene.robots {
            team.script = 0;
        }
    }

    /// As [`Scene::start`], with errors that point into the scenario.
    pub fn start(&self, scripts: &[Script], settings: Settings) -> Result<Simulation, Diagnostics> {
        self.scene.start(scripts, settings).map_err(|error| self.locate(error))
    }

    fn locate(&self, error: SceneError) -> Diagnostics {
        let span = match error {
            SceneError::Size(_) => Some(self.places.size),
            SceneError::Whole(_) => self.places.tile.or(Some(self.places.size)),
            SceneError::Fill(fill, _) | SceneError::Overfilled(fill) => {
                self.places.entries.iter().find(|&&(end, _)| fill < end).map(|&(_, span)| span)
            }
            SceneError::Team(team, _) => self.places.teams.get(team).copied(),
        };
        self.refuse(Diagnostic { span, ..Diagnostic::unplaced(error.to_string()) })
    }

    fn refuse(&self, problem: Diagnostic) -> Diagnostics {
        Diagnostics::one(self.source.clone(), problem)
    }
}
