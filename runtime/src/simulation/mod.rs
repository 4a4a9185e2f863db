//! A world with its robots, advanced tick by tick.

mod audit;
mod edit;
mod pilot;
mod progress;
mod robot_view;
mod roster;
mod swarm;
mod threads;
mod tick;

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::PoisonError;

pub use edit::ImpossibleState;
pub use pilot::Pilot;
pub use progress::Progress;
pub use robot_view::RobotView;

use crate::engine::{Event, EventLog, Output, Script, SharedListener};
use crate::navigation::{Navigator, SearchCounts};
use crate::program::Action;
use crate::robot::{Load, Navigation, Placement, RobotId, RobotState};
use crate::settings::{Engine, Settings};
use crate::world::World;
use roster::Roster;
use swarm::Swarm;
use threads::Threads;

/// The most robots in one world.
pub const MAX_ROBOTS: u32 = 1 << 22;

/// What ends a run before its ticks are up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    /// Every robot sleeps.
    Asleep,
    /// That, or no unfinished part is left.
    Built,
}

/// Why a run has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// Its ticks are up.
    Ticks,
    /// Every robot sleeps.
    Asleep,
    /// No unfinished part is left.
    Built,
}

/// Totals over all robots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// Errors recorded.
    pub errors: u64,
    /// Robot-ticks in which the budget ran out.
    pub overruns: u64,
}

/// A world with its robots. A clone is an exact snapshot, and goes on just as the original does.
///
/// Methods that take a [`RobotId`] panic if there is no such robot.
pub struct Simulation {
    settings: Settings,
    world: World,
    swarm: Swarm,
    tick: u64,
    progress: Progress,
    /// The robots that are driven from outside, with their next action.
    piloted: BTreeMap<RobotId, Option<Action>>,
    log: EventLog,
    /// A clone has none.
    listener: Option<SharedListener>,
    roster: Roster,
    is_roster_stale: bool,
    /// The tick by which every robot that is ahead or behind will be back on time.
    horizon: u64,
    navigator: Navigator,
    threads: Threads,
    outputs: Vec<Output>,
}

impl Simulation {
    /// A simulation at tick 0, with no robots yet.
    pub fn new(world: World, settings: Settings) -> Self {
        Self {
            settings,
            world,
            swarm: Swarm::default(),
            tick: 0,
            progress: Progress::at(0),
            piloted: BTreeMap::new(),
            log: EventLog::default(),
            listener: None,
            roster: Roster::default(),
            is_roster_stale: false,
            horizon: 0,
            navigator: Navigator::new(settings),
            threads: Threads::default(),
            outputs: Vec::new(),
        }
    }

    /// The same state, to go on with other settings.
    pub fn with_settings(&self, settings: Settings) -> Self {
        Self {
            swarm: self.swarm.clone(),
            tick: self.tick,
            progress: self.progress,
            piloted: self.piloted.clone(),
            log: self.log.clone(),
            is_roster_stale: true,
            ..Self::new(self.world.clone(), settings)
        }
    }

    /// A copy to look ahead with. It keeps no events, and has the tuned searches whatever the engine.
    pub fn scratch_copy(&self) -> Self {
        let settings = Settings { engine: Engine::Jit, ..self.settings };
        Self { log: EventLog::default(), threads: self.threads.clone(), ..self.with_settings(settings) }
    }

    /// How it runs.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The cells and the funds.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The number of ticks run.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The number of robots. Their ids are the numbers below it.
    pub fn robot_count(&self) -> u32 {
        self.swarm.len() as u32
    }

    /// The number of robots that run a script or are piloted.
    pub fn awake_robots(&self) -> usize {
        let awake = if self.is_roster_stale { Roster::new(&self.swarm, 1).awake } else { self.roster.awake };
        awake + self.piloted.len()
    }

    /// Why a run with this aim cannot go on, if it cannot.
    pub fn stop(&self, until: Until) -> Option<Stop> {
        if until == Until::Built && self.world.unfinished_parts() == 0 {
            Some(Stop::Built)
        } else {
            (self.awake_robots() == 0).then_some(Stop::Asleep)
        }
    }

    /// A robot's whole state.
    pub fn robot(&self, robot: RobotId) -> RobotState {
        let (index, grid) = (robot as usize, self.world.grid());
        let body = &self.swarm.bodies[index];
        let mut machine = self.swarm.machine(index);
        machine.asleep &= !self.piloted.contains_key(&robot);
        RobotState {
            placement: Placement::of(body, grid),
            load: body.load(),
            navigation: Navigation::of(body, &self.swarm.courses[index], grid),
            machine,
            log: self.swarm.records[index].log.iter().cloned().collect(),
        }
    }

    /// Where each robot is and what it carries: all that a picture needs, and cheap to read.
    pub fn placements(&self) -> impl ExactSizeIterator<Item = (Placement, Option<Load>)> {
        self.swarm.bodies.iter().map(|body| (Placement::of(body, self.world.grid()), body.load()))
    }

    /// The script that a robot runs.
    pub fn script(&self, robot: RobotId) -> &Script {
        &self.swarm.crew(robot as usize).script
    }

    /// Each run of consecutive robots that share a script.
    pub fn crews(&self) -> impl Iterator<Item = (Range<RobotId>, &Script)> {
        self.swarm
            .crews
            .iter()
            .map(|crew| (crew.robots.start as RobotId..crew.robots.end as RobotId, &crew.script))
    }

    /// Each script that robots run, once, and for each robot the index of its own among them.
    pub fn distinct_scripts(&self) -> (Vec<&Script>, Vec<usize>) {
        let (mut scripts, mut script_of, mut indices) = (Vec::new(), Vec::new(), HashMap::new());
        for (robots, script) in self.crews() {
            let index = *indices.entry(std::ptr::from_ref(script.program())).or_insert_with(|| {
                scripts.push(script);
                scripts.len() - 1
            });
            script_of.resize(robots.end as usize, index);
        }
        (scripts, script_of)
    }

    /// Whether a script has a `put`, and so could finish a part.
    pub fn has_builders(&self) -> bool {
        self.crews().any(|(_, script)| script.can_build())
    }

    /// The errors and overruns of all robots.
    pub fn totals(&self) -> Totals {
        self.swarm.records.iter().fold(Totals::default(), |totals, record| Totals {
            errors: totals.errors.saturating_add(record.errors),
            overruns: totals.overruns.saturating_add(record.overruns),
        })
    }

    /// What the searches have done so far. A clone counts from 0.
    pub fn search_counts(&self) -> SearchCounts {
        self.navigator.counts()
    }

    /// Keeps up to `limit` events until they are taken, and drops later ones. At first it keeps none.
    pub fn keep_events(&mut self, limit: usize) {
        self.log.limit = limit;
    }

    /// From now on every event is kept. They go to `listener` whenever there are many.
    pub fn set_listener(&mut self, listener: SharedListener) {
        self.keep_events(usize::MAX);
        self.listener = Some(listener);
    }

    /// Gives the listener, if there is one, the events kept so far but the last. That one is left to be
    /// taken, so that [`Self::has_events`] does not depend on when this was called.
    fn pass_events_on(&mut self) {
        if let (Some(listener), Some((_, earlier))) = (&self.listener, self.log.events.split_last()) {
            listener.lock().unwrap_or_else(PoisonError::into_inner).receive(earlier);
            self.log.events.drain(..earlier.len());
        }
    }

    /// Whether there are events to take.
    pub fn has_events(&self) -> bool {
        !self.log.events.is_empty()
    }

    /// Takes the events kept so far, in order of tick and robot.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.log.events)
    }

    /// Brings the roster up to date after edits.
    fn call_roll(&mut self) {
        if std::mem::take(&mut self.is_roster_stale) {
            self.roster = Roster::new(&self.swarm, self.settings.threads.get());
        }
    }
}

impl Clone for Simulation {
    /// Search caches are left behind: they change no result.
    fn clone(&self) -> Self {
        Self { threads: self.threads.clone(), ..self.with_settings(self.settings) }
    }
}
