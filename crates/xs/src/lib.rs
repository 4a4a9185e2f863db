//! XS, a Lisp for the Lego RCX brick, with a simulated brick to run on.
//!
//! ```text
//! prompt ─ front (reader, preprocessor, printer) ─ link ─ evaluator ─┬─ brick, in its arena
//!                                                                    └─ site, an R-BASIC world
//! ```
//!
//! `session` joins them. Only the front end knows names, and only `prompt` touches the terminal.
//! `wording` has the text of every error and notice.

mod brick;
mod error;
mod evaluator;
mod front;
mod link;
mod prompt;
mod session;
mod site;
mod stack_size;
#[cfg(test)]
mod tests;
mod wording;

pub use self::brick::{Arena, ClockMode, Millis, TAP};
pub use self::error::{RecordingError, XsStartError};
pub use self::evaluator::MemorySize;
pub use self::session::{MAX_FILE_BYTES, XsOutcome, XsSetup, run};
pub use self::site::BuildingSite;
