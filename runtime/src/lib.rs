//! What a compiled R-BASIC program needs in order to run: the world, its robots and the tick loop.
//!
//! Fill a [`Terrain`], make a [`World`] and a [`Simulation`] of it, add robots that run [`Script`]s,
//! and call [`Simulation::run`]. The crate `rbsc` compiles the scripts.

mod engine;
pub mod image;
pub mod image_locator;
mod locks;
mod navigation;
mod parallel;
pub mod program;
mod robot;
pub mod scene;
pub mod session;
mod settings;
mod simulation;
pub mod value;
pub mod view;
mod wording;
mod world;

pub use engine::{Event, EventKind, EventListener, MachineCode, Query, Script, SharedListener, Watcher, abi};
pub use navigation::{SearchCounts, SearchEvent};
pub use robot::{
    Failure, Load, MAX_LOAD, Navigation, Outcome, Placement, RobotId, RobotState, RuntimeError, ScriptState,
    Target,
};
pub use settings::{Engine, Settings};
pub use simulation::{ImpossibleState, MAX_ROBOTS, Pilot, Simulation, Stop, Totals, Until};
pub use world::{Achievement, Cell, DerivedData, MAX_CELLS, Point, StaleEntry, Terrain, World, WorldError};
