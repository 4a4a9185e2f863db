//! The checks that make a [`Program`] of an [`UnverifiedProgram`].
//!
//! Both engines rely on all of them without checking again, and generated code would write outside a
//! robot's frame if they did not hold.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use crate::program::limits::{DATA_STACK, OPS, VARIABLES};
use crate::program::{Op, Pc, Type, UnverifiedProgram, text};

/// A program that has been verified. Only this type can be run or compiled, and it cannot be changed.
///
/// Every way to get one verifies it, deserialising included.
///
/// ```compile_fail
/// fn corrupt(program: &mut rbsc_runtime::program::Program) {
///     program.variables.clear();
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "UnverifiedProgram")]
pub struct Program(UnverifiedProgram);

/// Why a program cannot be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum VerifyError {
    /// It is over [`OPS`].
    TooManyOps,
    /// It is over [`VARIABLES`].
    TooManyVariables,
    /// The text with this index has not been shortened.
    TextTooLong(usize),
    /// A robot could run past its last op.
    NoFinalJump,
    /// The lines are not as many as the ops.
    LineCount,
    /// An op is at fault.
    Op(Pc, OpError),
}

/// What is wrong with an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OpError {
    /// Its line is not in the source.
    NoSuchLine,
    /// Its index is past the variables.
    NoSuchVariable,
    /// Its index is past the texts.
    NoSuchText,
    /// Neither operand of a concatenation is text.
    ConcatOfNumbers,
    /// A stack lacks one of its operands.
    StackUnderflow,
    /// The stacks are over [`DATA_STACK`] after it.
    StackOverflow,
    /// It ends a statement, and the stacks are not empty after it.
    ValuesLeft,
    /// Its target is past the end, or inside a statement.
    BadTarget,
    /// It closes a loop, which only a plain jump or a call may do.
    BackwardBranch,
}

impl UnverifiedProgram {
    /// Checks all that the engines rely on.
    pub fn verify(self) -> Result<Program, VerifyError> {
        self.check_tables()?;
        let line_count = self.source.lines().count().max(1);
        let mut stacks = StackDepths::default();
        // A jump leaves the stacks empty and finds them so, which makes one pass in order enough.
        for (pc, &op) in (0..).zip(&self.ops) {
            let at_op = |error| VerifyError::Op(pc, error);
            if !(1..=line_count).contains(&(self.lines[usize::from(pc)] as usize)) {
                return Err(at_op(OpError::NoSuchLine));
            }
            self.check_operand(pc, op).map_err(at_op)?;
            stacks.run(op).map_err(at_op)?;
        }
        Ok(Program(self))
    }

    fn check_tables(&self) -> Result<(), VerifyError> {
        if self.ops.len() > OPS + 1 {
            return Err(VerifyError::TooManyOps);
        }
        if self.ops.last() != Some(&Op::Jump(0)) {
            return Err(VerifyError::NoFinalJump);
        }
        if self.lines.len() != self.ops.len() {
            return Err(VerifyError::LineCount);
        }
        if self.variables.len() > VARIABLES {
            return Err(VerifyError::TooManyVariables);
        }
        match self.texts.iter().position(|text| !text::is_within_limit(text)) {
            Some(index) => Err(VerifyError::TextTooLong(index)),
            None => Ok(()),
        }
    }

    fn check_operand(&self, pc: Pc, op: Op) -> Result<(), OpError> {
        match op {
            Op::Load(index) | Op::Store(index) if usize::from(index) >= self.variables.len() => {
                Err(OpError::NoSuchVariable)
            }
            Op::PushText(index) if usize::from(index) >= self.texts.len() => Err(OpError::NoSuchText),
            Op::Concat(Type::Number, Type::Number) => Err(OpError::ConcatOfNumbers),
            _ if op.successors(pc).target().is_some_and(|target| !self.starts_statement(target)) => {
                Err(OpError::BadTarget)
            }
            Op::JumpIfZero(target) if target <= pc => Err(OpError::BackwardBranch),
            _ => Ok(()),
        }
    }

    fn starts_statement(&self, pc: Pc) -> bool {
        let index = usize::from(pc);
        index < self.ops.len() && (index == 0 || self.ops[index - 1].ends_statement())
    }
}

#[derive(Default)]
struct StackDepths {
    numbers: usize,
    texts: usize,
}

impl StackDepths {
    fn run(&mut self, op: Op) -> Result<(), OpError> {
        for (stack, depth) in [(Type::Number, &mut self.numbers), (Type::Text, &mut self.texts)] {
            *depth = depth.checked_sub(op.operand_count(stack)).ok_or(OpError::StackUnderflow)?;
            *depth += usize::from(op.result() == Some(stack));
        }
        match self.numbers + self.texts {
            1.. if op.ends_statement() => Err(OpError::ValuesLeft),
            0..=DATA_STACK => Ok(()),
            _ => Err(OpError::StackOverflow),
        }
    }
}

impl TryFrom<UnverifiedProgram> for Program {
    type Error = VerifyError;

    fn try_from(program: UnverifiedProgram) -> Result<Self, VerifyError> {
        program.verify()
    }
}

impl Program {
    /// Its parts, to take or to change.
    pub fn into_unverified(self) -> UnverifiedProgram {
        self.0
    }
}

impl Deref for Program {
    type Target = UnverifiedProgram;

    #[inline]
    fn deref(&self) -> &UnverifiedProgram {
        &self.0
    }
}
