//! Questions about a program. Their answers rely on its having been verified.

use crate::program::{Action, Op, Pc, Program, Type};

impl Program {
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
