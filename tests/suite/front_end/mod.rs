//! The front end and the tools that are built on it.

mod bytecode;
mod cases;
mod commands;
mod docs;
mod errors;
mod files;
mod format;
mod robustness;
mod warnings;

use std::path::PathBuf;

use rbsc::diagnostic::Diagnostics;
use rbsc::source::Source;
use rbsc::syntax::Located;
use rbsc_runtime::program::Program;
use strum::VariantNames;

fn source(text: &str) -> Source {
    Source::new("robot.bas", text)
}

fn compile(text: &str) -> Result<Program, Diagnostics> {
    Ok(rbsc::bytecode::compile(&source(text))?)
}

/// Declares a snapshot test for each script, of all that `rbsc check` would say about it, and `snapshot_scripts`.
macro_rules! diagnosed {
    ($($name:ident: $script:expr,)*) => {
        fn snapshot_scripts() -> Vec<String> {
            vec![$(String::from($script)),*]
        }
    $(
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

/// The variants of an enum of mistakes or warnings that are not among those `found`.
fn missing_variants<'a, Kind: VariantNames + Into<&'static str>>(
    found: impl Iterator<Item = Located<'a, Kind>>,
) -> Vec<&'static str> {
    let found: Vec<&str> = found.map(|located| located.kind.into()).collect();
    Kind::VARIANTS.iter().copied().filter(|name| !found.contains(name)).collect()
}

fn scripts_in(folder: &str) -> Vec<PathBuf> {
    crate::support::files_in(folder, "bas")
}
