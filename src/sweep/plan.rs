//! What a sweep consists of, and which settings each of its runs has.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use rbsc_console::RunLimits;
use rbsc_runtime::scene::{Preset, Slot};
use serde::{Deserialize, Serialize};

use super::digest::digest;
use super::error::{FailureText, RunFailure, SweepError};
use crate::diagnostic::Diagnostics;
use crate::scenario::{JobError, Scenario, ambiguity, is_scenario, read_script};
use crate::source::{Encoding, Source};

/// The most runs in one sweep.
pub const MAX_RUNS: u32 = 1_000_000;

/// What a sweep varies. Values that are repeated count once.
pub struct SweepAxes {
    /// Scenarios and scripts, told apart by their names.
    pub files: Vec<PathBuf>,
    /// More scenarios, whatever their names.
    pub worlds: Vec<PathBuf>,
    pub robots: Vec<u32>,
    pub parameters: Vec<Parameter>,
    /// The encoding of files without a byte order mark, unless it is to be detected.
    pub encoding: Option<&'static Encoding>,
}

/// The values that a variable, or a place of `mem`, starts with in turn.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parameter {
    pub slot: Slot,
    pub values: Vec<i32>,
}

/// Everything that the rows of a sweep depend on. Runs are numbered from 1.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SweepPlan {
    version: String,
    pub(super) worlds: Vec<SweepScenario>,
    /// Each script once, however many scenarios name it.
    pub(super) scripts: Vec<SweepInput>,
    /// The scripts that replace those of the scenarios in turn.
    #[serde(rename = "rivals")]
    compared_scripts: Vec<usize>,
    robots: Vec<u32>,
    pub(super) parameters: Vec<Parameter>,
    pub(super) limits: RunLimits,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SweepScenario {
    pub scenario: SweepInput,
    /// For each script that it names, the index among the plan's.
    pub scripts: Vec<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SweepInput {
    pub name: String,
    /// The text, or why the runs that need it fail.
    text: Result<String, FailureText>,
}

/// The settings of one run.
pub(super) struct Combination {
    pub world: usize,
    pub script: Option<usize>,
    pub robots: Option<u32>,
    pub presets: Vec<Preset>,
}

const VERSION: &str = env!("CARGO_PKG_VERSION");

impl SweepAxes {
    /// All files that it names.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().chain(&self.worlds)
    }
}

impl SweepPlan {
    /// Reads every input. A faulty one is left to fail its runs, unless it was named and does not exist.
    /// Also gives the warnings about files that could be in another encoding.
    pub fn new(axes: &SweepAxes, limits: RunLimits) -> Result<(Self, Vec<Diagnostics>), SweepError> {
        if let Some(path) = axes.paths().find(|path| !path.exists()) {
            return Err(SweepError::NoSuchFile(path.clone()));
        }
        let (scenarios, scripts): (Vec<_>, Vec<_>) = axes.files.iter().partition(|path| is_scenario(path));
        let mut collector = ScriptCollector {
            encoding: axes.encoding,
            scripts: Vec::new(),
            indices: HashMap::new(),
            warnings: Vec::new(),
        };
        let compared_scripts = distinct(scripts.into_iter().map(|path| {
            collector.script(path, || Source::read(path, axes.encoding).map_err(JobError::Unreadable))
        }));
        let scenarios = distinct(scenarios.into_iter().chain(&axes.worlds));
        let mut worlds: Vec<_> =
            scenarios.iter().map(|path| collector.world(path, compared_scripts.is_empty())).collect();
        if worlds.is_empty() {
            worlds.push(SweepScenario {
                scenario: SweepInput::of(Scenario::site().source()),
                scripts: Vec::new(),
            });
        }
        let plan = Self {
            version: VERSION.into(),
            worlds,
            scripts: collector.scripts,
            compared_scripts,
            robots: distinct(axes.robots.iter().copied()),
            parameters: joined(&axes.parameters),
            limits,
        };
        plan.check()?;
        Ok((plan, collector.warnings))
    }

    /// Checks that the plan can be run. One that was deserialised needs this.
    pub fn check(&self) -> Result<(), SweepError> {
        let mut scripts = self.worlds.iter().flat_map(|world| &world.scripts).chain(&self.compared_scripts);
        if self.version != VERSION {
            Err(SweepError::PackOfOtherVersion { packed: self.version.clone(), current: VERSION })
        } else if scripts.any(|&script| script >= self.scripts.len()) {
            Err(SweepError::PackLacksScript)
        } else if *self.runs().end() > MAX_RUNS {
            Err(SweepError::TooManyRuns { limit: MAX_RUNS })
        } else {
            Ok(())
        }
    }

    /// The numbers of its runs.
    pub fn runs(&self) -> RangeInclusive<u32> {
        let values = self.parameters.iter().map(|parameter| parameter.values.len());
        let lengths =
            values.chain([self.worlds.len(), self.compared_scripts.len().max(1), self.robots.len().max(1)]);
        1..=lengths.fold(1, usize::saturating_mul).try_into().unwrap_or(u32::MAX)
    }

    /// A hash that changes with any input or setting.
    pub(super) fn fingerprint(&self) -> String {
        digest(|out| Ok(serde_json::to_writer(out, self)?))
    }

    /// From one run to the next, the last parameter changes fastest and the scenario slowest.
    pub(super) fn combination(&self, run: u32) -> Combination {
        let mut rest = run as usize - 1;
        let mut pick = |length: usize| {
            let index = rest % length.max(1);
            rest /= length.max(1);
            index
        };
        let parameters = self.parameters.iter().rev();
        let mut presets: Vec<_> = parameters
            .map(|Parameter { slot, values }| Preset {
                slot: slot.clone(),
                value: values[pick(values.len())],
            })
            .collect();
        presets.reverse();
        let robots = self.robots.get(pick(self.robots.len())).copied();
        let script = self.compared_scripts.get(pick(self.compared_scripts.len())).copied();
        Combination { world: pick(self.worlds.len()), script, robots, presets }
    }
}

impl SweepInput {
    fn of(source: &Source) -> Self {
        Self { name: source.name.clone(), text: Ok(source.unix_text().into_owned()) }
    }

    fn faulty(path: &Path, errors: JobError) -> Self {
        Self { name: path.display().to_string(), text: Err(RunFailure::Input(errors).into()) }
    }

    pub fn source(&self) -> Result<Source, FailureText> {
        self.text.clone().map(|text| Source::new(&self.name, text))
    }
}

/// The scripts read so far.
struct ScriptCollector {
    encoding: Option<&'static Encoding>,
    scripts: Vec<SweepInput>,
    indices: HashMap<PathBuf, usize>,
    warnings: Vec<Diagnostics>,
}

impl ScriptCollector {
    fn script(&mut self, path: &Path, read: impl FnOnce() -> Result<Source, JobError>) -> usize {
        let add = |scripts: &mut Vec<SweepInput>| {
            let source = read().inspect(|source| self.warnings.extend(ambiguity::in_script(source)));
            scripts.push(
                source.map_or_else(|errors| SweepInput::faulty(path, errors), |it| SweepInput::of(&it)),
            );
            scripts.len() - 1
        };
        match fs::canonicalize(path) {
            Ok(file) if file.is_file() => *self.indices.entry(file).or_insert_with(|| add(&mut self.scripts)),
            _ => add(&mut self.scripts),
        }
    }

    fn world(&mut self, path: &Path, with_scripts: bool) -> SweepScenario {
        let folder = path.parent().unwrap_or(path);
        let encoding = self.encoding;
        let scenario = match Scenario::read(path, encoding) {
            Ok(scenario) => scenario,
            Err(errors) => {
                return SweepScenario { scenario: SweepInput::faulty(path, errors), scripts: Vec::new() };
            }
        };
        self.warnings.extend(ambiguity::in_scenario(scenario.source()));
        let scripts = scenario.scripts.iter().filter(|_| with_scripts).map(|name| {
            let file = folder.join(name.path.clone().unwrap_or_default());
            self.script(&file, || read_script(&scenario, name, folder, encoding))
        });
        SweepScenario { scripts: scripts.collect(), scenario: SweepInput::of(scenario.source()) }
    }
}

/// One parameter for each slot, with all the values that were given for it.
fn joined(parameters: &[Parameter]) -> Vec<Parameter> {
    let mut joined: Vec<Parameter> = Vec::new();
    for parameter in parameters {
        match joined.iter_mut().find(|earlier| earlier.slot == parameter.slot) {
            Some(earlier) => earlier.values.extend(&parameter.values),
            None => joined.push(parameter.clone()),
        }
    }
    for parameter in &mut joined {
        parameter.values = distinct(parameter.values.iter().copied());
    }
    joined
}

/// The items in their order, each once.
fn distinct<T: Copy + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.into_iter().filter(|&item| seen.insert(item)).collect()
}
