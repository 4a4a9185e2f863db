//! The ops of each construct. A change here is a change in where ticks end.

use rbsc::bytecode::listing;
use rbsc_runtime::program::{BinaryOp, Op, StateValue, UnaryOp};
use rbsc_runtime::value::CellKind;

use super::compile;

/// The ops of a script, without the final jump.
fn ops(script: &str) -> Vec<Op> {
    let mut ops = compile(script).unwrap().into_unverified().ops;
    assert_eq!(ops.pop(), Some(Op::Jump(0)));
    ops
}

#[test]
fn listing_of_every_construct() {
    let script = "*top\n\
        n = -n * (2 + mem[1]) % 3\n\
        mem(n) = carrying() == \"heavy\" OR NOT find(material) && move_to(1, 2, 3)\n\
        if material(LEFT) <> NONE then get else gosub *talk\n\
        if n then turn BACK\n\
        move\ngo\nput\nwait\ngoto last\n\
        talk:\n\
        print 1 + 2 + \"個\" + (\"a\" + n)\n\
        return\n\
        end\n\
        *last\n";
    insta::assert_snapshot!(listing(&compile(script).unwrap()));
}

#[test]
fn the_minimum_is_a_number_and_a_sign() {
    assert_eq!(ops("a = -2147483648"), [Op::Push(i32::MIN), Op::Unary(UnaryOp::Neg), Op::Store(0)]);
    for text in ["a = 0 - 2147483648", "a = -2147483649"] {
        assert!(compile(text).unwrap_err().brief().contains("too large"), "{text}");
    }
}

#[test]
fn a_second_equals_sign_compares() {
    assert_eq!(ops("a = b = A"), [Op::Load(1), Op::Load(0), Op::Binary(BinaryOp::Eq), Op::Store(0)]);
}

#[test]
fn a_soft_name_is_a_variable_only_where_it_is_assigned() {
    assert_eq!(ops("a = robot_id()")[0], Op::State(StateValue::RobotId));
    assert_eq!(ops("if robot_id = 1 then end")[0], Op::State(StateValue::RobotId));
    assert_eq!(ops("if robot_id then end else ROBOT_ID = 1")[0], Op::Load(0));
    assert_eq!(ops("work = \"work\""), [Op::Push(CellKind::Order.value()), Op::Store(0)]);
}

#[test]
fn words_of_other_languages_are_ordinary_variables() {
    assert_eq!(
        compile("for = while + next + to + mod").unwrap().variables,
        ["for", "while", "next", "to", "mod"]
    );
}

#[test]
fn lines_and_source_are_the_same_for_every_line_end() {
    let program = compile("\r\nwait\r\rstep\n; done").unwrap();
    assert_eq!((program.source.as_str(), &program.lines[..]), ("\nwait\n\nstep\n; done", &[2, 4, 4][..]));
    assert_eq!(compile("").unwrap().lines, [1]);
}

#[test]
fn the_index_of_an_assignment_takes_its_places_on_both_stacks() {
    let grouped = |depth| format!("mem[{}0{}] = 1", "(".repeat(depth), ")".repeat(depth));
    assert!(
        compile(&grouped(254)).is_ok()
            && compile(&grouped(255)).unwrap_err().brief().contains("operator stack")
    );
    let deepest = format!("{}1 + 1{}", "move_to(0, 0, ".repeat(127), ")".repeat(127));
    assert!(
        compile(&format!("a = {deepest}")).is_ok()
            && compile(&format!("mem[0] = {deepest}")).unwrap_err().brief().contains("places of the")
    );
}
