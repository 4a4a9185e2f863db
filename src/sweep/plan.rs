//! What a sweep consists of, and which settings each of its runs has.

use std::collections::HashMap;
use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use rbsc_console::RunLimits;
use rbsc_runtime::scene::Preset;
use serde::{Deserialize, Serialize};

use super::MAX_RUNS;
use super::digest::digest;
use super::values::{Counts, Parameter, distinct, joined, parse_counts, parse_parameter, too_many_runs};
use crate::diagnostic::Diagnostics;
use crate::scenario::{Scenario, is_scenario, read_script};
use crate::source::{Encoding, Source, encoding_named};

/// What a sweep varies, as the command line gives it.
#[derive(Clone, Debug, clap::Args)]
pub struct Axes {
    /// Scenarios (.toml) and scripts (.bas); each script runs on all robots of each scenario
    #[arg(required = true)]
    files: Vec<PathBuf>,

    /// One more scenario; can be repeated [default: the built-in site]
    #[arg(long, value_name = "SCENARIO")]
    world: Vec<PathBuf>,

    /// Use each of these numbers of robots, such as 1,10,100 or 1..8
    #[arg(long, value_name = "COUNTS", value_parser = parse_counts)]
    robots: Vec<Counts>,

    /// Start every robot with each of these values in a variable or in mem[INDEX]; can be repeated
    #[arg(long, value_name = "NAME=VALUES", value_parser = parse_parameter)]
    set: Vec<Parameter>,

    /// The encoding of files without a byte order mark, such as cp932 [default: detected]
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    encoding: Option<&'static Encoding>,
}

/// Everything that the rows of a sweep depend on. Runs are numbered from 1.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plan {
    version: String,
    pub(super) worlds: Vec<World>,
    /// Each script once, however many scenarios name it.
    pub(super) scripts: Vec<Document>,
    /// The scripts that replace those of the scenarios in turn.
    rivals: Vec<usize>,
    robots: Vec<u32>,
    pub(super) parameters: Vec<Parameter>,
    pub(super) limits: RunLimits,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct World {
    pub scenario: Document,
    /// For each script that it names, the index among the plan's.
    pub scripts: Vec<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Document {
    pub name: String,
    /// The text, or why the runs that need it fail.
    text: Result<String, String>,
}

/// The settings of one run.
pub(super) struct Combination {
    pub world: usize,
    pub script: Option<usize>,
    pub robots: Option<u32>,
    pub presets: Vec<Preset>,
}

const VERSION: &str = env!("CARGO_PKG_VERSION");

impl Axes {
    /// The files that the command line names.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().chain(&self.world)
    }
}

impl Plan {
    /// Reads every input. A faulty one is left to fail its runs, unless it was named and does not exist.
    pub fn new(axes: &Axes, limits: RunLimits) -> Result<Self, String> {
        if let Some(path) = axes.paths().find(|path| !path.exists()) {
            return Err(format!("cannot read {}: there is no such file", path.display()));
        }
        let (scenarios, scripts): (Vec<_>, Vec<_>) = axes.files.iter().partition(|path| is_scenario(path));
        let mut shelf = Shelf { encoding: axes.encoding, scripts: Vec::new(), indices: HashMap::new() };
        let rivals = distinct(
            scripts.into_iter().map(|path| shelf.script(path, || Source::read(path, axes.encoding))),
        );
        let scenarios = distinct(scenarios.into_iter().chain(&axes.world));
        let mut worlds: Vec<_> = scenarios.iter().map(|path| shelf.world(path, rivals.is_empty())).collect();
        if worlds.is_empty() {
            worlds.push(World { scenario: Document::of(Scenario::site().source()), scripts: Vec::new() });
        }
        let plan = Self {
            version: VERSION.into(),
            worlds,
            scripts: shelf.scripts,
            rivals,
            robots: distinct(axes.robots.iter().flat_map(|counts| &counts.0).copied()),
            parameters: joined(&axes.set),
            limits,
        };
        plan.check().map(|()| plan)
    }

    /// Checks that the plan can be run. One that was deserialised needs this.
    pub fn check(&self) -> Result<(), String> {
        let mut scripts = self.worlds.iter().flat_map(|world| &world.scripts).chain(&self.rivals);
        if self.version != VERSION {
            Err(format!("the sweep was packed by rbsc {}, but this is rbsc {VERSION}", self.version))
        } else if scripts.any(|&script| script >= self.scripts.len()) {
            Err("the sweep lacks one of its scripts".into())
        } else if *self.runs().end() > MAX_RUNS {
            Err(too_many_runs())
        } else {
            Ok(())
        }
    }

    /// The numbers of its runs.
    pub fn runs(&self) -> RangeInclusive<u32> {
        let values = self.parameters.iter().map(|parameter| parameter.values.len());
        let lengths = values.chain([self.worlds.len(), self.rivals.len().max(1), self.robots.len().max(1)]);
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
        let script = self.rivals.get(pick(self.rivals.len())).copied();
        Combination { world: pick(self.worlds.len()), script, robots, presets }
    }
}

impl Document {
    fn of(source: &Source) -> Self {
        Self { name: source.name.clone(), text: Ok(source.unix_text().into_owned()) }
    }

    fn faulty(path: &Path, errors: &Diagnostics) -> Self {
        Self { name: path.display().to_string(), text: Err(errors.brief()) }
    }

    pub fn source(&self) -> Result<Source, String> {
        self.text.clone().map(|text| Source::new(&self.name, text))
    }
}

/// The scripts read so far.
struct Shelf {
    encoding: Option<&'static Encoding>,
    scripts: Vec<Document>,
    indices: HashMap<PathBuf, usize>,
}

impl Shelf {
    fn script(&mut self, path: &Path, read: impl FnOnce() -> Result<Source, Diagnostics>) -> usize {
        let add = |scripts: &mut Vec<Document>| {
            scripts
                .push(read().map_or_else(|errors| Document::faulty(path, &errors), |it| Document::of(&it)));
            scripts.len() - 1
        };
        match fs::canonicalize(path) {
            Ok(file) if file.is_file() => *self.indices.entry(file).or_insert_with(|| add(&mut self.scripts)),
            _ => add(&mut self.scripts),
        }
    }

    fn world(&mut self, path: &Path, with_scripts: bool) -> World {
        let (folder, encoding) = (path.parent().unwrap_or(path), self.encoding);
        let scenario = match Scenario::read(path, encoding) {
            Ok(scenario) => scenario,
            Err(errors) => return World { scenario: Document::faulty(path, &errors), scripts: Vec::new() },
        };
        let scripts = scenario.scripts.iter().filter(|_| with_scripts).map(|name| {
            let file = folder.join(name.path.clone().unwrap_or_default());
            self.script(&file, || read_script(&scenario, name, folder, encoding))
        });
        World { scripts: scripts.collect(), scenario: Document::of(scenario.source()) }
    }
}
