//! The front end and the tools that are built on it.

mod bytecode;
mod cases;
mod commands;
mod decoding;
mod docs;
mod errors;
mod format;
mod lsp;
mod rewriting;
mod robustness;
mod warnings;

use std::path::PathBuf;

use rbsc::diagnostic::Diagnostics;
use rbsc::source::Source;
use rbsc_runtime::program::Program;

fn source(text: &str) -> Source {
    Source::new("robot.bas", text)
}

fn compile(text: &str) -> Result<Program, Diagnostics> {
    rbsc::bytecode::compile(&source(text))
}

/// Declares a snapshot test for each script, of all that `rbsc check` would say about it.
macro_rules! diagnosed {
    ($($name:ident: $script:expr,)*) => {$(
        #[test]
        fn $name() {
            let script: &str = &$script;
            let shown = rbsc::diagnostic::Diagnostics::new(super::source(script), rbsc::lint::diagnose(script));
            assert!(!shown.list.is_empty());
            insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!(shown) });
        }
    )*};
}
use diagnosed;

fn scripts_in(folder: &str) -> Vec<PathBuf> {
    crate::support::files_in(folder, "bas")
}
