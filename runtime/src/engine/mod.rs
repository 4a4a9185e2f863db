//! The think phase: running scripts, by the reference interpreter or as native code.

pub mod abi;
mod batch;
mod code;
mod context;
mod event;
mod frame;
pub(crate) mod interpreter;
pub(crate) mod native;
mod output;
mod script;
mod search_calls;

pub(crate) use batch::RobotBatch;
pub use code::MachineCode;
pub(crate) use context::ThinkContext;
pub(crate) use event::EventLog;
pub use event::{Event, EventKind, EventListener, Query, SharedListener, Watcher};
pub(crate) use output::{ThinkOutput, ThinkWork};
pub use script::Script;
