//! The conformance cases, whose expected output comes from the original XS.

use std::fs;

use super::{ALWAYS_COLLECT, xs};
use crate::MemorySize;

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");

/// Runs the programs that `chosen` accepts by name. There must be some.
fn check_cases(memory: MemorySize, chosen: impl Fn(&str) -> bool) {
    let mut checked = 0;
    for entry in fs::read_dir(CASES).unwrap() {
        let program = entry.unwrap().path();
        let name = program.file_name().unwrap().to_str().unwrap();
        if name.ends_with(".lsp") && chosen(name) {
            let run = xs().memory(memory).program(name, fs::read_to_string(&program).unwrap()).run("");
            let wanted = fs::read_to_string(program.with_extension("out")).unwrap();
            assert_eq!((run.outcome.failed, run.stdout), (false, wanted), "{name}: {}", run.stderr);
            checked += 1;
        }
    }
    assert!(checked > 0);
}

/// Whether a case runs for millions of steps.
fn is_long(name: &str) -> bool {
    name.starts_with("tail-") || name.starts_with("gc-")
}

#[test]
fn short_cases_write_what_the_original_wrote() {
    check_cases(MemorySize::RCX, |name| !is_long(name));
}

#[test]
fn long_cases_write_what_the_original_wrote() {
    check_cases(MemorySize::RCX, is_long);
}

#[test]
fn cases_survive_a_collection_at_every_allocation() {
    check_cases(ALWAYS_COLLECT, |name| !is_long(name));
}
