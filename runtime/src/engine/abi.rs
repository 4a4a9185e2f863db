//! The border between generated code and the runtime: the one definition of all that they share.
//!
//! Generated code is a single leaf function, [`ThinkFn`]. It runs robots `robot..end` of one script
//! in turn. When it meets something that it does not do itself, it returns early and leaves that
//! robot at the start of a statement, for the interpreter. It calls nothing and has no relocations.

use std::mem::offset_of;

use serde::{Deserialize, Serialize};

pub use super::frame::{Header, Layout};
use crate::program::{Action, Pc};
use crate::robot::{Body, Course, RobotId};
pub use crate::world::SensorTable;

/// The signature of generated code. It gives [`FINISHED`], or the op at which `robot` has stopped.
pub type ThinkFn = unsafe extern "C" fn(context: *mut Context) -> u32;

/// What generated code returns when every robot has had its turn.
pub const FINISHED: u32 = u32::MAX;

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
    /// Where robot 0's body would be: see [`body`].
    pub bodies: *mut u8,
    /// Where robot 0's course would be: see [`course`].
    pub courses: *const u8,
    /// The frame of `robot`. Those of the later robots follow it.
    pub frame: *mut i32,
    /// Where the next [`Intent`] goes. Generated code advances it.
    pub intents: *mut Intent,
    /// The robot to start with, and afterwards the one that has stopped.
    pub robot: RobotId,
    /// The robot after the last.
    pub end: RobotId,
    /// The ops of later ticks that a robot which has overrun before may run now.
    pub slack: i32,
    /// Afterwards, the ops that the stopped robot has left in this tick: negative if it ran ahead.
    pub left: i32,
    /// Generated code adds the ops of robots that looped before they acted.
    pub ops_run: i64,
}

/// A divisor with its reciprocal, which makes a division one multiplication.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Divisor {
    /// For every 32-bit `n`, `n / value` is the high half of `n * reciprocal`.
    pub reciprocal: u64,
    /// The divisor, at least 2.
    pub value: u32,
}

impl Divisor {
    pub(crate) fn new(value: u32) -> Self {
        Self { reciprocal: u64::MAX / u64::from(value) + 1, value }
    }
}

/// A robot's choice of an action: the robot above the two bits of the action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Intent(u32);

impl Intent {
    /// The position of the robot's lowest bit.
    pub const ROBOT_SHIFT: u32 = 2;

    #[inline]
    pub(crate) const fn new(robot: RobotId, action: Action) -> Self {
        Self(robot << Self::ROBOT_SHIFT | action as u32)
    }

    #[inline]
    pub(crate) const fn robot(self) -> RobotId {
        self.0 >> Self::ROBOT_SHIFT
    }

    #[inline]
    pub(crate) const fn action(self) -> Action {
        match self.0 % 4 {
            0 => Action::Step,
            1 => Action::Go,
            2 => Action::Get,
            _ => Action::Put,
        }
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

/// The offsets in a robot's body. All fields but `SPOT` are one byte.
pub mod body {
    use super::{Body, offset_of};

    /// The distance between two robots' bodies.
    pub const SIZE: usize = size_of::<Body>();
    /// The index of its cell, in 32 bits.
    pub const SPOT: usize = offset_of!(Body, spot);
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

/// The offsets in a robot's course. Both fields are 32-bit cell indices.
pub mod course {
    use super::{Course, offset_of};

    /// The distance between two robots' courses.
    pub const SIZE: usize = size_of::<Course>();
    /// Its target.
    pub const TARGET: usize = offset_of!(Course, target);
    /// Its destination.
    pub const DESTINATION: usize = offset_of!(Course, destination);
    /// What both hold when it has no target.
    pub const NOWHERE: u32 = Course::NOWHERE.0;
}
