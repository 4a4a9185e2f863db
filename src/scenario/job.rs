//! Opening what a user names: a script, a script with a world, or a scenario with its scripts.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use rbsc_console::FileKind;
use rbsc_runtime::program::Program;
use rbsc_runtime::scene::{Preset, Slot};
use rbsc_runtime::{Engine, MAX_ROBOTS, Script, Settings, Simulation};
use rbsc_source::toml_slips::TomlSlip;

use super::{JobError, Scenario, ScenarioMistakeKind, ScriptName, UnknownVariable, ambiguity, parse_preset};
use crate::diagnostic::{Diagnostic, Diagnostics, nearest};
use crate::source::{Encoding, Source, encoding_named};
use crate::{bytecode, codegen, lint, session};

/// What to make of the file that is opened. Subcommands take these options by flattening them.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Input {
    /// Run the script in this scenario's world, on all of its robots [default: the built-in site]
    #[arg(long, value_name = "SCENARIO")]
    pub world: Option<PathBuf>,

    /// Use N robots, repeating the world as often as it takes to hold them
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_ROBOTS)))]
    pub robots: Option<u32>,

    /// Start every robot with this value in a variable or in `mem[INDEX]`; can be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_preset)]
    pub set: Vec<Preset>,

    /// The encoding of files without a byte order mark, such as cp932 [default: detected]
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    pub encoding: Option<&'static Encoding>,
}

impl Input {
    /// Whether it changes the world or the robots that a run starts with.
    pub(crate) fn changes_the_start(&self) -> bool {
        self.first_change().is_some()
    }

    /// The first option that does so.
    fn first_change(&self) -> Option<&'static str> {
        if self.world.is_some() {
            Some("--world")
        } else if self.robots.is_some() {
            Some("--robots")
        } else if !self.set.is_empty() {
            Some("--set")
        } else {
            None
        }
    }
}

/// A scenario with its scripts compiled to bytecode: all that a run or a build starts from.
#[derive(Clone, Debug)]
pub struct Job {
    /// The world, the robots and the goal.
    pub scenario: Scenario,
    /// The programs that the teams refer to by index.
    pub programs: Vec<Program>,
    /// The warnings about the scripts' encodings, of which a program keeps nothing.
    script_ambiguities: Vec<Diagnostics>,
}

/// Whether a file is taken for a scenario.
pub(crate) fn is_scenario(path: &Path) -> bool {
    FileKind::by_name(path) == Some(FileKind::Scenario)
}

impl Job {
    /// Joins a scenario and its programs.
    pub fn new(scenario: Scenario, programs: Vec<Program>) -> Self {
        Self { scenario, programs, script_ambiguities: Vec::new() }
    }

    /// Opens a scenario, or a script.
    pub fn open(file: &Path, input: &Input) -> Result<Self, JobError> {
        if let Some(option) = input.first_change().filter(|_| session::is_session(file)) {
            return Err(JobError::OptionWithSession { file: file.into(), option });
        } else if !is_scenario(file) {
            return Self::of_script(
                &Source::read(file, input.encoding).map_err(JobError::Unreadable)?,
                input,
            );
        }
        let scenario = Scenario::read(file, input.encoding)?;
        if input.world.is_some() {
            return Err(JobError::WorldWithScenario { file: file.into() });
        }
        let folder = file.parent().unwrap_or(file);
        let read = |name| read_script(&scenario, name, folder, input.encoding);
        let (programs, script_ambiguities) = compile(scenario.scripts.iter().map(read))?;
        Self { scenario, programs, script_ambiguities }.adjusted(input.robots, &input.set)
    }

    /// The name of the program that [`Self::open_for_pilot`] gives to robots with no script.
    pub(crate) const UNSCRIPTED: &str = "(no script)";

    /// Opens a scenario in which a robot will be driven from outside. Robots with no script go to sleep.
    pub(crate) fn open_for_pilot(file: &Path, encoding: Option<&'static Encoding>) -> Result<Self, JobError> {
        let scenario = Scenario::read(file, encoding)?;
        let folder = file.parent().unwrap_or(file);
        let read = |name: &ScriptName| match name.path {
            Some(_) => read_script(&scenario, name, folder, encoding),
            None => Ok(Source::new(Self::UNSCRIPTED, "end")),
        };
        let (programs, script_ambiguities) = compile(scenario.scripts.iter().map(read))?;
        Self { scenario, programs, script_ambiguities }.adjusted(None, &[])
    }

    /// Puts one script on every robot of the input's world.
    pub fn of_script(script: &Source, input: &Input) -> Result<Self, JobError> {
        let (programs, script_ambiguities) = compile([Ok(script.clone())])?;
        let mut scenario = match &input.world {
            Some(world) => Scenario::read(world, input.encoding)?,
            None => Scenario::site(),
        };
        scenario.use_one_script();
        Self { scenario, programs, script_ambiguities }.adjusted(input.robots, &input.set)
    }

    /// The files that it was read from.
    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        let scripts = self.programs.iter().map(|program| &program.name);
        scripts.chain([&self.scenario.source.name]).map(Path::new)
    }

    /// The warnings about its files: first about their encodings, then about each script.
    pub fn warnings(&self) -> impl Iterator<Item = Diagnostics> {
        self.encoding_warnings().chain(self.lint_warnings())
    }

    /// The warnings about files that could be in another encoding.
    pub(crate) fn encoding_warnings(&self) -> impl Iterator<Item = Diagnostics> {
        ambiguity::in_scenario(&self.scenario.source)
            .into_iter()
            .chain(self.script_ambiguities.iter().cloned())
    }

    fn lint_warnings(&self) -> impl Iterator<Item = Diagnostics> {
        self.programs.iter().enumerate().filter_map(|(index, program)| {
            lint::warnings(program, |name| {
                let teams = self.scenario.scene.robots.iter().filter(|team| team.script == index);
                let mut presets = teams.flat_map(|team| &team.presets);
                presets.any(|preset| matches!(&preset.slot, Slot::Variable(preset) if preset == name))
            })
        })
    }

    /// Makes each program ready to run on an engine.
    pub fn scripts(&self, engine: Engine) -> Result<Vec<Script>, JobError> {
        let load = |program: &Program| {
            codegen::load(program.clone(), engine)
                .map_err(|cause| JobError::Codegen { script: program.name.clone(), cause })
        };
        self.programs.iter().map(load).collect()
    }

    /// The simulation at tick 0.
    pub fn start(&self, settings: Settings) -> Result<Simulation, JobError> {
        Ok(self.scenario.start(&self.scripts(settings.engine)?, settings)?)
    }

    /// Sets the number of robots and adds starting values. Checks that every starting value has its variable.
    pub(crate) fn adjusted(mut self, robots: Option<u32>, presets: &[Preset]) -> Result<Self, JobError> {
        for (team, name, span) in &self.scenario.spans.variables {
            let program = &self.programs[self.scenario.scene.robots[*team].script];
            require_variable(name, std::slice::from_ref(program)).map_err(|unknown| {
                self.scenario.refuse(ScenarioMistakeKind::UnknownVariable(unknown).at(*span))
            })?;
        }
        for preset in presets {
            if let Slot::Variable(name) = &preset.slot {
                require_variable(name, &self.programs).map_err(JobError::UnknownVariable)?;
            }
            self.scenario.scene.preset(preset);
        }
        if let Some(robots) = robots.and_then(NonZeroU32::new) {
            if self.scenario.scene.robots.is_empty() {
                let scenario = self.scenario.source.name.clone();
                return Err(JobError::NoRobotsToRepeat { scenario });
            }
            self.scenario.scene.populate(robots);
            self.scenario
                .scene
                .check_limits()
                .map_err(|cause| JobError::NoRoomForRobots { robots, cause })?;
        }
        Ok(self)
    }
}

/// The program of each script, and the warnings about their encodings.
fn compile(
    scripts: impl IntoIterator<Item = Result<Source, JobError>>,
) -> Result<(Vec<Program>, Vec<Diagnostics>), JobError> {
    let (mut programs, mut ambiguities) = (Vec::new(), Vec::new());
    for script in scripts {
        let script = script?;
        programs.push(bytecode::compile(&script)?);
        ambiguities.extend(ambiguity::in_script(&script));
    }
    Ok((programs, ambiguities))
}

/// Reads a script that a scenario in `folder` names.
pub(crate) fn read_script(
    scenario: &Scenario,
    name: &ScriptName,
    folder: &Path,
    encoding: Option<&'static Encoding>,
) -> Result<Source, JobError> {
    let Some(path) = &name.path else {
        return Err(scenario.refuse(ScenarioMistakeKind::NoScript.at(name.span)).into());
    };
    Source::read(folder.join(path), encoding).map_err(|errors| match &errors.list[..] {
        // A file that cannot be read has no place of its own, so the place is where it is named.
        [unread @ Diagnostic { span: None, .. }] => {
            let slip = TomlSlip::in_path(&scenario.source.text.as_str()[name.span]);
            let kind = ScenarioMistakeKind::UnreadableScript { cause: Box::new(unread.clone()), slip };
            scenario.refuse(kind.at(name.span)).into()
        }
        _ => JobError::Unreadable(errors),
    })
}

fn require_variable(name: &str, programs: &[Program]) -> Result<(), UnknownVariable> {
    let variables = || programs.iter().flat_map(|program| &program.variables).map(String::as_str);
    if variables().any(|variable| variable == name) {
        return Ok(());
    }
    let script = match programs {
        [program] => Some(program.name.clone()),
        _ => None,
    };
    let suggestion = nearest(name, variables()).map(String::from);
    Err(UnknownVariable { name: name.into(), script, suggestion })
}
