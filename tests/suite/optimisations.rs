//! Golden files of what each optimisation makes of a few scripts: their bytecode, and then their IR.
//!
//! The bytecode defines what a statement costs, so a change there is a change of the language. A change of
//! the IR alone is one of speed, as long as the engines agree.

use rbsc::source::Source;
use rbsc::{bytecode, ir};

use crate::support::{fuzz_summary, small_program_case};

fn listings(scripts: &[&str]) -> String {
    let listing = |text: &&str| {
        assert_eq!(fuzz_summary(&small_program_case(text))["cases"], 1, "{text}");
        let program = bytecode::compile(&Source::new("test.bas", *text)).unwrap();
        format!("==== bytecode\n{}\n==== ir\n{}\n", bytecode::listing(&program), ir::lower(&program))
    };
    scripts.iter().map(listing).collect()
}

macro_rules! golden {
    ($($name:ident: $scripts:expr,)*) => {$(
        #[test]
        fn $name() {
            insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!(listings(&$scripts)) });
        }
    )*};
}

golden! {
    constant_folding: [
        "a = 2 * 3 + -4\nwait",
        "a = b / -1\nb = a % 1\nc = 0 + a\nwait",
        "if 1 < 2 then a = 1 else a = 2\nwait",
    ],
    remainders_as_masks: [
        "if a % 8 then step\nwait",
        "b = a % 4 == 0\nc = !(a % 2)\nwait",
        "b = a % 4\nc = a % 6 == 0\nwait",
    ],
    guards: [
        "a = a / b\nwait",
        "a = a / 7\nwait",
        "mem[a] = mem[63]\nwait",
        "mem[64] = 1\nwait",
    ],
    directions: [
        "turn EAST",
        "turn LEFT",
        "a = check(FRONT)\nturn b",
    ],
    jump_threading: [
        "*top\ngoto *one\n*two\nstep\ngoto *top\n*one\ngoto *two",
        "*self\ngoto *self",
    ],
    assignments_as_selects: [
        "if a < b then a = b\nwait",
        "if a then b = 1 else c = b + 2\nwait",
        "if a then b = 1 / c\nwait",
    ],
    turns_as_selects: [
        "if a then turn LEFT else turn RIGHT",
        "if dir == NORTH then turn EAST\nturn EAST",
        "if a then turn b else turn RIGHT",
    ],
    inlining: [
        "gosub *add\nwait\nend\n*add\na = a + 1\nreturn",
        "gosub *outer\nend\n*outer\ngosub *inner\nreturn\n*inner\nstep\nreturn",
        "*again\nif a then gosub *again\nreturn",
    ],
    budget_checks: [
        "if check(FRONT) == EMPTY then step else turn RIGHT",
        "*spin\na = a + 1\nif a % 100 then goto *spin\nstep",
        "*look\nif check(FRONT) != EMPTY then goto *look\nstep",
        &"a = -a\n".repeat(44),
    ],
    registers: [
        "*outer\na = a + 1\n*inner\nb = b - c\nif b > 0 then goto *inner\ngoto *outer",
        "*loop\na = b + c + d + e + f + g + h + h\ngoto *loop",
        "*loop\na = a + 1\nif a < 9 then goto *loop\nb = c + d\nstep",
    ],
    copied_actions: [
        "*plan\nif !find(HEAVY) then goto *plan\n*walk\ngo\nif has_target then goto *walk",
    ],
    interpreted_statements: [
        "a = a + 1\nprint a\nstep",
        "if find(HEAVY) then go else end",
        "a = find(HEAVY) / b\ngo",
        "a = find(HEAVY) || find(b)\ngo",
    ],
    searches: [
        "a = target_x + find(b) + target_x\ngo",
        "if move_to(a, b, 0) || find(HEAVY) then turn LEFT else turn RIGHT",
        "*look\nif !target_at(a, b, 0) then goto *look\ngo",
    ],
}
