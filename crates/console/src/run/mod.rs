//! Taking a simulation to its end. It takes plain values, and writes nothing.

mod hook;
mod last_words;
mod run_loop;
mod stuck_detector;

pub use hook::{BatchLimit, Hook};
pub use last_words::{Unchecked, conclude};
pub use run_loop::{RunLimits, RunLoop, RunPlan, next_stride};
