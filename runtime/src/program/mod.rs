//! A compiled program: everything that running it and reporting on it needs, without the parser.

mod op;
pub mod text;
mod verify;

use serde::{Deserialize, Serialize};

pub use op::{Action, BinaryOp, Op, Pc, Search, Sensor, StateValue, Type, UnaryOp};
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

impl UnverifiedProgram {
    /// The source line of an op, from 1.
    pub fn line_of(&self, pc: Pc) -> u32 {
        self.lines[usize::from(pc)]
    }

    /// The text of a source line, counted from 1.
    pub fn source_line(&self, line: u32) -> &str {
        self.source.lines().nth((line as usize).saturating_sub(1)).unwrap_or_default()
    }

    /// How many values a stack holds before the op at `pc` runs.
    pub fn depth_at(&self, pc: Pc, stack: Type) -> usize {
        // Every statement leaves the stacks empty, so the ops before `pc` add up to their depths.
        self.ops[..usize::from(pc)].iter().map(|op| op.stack_effect(stack)).sum::<isize>().cast_unsigned()
    }

    /// Whether it has a `get` or a `put`. Such a script is meant to change the world.
    pub fn handles_material(&self) -> bool {
        self.ops.iter().any(|op| matches!(op, Op::Act(Action::Get | Action::Put)))
    }

    /// The index of the variable with this name, in any letter case.
    pub fn variable(&self, name: &str) -> Option<usize> {
        self.variables.iter().position(|variable| variable.eq_ignore_ascii_case(name))
    }
}
