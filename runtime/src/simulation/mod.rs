//! A world with its robots, advanced tick by tick.

mod act;
mod act_in_bands;
mod audit;
mod awake_set;
mod chunk_output;
mod edit;
mod mailbox;
mod pilot;
mod progress;
mod robot_view;
mod swarm;
mod think;
mod threads;
mod tick;

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::PoisonError;

use awake_set::AwakeSet;
use chunk_output::ChunkOutput;
pub use edit::ImpossibleState;
pub use pilot::Pilot;
pub use progress::Progress;
pub use robot_view::RobotView;
use swarm::Swarm;
use threads::ThreadPolicy;

use crate::engine::{Event, EventLog, Script, SharedListener};
use crate::navigation::{Navigator, SearchCounts};
use crate::program::Action;
use crate::robot::{Load, Navigation, Placement, RobotId, RobotState};
use crate::settings::{Engine, Settings};
use crate::world::{Bands, Ledger, World};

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
    awake_set: AwakeSet,
    is_awake_set_stale: bool,
    /// The sync point: the tick by which every robot that is ahead or behind will be back on time.
    sync_tick: u64,
    navigator: Navigator,
    threads: ThreadPolicy,
    /// One for each chunk of the awake set. Their mailboxes are empty between runs.
    outputs: Vec<ChunkOutput>,
    /// Whether the tick under way has only `step`s, and carries them out on one thread without the mailboxes.
    steps_directly: bool,
    /// The bands of the tick under way, the tick at which they are to be cut afresh, and a ledger for each.
    bands: Bands,
    next_cut_at: u64,
    ledgers: Vec<Ledger>,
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
            awake_set: AwakeSet::default(),
            is_awake_set_stale: true,
            sync_tick: 0,
            navigator: Navigator::new(settings),
            threads: ThreadPolicy::default(),
            outputs: Vec::new(),
            steps_directly: false,
            bands: Bands::default(),
            next_cut_at: 0,
            ledgers: Vec::new(),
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
        let awake =
            if self.is_awake_set_stale { AwakeSet::new(&self.swarm).awake } else { self.awake_set.awake };
        awake + self.piloted.len()
    }

    /// Whether a run with this aim is over, and why. It never gives [`Stop::Ticks`].
    pub fn stop(&self, until: Until) -> Option<Stop> {
        if until == Until::Built && self.world.unfinished_parts() == 0 {
            Some(Stop::Built)
        } else if self.awake_robots() == 0 {
            Some(Stop::Asleep)
        } else {
            None
        }
    }

    /// When robots last got something done.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// The ticks that have run since a unit last went into a part, or since the start.
    pub fn ticks_without_building(&self) -> u64 {
        self.tick - self.progress.built
    }

    /// A robot's whole state.
    pub fn robot(&self, robot: RobotId) -> RobotState {
        let index = robot as usize;
        let grid = self.world.grid();
        let body = &self.swarm.bodies[index];
        let mut script_state = self.swarm.script_state(index);
        script_state.asleep &= !self.piloted.contains_key(&robot);
        RobotState {
            placement: Placement::of(body, grid),
            load: body.load(),
            navigation: Navigation::of(body, &self.swarm.nav_states[index], grid),
            script_state,
            log: self.swarm.cold_states[index].log.iter().cloned().collect(),
        }
    }

    /// Where each robot is and what it carries: all that a picture needs, and cheap to read.
    pub fn placements(&self) -> impl ExactSizeIterator<Item = (Placement, Option<Load>)> {
        self.swarm.bodies.iter().map(|body| (Placement::of(body, self.world.grid()), body.load()))
    }

    /// The script that a robot runs.
    pub fn script(&self, robot: RobotId) -> &Script {
        &self.swarm.group(robot as usize).script
    }

    /// Each run of consecutive robots that share a script.
    pub fn script_groups(&self) -> impl Iterator<Item = (Range<RobotId>, &Script)> {
        self.swarm
            .groups
            .iter()
            .map(|group| (group.robots.start as RobotId..group.robots.end as RobotId, &group.script))
    }

    /// Each script that robots run, once, and for each robot the index of its own among them.
    pub fn distinct_scripts(&self) -> (Vec<&Script>, Vec<usize>) {
        let mut scripts = Vec::new();
        let mut script_of = Vec::new();
        let mut indices = HashMap::new();
        for (robots, script) in self.script_groups() {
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
        self.script_groups().any(|(_, script)| script.can_build())
    }

    /// The errors and overruns of all robots.
    pub fn totals(&self) -> Totals {
        self.swarm.cold_states.iter().fold(Totals::default(), |totals, cold| Totals {
            errors: totals.errors.saturating_add(cold.errors),
            overruns: totals.overruns.saturating_add(cold.overruns),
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

    /// Gives the listener, if there is one, all events kept so far.
    pub fn flush_events(&mut self) {
        self.pass_events_on(self.log.events.len());
    }

    fn pass_events_on(&mut self, count: usize) {
        if let Some(listener) = &self.listener {
            listener.lock().unwrap_or_else(PoisonError::into_inner).receive(&self.log.events[..count]);
            self.log.events.drain(..count);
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

    /// Brings the awake set up to date after edits.
    fn refresh_awake_set(&mut self) {
        if self.is_awake_set_stale {
            self.is_awake_set_stale = false;
            self.awake_set = AwakeSet::new(&self.swarm);
            self.fit_outputs_to_chunks();
        }
    }

    fn fit_outputs_to_chunks(&mut self) {
        self.outputs.resize_with(self.awake_set.chunks.len(), ChunkOutput::default);
    }
}

impl Clone for Simulation {
    /// Search caches are left behind: they change no result.
    fn clone(&self) -> Self {
        Self { threads: self.threads.clone(), ..self.with_settings(self.settings) }
    }
}
