//! XS, a Lisp for the Lego RCX brick, with a simulated brick to run on.
//!
//! ```text
//! prompt ─ front (reader, preprocessor, printer) ─ link ─ evaluator ─┬─ brick, in its arena
//!                                                                    └─ site, an R-BASIC world
//! ```
//!
//! `session` joins them. Only the front end knows names, and only `prompt` touches the terminal.

mod brick;
mod evaluator;
mod front;
mod link;
mod prompt;
mod session;
mod site;

pub use brick::{Arena, Millis, Pace, TAP};
pub use evaluator::MemorySize;
pub use session::{Ending, MAX_FILE_BYTES, Setup, run};
pub use site::Site;

/// A thread's stack. The heap bounds how deep forms and data nest, and the value stack how deep
/// watchers and traces do; this holds the deepest of them, even in a debug build.
const STACK_BYTES: usize = 256 << 20;
