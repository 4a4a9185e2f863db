//! Questions about the shape of bytecode.

use rbsc_runtime::abi::is_find_target;
use rbsc_runtime::program::limits::MEM;
use rbsc_runtime::program::{Op, Pc, Search};
use rbsc_runtime::value::Direction;

/// Bounds jump threading, since jumps may form a cycle.
const MAX_THREADED_JUMPS: u32 = 32;

/// A select computes both arms of its `if`, so they must be short.
const MAX_ARM_OPS: usize = 8;

const MAX_INLINED_OPS: usize = 48;

/// The ops of `turn` with a constant.
pub(super) const TURN_OPS: Pc = 2;

#[derive(Clone, Copy)]
pub(super) struct Bytecode<'a>(pub &'a [Op]);

/// An `if` whose arms only assign, and cannot fail.
pub(super) struct Assignments<'a> {
    pub then: &'a [Op],
    /// Empty without an `else`.
    pub otherwise: &'a [Op],
    /// The op after the whole `if`.
    pub join: Pc,
}

impl<'a> Bytecode<'a> {
    /// The ops from `pc` until the stacks are empty again. The condition of an `if` counts as one.
    pub fn statement(self, pc: Pc) -> &'a [Op] {
        let ops = &self.0[usize::from(pc)..];
        let last = ops.iter().position(|op| op.ends_statement());
        &ops[..=last.expect("the final jump ends a statement")]
    }

    /// Each statement, with the op that it starts at.
    pub fn statements(self) -> impl Iterator<Item = (Pc, &'a [Op])> {
        let mut next = 0;
        std::iter::from_fn(move || {
            let pc = next;
            if usize::from(pc) >= self.0.len() {
                return None;
            }
            let ops = self.statement(pc);
            next += ops.len() as Pc;
            Some((pc, ops))
        })
    }

    /// Follows plain jumps. Gives the op that they lead to, and their number.
    pub fn thread(self, mut pc: Pc) -> (Pc, u32) {
        let mut jumps = 0;
        while jumps < MAX_THREADED_JUMPS
            && let Op::Jump(target) = self.0[usize::from(pc)]
        {
            pc = target;
            jumps += 1;
        }
        (pc, jumps)
    }

    /// The arms of the branch that goes to `then` or `otherwise`, if selects can stand in for it.
    pub fn assignments(self, then: Pc, otherwise: Pc) -> Option<Assignments<'a>> {
        let then_ops = self.speculable_assignment(then)?;
        let after_then = then + then_ops.len() as Pc;
        if after_then == otherwise {
            return Some(Assignments { then: then_ops, otherwise: &[], join: otherwise });
        }
        let else_ops = self.speculable_assignment(otherwise)?;
        let join = otherwise + else_ops.len() as Pc;
        if self.0[usize::from(after_then)] != Op::Jump(join) {
            return None;
        }
        Some(Assignments { then: then_ops, otherwise: else_ops, join })
    }

    /// The directions, if both arms of the branch that goes to `then` or `otherwise` turn by a constant.
    pub fn turns(self, then: Pc, otherwise: Pc) -> Option<[i32; 2]> {
        let direction = |pc| match *self.statement(pc) {
            [Op::Push(value), Op::Turn] => is_direction(value).then_some(value),
            _ => None,
        };
        Some([direction(then)?, direction(otherwise)?])
    }

    /// The statement at `pc`, if it is a short assignment that is safe to compute when its arm is not taken.
    fn speculable_assignment(self, pc: Pc) -> Option<&'a [Op]> {
        let ops = self.statement(pc);
        let is_speculable = |(index, op): (usize, &Op)| match op {
            Op::Binary(operator) if operator.divides() => !may_fail(ops, index),
            _ => op.is_unobservable(),
        };
        (ops.len() <= MAX_ARM_OPS && ops.iter().enumerate().all(is_speculable)).then_some(ops)
    }

    /// The ops that a copy of a subroutine would take, if they are few. A copy ends at an action.
    pub fn inlined_size(self, start: Pc) -> Option<usize> {
        let mut seen = Vec::new();
        let mut pending = vec![start];
        while let Some(pc) = pending.pop() {
            if seen.contains(&pc) {
                continue;
            } else if seen.len() == MAX_INLINED_OPS {
                return None;
            }
            seen.push(pc);
            let op = self.0[usize::from(pc)];
            if !op.ends_tick() {
                pending.extend(op.successors(pc).intraprocedural());
            }
        }
        Some(seen.len())
    }
}

/// Whether a statement is left to the interpreter. Text costs far more than leaving native code, and a
/// guard after a search would have the search done twice.
pub(super) fn is_interpreted(statement: &[Op]) -> bool {
    let first_search = statement.iter().position(|op| matches!(op, Op::Search(_)));
    first_search.is_some_and(|search| (search + 1..statement.len()).any(|index| may_fail(statement, index)))
        || statement.iter().any(|op| matches!(op, Op::Print(_) | Op::End))
}

/// Whether an op may need a guard on its operands. It needs none if a constant in front of it is valid.
pub(super) fn may_fail(statement: &[Op], index: usize) -> bool {
    let is_valid: fn(i32) -> bool = match statement[index] {
        Op::Binary(operator) if operator.divides() => |divisor| divisor > 0,
        Op::LoadMem => |index| (0..MEM as i32).contains(&index),
        Op::Sense(_) | Op::Turn => is_direction,
        Op::Search(Search::Find) => is_find_target,
        op => return op == Op::StoreMem,
    };
    !matches!(statement[index - 1], Op::Push(operand) if is_valid(operand))
}

fn is_direction(value: i32) -> bool {
    Direction::North.resolve(value).is_some()
}

/// Whether an op looks at the world, which only stands still for one tick.
pub(super) fn reads_world(op: &Op) -> bool {
    matches!(op, Op::Sense(_) | Op::Search(_))
}

/// The number of ops up to the last one whose meaning depends on the tick that it runs in.
pub(super) fn ops_tied_to_tick(statement: &[Op]) -> Option<u32> {
    statement.iter().rposition(|op| op.ends_tick() || reads_world(op)).map(|last| last as u32 + 1)
}
