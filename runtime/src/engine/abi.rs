//! The border between generated code and the runtime: the one definition of all that they share.
//!
//! Generated code is a single function, [`ThinkFn`]. It runs consecutive robots of one script
//! in turn. When it meets something that it does not do itself, it returns early and leaves that
//! robot at the start of a statement, for the interpreter. It calls only [`Context::searches`], so it
//! has no relocations.
//!
//! Object files rely on all of this. A new offset or constant also goes into the fingerprint in
//! `image/stamp.rs`, and a change of meaning raises the revision there.

use std::ffi::c_void;
use std::mem::offset_of;

use serde::{Deserialize, Serialize};

pub use super::frame::{Header, Layout};
use crate::program::{Action, Pc, Search};
use crate::robot::{Body, FindTarget, NavState, RobotId};
pub use crate::world::{Divisor, SensorTable};

/// The signature of generated code. It gives [`FINISHED`], or the op at which `robot` has stopped.
pub type ThinkFn = unsafe extern "C" fn(context: *mut Context) -> u32;

/// What generated code returns when every robot has had its turn.
pub const FINISHED: u32 = u32::MAX;

/// A search. It takes [`Context::search_state`], the robot that is running, and the script's arguments,
/// padded to three. It gives 1 or 0 for the script, or [`INVALID_TARGET`], and never unwinds.
///
/// Of all that generated code reads, it changes only that robot's `go_result`, target and destination.
pub type SearchFn = unsafe extern "C" fn(state: *mut c_void, robot: RobotId, i32, i32, i32) -> u32;

/// What `find` gives for an argument that names no target. It has then changed nothing.
pub const INVALID_TARGET: u32 = 2;

/// Whether `find` takes this argument. Generated code does not check the result for such a constant.
pub fn is_find_target(value: i32) -> bool {
    FindTarget::of(value).is_some()
}

/// All that generated code can reach.
#[repr(C)]
pub struct Context {
    /// The world's tables, by [`SensorTable`], with a byte for each cell.
    pub sensors: [*const u8; 3],
    /// What each direction adds to a cell's index.
    pub ahead: [i32; 4],
    /// The stride of `y`. Indices count a border, so `x` and `y` are 1 less than they give.
    pub row: Divisor,
    /// The stride of `z`.
    pub layer: Divisor,
    /// The function for each [`Search`].
    pub searches: [SearchFn; Search::ALL.len()],
    /// Their first argument, which only they look into.
    pub search_state: *mut c_void,
    /// The [`body`] of `robot`. Those of the later robots follow it.
    pub body: *mut u8,
    /// The end of the last robot's body.
    pub bodies_end: *const u8,
    /// Where robot 0's navigation state would be: see [`nav_state`].
    pub nav_states: *const u8,
    /// The frame of `robot`. Those of the later robots follow it.
    pub frame: *mut i32,
    /// Where the next [`Intent`] goes. Generated code advances it.
    pub intents: *mut Intent,
    /// The robot to start with, and afterwards the one that has stopped.
    pub robot: RobotId,
    /// The ops of later ticks that a robot which has overrun before may run now.
    pub slack: i32,
    /// Afterwards, the ops that the stopped robot has left in this tick: negative if it ran ahead.
    pub left: i32,
    /// Generated code adds the ops of robots that looped before they acted.
    pub ops_run: i64,
}

/// A robot's choice of an action: its id in the high bits, and the action in the low ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Intent(u32);

impl Intent {
    /// The position of the robot's lowest bit.
    pub const ROBOT_SHIFT: u32 = Action::ALL.len().next_power_of_two().ilog2();

    /// What an action adds to a robot's id, once that is shifted by [`Self::ROBOT_SHIFT`].
    #[inline]
    pub const fn action_bits(action: Action) -> u32 {
        action as u32
    }

    #[inline]
    pub(crate) const fn new(robot: RobotId, action: Action) -> Self {
        Self((robot << Self::ROBOT_SHIFT) + Self::action_bits(action))
    }

    #[inline]
    pub(crate) const fn robot(self) -> RobotId {
        self.0 >> Self::ROBOT_SHIFT
    }

    #[inline]
    pub(crate) const fn action(self) -> Action {
        let bits = self.0 % (1 << Self::ROBOT_SHIFT);
        Action::from_repr(bits as u8).expect("the low bits come from an action")
    }
}

/// A place where generated code can pick a robot up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EntryPoint {
    /// The op that it starts with.
    pub pc: Pc,
    /// Its number, for [`Header::entry`].
    pub entry: u16,
    /// The ops that must be left in the tick, since the code runs that many without a check.
    pub need: u16,
}

/// The offsets in a robot's body. All fields but `CELL_INDEX` are one byte.
pub mod body {
    use super::{Body, offset_of};

    /// The distance between two robots' bodies.
    pub const SIZE: usize = size_of::<Body>();
    /// The index of its cell, in 32 bits.
    pub const CELL_INDEX: usize = offset_of!(Body, cell_index);
    /// The low value of `dir`.
    pub const DIRECTION: usize = offset_of!(Body, direction);
    /// The low value of `carrying`.
    pub const CARRYING: usize = offset_of!(Body, carrying);
    /// `units`.
    pub const UNITS: usize = offset_of!(Body, units);
    /// The low value of `assigned_mat`.
    pub const ASSIGNED_MATERIAL: usize = offset_of!(Body, assigned_material);
    /// The low value of `assigned_part`.
    pub const ASSIGNED_PART: usize = offset_of!(Body, assigned_part);
    /// `go_result`, signed.
    pub const GO_RESULT: usize = offset_of!(Body, go_result);
    /// 1 if it may use [`Context::slack`](super::Context::slack), else 0.
    pub const HAS_OVERRUN: usize = offset_of!(Body, has_overrun);
}

/// The offsets in a robot's navigation state. Both fields are 32-bit cell indices.
pub mod nav_state {
    use super::{NavState, offset_of};

    /// The distance between two robots' navigation states.
    pub const SIZE: usize = size_of::<NavState>();
    /// Its target.
    pub const TARGET: usize = offset_of!(NavState, target);
    /// Its destination.
    pub const DESTINATION: usize = offset_of!(NavState, destination);
    /// What both hold when it has no target.
    pub const NOWHERE: u32 = NavState::NOWHERE.0;
}
