//! Each warning, and the sound code next to it that must get none.

use rbsc::lint;
use rbsc::source::Source;

use super::{compile, diagnosed, missing_variants, scripts_in};

diagnosed! {
    tagged_value_as_condition: "if carrying then put\nif !order(FRONT) then get\nif carrying == LIGHT OR HEAVY then put",
    comparison_across_categories: "if carrying == 0 then get\nif order(FRONT) == NONE then step\n\
        if check(FRONT) == STAIR then step\nif HEAVY != check(LEFT) then step\nif dir == FRONT then step\n\
        if units > HEAVY then put\nif carrying > 0 then put",
    category_through_a_variable: "m = material(FRONT)\nif m == PILLAR then get",
    not_before_comparison: "if NOT carrying == HEAVY then get\nif !units > 4 then get\nif NOT units == 1 then get",
    chained_comparison: "if 0 < units < 8 then get\nif pos_x == pos_y == 0 then end",
    direction_past_the_compass: "turn dir + 1\nif check(dir - 1) == EMPTY then step",
    invalid_argument: "turn 90\nturn (dir + 1) % 4\nif find(GROUND) then go\nif find(EMPTY) then go\nprint 1 / 0",
    search_on_the_right: "if units == 0 && find(HEAVY) then go\nif find(LIGHT) OR NOT move_to(1, 1, 0) then go",
    variable_never_assigned: "count = cuont + 1\nif carrying == HEVY then put\nprint limit + limit",
    index_out_of_range: "mem[64] = 1\nprint mem[-1] + mem[8 * 8]",
    code_never_reached: "*top\nstep\ngoto *top\nprint 1\nprint 2\n*used\nreturn\n*unused\ngosub *used",
    subroutine_never_called: "end\n*unused\nstep\nreturn",
    falling_into_a_subroutine: "gosub *about\nprint 1\n\n*about\nturn BACK\nreturn",
    starting_in_a_subroutine: "*about\nturn BACK\nif units then gosub *about\nreturn",
    goto_into_a_subroutine: "gosub *about\ngoto *about\n*about\nturn BACK\nreturn",
    return_without_gosub: "step\nreturn",
    subroutine_without_return: "gosub *about\nend\n*about\nturn BACK",
    semicolon_in_print: "x = 1\nprint \"x=\"; x",
    sensor_that_was_meant: "if check(FRONT) == GROUND then step\nif check(FRONT) == MK_RED_CONE then step\nif dir then step",
}

#[test]
fn every_warning_has_a_snapshot() {
    let scripts = snapshot_scripts();
    let warnings = scripts.iter().flat_map(|script| lint::check(script, &|_| false).warnings);
    assert_eq!(missing_variants(warnings), [""; 0]);
}

#[test]
fn sound_code_gets_no_warning() {
    let scripts = [
        "",
        "if carrying != NONE && order(FRONT) == assigned_part then put",
        "if carrying >= LIGHT AND check(FRONT) == \"work\" then put",
        "if NOT (carrying == HEAVY) then get",
        "if NOT find(HEAVY) == TRUE then go\nif NOT units == 0 then put",
        "if !units != !pos_x then get",
        "if (0 < units) < has_target then get",
        "if find(HEAVY) && units == 0 then go",
        "if find(material) then go\nif find(NONE) then go\nif find(check(FRONT)) then go",
        "turn NORTH + (dir - NORTH + 1) % 4\nturn dir\nturn NORTH + 3",
        "if dir == WEST then turn NORTH else turn dir + 1",
        "d = dir + 1\nif d > WEST then d = NORTH\nturn d",
        "m = carrying\nif units == 0 then m = 0\nif m then put",
        "m = carrying\n*again\nif m == 0 then end\nm = 0\ngoto *again",
        "m = carrying\ngosub *clear\nif m then put\nend\n*clear\nm = 0\nreturn",
        "mem[63] = mem[0] + mem[carrying - NONE]",
        "print later\nlater = 1",
        "*main\ngosub *walk\ngoto *main\nend\n*walk\nstep\nreturn",
        "gosub *twice\ngosub *once\nend\n*twice\nstep\n*once\nstep\nreturn",
        "gosub *walk\ngosub *finish\n*walk\ngo\nif has_target then goto *walk\nreturn\n*finish\nend",
        "if 0 then print 1",
        "print \"done\"; finished\nprint \"x=\"; the label\nprint 1;\nprint 1 ; 1",
        "x = 1; x\nprint x  ; x\nprint \"x=\" // x",
    ];
    for script in scripts {
        assert_eq!(lint::diagnose(script), [], "{script}");
    }
}

#[test]
fn a_semicolon_between_printed_values_is_pointed_out() {
    for line in
        [r#"print "x="; x"#, r#"print "y=";y"#, r#"print "x: " ; x"#, r#"if x then print x; " "; pos_x"#]
    {
        let warnings = lint::diagnose(&format!("x = 1\n{line}"));
        assert!(matches!(&warnings[..], [it] if it.message.contains("`;` starts a comment")), "{line}");
    }
}

#[test]
fn a_variable_with_a_starting_value_need_not_be_assigned() {
    let program = compile("print Limit").unwrap();
    assert_eq!(lint::warnings(&program, |_| false).unwrap().list.len(), 1);
    assert_eq!(lint::warnings(&program, |name| name == "limit"), None);
}

#[test]
fn an_error_causes_no_warnings_about_the_rest_of_the_script() {
    assert_eq!(lint::diagnose("count = (\nprint count\nend\nprint 1").len(), 1);
}

#[test]
fn real_scripts_get_no_warning() {
    for path in ["tests/cases/r-basic/jobs", "benches/workloads/r-basic"].into_iter().flat_map(scripts_in) {
        let program = rbsc::bytecode::compile(&Source::read(path, None).unwrap()).unwrap();
        assert_eq!(lint::warnings(&program, |_| false), None);
    }
}
