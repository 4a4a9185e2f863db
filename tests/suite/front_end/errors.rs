//! What a user reads for each mistake.

use rbsc::bytecode::BytecodeMistake;
use rbsc::lint;
use rbsc::syntax::{self, SyntaxMistake};
use rbsc_runtime::program::limits::OPS;

use super::{compile, diagnosed, missing_variants};

diagnosed! {
    call_as_statement: "find(x)\nif 1 then move_to(1, 2, 0)",
    reserved_name_assigned: "floor = 1\nunits = 2\nstep = 3\nfind = 4\nmem = 5\nand = 6\n7 = 7",
    block_after_then: "if units > 0 then {\n  put\n} else {\n  get\n}",
    else_if: "if a then step else if b then put\nif a then if b then put",
    if_over_several_lines: "if a then\n  step\nelse\n  put\nend if\nendif",
    missing_then: "if a goto *b\nif a thn step\nif a mod 2 then step\nif a then step els put",
    joined_statements: "a = 1 : b = 2\nget : put\nget put",
    loops_of_other_languages: "for i = 1 to 10\nnext i\nwhile (units < 8)\nwend",
    habits_of_other_languages: "let a = 1\n10 print a\ni += 1\ni++\nlist[0] = 1\n' remark\nprint \"a\", b\nx = 1.5",
    misspelt_label: "*deliver\ngoto *delivr\ngosub elsewhere",
    misspelt_command: "pritn 1\ntrun LEFT\nretrun\ngo to *a\nfrobnicate\nx = fnd(HEAVY)\nx = rnd(6)",
    label_shapes: "start: wait\n*Start\n*my-label\ngoto\nif 1 then *start",
    commands_without_arguments: "wait 5\nstep FRONT\nturn\nprint",
    operators: "a == 1\nif a => 1 then end\na = +1\nif a & b then end\na = (1\na = 1)\na = 1 2",
    calls: "a = check\na = check()\na = move_to(1, 2)\na = units(1)\na = mem[1)\nmem[0] 1",
    literals: "a = 2147483648\na = -(2147483648)\nif 1then end\na = \"hevy\"\nprint \"a\\n\"\nprint \"a\" - 1",
    caret_under_japanese: "print \"所持数は\" + units + \"個です\" + * 2\n\tprint \"ｶﾅ😀\" + )",
    full_width_characters: "ｘ = 1\nx ＝ 1\nx = １２\nprint “hi”\nprint \"こんにちは”\nx = 2 ー 1\nx = mem「0」\nstep ；歩く",
    other_characters: "個数 = 1\nx = 1\u{200B}\nx\0 = 1",
    long_line: format!("print \"{}\" + ) + \"{}\"", "あ".repeat(5000), "い".repeat(5000)),
    not_a_statement: "/ remark\n(a)\nx := 1\nstep {",
    unclosed_string_and_missing_operator: "print \"a\na = (1 xor 2)\na = (1 2)",
    script_too_long: "\n".repeat(65_536),
    too_many_labels: (0..257).map(|index| format!("*l{index}\n")).collect::<String>(),
    too_many_variables: (0..129).map(|index| format!("v{index} = 0\n")).collect::<String>(),
    too_many_ops: "wait\n".repeat(OPS + 1),
    stacks_overflow: format!("a = {}1\nmem[0] = {}1 + 1{}", "(".repeat(257), "move_to(0, 0, ".repeat(127), ")".repeat(127)),
}

#[test]
fn every_mistake_has_a_snapshot() {
    let scripts = snapshot_scripts();
    let problems = || scripts.iter().map(|script| lint::check(script, &|_| false));
    assert_eq!(missing_variants(problems().flat_map(|found| found.syntax_mistakes)), [""; 0]);
    assert_eq!(missing_variants(problems().flat_map(|found| found.bytecode_mistakes)), [""; 0]);
}

#[test]
fn a_mistake_carries_what_to_write_in_its_place() {
    let mistakes = syntax::parse("pritn 1\nx = １２個").mistakes;
    let found: Vec<_> = mistakes.into_iter().map(|mistake| (mistake.text, mistake.kind)).collect();
    let look_alike = SyntaxMistake::LookAlike { replacement: "12".to_owned(), is_full_width: true };
    assert_eq!(
        found,
        [("pritn", SyntaxMistake::UnknownCommand { suggestion: Some("print") }), ("１２", look_alike)]
    );

    let label = &lint::check("*Deliver\ngoto *delivr", &|_| false).bytecode_mistakes[0];
    assert_eq!(
        (label.text, label.kind),
        ("delivr", BytecodeMistake::UndefinedLabel { suggestion: Some("Deliver") })
    );
}

#[test]
fn every_kind_of_line_end_counts_one_line() {
    let shown = compile("wait\r\nwait\rwait\n  pritn 1\r\n").unwrap_err().to_string();
    assert!(shown.contains("robot.bas:4:3\n"), "{shown}");
}

#[test]
fn control_characters_are_not_shown_raw() {
    let source = rbsc::source::Source::new(
        "a\x1B[2J\n.bas",
        "x = \"\x1B]0;t\x07\u{9B}\u{202E}\" ; \x08\x7F\n\x1B\n\"\\\x0C",
    );
    let shown = rbsc::bytecode::compile(&source).unwrap_err().to_string();
    assert!(shown.contains("a␛[2J␊.bas:1:5"), "{shown}");
    assert!(!shown.contains(|c: char| c != '\n' && c.is_control() || c == '\u{202E}'), "{shown:?}");
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let errors = compile(&"?\n".repeat(30_000)).unwrap_err();
    assert_eq!(errors.list.len(), 30_000);
    let shown = errors.to_string();
    assert!(shown.contains("\nrobot.bas:200:1: error: `?` cannot be part of the code\n"), "{shown}");
    assert!(shown.ends_with("... and 29800 more") && shown.lines().count() < 400);
}
