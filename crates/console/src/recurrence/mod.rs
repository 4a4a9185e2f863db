//! Proving that a run is stuck: its state recurs, so nothing new can ever happen.
//!
//! A copy of the run is watched, and compared with the original after each tick. Call a robot *active* if it
//! has moved, taken or dropped since, and a tick *aligned* if the cells and all active robots are as they
//! were. While the other robots stay inactive, the world repeats from one aligned tick to the next. One of
//! those others that is as it was at an aligned tick therefore repeats too, and does stay inactive. Once that
//! holds for each of them, everything repeats for ever, although each may have a period of its own.
//!
//! Robots are compared on the [slice](slice) of their scripts. Every limit counts ticks or ops, so a proof is
//! found at the same tick on every machine, engine and number of threads.

mod observer;
mod slice;

use std::iter::zip;

use observer::Observer;
pub(crate) use observer::{SEARCH_COST, TICK_COST};
use rbsc_runtime::{RobotId, RobotState, ScriptState, Simulation};
use slice::ProgramSlice;

use crate::process::is_interrupted;

/// The ops that a search may take however small the swarm, and what it may add for each robot.
const BASE_BUDGET: u64 = 1 << 17;
const BUDGET_PER_ROBOT: u64 = 256;

/// Comparing this many cells takes about as long as an op.
const CELLS_PER_OP: u64 = 4;

/// The proof that a run is stuck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Recurrence {
    /// Whatever the run will ever do, print or record, it does within this many ticks.
    pub ticks: u64,
}

impl Recurrence {
    /// Looks for a proof within `max_ticks` ticks, at a cost that is small beside that of running them.
    ///
    /// A patrol or a computation is meant to go on for ever, so a run with one gets no proof, unless
    /// builders are stuck beside it.
    pub fn find(start: &Simulation, max_ticks: u64) -> Option<Self> {
        let awake: Vec<_> =
            (0..start.robot_count()).filter(|&robot| start.robot_view(robot).runs_script).collect();
        let has_builders = start.world().unfinished_parts() > 0
            && awake.iter().any(|&robot| start.script(robot).program().handles_material());
        let is_patrolling = !has_builders && start.progress().moved == start.tick();
        // A piloted robot may do anything.
        if is_patrolling || awake.len() != start.awake_robots() {
            return None;
        }
        let (ticks, now, mut observer) = search(start, &awake, max_ticks, has_builders)?;
        let is_meant =
            !has_builders && awake.iter().any(|&robot| is_computing(robot, start, &now, &mut observer));
        (!is_meant).then_some(Self { ticks })
    }
}

/// Runs a copy until the state has recurred. Gives the ticks that took, the copy, and what was seen.
fn search(
    start: &Simulation,
    awake: &[RobotId],
    max_ticks: u64,
    may_move: bool,
) -> Option<(u64, Simulation, Observer)> {
    let budget = BASE_BUDGET + BUDGET_PER_ROBOT * awake.len() as u64;
    let (mut copy, mut observer) = (start.scratch_copy(), Observer::new(start));
    let (mut unproved, mut promised_ticks) = (awake.to_vec(), 0);
    for ticks in (1..=max_ticks).take_while(|_| !is_interrupted()) {
        let active_before = observer.active_robots.len();
        copy.tick_watched(&mut observer);
        observer.cost += TICK_COST * awake.len() as u64;
        if observer.is_unrepeatable || observer.has_moved && !may_move || copy.awake_robots() != awake.len() {
            return None;
        }
        if observer.active_robots.len() != active_before {
            // The world does not repeat as it seemed to, so what was proved on that ground is void.
            unproved = awake.to_vec();
        }
        if is_aligned(start, &copy, &mut observer) {
            unproved.retain(|&robot| !is_as_it_was(robot, start, &copy, observer.slice(robot)));
        }
        let Some(&robot) = unproved.first() else { return Some((ticks, copy, observer)) };
        if observer.cost > budget && ticks >= promised_ticks {
            // One robot is cheap to watch. The swarm is worth more ticks only if that one recurs in them.
            let period = (awake.len() > 1).then(|| period_alone(robot, start, max_ticks, may_move))??;
            promised_ticks = Some(period).filter(|&period| period > ticks)?;
        }
    }
    None
}

/// The ticks in which a robot would recur if all others slept.
fn period_alone(robot: RobotId, start: &Simulation, max_ticks: u64, may_move: bool) -> Option<u64> {
    let mut alone = start.scratch_copy();
    for other in (0..alone.robot_count()).filter(|&other| other != robot) {
        alone.put_to_sleep(other);
    }
    search(&alone, &[robot], max_ticks, may_move).map(|(ticks, ..)| ticks)
}

fn is_aligned(start: &Simulation, now: &Simulation, observer: &mut Observer) -> bool {
    for index in 0..observer.active_robots.len() {
        let robot = observer.active_robots[index];
        if !is_as_it_was(robot, start, now, observer.slice(robot)) {
            return false;
        }
    }
    if !observer.has_hauled {
        return true;
    }
    observer.cost += now.world().grid().cell_count() as u64 / CELLS_PER_OP;
    start.world().terrain() == now.world().terrain()
}

fn is_as_it_was(robot: RobotId, start: &Simulation, now: &Simulation, slice: &ProgramSlice) -> bool {
    // Nearly every difference shows without copying the robots.
    let (before, after) = (start.robot_view(robot), now.robot_view(robot));
    let mut variables = zip(before.variables, after.variables).enumerate();
    let looks_alike = (before.pc, before.body.cell_index) == (after.pc, after.body.cell_index)
        && variables.all(|(variable, (old, new))| old == new || !slice.has_variable(variable));
    looks_alike && sliced(start.robot(robot), slice) == sliced(now.robot(robot), slice)
}

/// A state without what cannot affect the robot's future.
fn sliced(mut state: RobotState, slice: &ProgramSlice) -> RobotState {
    let script_state = &mut state.script_state;
    for (variable, value) in script_state.variables.iter_mut().enumerate() {
        if !slice.has_variable(variable) {
            *value = 0;
        }
    }
    if !slice.has_mem() {
        script_state.mem.clear();
    }
    if !slice.has_stack_at(script_state.pc) {
        script_state.numbers.clear();
    }
    let script_state = ScriptState { errors: 0, last_error: None, overruns: 0, ..state.script_state };
    RobotState { script_state, log: Vec::new(), ..state }
}

/// Whether a robot fails at nothing, and works out new values outside its slice.
fn is_computing(robot: RobotId, start: &Simulation, now: &Simulation, observer: &mut Observer) -> bool {
    if observer.activities[robot as usize].has_failed {
        return false;
    }
    let (before, after, slice) = (start.robot_view(robot), now.robot_view(robot), observer.slice(robot));
    let mut variables = zip(before.variables, after.variables).enumerate();
    variables.any(|(variable, (old, new))| old != new && !slice.has_variable(variable))
        || before.mem != after.mem && !slice.has_mem()
}
