//! From the syntax tree to bytecode.
//!
//! The bytecode is never optimised: the number of ops decides where a tick ends, and scripts can see that.

mod generate;
mod labels;
mod listing;

use rbsc_runtime::program::Program;

pub use listing::{instruction, listing};

pub(crate) use generate::{Code, generate};

use crate::diagnostic::Diagnostics;
use crate::source::Source;
use crate::syntax;

/// Compiles a script to bytecode, or reports every faulty line.
pub fn compile(source: &Source) -> Result<Program, Diagnostics> {
    let mut script = syntax::parse(&source.text);
    let code = generate(&mut script);
    if !script.errors.is_empty() {
        return Err(Diagnostics::new(source.clone(), script.errors));
    }
    Ok(code.into_program(source).verify().expect("the code of a script without errors is sound"))
}
