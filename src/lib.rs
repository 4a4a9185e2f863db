//! The compiler.

pub mod bytecode;
pub mod diagnostic;
pub mod source;
pub mod syntax;
