//! The oracle: one case, run by the reference and twice as native code.
//!
//! One native run is compared after every tick. Looking that often keeps it from running robots early or
//! late, so the other is left alone for a whole step, on the plan's threads, and compared at its end.
//! The tables that all runs keep in the same way are compared with a rebuild instead.

use std::fmt::Debug;

use rbsc_console::MAX_THREADS;
use rbsc_runtime::session::{self, Session};
use rbsc_runtime::{
    Engine, Event, RobotId, Script, ScriptState, Settings, Simulation, StaleEntry, Stop, Until,
};
use serde::{Deserialize, Serialize};

use crate::fuzz::difference::{differ, difference_from, event_difference};
use crate::fuzz::generate::forge;
use crate::fuzz::tally::Tally;
use crate::fuzz::{Case, Coverage, Difference, PilotCommand, Step, first_difference};
use crate::source::Source;
use crate::{bytecode, codegen};

/// A run is compared early once it has this many events waiting, which bounds their memory.
const MAX_WAITING_EVENTS: usize = 1 << 18;

/// Within a run, tables are rebuilt as often as makes about this many cells a tick.
const REBUILT_CELLS_PER_TICK: u64 = 128;

/// What went wrong with a case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    /// The engines disagree.
    #[error("mismatch after {}{}: {difference}", ticks(*.tick), stretch(*.unobserved))]
    Mismatch {
        /// The number of ticks run.
        tick: u64,
        /// How many of them the native run had gone since it was last compared.
        unobserved: u64,
        /// The first thing that differs.
        difference: Difference,
    },
    /// A table that both engines read has not followed a change.
    #[error("stale table after {}: {entry}", ticks(*.tick))]
    StaleTable {
        /// The number of ticks run.
        tick: u64,
        /// The first entry that a rebuild does not give.
        entry: StaleEntry,
    },
    /// The code generator refused a program, or the process ended.
    #[error("crash: {0}")]
    Crash(String),
    /// The case made no progress.
    #[error("hang: the case did not finish")]
    Hang,
    /// The case itself is faulty.
    #[error("invalid case: {0}")]
    Invalid(String),
}

fn ticks(count: u64) -> String {
    format!("{count} tick{}", if count == 1 { "" } else { "s" })
}

fn stretch(unobserved: u64) -> String {
    if unobserved > 1 { format!(" (the last {unobserved} in one run)") } else { String::new() }
}

/// Runs a case on both engines in this process, and adds what it exercised to `coverage`.
pub fn check(case: &Case, coverage: &mut Coverage) -> Result<(), Fault> {
    check_with_pulse(case, coverage, &mut || {})
}

/// The same, calling `pulse` at every tick.
pub(super) fn check_with_pulse(
    case: &Case,
    coverage: &mut Coverage,
    pulse: &mut dyn FnMut(),
) -> Result<(), Fault> {
    if case.scene.robots.iter().any(|team| team.script >= case.scripts.len()) {
        return Err(Fault::Invalid("a robot has no script".into()));
    } else if case.plan.threads.get() > MAX_THREADS as usize {
        return Err(Fault::Invalid(format!("it asks for more than {MAX_THREADS} threads")));
    }
    let scripts = case.scripts.iter().enumerate().map(compile).collect::<Result<Vec<_>, _>>()?;
    let mut reference = case
        .scene
        .start(&scripts, Settings::new(Engine::Interp))
        .map_err(|error| Fault::Invalid(error.to_string()))?;
    reference.keep_events(usize::MAX);
    let (native, plan) = (Settings::new(Engine::Jit), &case.plan);
    let size = reference.world().terrain().size();
    let cells: u64 = size.into_iter().map(u64::from).product();
    let mut lockstep = Lockstep {
        observed: reference.with_settings(Settings { eager: !plan.eager, ..native }),
        unobserved: reference.with_settings(Settings { eager: plan.eager, threads: plan.threads, ..native }),
        tally: Tally::new(&scripts, size),
        reference,
        scripts: &scripts,
        work_limit: plan.work_limit.unwrap_or(u64::MAX),
        ticks_between_rebuilds: cells.div_ceil(REBUILT_CELLS_PER_TICK),
        pulse,
    };
    let verdict = plan.steps.iter().try_for_each(|step| lockstep.take(step));
    lockstep.tally.note_searches(&lockstep.observed);
    lockstep.tally.note_searches(&lockstep.unobserved);
    lockstep.tally.add_to(coverage);
    verdict
}

fn compile((index, text): (usize, &String)) -> Result<Script, Fault> {
    let source = Source::new(Case::script_name(index), text);
    let program = bytecode::compile(&source).map_err(|errors| Fault::Invalid(errors.to_string()))?;
    codegen::load(program, Engine::Jit).map_err(|error| Fault::Crash(error.to_string()))
}

fn resumed(simulation: &Simulation) -> Simulation {
    let scripts: Vec<_> = simulation.distinct_scripts().0.into_iter().cloned().collect();
    let mut resumed = Session::open(&session::save(simulation))
        .and_then(|session| session.resume(&scripts, simulation.settings()))
        .expect("a session that has just been saved loads");
    resumed.keep_events(usize::MAX);
    resumed
}

/// A session keeps no targets, and gives piloted robots back to their scripts.
fn forget_what_sessions_lack(simulation: &mut Simulation) {
    for robot in 0..simulation.robot_count() {
        simulation.forget_target(robot);
        let machine = simulation.robot(robot).machine;
        simulation.set_machine(robot, machine).expect("a robot's own state passes the checks");
    }
}

fn check_tables(simulation: &Simulation, tally: &mut Tally) -> Result<(), Fault> {
    tally.table_checks += 1;
    let stale = simulation.first_stale_entry().map_err(|error| Fault::Invalid(error.to_string()))?;
    stale.map_or(Ok(()), |entry| Err(Fault::StaleTable { tick: simulation.tick(), entry }))
}

struct Lockstep<'a> {
    reference: Simulation,
    observed: Simulation,
    unobserved: Simulation,
    scripts: &'a [Script],
    tally: Tally<'a>,
    work_limit: u64,
    ticks_between_rebuilds: u64,
    pulse: &'a mut dyn FnMut(),
}

impl Lockstep<'_> {
    fn take(&mut self, step: &Step) -> Result<(), Fault> {
        let (scripts, count) = (self.scripts, self.reference.robot_count());
        match *step {
            Step::Run(ticks) => return self.run(ticks, Until::Asleep),
            Step::Build(ticks) => return self.run(ticks, Until::Built),
            Step::Apply(ref robots, script) if script < scripts.len() => {
                self.edit(|it| it.apply(robots.start.min(count)..robots.end.min(count), &scripts[script]))?;
            }
            Step::SetCell(point, cell) => self.edit(|it| it.set_cell(point, cell))?,
            Step::Add(placement, script) if script < scripts.len() => {
                self.edit(|it| it.add_robot(placement, &scripts[script]))?;
                self.tally.added_robots += u64::from(self.reference.robot_count() - count);
            }
            Step::Remove(robot) if robot < count => self.edit(|it| it.remove_robot(robot))?,
            Step::Forge(robot, seed) if robot < count => {
                let machine = forge(seed, self.reference.script(robot).program());
                self.edit(|it| {
                    it.set_machine(robot, machine.clone()).expect("a forged state passes the checks")
                })?;
            }
            Step::Sleep(robot) if robot < count => {
                let machine = ScriptState { asleep: true, ..self.reference.robot(robot).machine };
                self.edit(|it| it.set_machine(robot, machine.clone()))?;
            }
            Step::Pilot(robot, command) if robot < count => self.pilot(robot, command)?,
            Step::Apply(..)
            | Step::Add(..)
            | Step::Remove(_)
            | Step::Forge(..)
            | Step::Sleep(_)
            | Step::Pilot(..) => {}
            Step::Resume => {
                forget_what_sessions_lack(&mut self.reference);
                self.replace_native_runs(resumed);
            }
            Step::Snapshot => self.replace_native_runs(Simulation::clone),
        }
        self.tally.edits += 1;
        Ok(())
    }

    fn pilot(&mut self, robot: RobotId, command: PilotCommand) -> Result<(), Fault> {
        let (before, awake) = (self.reference.robot(robot), self.reference.awake_robots());
        self.edit(|it| command.give(it.pilot(robot)))?;
        // All three runs share the controls, so what is wrong with those shows in no comparison.
        assert_eq!(self.reference.awake_robots(), awake, "piloting changes the number of awake robots");
        if before.machine.asleep {
            assert!(self.reference.robot(robot) == before, "piloting changes a sleeping robot");
            self.tally.piloted_sleepers += 1;
        }
        self.tally.pilot_commands += 1;
        Ok(())
    }

    fn replace_native_runs(&mut self, successor: fn(&Simulation) -> Simulation) {
        for simulation in [&mut self.observed, &mut self.unobserved] {
            self.tally.note_searches(simulation);
            *simulation = successor(simulation);
        }
    }

    /// Does the same to all three runs, which must give the same result.
    fn edit<T: PartialEq + Debug>(&mut self, edit: impl FnMut(&mut Simulation) -> T) -> Result<(), Fault> {
        let [expected, found @ ..] =
            [&mut self.reference, &mut self.observed, &mut self.unobserved].map(edit);
        self.judge(0, found.iter().find_map(|found| differ("the result of an edit", &expected, found)))
    }

    fn run(&mut self, ticks: u64, until: Until) -> Result<(), Fault> {
        self.tally.before_run(&self.reference);
        let (end, mut events) = (self.reference.tick().saturating_add(ticks), Vec::new());
        while self.reference.stop(until).is_none() {
            let tick = self.reference.tick();
            if tick == end || self.tally.work >= self.work_limit {
                return self.catch_up(tick, until, &events);
            } else if events.len() >= MAX_WAITING_EVENTS {
                self.catch_up(tick, until, &std::mem::take(&mut events))?;
            }
            events.append(&mut self.tick(until)?);
        }
        // The run has ended early, which native code must find out for itself.
        self.catch_up(end, until, &events)
    }

    /// Takes the reference and the observed run one tick further, and gives that tick's events.
    fn tick(&mut self, until: Until) -> Result<Vec<Event>, Fault> {
        let Self { reference, observed, tally, pulse, .. } = self;
        pulse();
        tally.before_tick(reference);
        reference.tick_watched(tally);
        observed.run(1, until);
        let events = reference.take_events();
        events.iter().for_each(|event| tally.note_event(event));
        let robots = (0..reference.robot_count()).map(|id| reference.robot(id));
        let difference =
            difference_from(reference, robots.inspect(|robot| tally.note_robot(robot)), observed)
                .or_else(|| event_difference(&events, &observed.take_events()));
        self.judge(1, difference)?;
        if self.reference.tick().is_multiple_of(self.ticks_between_rebuilds) {
            check_tables(&self.reference, &mut self.tally)?;
        }
        Ok(events)
    }

    /// Runs the unobserved simulation up to tick `end` in one go.
    fn catch_up(&mut self, end: u64, until: Until, events: &[Event]) -> Result<(), Fault> {
        let start = self.unobserved.tick();
        let stop = self.unobserved.run(end - start, until);
        let difference = event_difference(events, &self.unobserved.take_events())
            .or_else(|| first_difference(&self.reference, &self.unobserved))
            .or_else(|| {
                differ("why the run ended", &self.reference.stop(until).unwrap_or(Stop::Ticks), &stop)
            });
        let ticks = self.reference.tick() - start;
        self.tally.note_unobserved_run(ticks, self.unobserved.settings());
        self.judge(ticks, difference)?;
        check_tables(&self.unobserved, &mut self.tally)
    }

    fn judge(&self, unobserved: u64, difference: Option<Difference>) -> Result<(), Fault> {
        let tick = self.reference.tick();
        difference.map_or(Ok(()), |difference| Err(Fault::Mismatch { tick, unobserved, difference }))
    }
}
