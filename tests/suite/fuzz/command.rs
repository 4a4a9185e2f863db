//! `rbsc fuzz`, and its child processes.

use std::num::NonZeroUsize;
use std::process::Command;
use std::time::Duration;

use rbsc::fuzz::{Campaign, Case, Coverage, Fault, Finding, Origin, generate, small_programs};
use rbsc::scenario::{Input, Job};
use serde_json::{Value, json};

use crate::support::{final_state, finish, rbsc};

const SCENARIO: &str = "tests/cases/r-basic/jobs/tower.toml";

fn summary(arguments: &str) -> Value {
    final_state(rbsc().arg("fuzz").args(arguments.split(' ')))
}

fn sum(left: &Value, right: &Value) -> Value {
    match (left, right) {
        (Value::Object(left), _) => {
            left.iter().map(|(key, value)| (key.clone(), sum(value, &right[key]))).collect()
        }
        (Value::Number(left), _) => json!(left.as_u64().unwrap() + right.as_u64().unwrap()),
        _ => left.clone(),
    }
}

#[test]
fn shards_add_up_to_the_whole_on_any_number_of_threads() {
    let whole = summary("--seed 3 --cases 7 --threads 3");
    assert_eq!((&whole["cases"], &whole["findings"]), (&json!(7), &json!([])));
    let [first, second] =
        ["1/2", "2/2"].map(|shard| summary(&format!("--seed 3 --cases 7 --threads 1 --shard {shard}")));
    assert_eq!(sum(&first, &second), whole);
    let last = summary(&format!("--seed {} --cases 1", Campaign::case_seed(3, 6)));
    assert_eq!(last, summary("--seed 3 --cases 7 --shard 7/7"));
}

#[test]
fn small_programs_are_checked_unless_the_campaign_is_short_or_has_a_script() {
    let counts = |arguments: &str| {
        let summary = summary(arguments);
        let families = summary["coverage"]["small"].as_object().into_iter().flat_map(|it| it.values());
        (summary["cases"].as_u64().unwrap(), families.map(|count| count.as_u64().unwrap()).sum::<u64>())
    };
    let share = (small_programs().len() as u64).div_ceil(1000);
    assert_eq!(counts("--shard 1/1000"), (1, share));
    assert_eq!(counts("--shard 1/1000 --only small"), (0, share));
    assert_eq!(counts("--shard 1/1000 --only random"), (1, 0));
    assert_eq!(counts("--shard 1/1000 --cases 999"), (1, 0));
    assert_eq!(counts("--shard 1/1000 tests/cases/r-basic/jobs/first_builder.bas"), (1, 0));
}

#[test]
fn a_script_is_kept_while_the_world_varies() {
    let summary = summary("tests/cases/r-basic/jobs/first_builder.bas --seed 3 --cases 5");
    assert_eq!(summary["programs"], 5);
    assert_ne!(summary["coverage"]["ops"]["find"], 0);
    assert_eq!(summary["coverage"]["ops"]["store_mem"], 0);
}

#[test]
fn a_scenario_is_checked_in_lockstep() {
    let robots = final_state(rbsc().args([SCENARIO, "--ticks", "0"]))["robots"].as_array().unwrap().len();
    assert_eq!(summary(&format!("{SCENARIO} --ticks 30"))["robot_ticks"], 30 * robots);
    let shown = finish(rbsc().args(["fuzz", SCENARIO, "--ticks", "30"])).stdout;
    assert!(shown.ends_with("No mismatch, crash or hang.\n"), "{shown}");
}

#[test]
fn options_that_do_not_fit_are_refused() {
    for arguments in [
        "--shard 0/2",
        "--shard 3/2",
        "--cases 1 --seconds 1",
        "--robots 2",
        "a.toml --cases 2",
        "--only small --cases 2",
        "--only small a.bas",
        "--only random a.toml",
    ] {
        assert_eq!(finish(rbsc().arg("fuzz").args(arguments.split(' '))).status, Some(2), "{arguments}");
    }
}

#[test]
fn a_finding_is_written_ready_to_run() {
    let parent = tempfile::tempdir().unwrap();
    let finding = Finding { case: generate(3, None), fault: Fault::Crash("two\nlines".into()) };
    let folder = finding.write(parent.path(), "name").unwrap();
    assert_ne!(finding.write(parent.path(), "name").unwrap(), folder);

    assert_eq!(Case::read(&folder.join("case.json")).unwrap(), finding.case);
    let job = Job::open(&folder.join("scenario.toml"), &Input::default()).unwrap();
    assert_eq!(job.scenario.scene, finding.case.scene);
    assert_eq!(job.programs[0].source, finding.case.scripts[0]);
    assert_eq!(final_state(rbsc().arg("fuzz").arg(folder.join("case.json"))), summary("--seed 3 --cases 1"));
}

/// The fault that a campaign finds if this is its child.
fn fault_with(launcher: fn() -> Command, patience: Duration) -> Fault {
    let campaign =
        Campaign { launcher: &launcher, workers: NonZeroUsize::MIN, patience, is_cancelled: &|| false };
    let seeds = (5..9).map(Origin::Seed);
    let (origin, finding) = campaign.search(seeds, None, &mut Coverage::default()).unwrap().unwrap();
    assert_eq!((origin, finding.case), (Origin::Seed(5), generate(5, None)));
    finding.fault
}

#[test]
fn a_child_that_ends_is_a_crash() {
    let ends = || {
        let mut command = rbsc();
        command.arg("--no-such-option");
        command
    };
    let fault = fault_with(ends, Duration::MAX);
    assert!(matches!(&fault, Fault::Crash(words) if words.contains("--no-such-option")), "{fault}");
}

#[test]
fn a_child_that_stays_silent_is_a_hang() {
    let endless = || {
        let mut command = rbsc();
        command.args(["tests/cases/r-basic/run/budget-endless.bas", "--quiet", "--ticks", "1000000000000"]);
        command
    };
    assert_eq!(fault_with(endless, Duration::from_millis(1)), Fault::Hang);
}

#[test]
#[cfg(unix)]
fn a_pause_is_not_a_hang() {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;
    use std::thread::sleep;

    use nix::sys::signal::{Signal, kill, killpg};
    use nix::unistd::Pid;

    let findings = tempfile::tempdir().unwrap();
    let mut command = rbsc();
    command.args(["fuzz", "tests/cases/r-basic/run/budget-endless.toml", "--ticks", "1000000000000"]);
    command.args(["--timeout", "2", "--json", "--output"]).arg(findings.path());
    let campaign = command.process_group(0).stdout(Stdio::piped()).spawn().unwrap();
    // The child may go on a moment after its parent, as it can after `fg`.
    let (group, pause) = (Pid::from_raw(campaign.id().cast_signed()), |ms| sleep(Duration::from_millis(ms)));
    pause(500);
    killpg(group, Signal::SIGSTOP).unwrap();
    pause(3500);
    kill(group, Signal::SIGCONT).unwrap();
    pause(300);
    killpg(group, Signal::SIGCONT).unwrap();
    pause(300);
    kill(group, Signal::SIGINT).unwrap();

    let summary: Value = serde_json::from_slice(&campaign.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!((&summary["findings"], &summary["interrupted"]), (&json!([]), &json!(true)));
}
