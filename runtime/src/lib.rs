//! What a compiled R-BASIC program needs in order to run: the world, its robots and the tick loop.
//!
//! Fill a [`Terrain`], make a [`World`] and a [`Simulation`] of it, add robots that run [`Script`]s,
//! and call [`Simulation::run`]. The crate `rbsc` compiles the scripts.

pub mod console;
mod engine;
pub mod image;
pub mod image_locator;
pub mod inspect;
mod navigation;
pub mod printable;
pub mod program;
mod recurrence;
pub mod report;
mod robot;
pub mod run;
pub mod scene;
pub mod session;
mod settings;
mod simulation;
pub mod value;
mod world;

pub use engine::{Event, EventKind, EventListener, MachineCode, Query, Script, SharedListener, Watcher, abi};
pub use navigation::{SearchCounts, SearchEvent};
pub use robot::{
    Failure, Load, MAX_LOAD, Machine, Navigation, Outcome, Placement, RobotId, RobotState, RuntimeError,
    Target,
};
pub use settings::{Engine, Settings};
pub use simulation::{ImpossibleState, MAX_ROBOTS, Pilot, Simulation, Stop, Totals, Until};
pub use world::{Achievement, Cell, MAX_CELLS, Point, StaleEntry, Table, Terrain, World, WorldError};
