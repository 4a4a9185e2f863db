//! The front end and the tools that are built on it.

mod bytecode;
mod cases;
mod decoding;
mod docs;
mod errors;
mod format;
mod lsp;
mod robustness;
mod warnings;

use std::fs;
use std::path::{Path, PathBuf};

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

/// The scripts in a folder of the repository and below it, in order. There is at least one.
fn scripts_in(folder: &str) -> Vec<PathBuf> {
    let mut scripts = Vec::new();
    let mut pending = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)];
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "bas") {
            scripts.push(path);
        }
    }
    assert!(!scripts.is_empty(), "no scripts in {folder}");
    scripts.sort();
    scripts
}
