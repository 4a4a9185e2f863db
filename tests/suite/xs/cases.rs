//! The conformance cases and the workloads, whose expected output comes from the original XS.

use super::file_of;
use crate::support::{files_in, finish, rbsc};

const CASES: &[&str] = &["tests/cases/xs", "tests/cases/xs/io"];

/// Runs the programs that `chosen` accepts by name.
fn check_cases(folders: &[&str], options: &[&str], chosen: impl Fn(&str) -> bool) {
    for program in folders.iter().flat_map(|folder| files_in(folder, "lsp")) {
        let name = program.file_name().unwrap().to_str().unwrap();
        if chosen(name) {
            let typed = file_of(&std::fs::read(program.with_extension("in")).unwrap_or_default());
            let run = finish(
                rbsc().args(["xs", name]).args(options).current_dir(program.parent().unwrap()).stdin(typed),
            );
            let wanted = std::fs::read_to_string(program.with_extension("out")).unwrap();
            assert_eq!((run.status, run.stdout), (Some(0), wanted), "{name}: {}", run.stderr);
        }
    }
}

/// Whether a case runs for millions of steps.
fn is_long(name: &str) -> bool {
    name.starts_with("tail-") || name.starts_with("gc-")
}

#[test]
fn short_cases_write_what_the_original_wrote() {
    check_cases(CASES, &[], |name| !is_long(name));
}

#[test]
fn long_cases_write_what_the_original_wrote() {
    check_cases(CASES, &[], is_long);
}

#[test]
fn cases_survive_a_collection_at_every_allocation() {
    check_cases(CASES, &["--always-collect"], |name| !is_long(name));
}

#[test]
fn workloads_write_what_the_original_wrote() {
    check_cases(&["benches/workloads/xs"], &[], |_| true);
}
