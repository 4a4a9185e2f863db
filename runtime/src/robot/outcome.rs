//! What can come of an action.

use crate::value::{Material, Part};
use crate::world::Point;

/// The most units in a stack that robots drop.
pub(crate) const MAX_DROPPED: u16 = 4;

/// What came of an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// `step` or `go` made a move.
    Moved,
    /// `go` found the robot at its destination.
    Arrived,
    /// `get` took a unit.
    Took(Material),
    /// `put` added a unit to a part that needs more.
    Added(Part),
    /// `put` finished a part.
    Built(Part),
    /// `put` dropped a unit.
    Dropped(Material),
    /// Nothing changed in the world.
    Failed(Failure),
}

/// Why an action could not be done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Failure {
    /// `step` met an obstacle, a drop or the edge.
    NoMove,
    /// `step`, `go` or a drop met the robot at this point.
    RobotInTheWay(Point),
    /// `go` without a target.
    NoTarget,
    /// `go` found no walk.
    NoWalk,
    /// `go` met something built or dropped since the route was taken.
    RouteCut,
    /// `get` faced no stack.
    NoStack,
    /// `get` with 8 units in hand.
    HandsFull,
    /// `get` or a drop met another material than the one in hand.
    OtherMaterial,
    /// `put` with no unit in hand.
    HandsEmpty,
    /// An earlier robot emptied the stack or finished the part in the same tick.
    Overtaken,
    /// A drop onto 4 units or more.
    StackFull,
    /// A drop into a filled cell, or over something that bears no stack.
    NoRoom,
}
