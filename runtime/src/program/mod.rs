//! A compiled program: everything that running it and reporting on it needs, without the parser.

mod op;
mod queries;
#[cfg(test)]
mod tests;
pub mod text;
mod verify;

pub use op::{Action, BinaryOp, Op, Pc, Search, Sensor, StateValue, Successors, Type, UnaryOp};
use serde::{Deserialize, Serialize};
pub use verify::{OpError, Program, VerifyError};

/// The limits of the language.
pub mod limits {
    /// Ops in a program, not counting the final jump to the start.
    pub const OPS: usize = 4096;
    /// Variables in a program.
    pub const VARIABLES: usize = 128;
    /// Labels in a program.
    pub const LABELS: usize = 256;
    /// Places on the operator stack while an expression is parsed.
    pub const OPERATOR_STACK: usize = 256;
    /// Numbers and texts that a statement holds at once.
    pub const DATA_STACK: usize = 256;
    /// Open `gosub` calls.
    pub const CALLS: usize = 128;
    /// Places in `mem`.
    pub const MEM: usize = 64;
    /// Ops that a robot runs in one tick.
    pub const BUDGET: i32 = 500;
    /// The length of a source, in CP932.
    pub const SOURCE_LENGTH: usize = 65_535;
    /// The length of a text, in CP932.
    pub const TEXT_LENGTH: usize = 1023;
    /// Lines kept in a robot's log.
    pub const LOG_LINES: usize = 20;
}

/// A script as bytecode, with what is needed to talk about it in the author's terms.
///
/// It is plain data, and may hold anything. [`Self::verify`] makes a [`Program`] of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnverifiedProgram {
    /// What reports call the script: usually its file name.
    pub name: String,
    /// The source text, with every line end as `\n`.
    pub source: String,
    /// The ops. The last one is the jump to the start.
    pub ops: Vec<Op>,
    /// The source line of each op, from 1. The final jump belongs to the last statement's line.
    pub lines: Vec<u32>,
    /// The variables' names in lower case, by index.
    pub variables: Vec<String>,
    /// The text literals, by index, already shortened to the limit.
    pub texts: Vec<String>,
}
