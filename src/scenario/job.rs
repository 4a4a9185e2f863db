//! Opening what a user names: a script, a script with a world, or a scenario with its scripts.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use rbsc_console::FileKind;
use rbsc_runtime::program::Program;
use rbsc_runtime::scene::Preset;
use rbsc_runtime::scene::Slot;
use rbsc_runtime::{Engine, MAX_ROBOTS, Script, Settings, Simulation};

use super::{Scenario, ScriptName, parse_preset};
use crate::diagnostic::{Diagnostic, Diagnostics, nearest, quoted};
use crate::source::{Encoding, Source, encoding_named};
use crate::{bytecode, codegen, lint, session};
use rbsc_source::toml_slips::path_hint;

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
    pub fn changes_the_start(&self) -> bool {
        self.first_change().is_some()
    }

    /// The first option that does so.
    fn first_change(&self) -> Option<&'static str> {
        let options = [
            ("--world", self.world.is_some()),
            ("--robots", self.robots.is_some()),
            ("--set", !self.set.is_empty()),
        ];
        options.into_iter().find_map(|(option, is_given)| is_given.then_some(option))
    }
}

/// A scenario with its scripts compiled to bytecode: all that a run or a build starts from.
#[derive(Clone, Debug)]
pub struct Job {
    /// The world, the robots and the goal.
    pub scenario: Scenario,
    /// The programs that the teams refer to by index.
    pub programs: Vec<Program>,
}

/// Whether a file is taken for a scenario.
pub fn is_scenario(path: &Path) -> bool {
    FileKind::by_name(path) == Some(FileKind::Scenario)
}

impl Job {
    /// Opens a scenario, or a script.
    pub fn open(file: &Path, input: &Input) -> Result<Self, Diagnostics> {
        if let Some(option) = input.first_change().filter(|_| session::is_session(file)) {
            let message = format!("{} is a saved session, which `{option}` cannot change", file.display());
            let problem = Diagnostic::unplaced(message)
                .with_hint(format!("leave `{option}` out to resume it as it was saved"));
            return Err(Diagnostics::one(Source::new(file.display().to_string(), ""), problem));
        } else if !is_scenario(file) {
            return Self::of_script(&Source::read(file, input.encoding)?, input);
        }
        let scenario = Scenario::read(file, input.encoding)?;
        if input.world.is_some() {
            let message = format!("`--world` goes with a script, but {} is a scenario", file.display());
            return Err(scenario.refuse(Diagnostic::unplaced(message)));
        }
        let folder = file.parent().unwrap_or(file);
        let compile = |name| bytecode::compile(&read_script(&scenario, name, folder, input.encoding)?);
        let programs = scenario.scripts.iter().map(compile).collect::<Result<_, _>>()?;
        Self { scenario, programs }.adjusted(input)
    }

    /// The name of the program that [`Self::open_for_pilot`] gives to robots with no script.
    pub const UNSCRIPTED: &str = "(no script)";

    /// Opens a scenario in which a robot will be driven from outside. Robots with no script go to sleep.
    pub fn open_for_pilot(file: &Path, encoding: Option<&'static Encoding>) -> Result<Self, Diagnostics> {
        let scenario = Scenario::read(file, encoding)?;
        let folder = file.parent().unwrap_or(file);
        let compile = |name: &ScriptName| match name.path {
            Some(_) => bytecode::compile(&read_script(&scenario, name, folder, encoding)?),
            None => bytecode::compile(&Source::new(Self::UNSCRIPTED, "end")),
        };
        let programs = scenario.scripts.iter().map(compile).collect::<Result<_, _>>()?;
        Self { scenario, programs }.adjusted(&Input::default())
    }

    /// Puts one script on every robot of the input's world.
    pub fn of_script(script: &Source, input: &Input) -> Result<Self, Diagnostics> {
        let programs = vec![bytecode::compile(script)?];
        let mut scenario = match &input.world {
            Some(world) => Scenario::read(world, input.encoding)?,
            None => Scenario::site(),
        };
        scenario.use_one_script();
        Self { scenario, programs }.adjusted(input)
    }

    /// The files that it was read from.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let scripts = self.programs.iter().map(|program| &program.name);
        scripts.chain([&self.scenario.source.name]).map(Path::new)
    }

    /// The warnings about each script that has any.
    pub fn warnings(&self) -> impl Iterator<Item = Diagnostics> {
        self.programs.iter().enumerate().filter_map(|(index, program)| {
            lint::warnings(program, |name| {
                let teams = self.scenario.scene.robots.iter().filter(|team| team.script == index);
                let mut presets = teams.flat_map(|team| &team.presets);
                presets.any(|preset| matches!(&preset.slot, Slot::Variable(preset) if preset == name))
            })
        })
    }

    /// Makes each program ready to run on an engine.
    pub fn scripts(&self, engine: Engine) -> Result<Vec<Script>, Diagnostics> {
        let load = |program: &Program| {
            codegen::load(program.clone(), engine).map_err(|error| {
                self.scenario.refuse(Diagnostic::unplaced(format!("{}: {error}", program.name)))
            })
        };
        self.programs.iter().map(load).collect()
    }

    /// The simulation at tick 0.
    pub fn start(&self, settings: Settings) -> Result<Simulation, Diagnostics> {
        self.scenario.start(&self.scripts(settings.engine)?, settings)
    }

    /// Applies `--robots` and `--set`, and checks that every starting value has its variable.
    pub(crate) fn adjusted(mut self, input: &Input) -> Result<Self, Diagnostics> {
        for (team, name, span) in &self.scenario.places.variables {
            let program = &self.programs[self.scenario.scene.robots[*team].script];
            require_variable(name, std::slice::from_ref(program))
                .map_err(|problem| self.scenario.refuse(Diagnostic { span: Some(*span), ..problem }))?;
        }
        for preset in &input.set {
            if let Slot::Variable(name) = &preset.slot {
                require_variable(name, &self.programs).map_err(|problem| self.scenario.refuse(problem))?;
            }
            self.scenario.scene.preset(preset);
        }
        if let Some(robots) = input.robots.and_then(NonZeroU32::new) {
            if self.scenario.scene.robots.is_empty() {
                let message = format!(
                    "`--robots` repeats a world's robots, but {} has none",
                    self.scenario.source.name
                );
                let hint = "give it a `[[robots]]` entry with a place, such as `at = [0, 0, 0]`";
                return Err(self.scenario.refuse(Diagnostic::unplaced(message).with_hint(hint)));
            }
            self.scenario.scene.populate(robots);
            if let Err(error) = self.scenario.scene.check_limits() {
                let message = format!("there is no room for {robots} robots: {error}");
                return Err(self.scenario.refuse(Diagnostic::unplaced(message)));
            }
        }
        Ok(self)
    }
}

/// Reads a script that a scenario in `folder` names.
pub(crate) fn read_script(
    scenario: &Scenario,
    name: &ScriptName,
    folder: &Path,
    encoding: Option<&'static Encoding>,
) -> Result<Source, Diagnostics> {
    let Some(path) = &name.path else {
        let hint = "add a line such as `script = \"builder.bas\"`, or run `rbsc SCRIPT --world SCENARIO`";
        return Err(
            scenario.refuse(Diagnostic::error(name.span, "these robots have no script").with_hint(hint))
        );
    };
    Source::read(folder.join(path), encoding).map_err(|errors| match &errors.list[..] {
        // A file that cannot be read has no place of its own, so the place is where it is named.
        [unread @ Diagnostic { span: None, .. }] => {
            let problem = Diagnostic { span: Some(name.span), ..unread.clone() };
            scenario.refuse(problem.with_optional_hint(path_hint(&scenario.source.text.as_str()[name.span])))
        }
        _ => errors,
    })
}

fn require_variable(name: &str, programs: &[Program]) -> Result<(), Diagnostic> {
    let variables = || programs.iter().flat_map(|program| &program.variables).map(String::as_str);
    if variables().any(|variable| variable == name) {
        return Ok(());
    }
    let message = match programs {
        [program] => format!("{} has no variable {} to set", program.name, quoted(name)),
        _ => format!("no script has a variable {} to set", quoted(name)),
    };
    let hint = nearest(name, variables()).map(|near| format!("did you mean `{near}`?"));
    Err(Diagnostic::unplaced(message).with_optional_hint(hint))
}
