//! Running, going back, the camera and the inspector.

use eframe::egui::{
    Event, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Role, TouchPhase, vec2,
};
use egui_kittest::kittest::Queryable as _;
use rbsc_runtime::Until;

use super::{COUNTER, TestWindow, YARD, open_simulation, state_of};
use crate::scenario::Input;

const BUILDER: &str =
    "get\nget\nif find(WALL) then goto *walk\nend\n*walk\ngo\nif has_target then goto *walk\nput\nput\n";

#[test]
fn the_example_builds_its_house_as_in_a_run_without_a_window() {
    let mut window = TestWindow::with_files(&[]);
    window.harness.check_accessibility();
    window.run_to_the_end();
    let mut simulation =
        open_simulation("examples/house.bas".as_ref(), &Input { robots: Some(4), ..Input::default() });
    simulation.run(100_000, Until::Built);
    let state = state_of(&simulation);
    let count = |key: &str| indicatif::HumanCount(state[key].as_u64().unwrap());
    window.expect(&[
        "Every order is built",
        &format!("Tick {}", count("tick")),
        &format!("Funds {}", count("funds")),
    ]);
}

#[test]
fn funds_and_progress_follow_the_work_and_reset_undoes_it() {
    let mut window = TestWindow::with_script(BUILDER);
    window.expect(&["Tick 0", "Funds 0", "0 of 1 built"]);
    window.run_to_the_end();
    window.expect(&["Funds 50", "1 of 1 built"]);
    window.click("Reset");
    window.expect(&["Tick 0", "Funds 0", "0 of 1 built", "pos: (2, 2, 0)"]);
}

#[test]
fn pause_stops_the_ticks() {
    let mut window = TestWindow::with_script(COUNTER);
    window.click("64×");
    window.click("Run");
    window.wait_for(|window| !window.shows("n: 0"));
    window.click("Pause");
    let count =
        |window: &TestWindow| window.labels().into_iter().find(|label| label.starts_with("n: ")).unwrap();
    let paused_at: u32 = count(&window)[3..].parse().unwrap();
    window.click("Tick");
    window.expect(&["Paused", &format!("n: {}", paused_at + 1)]);
}

#[test]
fn back_and_the_timeline_return_to_earlier_ticks() {
    let mut window = TestWindow::with_script("n = n + 1\nif n == 101 then end\nwait\n");
    window.run_to_the_end();
    window.expect(&["Every robot sleeps", "Tick 101", "state: asleep"]);
    window.click("Back");
    window.expect(&["Tick 100", "n: 100", "state: awake"]);

    let slider = window.widget(Role::Slider, "Timeline").rect();
    window.drag(PointerButton::Primary, slider.center(), slider.left_center());
    window.expect(&["Tick 0", "n: 0"]);
    window.drag(PointerButton::Primary, slider.center(), slider.right_center());
    window.expect(&["Tick 101", "n: 101"]);
    window.click_at(slider.center() - vec2(1.0, 0.0), Modifiers::NONE);
    window.expect(&["Tick 50", "n: 50"]);
}

#[test]
fn edits_are_part_of_the_timeline() {
    let mut window = TestWindow::with_script(COUNTER);
    window.ticks(2);
    window.type_program("m = m + 10\nwait\n");
    window.click("Apply to all");
    window.ticks(1);
    window.click("Back");
    window.click("Back");
    window.expect(&["Tick 1", "n: 1"]);
    assert_eq!(window.program(), COUNTER);

    window.click("Apply to all");
    window.expect(&["The changes that you made later on the timeline will be lost."]);
    window.click("Cancel");
    window.ticks(2);
    window.expect(&["Tick 3", "m: 10"]);
}

#[test]
fn a_clicked_robot_shows_all_its_state() {
    let script = "n = n + 1\nmem[5] = robot_id + 40\nkind = HEAVY\nprint \"line \" + n\nx = 1 / 0\nwait\n";
    let mut window = TestWindow::with_script(script);
    window.click_cell([8, 2, 1]);
    window.ticks(21);
    window.expect(&[
        "pos: (8, 2, 1)",
        "dir: NORTH",
        "n: 21",
        "kind: HEAVY",
        "mem[5] = 41",
        "Division by zero",
    ]);
    window.expect(&["line 2", "line 21"]);
    assert!(!window.shows("line 1"));

    window.click_cell([5, 4, 0]);
    window.expect(&["Robots: 2"]);
}

#[test]
fn an_overrun_is_a_warning() {
    let mut window = TestWindow::with_script("*spin\ngoto *spin\n");
    window.ticks(2);
    window.expect(&["Instruction limit reached (500) × 2"]);
}

#[test]
fn an_assignment_reaches_the_script_of_that_robot_only() {
    let mut window = TestWindow::with_script("m = assigned_mat\np = assigned_part\nwait\n");
    for (menu, choice) in [("assigned_mat", "TENSILE"), ("assigned_part", "STAIR")] {
        window.click_at(window.widget(Role::ComboBox, menu).rect().center(), Modifiers::NONE);
        window.click(choice);
    }
    window.ticks(1);
    window.expect(&["m: TENSILE", "p: STAIR"]);
    window.click("Next robot");
    window.expect(&["m: NONE", "p: PART_NONE"]);
}

#[test]
fn the_camera_orbits_pans_zooms_and_comes_home() {
    let mut window = TestWindow::with_script(COUNTER);
    let centre = window.harness.get_by_label("World").rect().center();
    let ends = |window: &TestWindow| [window.locate([4, 4, 0]), window.locate([7, 4, 0])];
    let [west, east] = ends(&window);

    window.drag(PointerButton::Secondary, centre, centre + vec2(60.0, 0.0));
    let shift = ends(&window)[0] - west;
    assert!((shift - vec2(60.0, 0.0)).length() < 10.0, "{shift:?}");

    window.drag(PointerButton::Primary, centre, centre + vec2(-300.0, 0.0));
    let [left, right] = ends(&window);
    assert!(west.x < east.x && left.x > right.x);

    window.click("Home");
    assert_eq!(ends(&window), [west, east]);
    let (unit, phase, modifiers) = (MouseWheelUnit::Point, TouchPhase::Move, Modifiers::NONE);
    window.send([Event::PointerMoved(centre)]);
    window.send(vec![
        Event::MouseWheel {
            unit,
            delta: vec2(0.0, 6.0),
            phase,
            modifiers,
            source: MouseWheelSource::Trackpad
        };
        10
    ]);
    let [left, right] = ends(&window);
    assert!(left.distance(right) > 1.1 * west.distance(east));
}

#[test]
fn a_world_without_robots_opens_and_runs() {
    let mut window = TestWindow::with_files(&[("empty.toml", "size = [1, 1, 1]")]);
    window.click("Apply to all");
    window.run_to_the_end();
    window.expect(&["Robots: 0", "Tick 0"]);
}

#[test]
fn an_idle_window_asks_for_no_frames() {
    let mut window = TestWindow::with_files(&[("yard.toml", YARD), ("robot.bas", "print 1\nstep\n")]);
    window.ticks(1);
    window.click("Program");
    (0..5).for_each(|_| window.pass_seconds(1.0));
    assert!(!window.harness.ctx.has_requested_repaint(), "{:?}", window.harness.ctx.repaint_causes());
}
