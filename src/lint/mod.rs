//! Warnings: code that compiles, but can hardly be what its author meant.

mod expressions;
mod flow;
mod knowledge;
mod semicolons;
mod variables;
mod wording;

use rbsc_runtime::program::Program;

use crate::bytecode;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::source::Source;
use crate::syntax::{self, ast::Script};

/// Every error and warning of a text that is being edited, in the order of their places.
pub fn diagnose(text: &str) -> Vec<Diagnostic> {
    let mut script = syntax::parse(text);
    let warnings = check(&mut script, &|_| false);
    let mut diagnostics = script.errors;
    diagnostics.extend(warnings);
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    diagnostics
}

/// The warnings about a compiled script, if there are any.
///
/// `is_preset` tells, by its name in lower case, whether a variable gets a value from outside the script.
pub fn warnings(program: &Program, is_preset: impl Fn(&str) -> bool) -> Option<Diagnostics> {
    let warnings = check(&mut syntax::parse(&program.source), &is_preset);
    (!warnings.is_empty()).then(|| Diagnostics::new(Source::new(&program.name, &program.source), warnings))
}

fn check(script: &mut Script, is_preset: &dyn Fn(&str) -> bool) -> Vec<Diagnostic> {
    let code = bytecode::generate(script);
    let mut warnings = expressions::check(script);
    warnings.extend(semicolons::check(script));
    // These look at the whole script, and would be misled by the holes that errors leave.
    if script.errors.is_empty() {
        warnings.extend(variables::check(script, is_preset));
        warnings.extend(flow::check(script, &code));
    }
    warnings
}
