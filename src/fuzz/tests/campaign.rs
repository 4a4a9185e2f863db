//! Child processes that fail, and what is written and said about a finding.

use std::num::NonZeroUsize;
use std::process::Command;
use std::time::Duration;

use crate::fuzz::{
    Campaign, CampaignReport, CampaignScope, CaseFault, CaseOrigin, Coverage, FuzzCase, FuzzFinding,
    SmallProgram, generate,
};
use crate::scenario::{Input, Job};

#[test]
fn a_finding_is_written_ready_to_run() {
    let parent = tempfile::tempdir().unwrap();
    let finding = FuzzFinding { case: generate(3, None), fault: CaseFault::Crash("two\nlines".into()) };
    let folder = finding.write(parent.path(), "name").unwrap();
    assert_ne!(finding.write(parent.path(), "name").unwrap(), folder);

    assert_eq!(FuzzCase::read(&folder.join("case.json")).unwrap(), finding.case);
    let job = Job::open(&folder.join("scenario.toml"), &Input::default()).unwrap();
    assert_eq!(job.scenario.scene, finding.case.scene);
    assert_eq!(job.programs[0].source, finding.case.scripts[0]);
}

/// The fault that a campaign finds if this is its child.
fn fault_with(launcher: fn() -> Command, timeout: Duration) -> CaseFault {
    let campaign =
        Campaign { launcher: &launcher, workers: NonZeroUsize::MIN, timeout, is_cancelled: &|| false };
    let seeds = (5..9).map(CaseOrigin::Seed);
    let (origin, finding) = campaign.search(seeds, None, &mut Coverage::default()).unwrap().unwrap();
    assert_eq!((origin, finding.case), (CaseOrigin::Seed(5), generate(5, None)));
    finding.fault
}

#[test]
fn a_child_that_ends_is_a_crash() {
    let ends = || {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.arg("--no-such-option");
        command
    };
    let fault = fault_with(ends, Duration::MAX);
    assert!(matches!(&fault, CaseFault::Crash(words) if words.contains("no-such-option")), "{fault}");
}

#[test]
fn a_child_that_stays_silent_is_a_hang() {
    // It writes nothing until its input ends.
    let silent = || Command::new("sort");
    assert_eq!(fault_with(silent, Duration::from_millis(1)), CaseFault::Hang);
}

#[test]
fn a_headline_quotes_only_the_start_of_a_long_program() {
    let headline = |source: String| {
        let origin = CaseOrigin::Small(SmallProgram { family: "jumps", source });
        CaseFault::Hang.headline(Some(&origin)).to_string()
    };
    assert_eq!(headline("*top\nstep".into()), r#"small program "*top\nstep": hang: the case did not finish"#);
    assert_eq!(
        headline("a".repeat(1024)),
        format!("small program {:?}...: hang: the case did not finish", "a".repeat(60))
    );
}

#[test]
fn a_finding_that_cannot_be_written_is_still_reported() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut report = CampaignReport::new(CampaignScope::OneCase);
    let finding = FuzzFinding { case: generate(3, None), fault: CaseFault::Hang };
    let error = report.add(None, CaseFault::Hang, &finding, file.path()).unwrap_err();
    assert!(error.to_string().starts_with("cannot write to "), "{error}");

    let ending = "Shrunk to: hang: the case did not finish\nIts files could not be written.\nThe fault is in rbsc, not in the script.";
    assert!(report.to_string().ends_with(ending), "{report}");
    let listed =
        serde_json::json!([{ "seed": null, "fault": "hang", "shrunk_fault": "hang", "folder": null }]);
    assert_eq!(serde_json::to_value(&report).unwrap()["findings"], listed);
}
