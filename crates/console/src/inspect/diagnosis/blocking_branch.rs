//! The condition that keeps a script from the command that would get it somewhere.

use std::collections::VecDeque;

use rbsc_runtime::program::{Action, BinaryOp, Op, Pc, Program};
use rbsc_runtime::value::Category;

/// The two top numbers when an op first ran, if it has run.
pub(super) type Operands = Option<[i32; 2]>;

/// A branch that always goes the same way, while the other way leads to an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BlockingBranch {
    pub branch: Pc,
    /// The value that its condition always has.
    condition: bool,
    /// The action behind it.
    action: Pc,
}

/// The condition of a [`BlockingBranch`], and the action that it keeps from running.
pub(crate) struct ConstantCondition {
    pub value: bool,
    pub skipped_op: Op,
    pub skipped_line: u32,
    pub operands: Option<ConditionOperands>,
}

/// What a condition's value comes from.
pub(crate) enum ConditionOperands {
    Compared(i32, i32),
    /// A named constant, which is true whatever its name says.
    Constant(i32),
}

impl BlockingBranch {
    /// The branches before any of the `wanted` actions.
    pub fn all(program: &Program, coverage: &[Operands], wanted: impl Fn(Action) -> bool) -> Vec<Self> {
        let mut blocking_branches = Vec::new();
        for ((branch, &op), operands) in (0..).zip(&program.ops).zip(coverage) {
            let (Op::JumpIfZero(target), Some([_, value])) = (op, *operands) else { continue };
            let condition = value != 0;
            let untaken = if condition { target } else { branch + 1 };
            let action = first_action(&program.ops, coverage, untaken, &wanted);
            blocking_branches.extend(action.map(|action| Self { branch, condition, action }));
        }
        blocking_branches
    }

    pub fn condition(self, program: &Program, coverage: &[Operands]) -> ConstantCondition {
        let branch = usize::from(self.branch);
        let operands = match (program.ops[branch - 1], coverage[branch - 1], coverage[branch]) {
            (Op::Binary(operator), Some([left, right]), _) if is_comparison(operator) => {
                Some(ConditionOperands::Compared(left, right))
            }
            (_, _, Some([_, value])) if Category::of(value).is_some() => {
                Some(ConditionOperands::Constant(value))
            }
            _ => None,
        };
        ConstantCondition {
            value: self.condition,
            skipped_op: program.ops[usize::from(self.action)],
            skipped_line: program.line_of(self.action),
            operands,
        }
    }
}

fn is_comparison(operator: BinaryOp) -> bool {
    use BinaryOp::{Eq, Ge, Gt, Le, Lt, Ne};
    matches!(operator, Eq | Ne | Lt | Le | Gt | Ge)
}

/// The nearest wanted action that can be reached from `start` over ops that have not run.
fn first_action(ops: &[Op], coverage: &[Operands], start: Pc, wanted: impl Fn(Action) -> bool) -> Option<Pc> {
    let mut seen: Vec<_> = coverage.iter().map(Option::is_some).collect();
    let mut pending = VecDeque::from([start]);
    while let Some(pc) = pending.pop_front() {
        if std::mem::replace(&mut seen[usize::from(pc)], true) {
            continue;
        }
        match ops[usize::from(pc)] {
            Op::Act(action) if wanted(action) => return Some(pc),
            op => pending.extend(op.successors(pc).including_callee()),
        }
    }
    None
}
