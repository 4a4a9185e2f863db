//! Changing the world and its robots between ticks.

use std::ops::Range;

use crate::engine::Script;
use crate::engine::abi::Header;
use crate::program::limits::{LOG_LINES, MEM};
use crate::program::{Op, Pc, Type, text};
use crate::robot::{Body, ColdState, Load, MAX_LOAD, NavState, Placement, RobotId, ScriptState};
use crate::simulation::{MAX_ROBOTS, Progress, Simulation};
use crate::value::{GoResult, Material, Part};
use crate::world::{Achievement, Cell, Point, WorldError};

/// Why a robot cannot take a state: its script could never have led to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImpossibleState {
    /// The next op is past the end of the program.
    NextOp,
    /// The variables are not as many as the program has.
    Variables,
    /// `mem` has another length.
    Mem,
    /// Too many calls are open, or one returns to an op that follows no `gosub`.
    OpenCalls,
    /// The stack of numbers does not fit the next op.
    DataStack,
    /// The stack of texts does not fit the next op, or a text is too long.
    UnfinishedText,
    /// No run counts that many errors or overruns.
    Counts,
    /// The load has no units, or too many.
    Load,
    /// The log has too many lines, or one is too long.
    Log,
}

impl Simulation {
    /// Replaces what a cell holds, unless a robot would lose its footing.
    pub fn set_cell(&mut self, point: Point, cell: Cell) -> Result<(), WorldError> {
        self.world.edit(point, cell)
    }

    /// Sets the tick count and what has been built, for a run that goes on from a saved one.
    pub fn set_progress(&mut self, tick: u64, achievement: Achievement) {
        self.tick = tick;
        self.sync_tick = tick;
        self.world.ledger.achievement = achievement;
        self.progress = Progress::at(tick);
    }

    /// Makes room for robots whose frames have that many words in all.
    pub(crate) fn reserve(&mut self, robots: usize, words: usize) -> Result<(), WorldError> {
        self.swarm.reserve(robots, words).map_err(|_| WorldError::OutOfMemory)
    }

    /// Adds a robot at the start of a script. It must be alone in a standing cell.
    pub fn add_robot(&mut self, placement: Placement, script: &Script) -> Result<RobotId, WorldError> {
        let point = placement.position;
        let cell_index = self.world.grid().cell_index(point).ok_or(WorldError::Outside(point))?;
        if !self.world.terrain.is_standing(cell_index) {
            return Err(WorldError::NoFooting(point));
        } else if self.world.tables.is_occupied(cell_index) {
            return Err(WorldError::Occupied(point));
        } else if self.robot_count() == MAX_ROBOTS {
            return Err(WorldError::TooManyRobots);
        }
        self.world.tables.set_occupied(cell_index, true);
        self.swarm.push(Body::new(cell_index, &placement), script);
        self.is_awake_set_stale = true;
        Ok(self.robot_count() - 1)
    }

    /// Takes a robot out of the world. Each later robot's id goes down by one.
    pub fn remove_robot(&mut self, robot: RobotId) {
        self.world.tables.set_occupied(self.swarm.bodies[robot as usize].cell_index, false);
        self.swarm.remove(robot as usize);
        let others = std::mem::take(&mut self.piloted).into_iter().filter(|&(other, _)| other != robot);
        self.piloted = others.map(|(other, action)| (other - u32::from(other > robot), action)).collect();
        self.is_awake_set_stale = true;
    }

    /// Sets a robot's `assigned_mat` and `assigned_part`.
    pub fn assign(&mut self, robot: RobotId, material: Option<Material>, part: Option<Part>) {
        self.swarm.bodies[robot as usize].assign(material, part);
    }

    /// Starts robots on a script, awake and with no target. Their `mem`, log, place and load stay.
    pub fn apply(&mut self, robots: Range<RobotId>, script: &Script) {
        assert!(robots.end <= self.robot_count(), "there is no robot {}", robots.end - 1);
        self.swarm.change_script(robots.start as usize..robots.end as usize, script);
        self.piloted.retain(|robot, _| !robots.contains(robot));
        for robot in robots {
            self.forget_target(robot);
            self.swarm.bodies[robot as usize].has_overrun = false;
            let cold = &mut self.swarm.cold_states[robot as usize];
            *cold = ColdState {
                log: std::mem::take(&mut cold.log),
                idle_mem: cold.idle_mem.take(),
                ..ColdState::default()
            };
        }
        self.is_awake_set_stale = true;
    }

    /// Stops a robot's script where it is, as `end` would.
    pub fn put_to_sleep(&mut self, robot: RobotId) {
        let frame = self.swarm.frame_mut(robot as usize);
        Header::asleep(Header::read(frame).pc).write(frame);
        self.piloted.remove(&robot);
        self.is_awake_set_stale = true;
    }

    /// Clears a robot's target, route, giving-way numbers and `go_result`.
    pub fn forget_target(&mut self, robot: RobotId) {
        let mut robot = self.swarm.robot(robot);
        robot.clear_target();
        *robot.nav = NavState::default();
        robot.body.go_result = GoResult::None;
    }

    /// Replaces the state of a robot's script. Whatever passes the checks is safe for native code.
    /// A piloted robot is released.
    pub fn set_script_state(
        &mut self,
        robot: RobotId,
        script_state: ScriptState,
    ) -> Result<(), ImpossibleState> {
        check_script_state(&script_state, self.script(robot))?;
        self.swarm.set_script_state(robot as usize, script_state);
        self.piloted.remove(&robot);
        self.is_awake_set_stale = true;
        Ok(())
    }

    /// Replaces what a robot carries.
    pub fn set_load(&mut self, robot: RobotId, load: Option<Load>) -> Result<(), ImpossibleState> {
        require(load.is_none_or(|load| (1..=MAX_LOAD).contains(&load.units)), ImpossibleState::Load)?;
        self.swarm.bodies[robot as usize].set_load(load);
        Ok(())
    }

    /// Replaces a robot's log.
    pub fn set_log(&mut self, robot: RobotId, log: Vec<String>) -> Result<(), ImpossibleState> {
        require(log.len() <= LOG_LINES && are_short(&log), ImpossibleState::Log)?;
        self.swarm.cold_states[robot as usize].log = log.into();
        Ok(())
    }
}

fn check_script_state(script_state: &ScriptState, script: &Script) -> Result<(), ImpossibleState> {
    let program = script.program();
    require(usize::from(script_state.pc) < program.ops.len(), ImpossibleState::NextOp)?;
    require(script_state.variables.len() == program.variables.len(), ImpossibleState::Variables)?;
    require(script_state.mem.len() == MEM, ImpossibleState::Mem)?;
    let follows_call =
        |&pc: &Pc| matches!(program.ops.get(usize::from(pc).wrapping_sub(1)), Some(Op::Gosub(_)));
    let calls = &script_state.calls;
    require(
        calls.len() <= script.layout().call_capacity && calls.iter().all(follows_call),
        ImpossibleState::OpenCalls,
    )?;
    let depth = |stack| program.depth_at(script_state.pc, stack);
    require(script_state.numbers.len() == depth(Type::Number), ImpossibleState::DataStack)?;
    require(
        script_state.texts.len() == depth(Type::Text) && are_short(&script_state.texts),
        ImpossibleState::UnfinishedText,
    )?;

    // Only an overrun cuts a statement.
    require(script_state.numbers.is_empty() || script_state.overruns > 0, ImpossibleState::DataStack)?;
    require(script_state.errors.max(script_state.overruns) <= u64::MAX / 2, ImpossibleState::Counts)
}

fn are_short(texts: &[String]) -> bool {
    texts.iter().all(|text| text::is_within_limit(text))
}

fn require(holds: bool, otherwise: ImpossibleState) -> Result<(), ImpossibleState> {
    if holds { Ok(()) } else { Err(otherwise) }
}
