//! The oracle: one case, run by the reference and twice as native code.
//!
//! One native run is compared after every tick. A run of one tick cannot let robots get ahead of the tick
//! or behind it, so the other does a whole step at once, on the plan's threads, and is compared at its end.
//! The tables that all runs keep in the same way are compared with a rebuild instead, and piloting with a
//! script.

use rbsc_console::MAX_THREADS;
use rbsc_runtime::session::{self, Session};
use rbsc_runtime::{Engine, Event, RobotId, Script, ScriptState, Settings, Simulation, Stop, Until};

use crate::fuzz::counter::CoverageCounter;
use crate::fuzz::difference::{differ, difference_from, event_difference, first_difference};
use crate::fuzz::error::InvalidCase;
use crate::fuzz::generate::forge;
use crate::fuzz::pilot::difference_from_script;
use crate::fuzz::{CaseFault, Coverage, Difference, FuzzCase, PilotCommand, Step};
use crate::source::Source;
use crate::{bytecode, codegen};

/// A run is compared early once it has this many events waiting, which bounds their memory.
const MAX_WAITING_EVENTS: usize = 1 << 18;

/// Within a run, tables are rebuilt as often as makes about this many cells a tick.
const REBUILT_CELLS_PER_TICK: u64 = 128;

/// As [`check_with_heartbeat`], with nobody to tell of its progress.
#[cfg(test)]
pub fn check(case: &FuzzCase, coverage: &mut Coverage) -> Result<(), CaseFault> {
    check_with_heartbeat(case, coverage, &mut || {})
}

/// Runs a case on both engines in this process, and adds what it exercised to `coverage`. It calls
/// `heartbeat` at every tick and pilot command.
pub(super) fn check_with_heartbeat(
    case: &FuzzCase,
    coverage: &mut Coverage,
    heartbeat: &mut dyn FnMut(),
) -> Result<(), CaseFault> {
    if case.scene.robots.iter().any(|team| team.script >= case.scripts.len()) {
        return Err(InvalidCase::RobotWithoutScript.into());
    } else if case.plan.threads.get() > MAX_THREADS as usize {
        return Err(InvalidCase::TooManyThreads.into());
    }
    let scripts = case.scripts.iter().enumerate().map(compile).collect::<Result<Vec<_>, _>>()?;
    let mut reference =
        case.scene.start(&scripts, Settings::new(Engine::Interp)).map_err(InvalidCase::Scene)?;
    reference.keep_events(usize::MAX);
    let native = Settings::new(Engine::Jit);
    let plan = &case.plan;
    let size = reference.world().terrain().size();
    let cells: u64 = size.into_iter().map(u64::from).product();
    let mut lockstep = Lockstep {
        observed: reference.with_settings(Settings { eager: !plan.eager, ..native }),
        unobserved: reference.with_settings(Settings { eager: plan.eager, threads: plan.threads, ..native }),
        counter: CoverageCounter::new(&scripts, size),
        reference,
        scripts: &scripts,
        work_limit: plan.work_limit.unwrap_or(u64::MAX),
        ticks_between_rebuilds: cells.div_ceil(REBUILT_CELLS_PER_TICK),
        heartbeat,
    };
    let verdict = plan.steps.iter().try_for_each(|step| lockstep.take(step));
    lockstep.counter.note_searches(&lockstep.observed);
    lockstep.counter.note_searches(&lockstep.unobserved);
    lockstep.counter.add_to(coverage);
    verdict
}

fn compile((index, text): (usize, &String)) -> Result<Script, CaseFault> {
    let source = Source::new(FuzzCase::script_name(index), text);
    let program = bytecode::compile(&source).map_err(|error| InvalidCase::Script(error.into()))?;
    codegen::load(program, Engine::Jit).map_err(|error| CaseFault::Crash(error.to_string()))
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
        let script_state = simulation.robot(robot).script_state;
        simulation.set_script_state(robot, script_state).expect("a robot's own state passes the checks");
    }
}

fn check_tables(simulation: &Simulation, counter: &mut CoverageCounter) -> Result<(), CaseFault> {
    counter.table_checks += 1;
    let stale = simulation.first_stale_entry().map_err(InvalidCase::Tables)?;
    stale.map_or(Ok(()), |entry| Err(CaseFault::StaleTable { tick: simulation.tick(), entry }))
}

struct Lockstep<'a> {
    reference: Simulation,
    observed: Simulation,
    unobserved: Simulation,
    scripts: &'a [Script],
    counter: CoverageCounter<'a>,
    work_limit: u64,
    ticks_between_rebuilds: u64,
    heartbeat: &'a mut dyn FnMut(),
}

impl Lockstep<'_> {
    fn take(&mut self, step: &Step) -> Result<(), CaseFault> {
        let scripts = self.scripts;
        let count = self.reference.robot_count();
        match *step {
            Step::Run(ticks) => return self.run(ticks, Until::Asleep),
            Step::Build(ticks) => return self.run(ticks, Until::Built),
            Step::Apply(ref robots, script) if script < scripts.len() => {
                self.edit(|it| it.apply(robots.start.min(count)..robots.end.min(count), &scripts[script]));
            }
            Step::SetCell(point, cell) => self.edit(|it| _ = it.set_cell(point, cell)),
            Step::Add(placement, script) if script < scripts.len() => {
                self.edit(|it| _ = it.add_robot(placement, &scripts[script]));
                self.counter.added_robots += u64::from(self.reference.robot_count() - count);
            }
            Step::Remove(robot) if robot < count => self.edit(|it| it.remove_robot(robot)),
            Step::Forge(robot, seed) if robot < count => {
                let script_state = forge(seed, self.reference.script(robot).program());
                self.edit(|it| {
                    it.set_script_state(robot, script_state.clone())
                        .expect("a forged state passes the checks")
                });
            }
            Step::Sleep(robot) if robot < count => {
                let script_state = ScriptState { asleep: true, ..self.reference.robot(robot).script_state };
                self.edit(|it| _ = it.set_script_state(robot, script_state.clone()));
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
        self.counter.edits += 1;
        Ok(())
    }

    fn pilot(&mut self, robot: RobotId, command: PilotCommand) -> Result<(), CaseFault> {
        (self.heartbeat)();
        let before = self.reference.robot(robot);
        let awake = self.reference.awake_robots();
        if before.script_state.asleep {
            self.counter.piloted_sleepers += 1;
        } else if let Some(difference) = difference_from_script(&self.reference, robot, command) {
            return Err(CaseFault::PilotMismatch { tick: self.reference.tick(), robot, command, difference });
        }
        self.reference.pilot(robot);
        assert!(self.reference.robot(robot) == before, "taking the controls changes a robot");

        let [expected, found @ ..] = self.runs().map(|run| command.give(run.pilot(robot)));
        if command.is_search() {
            self.require_no_difference(
                0,
                found.iter().find_map(|found| differ("the result of a search", &expected, found)),
            )?;
        }
        assert_eq!(self.reference.awake_robots(), awake, "piloting changes the number of awake robots");
        if before.script_state.asleep {
            assert!(self.reference.robot(robot) == before, "piloting changes a sleeping robot");
        }
        self.counter.pilot_commands += 1;
        Ok(())
    }

    fn replace_native_runs(&mut self, successor: fn(&Simulation) -> Simulation) {
        for simulation in [&mut self.observed, &mut self.unobserved] {
            self.counter.note_searches(simulation);
            *simulation = successor(simulation);
        }
    }

    /// The reference, and then both native runs.
    fn runs(&mut self) -> [&mut Simulation; 3] {
        [&mut self.reference, &mut self.observed, &mut self.unobserved]
    }

    /// Does the same to all three runs. They share the code of edits, so only what follows is compared.
    fn edit(&mut self, edit: impl FnMut(&mut Simulation)) {
        self.runs().into_iter().for_each(edit);
    }

    fn run(&mut self, ticks: u64, until: Until) -> Result<(), CaseFault> {
        self.counter.before_run(&self.reference);
        let end = self.reference.tick().saturating_add(ticks);
        let mut events = Vec::new();
        while self.reference.stop(until).is_none() {
            let tick = self.reference.tick();
            if tick == end || self.counter.work >= self.work_limit {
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
    fn tick(&mut self, until: Until) -> Result<Vec<Event>, CaseFault> {
        let Self { reference, observed, counter, heartbeat, .. } = self;
        heartbeat();
        counter.before_tick(reference);
        reference.tick_watched(counter);
        observed.run(1, until);
        let events = reference.take_events();
        events.iter().for_each(|event| counter.note_event(event));
        let robots = (0..reference.robot_count()).map(|id| reference.robot(id));
        let difference =
            difference_from(reference, robots.inspect(|robot| counter.note_robot(robot)), observed)
                .or_else(|| event_difference(&events, &observed.take_events()));
        self.require_no_difference(1, difference)?;
        if self.reference.tick().is_multiple_of(self.ticks_between_rebuilds) {
            check_tables(&self.reference, &mut self.counter)?;
        }
        Ok(events)
    }

    /// Runs the unobserved simulation up to tick `end` in one go.
    fn catch_up(&mut self, end: u64, until: Until, events: &[Event]) -> Result<(), CaseFault> {
        let start = self.unobserved.tick();
        let stop = self.unobserved.run(end - start, until);
        let difference = event_difference(events, &self.unobserved.take_events())
            .or_else(|| first_difference(&self.reference, &self.unobserved))
            .or_else(|| {
                differ("why the run ended", &self.reference.stop(until).unwrap_or(Stop::Ticks), &stop)
            });
        let ticks = self.reference.tick() - start;
        self.counter.note_unobserved_run(ticks, self.unobserved.settings());
        self.require_no_difference(ticks, difference)?;
        check_tables(&self.unobserved, &mut self.counter)
    }

    fn require_no_difference(
        &self,
        unobserved: u64,
        difference: Option<Difference>,
    ) -> Result<(), CaseFault> {
        let tick = self.reference.tick();
        difference.map_or(Ok(()), |difference| Err(CaseFault::Mismatch { tick, unobserved, difference }))
    }
}
