//! Saving and resuming. Random sessions are covered by the fuzzer's properties.

use std::fs;
use std::path::Path;

use rbsc::scenario::{Input, Job};
use rbsc::session::load;
use rbsc_runtime::session::{MAGIC, VERSION, save, seal, unseal};
use rbsc_runtime::{Engine, Settings, Simulation, Until};
use serde_json::Value;

use crate::support::{assert_same_state, final_state, finish, rbsc, state_of};

const SITE: &str = "tests/cases/sessions/site.toml";
const VERSION_1: &str = "tests/cases/sessions/version-1.rbs";
const SAVED_TICK: u64 = 41;

fn site_after(ticks: u64, engine: Engine) -> Simulation {
    let job = Job::open(Path::new(SITE), &Input::default()).unwrap();
    let mut simulation = job.start(Settings::new(engine)).unwrap();
    simulation.run(ticks, Until::Asleep);
    simulation
}

fn without_targets(mut simulation: Simulation) -> Simulation {
    (0..simulation.robot_count()).for_each(|robot| simulation.forget_target(robot));
    simulation
}

fn refusal(bytes: &[u8]) -> String {
    load(bytes, Settings::new(Engine::Interp)).err().expect("the session was accepted").to_string()
}

#[test]
fn a_session_goes_on_exactly_on_the_other_engine() {
    let (mut cut_expressions, mut cut_prints, mut targets) = (0, 0, 0);
    for tick in 0..24 {
        let (saver, loader) = [(Engine::Jit, Engine::Interp), (Engine::Interp, Engine::Jit)][tick % 2];
        let original = site_after(tick as u64, saver);
        let script_state = original.robot(1).script_state;
        cut_expressions += script_state.numbers.len();
        cut_prints += script_state.texts.len();
        targets += usize::from(original.robot(2).navigation.target.is_some());

        let mut resumed = load(&save(&original), Settings::new(loader)).unwrap();
        let mut expected = without_targets(original);
        for ticks in [0, 1, 30] {
            expected.run(ticks, Until::Asleep);
            resumed.run(ticks, Until::Asleep);
            assert_same_state(&expected, &resumed);
        }
    }
    assert!(cut_expressions > 0 && cut_prints > 0 && targets > 0);
}

#[test]
fn a_file_of_version_1_still_loads() {
    let mut expected = without_targets(site_after(SAVED_TICK, Engine::Interp));
    let loaded = load(&fs::read(VERSION_1).unwrap(), Settings::new(Engine::Jit)).unwrap();
    assert_same_state(&expected, &loaded);

    expected.run(25, Until::Asleep);
    for engine in ["jit", "interp"] {
        let state = final_state(rbsc().args([VERSION_1, "--ticks", "25", "--engine", engine]));
        assert_eq!(state["tick"], SAVED_TICK + 25);
        assert_eq!(state["robots"], state_of(&expected)["robots"]);
    }
}

#[test]
fn version_1_credits_robots_with_the_parts_only_if_the_funds_show_it() {
    let achievement =
        |file| load(&fs::read(file).unwrap(), Settings::new(Engine::Interp)).unwrap().world().achievement();
    let (with_scenery, without) =
        (achievement(VERSION_1), achievement("tests/cases/sessions/version-1-house.rbs"));
    assert!(with_scenery.funds > 0 && with_scenery.parts == 0);

    let job = Job::open(Path::new("examples/house.bas"), &Input::default()).unwrap();
    let mut house = job.start(Settings::new(Engine::Interp)).unwrap();
    house.run(500, Until::Asleep);
    assert!(without.parts > 0 && without == house.world().achievement());
}

#[test]
fn the_command_saves_under_any_name_and_resumes_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("monday");
    let saved = final_state(rbsc().args([SITE, "--ticks", "9", "--save"]).arg(&file));
    assert_ne!(saved["robots"][2]["target"], Value::Null);

    let loaded = final_state(rbsc().arg(&file).args(["--ticks", "0"]));
    assert_eq!(loaded["robots"], state_of(&without_targets(site_after(9, Engine::Interp)))["robots"]);
    assert_eq!(loaded["cells"], saved["cells"]);

    final_state(rbsc().arg(&file).args(["--ticks", "5", "--save"]).arg(&file));
    assert_eq!(final_state(rbsc().arg(&file).args(["--ticks", "0"]))["tick"], 14);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn the_command_refuses_what_would_lose_work() {
    let folder = tempfile::tempdir().unwrap();
    let refused = |arguments: &[&str], status, cause| {
        let finished = finish(rbsc().current_dir(&folder).args(arguments));
        assert_eq!(finished.status, Some(status), "{arguments:?}");
        assert!(finished.stderr.contains(cause), "{}", finished.stderr);
    };
    fs::write(folder.path().join("a.bas"), "wait").unwrap();
    fs::write(folder.path().join("text.rbs"), "wait").unwrap();
    fs::copy(VERSION_1, folder.path().join("saved.rbs")).unwrap();
    refused(&["a.bas", "--save", "a.bas"], 2, "the name of a source");
    refused(&["a.bas", "--save", "missing/a.rbs"], 1, "its folder does not exist");
    refused(&["text.rbs"], 1, "text.rbs: this is not a saved session");
    refused(&["saved.rbs", "--robots", "5"], 1, "saved.rbs is a saved session");
}

#[test]
fn every_truncation_and_every_changed_byte_is_refused() {
    let bytes = fs::read(VERSION_1).unwrap();
    for place in 0..bytes.len() {
        assert!(refusal(&bytes[..place]).contains("cut short"));
        let mut edited = bytes.clone();
        edited[place] ^= 0x10;
        let refusal = refusal(&edited);
        assert!(place < 20 || refusal.contains("edited or damaged"), "{refusal}");
    }
    assert!(refusal(&[&bytes[..], b"\n"].concat()).contains("edited or damaged"));
}

#[test]
fn a_newer_file_asks_for_a_newer_program() {
    let newer = [&MAGIC[..], &(VERSION + 1).to_le_bytes()].concat();
    assert!(refusal(&newer).contains("a newer rbsc is needed"));
}

/// Whoever edits a file can mend its checksum too.
#[test]
fn a_resealed_file_is_refused_or_runs_alike_on_both_engines() {
    let bytes = save(&site_after(SAVED_TICK, Engine::Interp));
    let (body, mut random, mut accepted) = (unseal(&bytes).unwrap().1, fastrand::Rng::with_seed(1), 0);
    // Printable bytes are mostly sources and logs, where a change is of little interest.
    let places: Vec<_> =
        (3..body.len()).filter(|&place| body[place] < b' ' && body[place] != b'\n').collect();
    for _ in 0..150 {
        let mut edited = body.to_vec();
        edited[places[random.usize(..places.len())]] = random.u8(..40);
        let edited = seal(edited);
        let Ok(mut native) = load(&edited, Settings::new(Engine::Jit)) else { continue };
        let mut reference = native.with_settings(Settings::new(Engine::Interp));
        native.run(5, Until::Asleep);
        reference.run(5, Until::Asleep);
        assert_same_state(&reference, &native);
        accepted += 1;
    }
    assert!((5..145).contains(&accepted), "{accepted} were accepted");
}

#[cfg(unix)]
#[test]
fn a_save_that_is_killed_half_way_leaves_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.rbs");
    fs::copy(VERSION_1, &file).unwrap();
    // A write fails as it goes past the limit on a file's size.
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "ulimit -c 0; ulimit -f 1; exec \"$@\"", "sh"]).arg(rbsc().get_program());
    let finished = finish(limited.args([SITE, "--ticks", "60", "--quiet", "--save"]).arg(&file));
    assert_ne!(finished.status, Some(0));
    assert_eq!(fs::read(file).unwrap(), fs::read(VERSION_1).unwrap());
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_the_session() {
    use std::io::Read;
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.bas"), "print 1\n*idle\nwait\ngoto *idle").unwrap();
    let arguments = ["a.bas", "--ticks", "1000000000000", "--save", "a.rbs"];
    let mut child = rbsc().current_dir(&folder).args(arguments).stdout(Stdio::piped()).spawn().unwrap();
    // Once it has printed, it is running, and catches the signal.
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    Command::new("sh").arg("-c").arg(format!("kill -INT {}", child.id())).status().unwrap();
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(0));
    let state = final_state(rbsc().current_dir(&folder).args(["a.rbs", "--ticks", "0"]));
    assert_eq!(state["robots"][0]["log"][0], "1");
}
