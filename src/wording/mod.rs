//! The text of every error and warning, with a file for each area. Nothing imports this module.

mod bytecode;
mod format;
mod lint;
mod lsp;
mod script_file;
mod syntax;
#[cfg(feature = "studio")]
mod studio;
