//! Reading, writing and checking scenarios.

use rbsc::scenario::{self, Scenario};
use rbsc::source::Source;
use rbsc::{bytecode, codegen};
use rbsc_runtime::scene::Scene;
use rbsc_runtime::{Engine, Settings, Simulation};

use crate::support::{final_state, finish, rbsc, state_of};

fn start(text: &str) -> Result<Simulation, String> {
    let program = bytecode::compile(&Source::new("a.bas", "n = n + mem[1]\nend")).unwrap();
    let scripts = [codegen::load(program, Engine::Interp).unwrap()];
    let started = Scenario::parse(Source::new("s.toml", text))
        .and_then(|scenario| scenario.start(&scripts, Settings::new(Engine::Interp)));
    started.map_err(|errors| errors.to_string())
}

fn assert_same(a: &str, b: &str) {
    assert_eq!(state_of(&start(a).unwrap()), state_of(&start(b).unwrap()));
}

#[test]
fn mistakes_are_named_at_their_place() {
    for (entry, place, cause) in [
        ("[[cells]]\nordr = 'wall'", "3:1", "did you mean `order`"),
        ("[[cells]]\norder = 'wal'\nat = [0, 0, 0]", "3:9", "did you mean `wall`"),
        ("[[cells]]\norder = 'wall'\nat = [0, 4, 0]", "4:6", "y goes from 0 to 3"),
        ("[[cells]]\norder = 'wall'\nunits = 2\nat = [0, 0, 0]", "4:1", "only goes with `stack`"),
        ("[[cells]]\nmap = '''\n..\n.x\n'''", "5:2", "not in the legend"),
        ("[[robots]]\nat = [1, 1, 0]\nto = [0, 1, 0]", "4:6", "`to` is below `at`"),
        ("[[robots]]\nat = [1, 1, 0]\nevery = [1, 0, 1]", "4:13", "from 1 to"),
        ("[[robots]]\nat = [1, 1, 1]", "3:6", "cannot stand"),
        ("[[robots]]\nat = [1, 1, 0]\n[[robots]]\nat = [1, 1, 0]", "5:6", "already stands"),
        ("tile = [2，2]", "2:10", "write `,` in place of `，`"),
        ("tile = [100000, 100000]", "2:8", "over the limit"),
        ("tile = [1000, 1000]\n[[robots]]\nat = [0, 0, 0]\nto = [3, 3, 0]", "2:8", "at most 4194304 robots"),
    ] {
        let error = start(&format!("size = [4, 4, 2]\n{entry}")).err().expect(entry);
        assert!(error.contains(&format!("s.toml:{place}")) && error.contains(cause), "{error}");
    }
}

#[test]
fn huge_worlds_and_many_huge_boxes_are_refused_before_they_are_made() {
    let boxes = "[[cells]]\nterrain = 'ground'\nat = [0, 0, 0]\nto = [999, 999, 99]\n".repeat(100);
    for text in ["size = [100000, 100000, 100]".to_owned(), format!("size = [1000, 1000, 100]\n{boxes}")] {
        assert!(Scenario::parse(Source::new("s.toml", text)).unwrap_err().to_string().contains("the limit"));
    }
}

#[test]
fn line_ends_and_letter_case_change_nothing() {
    let clean = "size = [4, 4, 2]\n[[cells]]\nstack = 'heavy'\nat = [1, 2, 0]\n";
    for saved in
        [clean.replace('\n', " \r\n"), clean.replace('\n', "\r"), format!("\u{FEFF}{}", clean.to_uppercase())]
    {
        assert_same(clean, &saved);
    }
}

#[test]
fn a_map_has_north_at_the_top_and_a_hollow_box_has_four_sides() {
    let head = "size = [5, 5, 2]\nlegend.w = { order = 'wall' }\n[[cells]]\nat = [1, 0, 0]\n";
    let boxes = "order = 'wall'\nto = [3, 2, 1]\nhollow = true\n[[cells]]\norder = 'wall'\nat = [1, 3, 0]\nto = [1, 3, 1]";
    assert_same(
        &format!("{head}layers = 2\nmap = '''\nw..\nwww\nw.w\nw w w\n'''"),
        &format!("{head}{boxes}"),
    );
}

#[test]
fn a_written_scenario_starts_the_same() {
    let mut site = Scenario::site();
    site.scene.populate(70.try_into().unwrap());
    let text = scenario::write(&site.scene, &["odd \"name\"\\.bas"]);
    let written = Scenario::parse(Source::new("s.toml", &text)).unwrap().scene;
    assert_eq!(written, Scene { cells: site.scene.fills().collect(), drawings: Vec::new(), ..site.scene });
    assert_same(&text, &scenario::write(&scenario::scene_of(&start(&text).unwrap()), &["a.bas"]));
}

#[test]
fn starting_values_and_the_expected_outcome_set_the_exit_status() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.bas"), "n = n + mem[1]\nprint n\nend").unwrap();
    let text = "size = [2, 2, 1]\nrobots = [{ at = [0, 0, 0], script = 'a.bas', vars.N = 2, mem = [0, 3] }]\n\
                [expect]\nticks = { max = 1 }\nrobots = [{ vars.n = 5, printed = '5' }]";
    std::fs::write(folder.path().join("s.toml"), text).unwrap();
    let run = |options: &[&str]| finish(rbsc().current_dir(&folder).arg("s.toml").args(options));
    assert_eq!(run(&[]).status, Some(0));
    let missed = run(&["--set", "mem[1]=4"]);
    assert_eq!(missed.status, Some(3));
    assert!(missed.stderr.contains("`n` of robot 0 to be 5, but it is 6"), "{}", missed.stderr);
    assert_eq!(run(&["--set", "m=1"]).status, Some(1));
    assert_eq!(run(&["--set", "n"]).status, Some(2));
}

#[test]
fn the_tick_limit_ends_a_run() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.bas"), "turn RIGHT").unwrap();
    std::fs::write(
        folder.path().join("s.toml"),
        "size = [1, 1, 1]\nticks = 7\nrobots = [{ at = [0, 0, 0] }]",
    )
    .unwrap();
    assert_eq!(final_state(rbsc().current_dir(&folder).args(["a.bas", "--world", "s.toml"]))["tick"], 7);
}

#[test]
fn the_scenarios_in_the_manual_start() {
    let manual = include_str!("../../docs/scenarios.md");
    let blocks: Vec<_> =
        manual.split("```toml").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        start(block).map(drop).unwrap();
    }
}

#[test]
fn maps_and_boxes_overwrite_each_other_in_order() {
    let head = "size = [5, 1, 1]\nlegend = { w = { order = 'wall' }, p = { order = 'pillar' } }\n";
    let order = |part: &str, from: u8| format!("{{ order = '{part}', at = [{from}, 0, 0], to = [4, 0, 0] }}");
    let [floor, stair] = [order("floor", 0), order("stair", 3)];
    let [wall, pillar] = [order("wall", 1), order("pillar", 2)];
    assert_same(
        &format!("{head}cells = [{floor}, {{ map = '.wwww' }}, {{ map = '..ppp' }}, {stair}]"),
        &format!("{head}cells = [{floor}, {wall}, {pillar}, {stair}]"),
    );
}

/// Checks a scenario with 400 MB of address space.
#[cfg(target_os = "linux")]
fn check_with_little_memory(text: &str) -> crate::support::Finished {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("s.toml"), text).unwrap();
    let command = "ulimit -v 400000 && exec \"$0\" check s.toml";
    finish(
        std::process::Command::new("sh")
            .args(["-c", command, env!("CARGO_BIN_EXE_rbsc")])
            .current_dir(&folder),
    )
}

#[cfg(target_os = "linux")]
#[test]
fn large_scenarios_fit_in_little_memory_or_are_refused() {
    let head = "size = [2000, 2000, 1]\nlegend = { w = { order = 'wall' }, g = { terrain = 'ground' } }\n";
    let entries = "[[cells]]\norder = 'wall'\nat = [1, 2, 0]\n".repeat(150_000);
    let map = format!("[[cells]]\nmap = '''\n{}'''", ("wg".repeat(1000) + "\n").repeat(2000));
    for body in [entries, map] {
        let finished = check_with_little_memory(&format!("{head}{body}"));
        assert_eq!(finished.status, Some(0), "{finished:?}");
    }
    let refused = check_with_little_memory(&format!("{head}expect.robots = [{}]", "{},".repeat(4_000_000)));
    assert!(
        refused.status == Some(1) && refused.stderr.contains("the system's limit leaves"),
        "{}",
        refused.stderr
    );
}

#[cfg(target_os = "linux")]
#[test]
fn no_shape_of_large_scenario_aborts() {
    let robot = "[[robots]]\nat = [5, 5, 0]\n";
    let expected = format!("{{mem=[{}1]}},", "1,".repeat(31)).repeat(120_000);
    for (text, complaint) in [
        (format!("{robot}[expect]\nrobots=[{expected}]"), "of memory"),
        (format!("legend.a.order='wall'\ncells=[{}]", "{map='a'},".repeat(1_100_000)), "of memory"),
        (format!("cells=[{}]", "1,".repeat(2_000_000)), "must be a table"),
        (format!("x=[{}", "1,".repeat(4_500_000)), "of memory"),
    ] {
        let finished = check_with_little_memory(&format!("size=[9,9,9]\n{text}"));
        assert!(
            finished.status == Some(1) && finished.stderr.contains(complaint),
            "{:.300}",
            finished.stderr
        );
    }
}

#[test]
fn a_japanese_key_is_told_to_get_quotes() {
    let text = "size = [2, 2, 1]\n[legend]\n壁 = { order = 'wall' }";
    let errors = rbsc::scenario::Scenario::parse(rbsc::source::Source::new("a.toml", text)).unwrap_err();
    assert!(errors.to_string().contains("in quotes: `\"壁\"`"), "{errors}");
}
