//! From the syntax tree to bytecode.
//!
//! The bytecode is never optimised: the number of ops decides where a tick ends, and scripts can see that.

mod error;
mod generate;
mod labels;
mod listing;
mod mistake;

pub use error::{CompileError, ScriptMistake};
pub(crate) use generate::{Code, generate};
pub use listing::listing;
pub use mistake::BytecodeMistake;
use rbsc_runtime::program::Program;

use crate::source::Source;
use crate::syntax;

/// Compiles a script to bytecode, or reports every faulty line.
pub fn compile(source: &Source) -> Result<Program, CompileError> {
    let script = syntax::parse(&source.text);
    let (code, mistakes) = generate(&script);
    if !script.mistakes.is_empty() || !mistakes.is_empty() {
        return Err(CompileError { script: source.clone() });
    }
    Ok(code.into_program(source).verify().expect("the code of a script without errors is valid"))
}
