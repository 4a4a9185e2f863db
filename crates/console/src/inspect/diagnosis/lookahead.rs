//! Watching a copy of a run, to see what each robot would do next.

use rbsc_runtime::program::{Action, Op, Pc};
use rbsc_runtime::{Failure, Outcome, Point, Query, RobotId, RuntimeError, Simulation, Target, Watcher};
use rustc_hash::FxHashMap;

use crate::inspect::diagnosis::blocking_branch::Operands;
use crate::inspect::diagnosis::observation::{Observation, OpFailure};
use crate::inspect::occupancy::Occupancy;
use crate::recurrence::{SEARCH_COST, TICK_COST};
use crate::script_index::ScriptIndex;

/// The ops that watching may take however small the swarm, and what it may add for each robot.
const BASE_BUDGET: u64 = 1 << 21;
const BUDGET_PER_ROBOT: u64 = 1024;

/// Stands for a sleeping robot's place among the observations.
const UNOBSERVED: u32 = u32::MAX;

/// What the awake robots did in some ticks.
pub(super) struct Lookahead {
    pub scripts: ScriptIndex,
    /// In the order of robots.
    pub observations: Vec<Observation>,
    /// For each op of each script.
    pub coverage: Vec<Vec<Operands>>,
    pub ticks: u64,
    /// The tick count at which a unit had first gone into a part.
    pub builds_at: Option<u64>,
    /// Whether the cells have changed, so that those of the run itself may not explain what happened.
    pub has_changed_cells: bool,
    /// How many moves into each cell a robot has stopped.
    pub blocked_moves: FxHashMap<Point, u32>,
    occupancy: Occupancy,
    /// Each robot's place among the observations.
    places: Vec<u32>,
    /// Roughly the work so far, in ops.
    cost: u64,
    /// This tick's. They are noted afterwards, when robots can be looked at.
    failures: Vec<(RobotId, Pc, OpFailure, u32)>,
    action_ops: Vec<Pc>,
    outcomes: Vec<(RobotId, Action, Outcome)>,
}

impl Lookahead {
    /// Watches that many ticks, or fewer of a large swarm.
    pub fn watch(simulation: &Simulation, ticks: u64) -> Self {
        Self::watch_within(
            simulation,
            ticks,
            BASE_BUDGET + BUDGET_PER_ROBOT * simulation.awake_robots() as u64,
        )
    }

    /// Watches that many ticks, whatever they cost.
    pub fn watch_whole(simulation: &Simulation, ticks: u64) -> Self {
        Self::watch_within(simulation, ticks, u64::MAX)
    }

    /// What a robot did, unless it slept.
    pub fn observation_of(&self, robot: RobotId) -> Option<&Observation> {
        self.observations.get(self.places[robot as usize] as usize)
    }

    fn watch_within(simulation: &Simulation, ticks: u64, budget: u64) -> Self {
        let (mut copy, mut lookahead) = (simulation.scratch_copy(), Self::new(simulation));
        while lookahead.ticks < ticks && lookahead.cost < budget && copy.awake_robots() > 0 {
            copy.tick_watched(&mut lookahead);
            lookahead.close_tick(&copy);
        }
        lookahead.has_changed_cells = lookahead.observations.iter().any(Observation::has_changed_cells);
        lookahead
    }

    fn new(simulation: &Simulation) -> Self {
        let (mut observations, mut places) =
            (Vec::new(), vec![UNOBSERVED; simulation.robot_count() as usize]);
        for robot in 0..simulation.robot_count() {
            let view = simulation.robot_view(robot);
            if view.runs_script {
                places[robot as usize] = observations.len() as u32;
                observations.push(Observation::new(robot, &view, simulation.world().grid()));
            }
        }
        let scripts = ScriptIndex::of(simulation);
        Self {
            coverage: scripts.op_table(),
            scripts,
            observations,
            ticks: 0,
            builds_at: None,
            has_changed_cells: false,
            blocked_moves: FxHashMap::default(),
            occupancy: Occupancy::of(simulation),
            places,
            cost: 0,
            failures: Vec::new(),
            action_ops: Vec::new(),
            outcomes: Vec::new(),
        }
    }

    fn close_tick(&mut self, copy: &Simulation) {
        self.ticks += 1;
        self.cost += TICK_COST * self.observations.len() as u64;
        if copy.ticks_without_building() == 0 {
            self.builds_at.get_or_insert(copy.tick());
        }
        for observation in &mut self.observations {
            observation.ticks += 1;
            self.occupancy.follow(copy, observation.robot);
        }
        for (pc, (robot, action, outcome)) in self.action_ops.drain(..).zip(self.outcomes.drain(..)) {
            let observation = &mut self.observations[self.places[robot as usize] as usize];
            observation.note_outcome(outcome, &copy.robot_view(robot), copy.world().grid());
            let failure = match outcome {
                Outcome::Failed(Failure::RobotInTheWay(at)) => {
                    *self.blocked_moves.entry(at).or_default() += 1;
                    OpFailure::Blocked(action, self.occupancy.robot_at(at), at)
                }
                Outcome::Failed(failure) => OpFailure::Action(action, failure),
                _ => continue,
            };
            self.failures.push((robot, pc, failure, 1));
        }
        for (robot, pc, failure, count) in std::mem::take(&mut self.failures) {
            self.observation_mut(robot).note_failure(pc, failure, count, &copy.bodies()[robot as usize]);
        }
    }

    #[inline]
    fn observation_mut(&mut self, robot: RobotId) -> &mut Observation {
        &mut self.observations[self.places[robot as usize] as usize]
    }

    fn note_failure(&mut self, robot: RobotId, pc: Pc, failure: OpFailure) {
        match self.failures.last_mut() {
            Some((who, at, last, count)) if (*who, *at, *last) == (robot, pc, failure) => *count += 1,
            _ => self.failures.push((robot, pc, failure, 1)),
        }
    }
}

impl Watcher for Lookahead {
    #[inline]
    fn op(&mut self, robot: RobotId, pc: Pc, numbers: &[i32]) {
        self.cost += 1;
        let top = |depth: usize| numbers.iter().rev().nth(depth).copied().unwrap_or_default();
        self.coverage[self.scripts.index(robot)][usize::from(pc)].get_or_insert_with(|| [top(1), top(0)]);
        let span = &mut self.observation_mut(robot).span;
        *span = (span.0.min(pc), span.1.max(pc));
    }

    fn searched(&mut self, robot: RobotId, pc: Pc, query: Query, found: Option<Target>) {
        self.cost += SEARCH_COST;
        match found {
            Some(target) => self.observation_mut(robot).heading = Some((Some(query), target)),
            None => {
                let taken = self.occupancy.occupant(query).map(|occupant| OpFailure::Taken(query, occupant));
                self.note_failure(robot, pc, taken.unwrap_or(OpFailure::Search(query)));
            }
        }
    }

    fn erred(&mut self, robot: RobotId, pc: Pc, error: RuntimeError) {
        self.note_failure(robot, pc, OpFailure::Error(error));
    }

    fn yielded(&mut self, robot: RobotId, pc: Pc, op: Op) {
        if matches!(op, Op::Act(_)) {
            self.action_ops.push(pc);
        }
        let observation = self.observation_mut(robot);
        if op == Op::End {
            observation.end = Some(pc);
        } else {
            observation.first_command = Some(observation.first_command.map_or(pc, |first| first.min(pc)));
        }
    }

    fn acted(&mut self, robot: RobotId, action: Action, outcome: Outcome) {
        self.outcomes.push((robot, action, outcome));
    }
}
