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
    let run = xs("trip.lsp --arena arena.toml")
        .with("arena.toml", SHORT_RANGE)
        .with("trip.lsp", [DRIVE, trip].concat())
        .run("");
    assert_eq!((run.status, run.stdout.as_str()), (Some(0), "13"));
    assert!(run.stderr.contains("while the link is down is lost"));
}

#[test]
fn a_file_stops_when_its_next_form_cannot_be_sent() {
    let program = format!("{DRIVE}\n(drive :forward)\n(sleep 30)\n(drive :back)");
    let run =
        xs("trip.lsp --arena arena.toml").with("arena.toml", SHORT_RANGE).with("trip.lsp", program).run("");
    assert_eq!(run.status, Some(1));
    assert!(
        run.stderr.starts_with("Error: no link to the brick") && run.stderr.contains("trip.lsp:4:1"),
        "{}",
        run.stderr
    );
}

#[test]
fn the_battery_drains_and_drops_the_link() {
    xs("").check(&[("(battery)", "90"), ("(motor :a :forward) (sleep 6000) (battery)", "89")]);
    arena("robot.battery = 6.51").check(&[
        (
            "(begin (motor :b :forward) (wait-until (not (linked?))) (battery))",
            "No reply: the battery is too low for the link. (last-value) asks again.",
        ),
        (",battery (list (battery) (linked?))", "(90 #t)"),
    ]);
}
