//! The condition that keeps a script from the command that would get it somewhere.

use crate::program::{Action, Op, Pc, Program};

/// A branch that always goes the same way, while the other way leads to an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Gate {
    pub branch: Pc,
    /// The value that its condition always has.
    pub condition: bool,
    /// The action behind it.
    pub action: Pc,
}

impl Gate {
    /// The gates before any of the `wanted` actions. `ran` tells for each op whether it has run.
    pub fn all(program: &Program, ran: &[bool], wanted: impl Fn(Action) -> bool) -> Vec<Self> {
        let mut gates = Vec::new();
        for (branch, &op) in (0..).zip(&program.ops) {
            let Op::JumpIfZero(target) = op else { continue };
            if ran[usize::from(branch)] {
                let condition = ran[usize::from(branch) + 1];
                let untaken = if condition { target } else { branch + 1 };
                let action = first_action(&program.ops, ran, untaken, &wanted);
                gates.extend(action.map(|action| Self { branch, condition, action }));
            }
        }
        gates
    }
}

/// The nearest wanted action that can be reached from `start` over ops that have not run.
fn first_action(ops: &[Op], ran: &[bool], start: Pc, wanted: impl Fn(Action) -> bool) -> Option<Pc> {
    let (mut seen, mut pending) = (ran.to_vec(), std::collections::VecDeque::from([start]));
    while let Some(pc) = pending.pop_front() {
        if std::mem::replace(&mut seen[usize::from(pc)], true) {
            continue;
        }
        match ops[usize::from(pc)] {
            Op::Act(action) if wanted(action) => return Some(pc),
            Op::Jump(target) => pending.push_back(target),
            Op::JumpIfZero(target) | Op::Gosub(target) => pending.extend([pc + 1, target]),
            Op::Return | Op::End => {}
            _ => pending.push_back(pc + 1),
        }
    }
    None
}
