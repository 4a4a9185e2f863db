//! A compiler from R-BASIC to native code, and the tools around it.
//!
//! The stages are [`source`], [`syntax`], [`bytecode`], [`ir`] and [`codegen`]. Their product runs on the
//! crate [`rbsc_runtime`]. A [`scenario::Job`] takes a file through all of them:
//!
//! ```
//! use rbsc::scenario::{Input, Job};
//! use rbsc::source::Source;
//! use rbsc_runtime::{Engine, Settings, Stop, Until};
//!
//! let script = Source::new("hello.bas", "print \"6 * 7 = \" + 6 * 7\nend");
//! let job = Job::of_script(&script, &Input::default())?;
//! let mut simulation = job.start(Settings::new(Engine::Jit))?;
//!
//! assert_eq!(simulation.run(100, Until::Asleep), Stop::Asleep);
//! assert_eq!(simulation.robot(0).log, ["6 * 7 = 42"]);
//! # Ok::<(), rbsc::diagnostic::Diagnostics>(())
//! ```

mod aot;
pub mod bytecode;
pub mod cli;
pub mod codegen;
pub mod format;
mod fuzz;
pub mod ir;
pub mod lint;
mod lsp;
pub mod scenario;
mod script_file;
pub mod session;
mod shard;
#[cfg(feature = "studio")]
mod studio;
mod sweep;
pub mod syntax;
mod wording;

pub use rbsc_source::{diagnostic, source};
