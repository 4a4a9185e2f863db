//! `--trace`.

use insta::assert_snapshot;
use serde_json::Value;

use super::{BUILDER, Yard};
use crate::support::{final_state, finish};

/// Has every kind of entry.
const TOUR: &str = "\
turn RIGHT
turn 7
step
ok = find(TENSILE) || move_to(9, 9, 0) || target_at(2, 0, 0)
go
ok = find(HEAVY)
go
get
get
print \"units=\" + units
ok = find(WALL)
go
put
put
put
step
*spin
n = n + 1 / 0 + 1
if n < 70 then goto *spin
wait
end
";

fn yard() -> Yard {
    Yard::new(&["w.w", "...", "h.."]).robot([0, 1], TOUR).robot([1, 1], "wait\nend\n")
}

#[test]
fn as_text() {
    let finished = yard().run(&["--trace", "--quiet"]);
    assert_eq!(finished.stdout, "");
    assert_snapshot!(finished.stderr);
}

#[test]
fn json_lines_have_standard_output_to_themselves() {
    let lines = yard().run(&["--trace", "0", "--trace-format", "json", "--profile"]).stdout;
    assert!(lines.lines().all(|line| serde_json::from_str::<Value>(line).unwrap()["robot"] == 0));
    assert_snapshot!(lines);
}

#[test]
fn one_robot_has_the_lines_that_it_has_among_all() {
    let yard = Yard::new(&["H.....w", "......w"]).robot([1, 0], BUILDER).with("to = [4, 0, 0]");
    let all = yard.run(&["--trace", "--trace-format", "json"]).stdout;
    for robot in ["0", "2", "3"] {
        let key = format!("\"robot\":{robot},");
        let own: String = all.split_inclusive('\n').filter(|line| line.contains(&key)).collect();
        assert!(!own.is_empty());
        assert_eq!(yard.run(&["--trace", robot, "--trace-format", "json"]).stdout, own);
    }
}

#[test]
fn watching_changes_no_result() {
    let yard = Yard::new(&["H.....w", "......w"]).robot([1, 0], BUILDER).with("to = [4, 0, 0]");
    let plain = final_state(&mut yard.command(&[]));
    for options in [&["--trace"][..], &["--trace", "1"], &["--profile"], &["--trace", "1", "--profile"]] {
        assert_eq!(final_state(&mut yard.command(options)), plain, "{options:?}");
    }
}

#[test]
fn a_robot_that_does_not_exist_is_a_bad_option() {
    let finished = finish(&mut yard().command(&["--trace", "2"]));
    assert_eq!(finished.status, Some(2));
    assert!(finished.stderr.contains("cannot trace robot 2: this world has 2 robots"), "{}", finished.stderr);
}
