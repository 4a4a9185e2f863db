//! Why bytecode fails verification.

use std::fmt::{self, Display, Formatter};

use crate::program::limits::{DATA_STACK, OPS, VARIABLES};
use crate::program::{OpError, VerifyError};

impl Display for VerifyError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooManyOps => write!(f, "the program has more than {OPS} ops"),
            Self::TooManyVariables => write!(f, "the program has more than {VARIABLES} variables"),
            Self::TextTooLong(index) => write!(f, "text {index} is over the limit of length"),
            Self::NoFinalJump => write!(f, "the program does not end with a jump to its start"),
            Self::LineCount => write!(f, "the program does not have a line for each op"),
            Self::Op(pc, error) => write!(f, "op {pc} {error}"),
        }
    }
}

impl Display for OpError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchLine => write!(f, "is on a line that the source does not have"),
            Self::NoSuchVariable => write!(f, "names a variable that does not exist"),
            Self::NoSuchText => write!(f, "names a text that does not exist"),
            Self::ConcatOfNumbers => write!(f, "joins two numbers as text"),
            Self::StackUnderflow => write!(f, "lacks an operand"),
            Self::StackOverflow => write!(f, "needs more than the {DATA_STACK} places of the data stack"),
            Self::ValuesLeft => write!(f, "ends a statement with values left on the stack"),
            Self::BadTarget => write!(f, "does not lead to the start of a statement"),
            Self::BackwardBranch => write!(f, "branches backwards"),
        }
    }
}
