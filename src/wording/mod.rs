//! The text of every error and warning, with a file for each area. Nothing imports this module.

mod aot;
mod bytecode;
mod codegen;
mod entry_points;
mod format;
mod fuzz;
mod lint;
mod lsp;
mod scenario;
mod script_file;
mod session;
mod shard;
#[cfg(feature = "studio")]
mod studio;
mod sweep;
mod syntax;
