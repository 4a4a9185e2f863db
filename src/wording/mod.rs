//! The text of every error and warning, with a file for each area. Nothing imports this module.

mod aot;
mod bytecode;
mod codegen;
mod format;
mod lint;
mod lsp;
mod script_file;
#[cfg(feature = "studio")]
mod studio;
mod syntax;
