//! One robot: what it is, senses, seeks and does. Both engines use these rules.
//!
//! A robot's data is split by how often it is touched, so that a swarm's hot part is small.

mod actions;
mod body;
mod cold_state;
mod outcome;
mod placement;
mod request;
mod seeking;
mod senses;
mod state;
mod walking;

pub(crate) use actions::Planning;
pub use body::{Body, RobotId};
pub(crate) use body::{NavState, RobotMut};
pub(crate) use cold_state::ColdState;
pub use cold_state::RuntimeError;
pub(crate) use outcome::MAX_DROPPED;
pub use outcome::{Failure, Outcome};
pub use placement::{Load, MAX_LOAD, Placement};
pub(crate) use request::{Reply, Request, RequestKind};
pub use seeking::FindTarget;
pub use state::{Navigation, RobotState, ScriptState, Target};
