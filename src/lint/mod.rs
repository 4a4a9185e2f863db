//! Warnings: code that compiles, but can hardly be what its author meant.
//!
//! A warning has four parts:
//!
//! | Part | Where |
//! |---|---|
//! | Its variant of [`ScriptWarning`] | `src/lint/warning.rs` |
//! | Its check | One of the files beside it, which [`check`] calls |
//! | Its text | `src/wording/lint.rs` |
//! | Its snapshot | `tests/suite/front_end/warnings.rs`, which fails if a variant has none |

mod abstract_value;
mod expressions;
mod flow;
mod semicolons;
mod variables;
mod warning;

use rbsc_runtime::program::Program;
pub use warning::{ComparedValue, ComparisonAdvice, ScriptWarning};

use crate::bytecode::{self, BytecodeMistake};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::source::Source;
use crate::syntax::{self, Located, SyntaxMistake};

/// All that is wrong with a script, not yet worded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptProblems<'a> {
    /// What the parser finds.
    pub syntax_mistakes: Vec<Located<'a, SyntaxMistake<'a>>>,
    /// What the bytecode generator finds.
    pub bytecode_mistakes: Vec<Located<'a, BytecodeMistake<'a>>>,
    /// What the checks of this module find.
    pub warnings: Vec<Located<'a, ScriptWarning<'a>>>,
}

/// Checks a text, which need not be a valid script.
///
/// `is_preset` tells, by its name in lower case, whether a variable gets a value from outside the script.
pub fn check<'a>(text: &'a str, is_preset: &dyn Fn(&str) -> bool) -> ScriptProblems<'a> {
    let script = syntax::parse(text);
    let (code, bytecode_mistakes) = bytecode::generate(&script);
    let mut warnings = expressions::check(&script);
    warnings.extend(semicolons::check(&script));
    // These look at the whole script, so the lines that mistakes leave out would mislead them.
    if script.mistakes.is_empty() && bytecode_mistakes.is_empty() {
        warnings.extend(variables::check(&script, is_preset));
        warnings.extend(flow::check(&script, &code));
    }
    ScriptProblems { syntax_mistakes: script.mistakes, bytecode_mistakes, warnings }
}

/// Every error and warning of a text that is being edited, in the order of their places.
pub fn diagnose(text: &str) -> Vec<Diagnostic> {
    let problems = check(text, &|_| false);
    let mut diagnostics: Vec<_> = problems.syntax_mistakes.into_iter().map(Diagnostic::from).collect();
    diagnostics.extend(problems.bytecode_mistakes.into_iter().map(Diagnostic::from));
    diagnostics.extend(problems.warnings.into_iter().map(Diagnostic::from));
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    diagnostics
}

/// The warnings about a compiled script, if there are any. `is_preset` is as for [`check`].
pub fn warnings(program: &Program, is_preset: impl Fn(&str) -> bool) -> Option<Diagnostics> {
    let warnings = check(&program.source, &is_preset).warnings;
    if warnings.is_empty() {
        return None;
    }
    let source = Source::new(&program.name, &program.source);
    Some(Diagnostics::new(source, warnings.into_iter().map(Diagnostic::from).collect()))
}
