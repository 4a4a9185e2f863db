//! Scenario files, the built-in site, and opening whatever a user names as something to run.

pub(crate) mod ambiguity;
mod cells;
mod entry;
pub(crate) mod error;
mod expect;
mod job;
mod map;
mod memory;
mod mistake;
mod presets;
mod read;
mod spans;
mod table;
mod write;

use std::borrow::Cow;
use std::path::Path;

pub use error::{JobError, ScenarioError};
pub use job::{Input, Job};
pub(crate) use job::{is_scenario, read_script};
pub use mistake::{MemoryShortage, ScenarioMistake, ScenarioMistakeKind, TomlValueKind, UnknownVariable};
pub(crate) use presets::parse_preset;
use rbsc_runtime::scene::{Scene, SceneError};
use rbsc_runtime::{Script, Settings, Simulation};
use rbsc_source::reading::{FileRole, require_kind};
use spans::SceneSpans;
pub use spans::ScriptName;
pub use write::{scene_of, write};

use crate::source::{Encoding, Source};

/// The size of the longest scenario file.
pub(crate) const MAX_FILE_BYTES: u64 = 64 << 20;

/// A scene, with the text that it was read from, so that errors can point into that.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// The world, the robots and the goal.
    pub scene: Scene,
    /// The scripts that the scene's teams refer to by index.
    pub scripts: Vec<ScriptName>,
    source: Source,
    spans: SceneSpans,
}

impl Scenario {
    /// Reads a scenario file. Its scripts are not read.
    pub fn read(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self, JobError> {
        require_kind(path, FileRole::Scenario).map_err(JobError::Unreadable)?;
        let source = Source::read_limited(path, encoding, MAX_FILE_BYTES).map_err(JobError::Unreadable)?;
        Ok(Self::parse(source)?)
    }

    /// Reads the text of a scenario, or reports its faulty entries.
    pub fn parse(mut source: Source) -> Result<Self, ScenarioError> {
        // TOML has no line that ends in CR alone.
        if let Cow::Owned(text) = source.unix_text() {
            source.text = text;
        }
        let scenario = match read::read(&source.text) {
            Ok((scene, scripts, spans)) => Self { scene, scripts, source, spans },
            Err(mistakes) => return Err(ScenarioError { scenario: source, mistakes }),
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
    pub(crate) fn use_one_script(&mut self) {
        self.scripts.clear();
        self.spans.variables.clear();
        for team in &mut self.scene.robots {
            team.script = 0;
        }
    }

    /// As [`Scene::start`], with errors that point into the scenario.
    pub fn start(&self, scripts: &[Script], settings: Settings) -> Result<Simulation, ScenarioError> {
        self.scene.start(scripts, settings).map_err(|error| self.locate(error))
    }

    fn locate(&self, cause: SceneError) -> ScenarioError {
        self.refuse(ScenarioMistake {
            span: self.spans.of(cause),
            kind: ScenarioMistakeKind::InvalidScene(cause),
        })
    }

    fn refuse(&self, mistake: ScenarioMistake) -> ScenarioError {
        ScenarioError { scenario: self.source.clone(), mistakes: vec![mistake] }
    }
}
