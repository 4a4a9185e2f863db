//! What a search for a recurrence needs to see of each tick.

use rbsc_runtime::program::{Action, Pc};
use rbsc_runtime::{Failure, Outcome, Query, RobotId, Simulation, Target, Watcher};

use crate::recurrence::slice::ProgramSlice;
use crate::script_index::ScriptIndex;

/// What a search and a robot-tick count for, in ops.
pub(crate) const SEARCH_COST: u64 = 20;
pub(crate) const TICK_COST: u64 = 10;

/// What a robot has done while it was watched.
#[derive(Clone, Copy, Default)]
pub(super) struct RobotActivity {
    /// Whether it has changed what others can sense: it has moved, or taken or dropped a unit.
    pub is_active: bool,
    pub has_failed: bool,
}

pub(super) struct Observer {
    scripts: ScriptIndex,
    /// For each op of each script.
    has_run: Vec<Vec<bool>>,
    /// For each script, unless more of it has run since its slice was made.
    slices: Vec<Option<ProgramSlice>>,
    /// For each robot.
    pub activities: Vec<RobotActivity>,
    pub active_robots: Vec<RobotId>,
    pub has_moved: bool,
    pub has_hauled: bool,
    /// Whether something has happened that no later tick is certain to repeat.
    pub is_unrepeatable: bool,
    /// Roughly the work so far, in ops.
    pub cost: u64,
}

impl Observer {
    pub fn new(simulation: &Simulation) -> Self {
        let scripts = ScriptIndex::of(simulation);
        Self {
            has_run: scripts.op_table(),
            slices: scripts.programs().map(|_| None).collect(),
            scripts,
            activities: vec![RobotActivity::default(); simulation.robot_count() as usize],
            active_robots: Vec::new(),
            has_moved: false,
            has_hauled: false,
            is_unrepeatable: false,
            cost: 0,
        }
    }

    /// The slice of all that robots have run of this one's script.
    pub fn slice(&mut self, robot: RobotId) -> &ProgramSlice {
        let script = self.scripts.index(robot);
        self.slices[script].get_or_insert_with(|| {
            self.cost += self.has_run[script].len() as u64;
            ProgramSlice::of(self.scripts.program_at(script), &self.has_run[script])
        })
    }

    fn note_active(&mut self, robot: RobotId) {
        if !std::mem::replace(&mut self.activities[robot as usize].is_active, true) {
            self.active_robots.push(robot);
        }
    }
}

impl Watcher for Observer {
    #[inline]
    fn op(&mut self, robot: RobotId, pc: Pc, _numbers: &[i32]) {
        self.cost += 1;
        let script = self.scripts.index(robot);
        if !std::mem::replace(&mut self.has_run[script][usize::from(pc)], true) {
            self.slices[script] = None;
        }
    }

    fn searched(&mut self, robot: RobotId, _pc: Pc, _query: Query, found: Option<Target>) {
        self.cost += SEARCH_COST;
        self.activities[robot as usize].has_failed |= found.is_none();
    }

    fn acted(&mut self, robot: RobotId, action: Action, outcome: Outcome) {
        match outcome {
            Outcome::Moved => {
                self.has_moved = true;
                self.note_active(robot);
            }
            Outcome::Took(_) | Outcome::Dropped(_) => {
                self.has_hauled = true;
                self.note_active(robot);
            }
            Outcome::Added(_) | Outcome::Built(_) => self.is_unrepeatable = true,
            // How a robot gives way depends on the tick, so any jam may dissolve.
            Outcome::Failed(Failure::RobotInTheWay(_)) if action == Action::Go => self.is_unrepeatable = true,
            Outcome::Failed(_) => self.activities[robot as usize].has_failed = true,
            Outcome::Arrived => {}
        }
    }
}
