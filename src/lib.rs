//! The compiler.

pub mod aot;
pub mod bytecode;
pub mod codegen;
pub mod diagnostic;
pub mod format;
pub mod fuzz;
pub mod ir;
pub mod lint;
pub mod lsp;
pub mod scenario;
pub mod session;
pub mod shard;
pub mod source;
pub mod sweep;
pub mod syntax;
pub mod xs;
