//! Speech over the robots' heads, read from what is painted.

use std::sync::Arc;

use eframe::egui::{Color32, Galley, Modifiers, PointerButton, Rect, Role, Shape, vec2};

use super::TestWindow;

/// Both robots speak in the first tick only.
const ONCE: &str = "print \"I am \" + robot_id\n*idle\nwait\ngoto *idle\n";

struct Bubble {
    text: Arc<Galley>,
    rect: Rect,
    background: Color32,
}

impl TestWindow {
    /// From back to front. Nothing else in the window is pure white text.
    fn bubbles(&self) -> Vec<Bubble> {
        let shapes = self.harness.output().shapes.windows(3);
        let bubbles = shapes.filter_map(|shapes| match (&shapes[0].shape, &shapes[2].shape) {
            (Shape::Rect(back), Shape::Text(text))
                if text.galley.job.sections[0].format.color == Color32::WHITE =>
            {
                Some(Bubble { text: Arc::clone(&text.galley), rect: back.rect, background: back.fill })
            }
            _ => None,
        });
        bubbles.collect()
    }

    fn speech(&self) -> Vec<String> {
        self.bubbles().iter().map(|bubble| bubble.text.text().into()).collect()
    }
}

#[test]
fn a_line_is_white_on_translucent_over_the_head_and_two_rows_at_most() {
    let long = "very ".repeat(100) + "long";
    let mut window = TestWindow::with_script(&format!("if robot_id == 0 then print \"{long}\"\nwait\n"));
    window.ticks(1);
    let [bubble] = &window.bubbles()[..] else { panic!("one robot speaks") };
    assert!(bubble.text.rows.len() == 2 && bubble.text.elided);
    assert!((1..255).contains(&bubble.background.a()));
    let head = window.locate([2, 2, 1]);
    assert!(bubble.rect.bottom() < head.y && bubble.rect.x_range().contains(head.x));
    window.expect(&[&long]);
}

#[test]
fn a_line_lasts_three_real_seconds_at_any_speed() {
    for speed in ["¼×", "64×"] {
        let mut window = TestWindow::with_script(ONCE);
        window.click(speed);
        window.click("Run");
        window.wait_for(|window| !window.speech().is_empty());
        window.pass_seconds(2.99);
        assert_eq!(window.speech().len(), 2);
        window.pass_seconds(0.02);
        assert!(window.speech().is_empty());
    }
}

#[test]
fn the_seconds_stop_in_pause() {
    let mut window = TestWindow::with_script(ONCE);
    window.click("Run");
    window.wait_for(|window| !window.speech().is_empty());
    window.pass_seconds(2.0);
    window.click("Pause");
    window.pass_seconds(60.0);
    window.click("Run");
    window.pass_seconds(0.99);
    assert_eq!(window.speech().len(), 2);
    window.pass_seconds(0.02);
    assert!(window.speech().is_empty());
}

#[test]
fn last_words_fade_after_every_robot_sleeps() {
    let mut window = TestWindow::with_script("print \"done\"\nend\n");
    window.run_to_the_end();
    assert_eq!(window.speech(), ["done", "done"]);
    window.pass_seconds(3.01);
    assert!(window.speech().is_empty());
}

#[test]
fn a_new_line_replaces_the_old_and_starts_the_seconds_again() {
    let script = "if robot_id == 1 then end\nprint \"a\"\nprint \"b\"\n*idle\nwait\nif assigned_mat == NONE then goto *idle\nprint \"c\"\nend\n";
    let mut window = TestWindow::with_script(script);
    window.click("Run");
    window.wait_for(|window| window.speech() == ["b"]);
    window.pass_seconds(2.0);
    window.click_at(window.widget(Role::ComboBox, "assigned_mat").rect().center(), Modifiers::NONE);
    window.click("HEAVY");
    window.wait_for(|window| window.speech() == ["c"]);
    window.pass_seconds(2.99);
    assert_eq!(window.speech(), ["c"]);
    window.expect(&["a", "b", "c"]);
}

#[test]
fn an_empty_line_clears_the_speech() {
    let mut window =
        TestWindow::with_script("print \"hello\"\nwait\nif robot_id == 0 then print \"\"\nwait\n");
    window.ticks(1);
    assert_eq!(window.speech().len(), 2);
    window.ticks(1);
    assert_eq!(window.speech().len(), 1);
}

#[test]
fn the_selected_robot_speaks_in_front() {
    let mut window = TestWindow::with_script(ONCE);
    window.ticks(1);
    assert_eq!(window.speech(), ["I am 1", "I am 0"]);
    window.click("Next robot");
    assert_eq!(window.speech(), ["I am 0", "I am 1"]);
}

#[test]
fn robots_off_screen_or_above_the_storeys_shown_are_silent() {
    let mut window = TestWindow::with_script(ONCE);
    window.ticks(1);
    let slider = window.widget(Role::Slider, "Storeys").rect();
    window.drag(PointerButton::Primary, slider.center(), slider.center_bottom());
    assert_eq!(window.speech(), ["I am 0"]);
    let robot = window.locate([2, 2, 0]);
    window.drag(PointerButton::Secondary, robot, robot - vec2(400.0, 0.0));
    assert!(window.harness.state().view.locate([2, 2, 0].into()).is_none());
    assert!(window.speech().is_empty());
}

#[test]
fn a_robot_inside_a_building_is_heard() {
    let tomb = r#"
        size = [5, 5, 4]
        cells = [{ built = "wall", at = [0, 0, 0], to = [4, 4, 3] }, { terrain = "empty", at = [2, 2, 0] }]
        robots = [{ at = [2, 2, 0], script = "robot.bas" }]
    "#;
    let mut window = TestWindow::with_files(&[("tomb.toml", tomb), ("robot.bas", ONCE)]);
    window.ticks(1);
    assert_eq!(window.speech(), ["I am 0"]);
}

#[test]
fn a_click_goes_through_a_bubble() {
    let mut window = TestWindow::with_script(ONCE);
    window.ticks(1);
    window.click_at(window.bubbles()[0].rect.center_top() + vec2(0.0, 2.0), Modifiers::NONE);
    // It has met the bare ground, which ends the selection.
    window.expect(&["Robots: 2"]);
}

#[test]
fn apply_reset_and_loading_clear_the_speech_and_only_the_log_is_saved() {
    let mut window = TestWindow::with_script(ONCE);
    window.ticks(1);
    window.click("Apply to robot 0");
    assert_eq!(window.speech(), ["I am 1"]);
    window.click("Reset");
    assert!(window.speech().is_empty());

    window.ticks(1);
    window.choose_file("Save session…", "talk");
    assert_eq!(window.speech().len(), 2);
    window.choose_file("Load session…", "talk.rbs");
    assert!(window.speech().is_empty());
    window.expect(&["I am 0", "Tick 1"]);
}
