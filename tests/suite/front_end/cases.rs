//! The conformance scripts compile, or are refused on the line that they name.

use rbsc::bytecode::compile;
use rbsc::diagnostic::Diagnostics;
use rbsc::source::Source;

use super::scripts_in;

#[test]
fn scripts_that_run_compile() {
    for path in ["tests/cases/r-basic/run", "tests/cases/r-basic/jobs"].into_iter().flat_map(scripts_in) {
        compile(&Source::read(path, None).unwrap()).unwrap();
    }
}

#[test]
fn faulty_scripts_get_one_error_on_the_right_line() {
    for path in scripts_in("tests/cases/r-basic/reject") {
        let source = Source::read(&path, None).unwrap();
        let wanted = source.text.lines().next().unwrap().strip_prefix("; error on line ").unwrap();
        let (line, message) = wanted.split_once(": ").unwrap_or((wanted, ""));
        let errors = Diagnostics::from(compile(&source).expect_err(&source.name));
        let shown = errors.to_string();
        assert!(shown.contains(&format!("{}:{line}:", source.name)) && shown.contains(message), "{shown}");
        assert_eq!(errors.list.len(), 1, "{shown}");
    }
}
