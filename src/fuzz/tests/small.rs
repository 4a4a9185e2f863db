//! The enumerated programs.

use std::collections::BTreeSet;

use crate::bytecode;
use crate::fuzz::lockstep::check;
use crate::fuzz::small::small_program_count;
use crate::fuzz::{CaseFault, CaseOrigin, Coverage, FuzzCase, FuzzFinding, small_programs};
use crate::scenario::{Input, Job};
use crate::source::Source;

#[test]
fn the_engines_agree_on_a_tenth_of_them_from_every_family() {
    let programs = small_programs();
    let share = &programs[..programs.len() / 10];
    let mut coverage = Coverage::default();
    for program in share {
        assert_eq!(check(&FuzzCase::of_small_program(&program.source), &mut coverage), Ok(()), "{program:?}");
    }
    let [in_share, in_all]: [BTreeSet<_>; 2] =
        [share, &programs].map(|list| list.iter().map(|it| it.family).collect());
    assert_eq!(in_share, in_all);
    assert!(coverage.groups["cuts"]["mid_expression"] > 0);
}

#[test]
fn every_one_compiles() {
    for program in small_programs() {
        if let Err(errors) = bytecode::compile(&Source::new("test.bas", program.source)) {
            panic!("{errors}");
        }
    }
}

#[test]
fn a_test_of_the_heading_before_two_equal_turns_is_among_them() {
    assert!(small_programs().iter().any(|it| it.source == "if dir == NORTH then turn EAST\nturn EAST"));
}

#[test]
fn they_are_mixed_with_random_cases_and_none_is_lost() {
    let kinds = |seeds: u64, programs: usize| -> String {
        let origins = CaseOrigin::interleave(0..seeds, small_programs().into_iter().take(programs), 2);
        origins.map(|origin| if origin.seed().is_some() { 'r' } else { 's' }).collect()
    };
    assert_eq!(kinds(4, 3), "ssrsrrr");
    assert_eq!(kinds(1, 6), "ssrssss");
}

#[test]
fn a_finding_is_written_ready_to_run() {
    let parent = tempfile::tempdir().unwrap();
    let finding = FuzzFinding { case: FuzzCase::of_small_program("turn a"), fault: CaseFault::Hang };
    let folder = finding.write(parent.path(), "name").unwrap();
    let job = Job::open(&folder.join("scenario.toml"), &Input::default()).unwrap();
    assert_eq!(job.scenario.scene, finding.case.scene);
}

#[test]
fn they_are_as_many_as_the_docs_say() {
    assert_eq!((small_programs().len(), small_program_count()), (10097, 10097));
}

#[test]
fn the_stored_case_of_the_suite_is_that_of_a_small_program() {
    let stored = FuzzCase::read("tests/cases/fuzz/small-program.json".as_ref()).unwrap();
    assert_eq!(stored, FuzzCase::of_small_program("a = b"));
}
