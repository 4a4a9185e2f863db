//! From the syntax tree to bytecode.
//!
//! The bytecode is never optimised: the number of ops decides where a tick ends, and scripts can see that.

mod generate;
mod labels;
mod listing;
mod mistake;

pub(crate) use generate::{Code, generate};
pub use listing::listing;
pub use mistake::BytecodeMistake;
use rbsc_runtime::program::Program;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::source::Source;
use crate::syntax;

/// Compiles a script to bytecode, or reports every faulty line.
pub fn compile(source: &Source) -> Result<Program, Diagnostics> {
    let script = syntax::parse(&source.text);
    let (code, mistakes) = generate(&script);
    let mut errors: Vec<_> = script.mistakes.into_iter().map(Diagnostic::from).collect();
    errors.extend(mistakes.into_iter().map(Diagnostic::from));
    if !errors.is_empty() {
        return Err(Diagnostics::new(source.clone(), errors));
    }
    Ok(code.into_program(source).verify().expect("the code of a script without errors is valid"))
}
