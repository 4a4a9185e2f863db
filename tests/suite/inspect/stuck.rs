//! Runs that cannot finish get their cause, and end early if that is proved.

use insta::assert_snapshot;

use super::{BUILDER, Yard};
use crate::support::{Case, final_state, finish, rbsc};

const FIELD: &[&str] = &["H.....w", "......w", "L......"];

/// The report on a run, which must have ended early.
fn report(yard: Yard) -> String {
    let (tick, report) = yard.ending();
    assert!(tick < 2000, "ran for {tick} ticks: {report}");
    report
}

/// The report on a run that goes on to its limit, since how it goes on depends on the tick or on chance.
fn report_at_limit(yard: Yard) -> String {
    let (tick, report) = yard.headed("ticks = 3000").ending();
    assert_eq!(tick, 3000, "{report}");
    report
}

fn stuck_cases() -> Vec<Case> {
    let is_stuck = |case: &Case| case.scenario.file_name().unwrap().to_string_lossy().starts_with("stuck-");
    let cases: Vec<_> = Case::all().filter(is_stuck).collect();
    assert_eq!(cases.len(), 3);
    cases
}

#[test]
fn the_stuck_jobs_get_their_cause() {
    for case in stuck_cases() {
        let run = |options: &[&str]| {
            let (folder, file) = (case.scenario.parent().unwrap(), case.scenario.file_name().unwrap());
            finish(rbsc().current_dir(folder).arg(file).args(["--json", "--max-ticks", "5000"]).args(options))
        };
        let (native, reference) = (run(&[]), run(&["--engine", "interp", "--threads", "1"]));
        assert_eq!((&native.stdout, &native.stderr), (&reference.stdout, &reference.stderr));
        assert_snapshot!(case.scenario.file_stem().unwrap().to_str().unwrap(), native.stderr);
    }
}

#[test]
fn a_run_of_fixed_length_gets_the_same_cause() {
    let causes = ["the stack ahead is full", "Nobody can reach 35 floors", "That robot does not move"];
    for (case, cause) in stuck_cases().into_iter().zip(causes) {
        let shown = finish(rbsc().arg(&case.scenario).args(["--ticks", &case.ticks.to_string()])).stdout;
        assert!(shown.contains(cause), "{shown}");
    }
}

#[test]
fn ticks_are_exact_and_a_measured_run_is_not_examined() {
    let yard = Yard::new(FIELD).robot([2, 1], "go\n");
    assert_eq!(final_state(&mut yard.command(&["--ticks", "3000"]))["tick"], 3000);
    let quiet = yard.run(&["--ticks", "3000", "--quiet"]);
    assert_eq!((quiet.stdout.as_str(), quiet.stderr.as_str()), ("", ""));
}

#[test]
fn a_scenario_that_is_a_test_runs_to_its_own_limit() {
    let yard = Yard::new(FIELD).headed("ticks = 900").robot([2, 1], "go\n").with("[expect]\nbuilt = 0");
    let (tick, report) = yard.ending();
    assert!(tick == 900 && report.contains("it has no target"), "{tick}: {report}");
}

#[test]
fn a_swarm_in_a_long_loop_with_no_action_is_proved_stuck_at_once() {
    let script = "if material(FRONT) == HEAVY then get\n".repeat(13);
    let (tick, report) = Yard::new(&["..w"]).headed("tile = [1, 40]").robot([0, 0], &script).ending();
    assert!(tick == 256 + 33 && report.contains("It does not act"), "{tick}: {report}");
}

#[test]
fn no_material_left() {
    assert_snapshot!(report(Yard::new(&["h....ww", "......."]).robot([2, 0], BUILDER)));
}

#[test]
fn none_of_the_assigned_material() {
    assert_snapshot!(report(Yard::new(FIELD).robot([2, 1], BUILDER).with("material = 'tensile'")));
}

#[test]
fn nobody_assigned_to_the_orders() {
    let yard = Yard::new(FIELD).robot([2, 1], BUILDER).with("part = 'floor'");
    assert_snapshot!(report(yard.with("[[cells]]\norder = 'floor'\nat = [6, 2, 1]")));
}

#[test]
fn walled_in() {
    assert_snapshot!(report(Yard::new(&["..#...H", "###....", "......w"]).robot([0, 2], BUILDER)));
}

#[test]
fn orders_too_high() {
    let yard =
        Yard::new(&["H....", "H...."]).with("[[cells]]\norder = 'pillar'\nat = [4, 0, 0]\nto = [4, 0, 5]");
    assert_snapshot!(report(yard.robot([2, 0], BUILDER)));
}

#[test]
fn orders_above_stairs_that_are_not_built_yet_are_not_called_too_high() {
    let yard = Yard::new(&["H....f"]).with("[[cells]]\norder = 'wall'\nat = [4, 0, 4]");
    let report = report(yard.robot([2, 0], "put\n"));
    assert!(report.contains("Nobody can reach 1 of them yet") && !report.contains("too high"), "{report}");
}

#[test]
fn a_sleeper_in_the_doorway() {
    let yard = Yard::new(&["H..#...", "......w", "...#..."]);
    assert_snapshot!(report_at_limit(yard.robot([1, 1], BUILDER).robot([3, 1], "print 1\nend\n")));
}

#[test]
fn head_on_in_a_corridor() {
    let walker = |marker| format!("*again\nok = find({marker})\ngo\ngoto *again\n");
    let yard = Yard::new(&["1......2"]);
    assert_snapshot!(report_at_limit(
        yard.robot([1, 0], &walker("MK_BLUE_CUBE")).robot([6, 0], &walker("MK_RED_CONE"))
    ));
}

#[test]
fn go_without_a_target() {
    assert_snapshot!(report(Yard::new(FIELD).robot([2, 1], "*walk\ngo\ngoto *walk\n")));
}

#[test]
fn walking_into_a_wall() {
    assert_snapshot!(report(Yard::new(&[".....#"]).robot([0, 0], "step\n").with("dir = 'east'")));
}

#[test]
fn a_script_that_never_acts() {
    let script = "*main\nif check(FRONT) == MATERIAL then get\ntries = tries + 1\ngoto *main\n";
    assert_snapshot!(report(Yard::new(FIELD).robot([2, 1], script)));
}

#[test]
fn a_script_without_end() {
    assert_snapshot!(report(Yard::new(&["."]).robot([0, 0], "print \"hi\"\n")));
}

#[test]
fn hands_full_of_another_material() {
    let script = "turn WEST\nget\nturn EAST\n*load\nget\nif units < 4 then goto *load\nput\n";
    assert_snapshot!(report(Yard::new(&["H.L", "..w"]).robot([1, 1], script)));
}

#[test]
fn taking_and_dropping_for_ever() {
    assert_snapshot!(report(Yard::new(&["h.w", "..."]).robot([0, 0], "get\nput\n")));
}

#[test]
fn a_builder_that_never_puts() {
    let script = BUILDER.replace("== GO_ARRIVED", "== GO_MOVED");
    assert_snapshot!(report(Yard::new(FIELD).robot([2, 1], &script)));
}

#[test]
fn a_constant_as_a_condition() {
    let script = BUILDER.replace("if units > 0 then", "if carrying then");
    assert_snapshot!(report(Yard::new(FIELD).robot([2, 1], &script)));
}

#[test]
fn wandering_at_random_without_material() {
    let script = "r = r * 1103515245 + 12345\nturn NORTH + (r / 65536 % 4 + 4) % 4\nstep\n\
                  if material(FRONT) != NONE then get\nif order(FRONT) != PART_NONE && units > 0 then put\n";
    assert_snapshot!(report_at_limit(Yard::new(&["......w", "......."]).robot([2, 0], script)));
}

#[test]
fn asleep_with_orders_left() {
    let script = BUILDER.replace("if !find(assigned_mat) then goto *idle", "if !find(TENSILE) then end");
    assert_snapshot!(report(Yard::new(FIELD).robot([2, 1], &script)));
}

#[test]
fn a_patrol_does_not_hide_a_stuck_builder() {
    let yard = Yard::new(&["h....ww", "......."]).robot([2, 1], BUILDER).robot([2, 0], "step\nturn BACK\n");
    let report = report(yard.with("dir = 'east'"));
    assert!(report.contains("No material is left") && !report.contains("b.bas"), "{report}");
}

#[test]
fn a_swarm_folds_into_one_paragraph() {
    let yard = Yard::new(&["h.w..w", "......", "######"]).headed("tile = [1, 500]");
    assert_snapshot!(report(yard.robot([2, 1], BUILDER)));
}
