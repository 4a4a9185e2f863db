//! Changing the site with the mouse.

use eframe::egui::{Modifiers, vec2};
use serde_json::json;

use super::{COUNTER, TestWindow, state_after};

#[test]
fn a_site_made_with_the_mouse_runs_as_a_scenario() {
    let mut window = TestWindow::with_script(COUNTER);
    window.click("Erase");
    for cell in [[5, 7, 0], [8, 2, 1], [8, 2, 0], [2, 3, 0]] {
        window.click_at(window.locate(cell) - vec2(0.0, 20.0), Modifiers::NONE);
    }
    for (tool, option, cell) in [
        ("Stack", "Tensile", [1, 8, 0]),
        ("Marker", "Blue cube", [4, 8, 0]),
        ("Robot", "West", [9, 8, 0]),
        ("Order", "Pillar", [6, 4, 0]),
    ] {
        window.click(tool);
        window.click(option);
        window.click_cell(cell);
    }
    window.click_at(window.locate([8, 4, 0]), Modifiers::SHIFT);
    window.type_program("n = 5\nwait\n");
    window.click("Apply to robot 1");
    window.choose_file("Save scenario…", "mine");

    let state = state_after(&window.path("mine.toml"), 1);
    let pillar = |x| json!({"at": [x, 4, 0], "kind": "order", "part": "PILLAR"});
    let stack = json!({"at": [1, 8, 0], "kind": "stack", "material": "TENSILE", "units": 4});
    let marker = json!({"at": [4, 8, 0], "kind": "marker", "marker": "MK_BLUE_CUBE"});
    assert_eq!(state["cells"], json!([pillar(6), pillar(7), pillar(8), stack, marker]));
    let robots = state["robots"].as_array().unwrap().iter();
    let robots: Vec<_> =
        robots.map(|robot| json!([robot["pos"], robot["dir"], robot["vars"]["n"]])).collect();
    assert_eq!(robots, [json!([[2, 2, 0], "NORTH", 1]), json!([[9, 8, 0], "WEST", 5])]);
    assert_eq!(std::fs::read_to_string(window.path("robot.bas")).unwrap(), COUNTER);
    assert!(window.close());
}

#[test]
fn an_edit_against_the_rules_is_refused_with_its_reason() {
    let mut window = TestWindow::with_script(COUNTER);
    window.click("Robot");
    window.click_cell([5, 7, 1]);
    window.expect(&["A robot cannot stand at (5, 7, 1)"]);
    assert!(window.close());
}

#[test]
fn reset_keeps_the_set_up_and_asks_before_it_undoes_later_edits() {
    let mut window = TestWindow::with_script(COUNTER);
    window.click("Order");
    window.click_cell([5, 4, 0]);
    window.ticks(1);
    window.click("Reset");
    window.expect(&["Tick 0", "0 of 2 built"]);

    window.ticks(1);
    window.click_cell([9, 8, 0]);
    window.click("Reset");
    window.expect(&["Tick 1", "0 of 3 built", "Discard your changes?"]);
    window.click("Discard");
    window.expect(&["Tick 0", "0 of 2 built"]);
}

#[test]
fn a_program_stays_with_its_robot_when_reset_brings_back_another() {
    let mut window = TestWindow::with_script(COUNTER);
    window.ticks(1);
    window.click("Erase");
    window.click_cell([2, 2, 0]);
    window.click("Next robot");
    window.type_program("n = 77\nwait\n");
    window.click("Apply to robot 0");
    window.click("Reset");
    window.click("Discard");
    window.ticks(1);
    window.expect(&["pos: (2, 2, 0)", "n: 1"]);
    window.click("Next robot");
    window.expect(&["pos: (8, 2, 1)", "n: 77"]);
}

#[test]
fn a_program_outlasts_its_only_robot_in_the_editor() {
    let mut window = TestWindow::with_script(COUNTER);
    window.type_program("step\n");
    window.click("Apply to robot 0");
    window.click("Erase");
    window.click_cell([2, 2, 0]);
    window.expect(&["Robots: 1"]);
    assert_eq!(window.program(), "step\n");
}
