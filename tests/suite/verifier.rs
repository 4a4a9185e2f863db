//! Only sound bytecode becomes a program.

use rbsc_runtime::program::limits::{DATA_STACK, OPS, TEXT_LENGTH, VARIABLES};
use rbsc_runtime::program::{
    BinaryOp, Op, OpError, Program, Search, Type, UnaryOp, UnverifiedProgram, VerifyError,
};

/// A program of one line, with one variable, one text and the final jump.
fn program(ops: &[Op]) -> UnverifiedProgram {
    UnverifiedProgram {
        name: "test.bas".into(),
        source: "one line".into(),
        ops: [ops, &[Op::Jump(0)]].concat(),
        lines: vec![1; ops.len() + 1],
        variables: vec!["a".into()],
        texts: vec!["text".into()],
    }
}

#[test]
fn a_faulty_op_is_named() {
    use Op::*;
    let cases: [(&[Op], _, _); _] = [
        (&[Push(1), Store(255)], 1, OpError::NoSuchVariable),
        (&[Load(1), Store(0)], 0, OpError::NoSuchVariable),
        (&[PushText(1), Print(Type::Text)], 0, OpError::NoSuchText),
        (&[Push(1), Push(1), Concat(Type::Number, Type::Number)], 2, OpError::ConcatOfNumbers),
        (&[Store(0)], 0, OpError::StackUnderflow),
        (&[Unary(UnaryOp::Neg)], 0, OpError::StackUnderflow),
        (&[Push(1), Binary(BinaryOp::Div), Push(1), Store(0)], 1, OpError::StackUnderflow),
        (&[Push(1), Push(1), Op::Search(self::Search::MoveTo)], 2, OpError::StackUnderflow),
        (&[PushText(0), Store(0)], 1, OpError::StackUnderflow),
        (&[Push(1), Print(Type::Text)], 1, OpError::StackUnderflow),
        (&[Push(1); DATA_STACK + 1], DATA_STACK as u16, OpError::StackOverflow),
        (&[Push(1), Wait, Store(0)], 1, OpError::ValuesLeft),
        (&[PushText(0), Push(1), Store(0)], 2, OpError::ValuesLeft),
        (&[Push(1)], 1, OpError::ValuesLeft),
        (&[Jump(2)], 0, OpError::BadTarget),
        (&[Gosub(2), Push(1), Store(0)], 0, OpError::BadTarget),
        (&[Push(1), JumpIfZero(u16::MAX)], 1, OpError::BadTarget),
        (&[Push(1), JumpIfZero(0)], 1, OpError::BackwardBranch),
    ];
    for (ops, pc, error) in cases {
        assert_eq!(program(ops).verify(), Err(VerifyError::Op(pc, error)), "{ops:?}");
    }
}

#[test]
fn faulty_tables_are_refused() {
    let error_after = |spoil: fn(&mut UnverifiedProgram)| {
        let mut program = program(&[Op::Wait]);
        spoil(&mut program);
        program.verify().err()
    };
    assert_eq!(error_after(|it| *it = program(&[Op::Wait; OPS])), None);
    assert_eq!(error_after(|it| *it = program(&[Op::Wait; OPS + 1])), Some(VerifyError::TooManyOps));
    assert_eq!(error_after(|it| it.ops.clear()), Some(VerifyError::NoFinalJump));
    assert_eq!(error_after(|it| it.ops[1] = Op::Wait), Some(VerifyError::NoFinalJump));
    assert_eq!(error_after(|it| it.lines.truncate(1)), Some(VerifyError::LineCount));
    assert_eq!(error_after(|it| it.lines[0] = 0), Some(VerifyError::Op(0, OpError::NoSuchLine)));
    assert_eq!(error_after(|it| it.lines[1] = 2), Some(VerifyError::Op(1, OpError::NoSuchLine)));
    let error = error_after(|it| it.variables.resize(VARIABLES + 1, "b".into()));
    assert_eq!(error, Some(VerifyError::TooManyVariables));
    assert_eq!(
        error_after(|it| it.texts[0] = "x".repeat(TEXT_LENGTH + 1)),
        Some(VerifyError::TextTooLong(0))
    );
}

#[test]
fn deserialising_verifies() {
    let sound = program(&[Op::Push(1), Op::Store(0)]).verify().unwrap();
    assert_eq!(postcard::from_bytes::<Program>(&postcard::to_stdvec(&sound).unwrap()), Ok(sound));

    let faulty = serde_json::to_string(&program(&[Op::Push(1), Op::Store(255)])).unwrap();
    let error = serde_json::from_str::<Program>(&faulty).unwrap_err();
    assert_eq!(error.to_string(), "op 1 names a variable that does not exist");
}
