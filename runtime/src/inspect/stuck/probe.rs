//! Watching a copy of a run, to see what each robot does next.

use crate::engine::{Query, Watcher};
use crate::inspect::cast::Cast;
use crate::inspect::occupancy::Occupancy;
use crate::inspect::stuck::conduct::{Conduct, Mishap};
use crate::inspect::stuck::gate::Operands;
use crate::inspect::stuck::traits::Traits;
use crate::program::{Action, Op, Pc};
use crate::robot::{Failure, Outcome, RobotId, RuntimeError, Target};
use crate::run::is_interrupted;
use crate::simulation::Simulation;

/// The least and the most ticks that are watched.
const MIN_TICKS: u64 = 4;
const MAX_TICKS: u64 = 8192;

/// While it costs under `CHEAP`, this many ticks are watched, to tell a robot's habits from its accidents.
const AMPLE_TICKS: u64 = 512;
const CHEAP: u64 = 1 << 19;

/// What a robot-tick and a search count for, in ops.
pub(super) const TICK_COST: u64 = 20;
const SEARCH_COST: u64 = 100;

/// What the awake robots did in some ticks in which nothing was built and none fell asleep.
pub(super) struct Probe {
    pub cast: Cast,
    /// For each script.
    pub traits: Vec<Traits>,
    /// In the order of robots.
    pub conducts: Vec<Conduct>,
    /// For each op of each script.
    pub coverage: Vec<Vec<Operands>>,
    ticks: u64,
    /// Roughly the work so far, in ops.
    cost: u64,
    /// The index in `conducts` of the robot that is thinking, and the ops that it has run.
    thinker: usize,
    span: (Pc, Pc),
    /// This tick's, by index in `conducts`. They are noted afterwards, when robots can be looked at.
    mishaps: Vec<(usize, Pc, Mishap, u32)>,
    choices: Vec<(usize, Pc)>,
    outcomes: Vec<(Action, Outcome)>,
}

impl Probe {
    /// Runs `copy` until every robot's conduct is plain, or `budget` is spent. Gives nothing if it progresses.
    pub fn watch(copy: &mut Simulation, budget: u64) -> Option<Self> {
        let (mut probe, mut occupancy) = (Self::new(copy), Occupancy::of(copy));
        let (built, awake) = (copy.progress().built, copy.awake_robots());
        while probe.needs_more(budget) {
            probe.thinker = 0;
            copy.tick_watched(&mut probe);
            if copy.progress().built != built || copy.awake_robots() != awake || is_interrupted() {
                return None;
            }
            probe.close_tick(copy, &mut occupancy);
        }
        Some(probe)
    }

    pub fn cost_per_tick(&self) -> u64 {
        (self.cost / self.ticks).max(1)
    }

    pub fn traits_of(&self, robot: RobotId) -> &Traits {
        &self.traits[self.cast.index(robot)]
    }

    /// What a robot did, unless it sleeps.
    pub fn conduct_of(&self, robot: RobotId) -> Option<&Conduct> {
        let index = self.conducts.binary_search_by_key(&robot, |conduct| conduct.robot).ok()?;
        Some(&self.conducts[index])
    }

    fn new(copy: &Simulation) -> Self {
        let cast = Cast::of(copy);
        let traits: Vec<_> = cast.programs().map(Traits::of).collect();
        let conducts = (0..copy.robot_count())
            .map(|robot| (robot, copy.glance(robot)))
            .filter(|(_, glance)| !glance.is_asleep)
            .map(|(robot, glance)| {
                Conduct::new(robot, &glance, &traits[cast.index(robot)], copy.world().grid())
            })
            .collect();
        Self {
            coverage: cast.op_table(),
            cast,
            traits,
            conducts,
            ticks: 0,
            cost: 0,
            thinker: 0,
            span: (Pc::MAX, 0),
            mishaps: Vec::new(),
            choices: Vec::new(),
            outcomes: Vec::new(),
        }
    }

    fn needs_more(&self, budget: u64) -> bool {
        self.ticks < MIN_TICKS
            || self.ticks < AMPLE_TICKS && self.cost < CHEAP
            || self.ticks < MAX_TICKS && self.cost < budget && !self.is_conclusive()
    }

    fn is_conclusive(&self) -> bool {
        // Where nobody builds, one robot that roams freely shows that the run is healthy.
        let may_roam = self.ticks >= AMPLE_TICKS && self.traits.iter().all(|traits| !traits.handles_material);
        may_roam && self.conducts.iter().any(Conduct::roams) || self.conducts.iter().all(Conduct::is_settled)
    }

    fn close_tick(&mut self, copy: &Simulation, occupancy: &mut Occupancy) {
        self.ticks += 1;
        self.cost += TICK_COST * self.conducts.len() as u64;
        for conduct in &self.conducts {
            occupancy.follow(copy, conduct.robot);
        }
        for ((index, pc), (action, outcome)) in self.choices.drain(..).zip(self.outcomes.drain(..)) {
            let conduct = &mut self.conducts[index];
            let glance = copy.glance(conduct.robot);
            conduct.note_outcome(action, outcome, &glance, copy.world().grid());
            let mishap = match outcome {
                Outcome::Failed(Failure::RobotInTheWay(at)) => {
                    Mishap::Blocked(action, occupancy.robot_at(at), at)
                }
                Outcome::Failed(failure) => Mishap::Action(action, failure),
                _ => continue,
            };
            conduct.note_mishap(pc, mishap, 1, glance.body);
        }
        for (index, pc, mishap, count) in self.mishaps.drain(..) {
            let conduct = &mut self.conducts[index];
            conduct.note_mishap(pc, mishap, count, &copy.bodies()[conduct.robot as usize]);
        }
        for conduct in &mut self.conducts {
            let traits = &self.traits[self.cast.index(conduct.robot)];
            conduct.note_state(&copy.glance(conduct.robot), traits, self.ticks);
        }
    }

    fn note_mishap(&mut self, pc: Pc, mishap: Mishap) {
        match self.mishaps.last_mut() {
            Some((index, at, last, count)) if (*index, *at, *last) == (self.thinker, pc, mishap) => {
                *count += 1
            }
            _ => self.mishaps.push((self.thinker, pc, mishap, 1)),
        }
    }

    /// Every awake robot thinks once in a tick, in order.
    fn next_thinker(&mut self) {
        let (low, high) = std::mem::replace(&mut self.span, (Pc::MAX, 0));
        let span = &mut self.conducts[self.thinker].span;
        *span = (span.0.min(low), span.1.max(high));
        self.thinker += 1;
    }
}

impl Watcher for Probe {
    #[inline]
    fn op(&mut self, robot: RobotId, pc: Pc, numbers: &[i32]) {
        self.cost += 1;
        let top = |depth: usize| numbers.iter().rev().nth(depth).copied().unwrap_or_default();
        self.coverage[self.cast.index(robot)][usize::from(pc)].get_or_insert_with(|| [top(1), top(0)]);
        self.span = (self.span.0.min(pc), self.span.1.max(pc));
    }

    fn searched(&mut self, _robot: RobotId, pc: Pc, query: Query, found: Option<Target>) {
        self.cost += SEARCH_COST;
        match found {
            Some(target) => self.conducts[self.thinker].destination = Some(target.destination),
            None => self.note_mishap(pc, Mishap::Search(query)),
        }
    }

    fn erred(&mut self, _robot: RobotId, pc: Pc, error: RuntimeError) {
        self.note_mishap(pc, Mishap::Error(error));
    }

    fn yielded(&mut self, _robot: RobotId, pc: Pc, op: Op) {
        if matches!(op, Op::Act(_)) {
            self.choices.push((self.thinker, pc));
        }
        let first = &mut self.conducts[self.thinker].first_command;
        *first = Some(first.map_or(pc, |first| first.min(pc)));
        self.next_thinker();
    }

    fn overran(&mut self, _robot: RobotId, _pc: Pc) {
        self.next_thinker();
    }

    fn acted(&mut self, _robot: RobotId, action: Action, outcome: Outcome) {
        self.outcomes.push((action, outcome));
    }
}
