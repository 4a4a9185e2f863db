//! The link, and what happens when it drops.

use super::{arena, xs};

/// The robot leaves the tower's range after two seconds of driving.
const SHORT_RANGE: &str = "size = [1000, 100]\nrobot.at = [100, 50]\ntower = { at = [100, 50], range = 50 }";
const DRIVE: &str = "(define (drive way) (motor :a (motor :c way)))";
const OUT_OF_RANGE: &str = "No reply: the robot is out of the tower's range. (last-value) asks again.";

#[test]
fn last_value_recovers_a_result_from_out_of_range() {
    arena(SHORT_RANGE).check(&[
        (DRIVE, "drive"),
        ("(begin (drive :forward) (sleep 60) (drive :back) (list 'far (linked?)))", OUT_OF_RANGE),
        ("(last-value)", "(far #f)"),
        ("(linked?)", "#t"),
    ]);
}

#[test]
fn a_stranded_robot_keeps_its_error_until_it_is_carried_home() {
    arena(SHORT_RANGE).check(&[
        (&format!("{DRIVE} (begin (drive :forward) (sleep 30) (drive :brake) (car 5))"), OUT_OF_RANGE),
        ("(+ 1 2)", "Error: no link to the brick\nat toplevel"),
        (",home (last-value)", "Error: not a pair -- 5\nBacktrace: car"),
    ]);
}

#[test]
fn output_from_out_of_range_is_lost() {
    let trip = "(begin (write 1) (drive :forward) (sleep 30) (write 2) (drive :back) (sleep 30) (write 3))";
    let run = arena(SHORT_RANGE).program("trip.lsp", [DRIVE, trip].concat()).run("");
    assert_eq!((run.outcome.failed, run.stdout.as_str()), (false, "13"));
    assert!(run.stderr.contains("while the link is down is lost"));
}

#[test]
fn a_file_stops_when_its_next_form_cannot_be_sent() {
    let program = format!("{DRIVE}\n(drive :forward)\n(sleep 30)\n(drive :back)");
    let run = arena(SHORT_RANGE).program("trip.lsp", program).run("");
    assert!(run.outcome.failed);
    assert!(
        run.stderr.starts_with("Error: no link to the brick") && run.stderr.contains("trip.lsp:4:1"),
        "{}",
        run.stderr
    );
}

#[test]
fn the_battery_drains_and_drops_the_link() {
    xs().check(&[("(battery)", "90"), ("(motor :a :forward) (sleep 6000) (battery)", "89")]);
    arena("robot.battery = 6.51").check(&[
        (
            "(begin (motor :b :forward) (wait-until (not (linked?))) (battery))",
            "No reply: the battery is too low for the link. (last-value) asks again.",
        ),
        (",battery (list (battery) (linked?))", "(90 #t)"),
    ]);
}

#[test]
fn a_sensor_drains_the_battery_while_it_is_on() {
    let after_two_hours = "(let wait ((n 10)) (if (= n 0) (battery) (begin (sleep 7200) (wait (- n 1)))))";
    arena("sensors.1.kind = 'rotation'").check(&[
        (after_two_hours, "90"),
        (&format!("(light-on 2) {after_two_hours}"), "88"),
        (&format!("(rotation-on 1) {after_two_hours}"), "84"),
        (&format!("(light-off 2) (rotation-off 1) {after_two_hours}"), "84"),
    ]);
}

#[test]
fn a_tower_with_a_beam_reaches_only_its_sector() {
    for (heading, width, at, is_linked) in [
        (90, 60, [100, 125], true),
        (90, 60, [128, 125], true),
        (90, 60, [130, 125], false),
        (90, 60, [100, 25], false),
        (90, 60, [100, 140], false),
        (90, 90, [130, 105], true),
        (90, 60, [100, 75], true),
        (180, 20, [50, 70], true),
        (-180, 20, [50, 80], true),
        (350, 40, [150, 80], true),
        (0, 360, [50, 75], true),
    ] {
        let text = format!(
            "robot.at = {at:?}\ntower = {{ at = [100, 75], range = 60, beam = {{ heading = {heading}, width = {width} }} }}"
        );
        let wanted = if is_linked { ">1\n" } else { ">Error: no link to the brick\nat toplevel\n" };
        assert_eq!(arena(&text).answers("1"), wanted, "{text}");
    }
    arena("tower = { at = [100, 0], range = 500, beam = { heading = 90, width = 60 } }").check(&[(
        &format!("{DRIVE} (begin (drive :forward) (sleep 30))"),
        "No reply: the robot is outside the tower's beam. (last-value) asks again.",
    )]);
}

#[test]
fn a_brick_with_a_beam_must_face_the_tower() {
    // At this speed the robot makes a quarter turn in a second.
    let turn = "(define (turn) (speed :a (speed :c 88)) (motor :a :back) (motor :c :forward) (sleep 10) \
                (motor :a (motor :c :brake)) (linked?))";
    arena("robot.beam.heading = 90\nrobot.beam.width = 60\ntower = { at = [100, 150], range = 100 }").check(
        &[
            (&format!("{turn} (list (turn) (turn) (turn) (turn))"), "(#f #f #f #t)"),
            ("(turn)", "No reply: the brick faces away from the tower. (last-value) asks again."),
            (",home (last-value)", "#f"),
        ],
    );
}

#[test]
fn the_picture_shows_the_beam() {
    let outcome =
        arena("tower = { at = [100, 0], range = 100, beam = { heading = 60, width = 40 } }").run("").outcome;
    let picture = tiny_skia::Pixmap::decode_png(&outcome.png().unwrap()).unwrap();
    let is_blue =
        |[x, y]: [u32; 2]| picture.pixel(20 + 5 * x, 770 - 5 * y).is_some_and(|it| it.blue() > it.red());
    assert_eq!([[125, 43], [75, 43], [150, 20], [160, 104]].map(is_blue), [true, false, false, false]);
}
