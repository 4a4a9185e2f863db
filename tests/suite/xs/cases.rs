//! The cases that read files or input, and the workloads. Their expected output comes from the original XS.

use super::file_of;
use crate::support::{files_in, finish, rbsc};

fn check_cases(folder: &str, options: &[&str]) {
    for program in files_in(folder, "lsp") {
        let name = program.file_name().unwrap().to_str().unwrap();
        let typed = file_of(&std::fs::read(program.with_extension("in")).unwrap_or_default());
        let run = finish(rbsc().args(["xs", name]).args(options).current_dir(folder).stdin(typed));
        let wanted = std::fs::read_to_string(program.with_extension("out")).unwrap();
        assert_eq!((run.status, run.stdout), (Some(0), wanted), "{name}: {}", run.stderr);
    }
}

#[test]
fn cases_that_read_write_what_the_original_wrote() {
    check_cases("tests/cases/xs/io", &[]);
    check_cases("tests/cases/xs/io", &["--always-collect"]);
}

#[test]
fn workloads_write_what_the_original_wrote() {
    check_cases("benches/workloads/xs", &[]);
}
