//! Warnings: code that compiles, but can hardly be what its author meant.

mod expressions;
mod flow;
mod knowledge;
mod variables;
mod wording;

use rbsc_runtime::program::Program;

use crate::bytecode::{self, Code};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::source::Source;
use crate::syntax::{self, ast::Script};

/// Every error and warning of a text that is being edited, in the order of their places.
pub fn diagnose(text: &str) -> Vec<Diagnostic> {
    let script = syntax::parse(text);
    let (code, mut diagnostics) = bytecode::generate(&script);
    // The warnings that look at the whole script would be misled by the holes that errors leave.
    if diagnostics.is_empty() {
        diagnostics = whole_script_warnings(&script, &code, &|_| false);
    }
    diagnostics.extend(expressions::check(&script));
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    diagnostics
}

/// The warnings about a compiled script, if there are any.
///
/// `is_preset` tells, by its name in lower case, whether a variable gets a value from outside the script.
pub fn warnings(program: &Program, is_preset: impl Fn(&str) -> bool) -> Option<Diagnostics> {
    let script = syntax::parse(&program.source);
    let (code, errors) = bytecode::generate(&script);
    // A saved program can have been edited, so that its source no longer compiles.
    if !errors.is_empty() {
        return None;
    }
    let mut warnings = whole_script_warnings(&script, &code, &is_preset);
    warnings.extend(expressions::check(&script));
    (!warnings.is_empty()).then(|| Diagnostics::new(Source::new(&program.name, &program.source), warnings))
}

fn whole_script_warnings(script: &Script, code: &Code, is_preset: &dyn Fn(&str) -> bool) -> Vec<Diagnostic> {
    let mut warnings = variables::check(script, is_preset);
    warnings.extend(flow::check(script, code));
    warnings
}
