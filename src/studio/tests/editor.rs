//! Typing, applying, and breakpoints.

use eframe::egui::{Event, ImeEvent, Key, Modifiers};
use egui_kittest::kittest::{NodeT as _, Queryable as _};

use super::{COUNTER, TestWindow};

#[test]
fn apply_restarts_the_script_and_keeps_mem_log_place_and_load() {
    let mut window = TestWindow::with_script(
        "n = 7\nmem[0] = 9\nprint \"old\"\nx = 1 / 0\nget\nx = find(WALL)\ngo\nend\n",
    );
    window.ticks(3);
    window.expect(&["state: asleep", "go_result: GO_MOVED", "target: (5, 7, 0)", "Division by zero"]);
    window.type_program(COUNTER);
    window.click("Apply to all");
    window.expect(&["state: awake", "n: 0", "go_result: GO_NONE", "target: none", "Tick 3"]);
    window.expect(&["mem[0] = 9", "old", "pos: (3, 2, 0)", "carrying: 1 × HEAVY"]);
    assert!(!window.shows("Division by zero"));
}

#[test]
fn apply_to_one_leaves_the_others_and_outlasts_a_reset() {
    let mut window = TestWindow::with_script(COUNTER);
    window.ticks(1);
    let faster = "n = n + 100\nwait\n";
    window.type_program(faster);
    window.click("Apply to robot 0");
    window.click("Reset");
    window.ticks(2);
    window.expect(&["n: 200"]);
    window.click("Next robot");
    window.expect(&["n: 2"]);
    assert_eq!(window.program(), COUNTER);
    window.click("Previous robot");
    assert_eq!(window.program(), faster);
}

#[test]
fn edits_stay_when_another_robot_is_selected() {
    let mut window = TestWindow::with_script(COUNTER);
    window.type_program("wait\n");
    window.click("Apply to robot 0");
    window.type_program("step\n");
    window.click("Next robot");
    assert_eq!(window.program(), "step\n");
    window.click("Revert");
    window.click("Discard");
    assert_eq!(window.program(), COUNTER);
}

#[test]
fn problems_show_while_typing_and_errors_bar_apply() {
    let mut window = TestWindow::with_script(COUNTER);
    let can_apply =
        |window: &TestWindow| !window.harness.get_by_label("Apply to all").accesskit_node().is_disabled();
    window.type_program("wait\ngoto *nowhere\n");
    assert!(window.shows_part("Line 2: ") && !can_apply(&window));
    window.press(Modifiers::COMMAND, Key::Enter);
    window.expect(&["Fix the errors first", "n: 0"]);

    window.type_program("if carrying == PILLAR then wait\n");
    assert!(window.shows_part("Line 1: ") && can_apply(&window));
    window.type_program("wait\n");
    window.expect(&["No problems"]);
}

#[test]
fn a_script_with_errors_opens_in_the_editor() {
    let mut window = TestWindow::with_files(&[("bad.bas", "stpe\n")]);
    assert_eq!(window.program(), "stpe\n");
    assert!(window.shows_part("Line 1: "));
    assert!(window.close());
}

#[test]
fn the_text_is_held_to_the_limit_in_cp932() {
    let mut window = TestWindow::with_script(COUNTER);
    let line = format!(";{}\r\n", "x".repeat(62));
    let almost_full = format!("{};{}", line.repeat(1023), "x".repeat(59));
    window.type_program(&almost_full);
    window.send([Event::Text("あ".into()), Event::Text("あ".into())]);
    window.expect(&["65,534 / 65,535 bytes", "That would be over the limit"]);
    window.send([Event::Text("x".into()), Event::Text("y".into())]);
    window.expect(&["65,535 / 65,535 bytes"]);
    assert!(window.program().ends_with("xあx"));
}

#[test]
fn japanese_is_typed_through_an_input_method() {
    let mut window = TestWindow::with_script(COUNTER);
    window.type_program("print \"");
    let composing = ImeEvent::Preedit { text: "ざいりょう".into(), active_range_chars: None };
    window.send([
        Event::Ime(composing),
        Event::Ime(ImeEvent::Commit("材料".into())),
        Event::Text("\"".into()),
    ]);
    assert_eq!(window.program(), "print \"材料\"");
    window.click("Apply to all");
    window.ticks(1);
    window.expect(&["材料"]);
}

#[test]
fn a_breakpoint_stops_the_run_and_selects_its_robot() {
    let mut window =
        TestWindow::with_script("n = n + 1\nif n < 30 || robot_id == 0 then goto *on\nx = 1\n*on\nwait\n");
    window.click("Breakpoint on line 3");
    window.run_to_the_end();
    window.expect(&["Breakpoint: robot 1 reached line 3", "Tick 30", "pos: (8, 2, 1)"]);
    window.run_to_the_end();
    window.expect(&["Tick 31"]);
}

#[test]
fn a_breakpoint_moves_with_its_line_and_one_on_a_label_counts_for_the_next_statement() {
    let mut window = TestWindow::with_script("wait\n*second\nwait\n");
    window.click("Breakpoint on line 2");
    window.click("Program");
    (0..3).for_each(|_| window.press(Modifiers::NONE, Key::ArrowUp));
    window.send([Event::Paste("wait\nwait\n".into())]);
    window.click("Apply to all");
    window.run_to_the_end();
    window.expect(&["Breakpoint: robot 0 reached line 5", "Tick 4"]);
}
