//! The simulated brick and its arena.

use rbsc_source::source::Source;

use super::{TestBrick, arena, xs};
use crate::{Arena, TAP};

const FORWARD: &str = "(motor :a (motor :c :forward))";

#[test]
fn motors_drive_turn_brake_and_coast() {
    arena("").check(&[
        (&format!("{FORWARD} (sleep 20) ,status"), "[     ] A:forward 255 B:off C:forward 255 | 9.0 V linked | at 150,75 0°"),
        ("(motor :a (motor :c :off)) (sleep 20) ,status", "[     ] A:off B:off C:off | 9.0 V linked | at 153,75 0°"),
        (
            "(speed :a (speed :c 88)) (motor :a :back) (motor :c :forward) (sleep 10) (motor :a :brake) ,status",
            "[     ] A:brake B:off C:forward 88 | 9.0 V linked | at 153,75 90°",
        ),
    ]);
}

#[test]
fn polarity_reverses_a_motor_and_a_lamp_only_shines() {
    let drive = format!("{FORWARD} (sleep 20) ,status");
    arena("outputs = { a = 'Reversed-Motor', c = 'reversed-motor' }")
        .check(&[(&drive, "[     ] A:forward 255 B:off C:forward 255 | 9.0 V linked | at 50,75 0°")]);
    arena("outputs = { a = 'lamp', c = 'lamp' }")
        .check(&[(&drive, "[     ] A:lit 255 B:off C:lit 255 | 9.0 V linked | at 100,75 0°")]);
}

#[test]
fn a_wall_stops_the_robot_and_presses_the_bumper_on_its_side() {
    let bump = format!("{FORWARD} (sleep 100) (list (touched? 1) (touched? 3))");
    for (heading, bumpers) in [(0, "(#t #t)"), (-30, "(#t #f)"), (30, "(#f #t)")] {
        arena(&format!("robot = {{ heading = {heading}, top_speed = 200 }}\nwalls = [{{ points = [[140, 0], [140, 150]] }}]"))
            .check(&[("(touched? 1)", "#f"), (&bump, bumpers), ("(motor :a (motor :c :back)) (sleep 1) (touched? 1)", "#f")]);
    }
}

#[test]
fn the_light_sensor_sees_the_floor_once_it_is_on() {
    arena("floor = 80\nlines = [{ points = [[131, 0], [131, 150]], brightness = 10 }]").check(&[
        ("(light 2)", "0"),
        ("(light-on 2) (light 2)", "80"),
        (&format!("{FORWARD} (sleep 10) (light 2)"), "10"),
        ("(sleep 10) (light 2)", "80"),
        ("(light-off 2) (light 2)", "0"),
    ]);
}

#[test]
fn the_rotation_sensor_counts_sixteenths_of_a_turn() {
    // The wheel's rim is 25 cm, which it rolls in a second.
    arena("robot.wheel_diameter = 7.95\nsensors.1 = { kind = 'rotation', motor = 'C' }").check(&[
        ("(list (rotation-on 1) (time) (rotation 1))", "(1 1 0)"),
        ("(motor :c :forward) (sleep 10) (rotation 1)", "16"),
        ("(motor :c :back) (sleep 30) (rotation 1)", "-32"),
        ("(rotation-off 1) (sleep 10) (rotation 1)", "-32"),
        ("(rotation-on 1) (rotation 1)", "0"),
    ]);
}

#[test]
fn the_temperature_rises_near_a_heater() {
    arena("temperature = -5\nsensors.3.kind = 'temperature'\nheaters = [{ at = [150, 75], temperature = 45, radius = 50 }]")
        .check(&[("(temperature 3)", "-5"), (&format!("{FORWARD} (sleep 10) (temperature 3)"), "20")]);
}

#[test]
fn a_missing_sensor_reads_nothing_and_is_noted_once() {
    let run = xs().run("(list (rotation 1) (rotation 1) (touched? 2))");
    assert!(run.stdout.contains(">(0 0 #f)"));
    assert_eq!(run.stderr.matches("port 1 has no rotation sensor").count(), 1);
}

#[test]
fn the_display_has_five_columns() {
    let display =
        |forms: &str| xs().answers(&format!("{forms} ,status")).lines().last().unwrap()[1..8].to_owned();
    assert_eq!(display("(puts \"abcdefg\") (puts \"XY\")"), "[XYcde]");
    assert_eq!(display("(putc #\\r 0) (putc #\\l 4) (putc #\\x 5) (putc #\\x -1) (putc 27 2)"), "[l ? r]");
    assert_eq!(display("(puts \"abc\") (cls)"), "[     ]");
}

#[test]
fn prgm_follows_its_timetable() {
    TestBrick { presses: vec![1000..1000 + TAP, 3000..5000], ..xs() }.check(&[
        ("(pressed?)", "#f"),
        ("(wait-until (pressed?)) (time)", "10"),
        ("(wait-until (not (pressed?))) (time)", "13"),
        ("(sleep 20) (wait-until (not (pressed?))) (time)", "50"),
        (",prgm (pressed?)", "#t"),
    ]);
}

#[test]
fn a_touch_sensor_follows_its_timetable() {
    let changes = "(let next ((n 6) (down #f)) (if (= n 0) () \
                   (begin (wait-until (not (eq? (touched? 1) down))) (cons (time) (next (- n 1) (not down))))))";
    arena("sensors.1 = { kind = 'touch', presses = [[3, 5], 1, [3.5, 4], 4.9, [7.5, 8]] }")
        .check(&[(changes, "(10 13 30 52 75 80)")]);
}

#[test]
fn a_rotation_sensor_follows_its_timetable() {
    arena("sensors.1 = { kind = 'rotation', positions = [[1, 0], [3, 32], [4, 32], [4, 40], [6, -8]] }")
        .check(&[
            ("(rotation-on 1) (sleep 9) (rotation 1)", "0"),
            ("(sleep 10) (rotation 1)", "16"),
            ("(sleep 19) (rotation 1)", "32"),
            ("(sleep 1) (rotation 1)", "40"),
            ("(sleep 9) (rotation-on 1) (rotation 1)", "0"),
            ("(sleep 99) (rotation 1)", "-24"),
        ]);
    // The shaft is already turning when the count starts, at a fraction of a count.
    arena("sensors.1 = { kind = 'rotation', positions = [[10, 10]] }")
        .check(&[("(rotation-on 1) (sleep 40) (rotation 1)", "4")]);
}

#[test]
fn walls_and_motors_work_a_timetabled_sensor_only_if_the_arena_says_so() {
    let drive = format!("(rotation-on 2) {FORWARD} (sleep 50) (list (touched? 1) (rotation 2))");
    for (side, motor, readings) in [("", "", "(#f 7)"), (", side = 'front'", ", motor = 'c'", "(#t 134)")] {
        let touch = format!("1 = {{ kind = 'touch', presses = [1]{side} }}");
        let rotation = format!("2 = {{ kind = 'rotation', positions = [[1, 0], [2, 7]]{motor} }}");
        arena(&format!("[sensors]\n{touch}\n{rotation}")).check(&[(&drive, readings)]);
    }
}

#[test]
fn waiting_long_after_the_last_press_is_noted() {
    let bench = arena("sensors.3 = { kind = 'touch', presses = [] }").seconds(4000);
    assert!(
        bench
            .run("(wait-until (touched? 3))")
            .stderr
            .contains("no press of the touch sensor on port 3 is due")
    );
}

#[test]
fn a_seed_makes_a_run_repeatable() {
    let draws = |seed| {
        let bench = TestBrick { seed, ..arena("floor = 50\nsensors.2 = { kind = 'light', noise = 40 }") };
        bench.answers("(light-on 2) (list (random 8000) (random 8000)) (list (light 2) (light 2) (light 2))")
    };
    assert_eq!(draws(1), draws(1));
    assert_eq!(draws(1).lines().zip(draws(2).lines()).filter(|(one, two)| one != two).count(), 2);
}

#[test]
fn play_takes_31_notes_and_replaces_the_old_tune() {
    let outcome = xs().check(&[
        (&format!("(play '({} (:Do4 . 2)))", "(:La5 . 9) ".repeat(31)), "((39 . 2))"),
        ("(sleep 10) (play '((:La4 . 5) (:pause . 1))) (playing?)", "#t"),
        ("(wait-until (not (playing?))) (time)", "22"),
        ("(play '((98 . 1)))", "Error: bad number -- 98\nBacktrace: play"),
    ]);
    let mut wav = hound::WavReader::new(std::io::Cursor::new(outcome.wav().unwrap())).unwrap();
    let rate = wav.spec().sample_rate as usize;
    let samples: Vec<i16> = wav.samples().map(Result::unwrap).collect();
    let cycles = |second: &[i16]| second.windows(2).filter(|two| two[0] > 0 && two[1] < 0).count();
    // La4 is 440 Hz, and its last 15 ms are silent.
    assert_eq!(samples.chunks(rate).map(cycles).collect::<Vec<_>>(), [880, 433, 0]);
    assert_eq!(samples.len(), rate * 22 / 10);
}

#[test]
fn the_picture_shows_the_path_even_after_an_error() {
    let outcome = xs().program("drive.lsp", format!("{FORWARD} (sleep 30) (car 1)")).run("").outcome;
    assert!(outcome.failed);
    let picture = tiny_skia::Pixmap::decode_png(&outcome.png().unwrap()).unwrap();
    // Five pixels to a centimetre, inside a margin of 20.
    let is_red = |x: u32, y: u32| {
        picture.pixel(20 + 5 * x, 770 - 5 * y).is_some_and(|pixel| pixel.red() > 200 && pixel.green() < 80)
    };
    assert!(is_red(110, 35) && is_red(160, 35) && !is_red(90, 35) && !is_red(190, 35));
}

#[test]
fn a_faulty_arena_is_refused_with_its_place() {
    for (text, place, cause) in [
        ("tower = 1", "1:9", "expected struct Tower"),
        ("size = [200]", "1:8", "two numbers"),
        ("\r[robot]\rradius = nan", "3:10", "from 3 to 100"),
        ("[robot]\nat = [3, 50]", "2:6", "starts in a wall"),
        ("[robot]\nat = [300, 50]", "2:6", "starts outside"),
        ("[sensors]\n4 = { kind = 'light' }", "2:1", "unknown field `4`"),
        ("[sensors]\n1 = { kind = 'sonar' }", "2:14", "unknown variant `sonar`"),
        ("[[walls]]\npoints = [[1, 1]]", "2:10", "two points or more"),
        ("[sensors.1]\nkind = 'touch'\npresses = [1, -2]", "3:15", "the seconds of a tap, or [from, to]"),
        ("[sensors.1]\nkind = 'touch'\npresses = [[1, 2, 3]]", "3:12", "the seconds of a tap, or [from, to]"),
        ("[sensors.1]\nkind = 'touch'\npresses = [[5, 3]]", "3:11", "from 5 to 3 seconds must end after"),
        ("[sensors.1]\nkind = 'light'\npresses = [1]", "3:11", "only a touch sensor"),
        ("[sensors.1]\nkind = 'touch'\npositions = []", "3:13", "only a rotation sensor"),
        ("[sensors.1]\nkind = 'rotation'\npositions = [[1, 2], [3]]", "3:22", "[seconds, sixteenths"),
        ("[sensors.1]\nkind = 'rotation'\npositions = [[-1, 2]]", "3:14", "seconds from 0"),
        ("[sensors.1]\nkind = 'rotation'\npositions = [[2, 0], [1, 5]]", "3:13", "1 follows 2"),
        ("[robot]\nbeam = { heading = 0, width = 90 }", "2:8", "no tower"),
        ("[tower]\nat = [0, 0]\nrange = 9\nbeam = { heading = 0, width = 0 }", "4:31", "from 1 to 360"),
    ] {
        let errors = Arena::parse(Source::new("arena.toml", text)).unwrap_err();
        let brief = errors.brief();
        assert!(brief.starts_with(&format!("arena.toml:{place}: ")) && brief.contains(cause), "{errors}");
    }
}
