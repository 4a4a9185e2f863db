//! A read-only view of a simulation, for tools that look at every robot or cell and cannot afford copies.
//!
//! [`Simulation::robot_view`](crate::Simulation::robot_view) and [`World::grid`](crate::World::grid) lead here.

pub use crate::robot::{Body, FindTarget};
pub use crate::simulation::{Progress, RobotView};
pub use crate::world::{CellIndex, Grid, PART_REACH, STACK_REACH, TargetKinds};
