//! Sessions, scripts, and the question before edits are lost.

use std::fs;

use eframe::egui::{Key, Modifiers, ViewportCommand};
use rbsc_runtime::{Engine, Settings};

use super::{COUNTER, TestWindow, state_after};
use crate::scenario::{Input, Job};
use crate::source::Source;
use crate::studio::driver::files::{self, WorldFormat};

#[test]
fn a_session_comes_back_as_saved_but_for_the_target_and_reset_returns_to_it() {
    let mut window = TestWindow::with_script("n = n + 1\nx = find(WALL)\ngo\n");
    window.ticks(2);
    window.expect(&["target: (5, 7, 0)", "go_result: GO_MOVED"]);
    window.choose_file("Save session…", "walk");
    window.ticks(1);
    window.choose_file("Load session…", "walk.rbs");
    window.expect(&["Tick 2", "n: 2", "target: none", "go_result: GO_NONE"]);
    window.ticks(1);
    window.click("Reset");
    window.expect(&["Tick 2", "n: 2"]);
    assert_eq!(state_after(&window.path("walk.rbs"), 3)["robots"][0]["vars"]["n"], 5);
}

#[test]
fn a_cp932_script_is_imported_and_saved_back_in_its_own_form() {
    let mut window = TestWindow::with_script(COUNTER);
    let encoded = |text| encoding_rs::SHIFT_JIS.encode(text).0.into_owned();
    fs::write(window.path("jp.bas"), encoded("print \"材料を探しています\"\r\nwait\r\n")).unwrap();
    window.choose_file("Import script…", "jp.bas");
    assert_eq!(window.program(), "print \"材料を探しています\"\nwait\n");
    window.expect(&["jp.bas", "not applied"]);

    window.type_program("; 柱を建てる\nwait\n");
    window.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read(window.path("jp.bas")).unwrap(), encoded("; 柱を建てる\r\nwait\r\n"));
}

#[test]
fn a_scenario_that_is_saved_under_a_named_encoding_opens_under_it() {
    let (folder, text) = (tempfile::tempdir().unwrap(), "print \"柱\"\nwait\n");
    let input = Input { encoding: Some(encoding_rs::EUC_JP), ..Input::default() };
    let job = Job::of_script(&Source::new("new.bas", text), &input).unwrap();
    let (simulation, scenario) =
        (job.start(Settings::new(Engine::Interp)).unwrap(), folder.path().join("a.toml"));
    for _ in 0..2 {
        files::save(&simulation, WorldFormat::Scenario, &scenario, input.encoding).unwrap();
    }
    assert_eq!(super::open_simulation(&scenario, &input).script(0).program().source, text);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_bad_file_is_refused_and_changes_nothing() {
    let mut window = TestWindow::with_script(COUNTER);
    window.ticks(1);
    for (item, name, content, complaint) in [
        ("Import script…", "long.bas", "wait\n".repeat(13_108), "65,535"),
        ("Load session…", "text.rbs", "wait".into(), "not a saved session"),
        ("Open scenario…", "flat.toml", "size = [1, 1]".into(), "flat.toml:1:"),
    ] {
        fs::write(window.path(name), content).unwrap();
        window.choose_file(item, name);
        assert!(window.shows_part(complaint), "{:?}", window.labels());
        window.click("Close");
        window.expect(&["n: 1"]);
        assert_eq!(window.program(), COUNTER);
    }
}

#[test]
fn a_file_is_replaced_only_by_the_button_that_says_so() {
    let mut window = TestWindow::with_script(COUNTER);
    fs::write(window.path("old.bas"), "end\n").unwrap();
    window.choose_file("Save script as…", "old.bas");
    assert_eq!(fs::read_to_string(window.path("old.bas")).unwrap(), "end\n");
    window.click("Replace");
    assert_eq!(fs::read_to_string(window.path("old.bas")).unwrap(), COUNTER);
}

#[test]
fn closing_asks_about_the_text_and_can_save_it_first() {
    assert!(TestWindow::with_script(COUNTER).close());

    let mut window = TestWindow::with_script(COUNTER);
    window.type_program("step\n");
    window.click("Apply to all");
    assert!(!window.close());
    window.click("Cancel");
    assert!(!window.close());
    window.click("Save first");
    assert_eq!(fs::read_to_string(window.path("robot.bas")).unwrap(), "step\n");
    assert!(window.has_sent(&ViewportCommand::Close));
}

#[test]
fn closing_asks_about_the_site_and_about_a_program_that_is_not_on_show() {
    let mut window = TestWindow::with_script(COUNTER);
    window.click("Marker");
    window.click_cell([5, 4, 0]);
    assert!(!window.close());
    window.expect(&["Your changes to the site are not saved."]);

    let mut window = TestWindow::with_script(COUNTER);
    window.type_program("step\n");
    window.click("Apply to robot 0");
    window.click("Next robot");
    assert!(!window.close());
    window.click("Save first");
    window.name_file("both");
    assert!(window.path("both.rbs").is_file() && window.has_sent(&ViewportCommand::Close));
}

#[test]
fn importing_and_opening_ask_before_they_replace_the_text() {
    let mut window = TestWindow::with_script(COUNTER);
    for (item, name) in [("Import script…", "robot.bas"), ("Open scenario…", "yard.toml")] {
        window.type_program("step\n");
        window.choose_file(item, name);
        window.click("Cancel");
        assert_eq!(window.program(), "step\n");
        window.choose_file(item, name);
        window.click("Discard");
        assert_eq!(window.program(), COUNTER);
    }
}

#[test]
fn a_scenario_that_is_saved_again_keeps_its_starting_values() {
    let yard =
        "size = [3, 3, 1]\nrobots = [{ at = [1, 1, 0], script = 'robot.bas', vars.n = 40, mem = [0, 7] }]";
    let mut window = TestWindow::with_files(&[("yard.toml", yard), ("robot.bas", COUNTER)]);
    window.choose_file("Save scenario…", "again");
    let state = |name| state_after(&window.path(name), 1);
    assert_eq!(state("again.toml")["robots"][0]["vars"]["n"], 41);
    assert_eq!(state("again.toml"), state("yard.toml"));
}

/// Has the second code of `≒`, a user-defined character, and two kinds of line end.
const IRREGULAR: &[u8] = b"print \"\x87\x90\" + 1 ; \xF0\x40\r\nwait\n";

fn with_irregular_script() -> TestWindow {
    let mut window = TestWindow::with_script(COUNTER);
    fs::write(window.path("jp.bas"), IRREGULAR).unwrap();
    window.choose_file("Import script…", "jp.bas");
    window
}

#[test]
fn saving_keeps_the_bytes_of_what_was_not_edited() {
    let mut window = with_irregular_script();
    window.choose_file("Save script as…", "copy.bas");
    assert_eq!(fs::read(window.path("copy.bas")).unwrap(), IRREGULAR);
    window.type_program(&window.program().replace('1', "2"));
    window.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read(window.path("copy.bas")).unwrap(), b"print \"\x87\x90\" + 2 ; \xF0\x40\r\nwait\n");
}

#[test]
fn a_character_that_the_encoding_lacks_is_saved_only_after_a_question() {
    let mut window = with_irregular_script();
    window.type_program("print \"¥5\"\n");
    window.press(Modifiers::COMMAND, Key::S);
    assert!(window.shows_part("jp.bas:1:8: CP932 has no code for `¥`"), "{:?}", window.labels());
    window.click("Cancel");
    assert_eq!(fs::read(window.path("jp.bas")).unwrap(), IRREGULAR);
    window.press(Modifiers::COMMAND, Key::S);
    window.click("Save as UTF-8");
    assert_eq!(fs::read_to_string(window.path("jp.bas")).unwrap().trim_end(), "print \"¥5\"");
}
