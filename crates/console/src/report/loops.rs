//! Why a statement runs again and again.

use rbsc_runtime::program::{Op, Pc, Program};

/// What the shape of a program says about one of its ops.
#[derive(Clone, Copy, Debug)]
pub(super) struct Repetition {
    /// No `end` can follow it.
    pub is_endless: bool,
    /// It only comes round again because the script starts over.
    pub is_by_restart: bool,
}

impl Repetition {
    pub fn of(program: &Program, pc: Pc) -> Self {
        let (ops, pc) = (&program.ops, usize::from(pc));
        let can_end = reached(ops, pc, true).iter().zip(ops).any(|(&reached, op)| reached && *op == Op::End);
        Self { is_endless: !can_end, is_by_restart: !reached(ops, pc, false)[pc] }
    }
}

/// Which ops can run after the one at `start`. A `return` is taken to lead back to any call.
fn reached(ops: &[Op], start: usize, with_restart: bool) -> Vec<bool> {
    let mut after_calls: Vec<_> = Op::return_sites(ops).map(usize::from).collect();
    let (mut seen, mut pending) = (vec![false; ops.len()], vec![start + 1]);
    while let Some(pc) = pending.pop() {
        if pc >= ops.len() - usize::from(!with_restart) || std::mem::replace(&mut seen[pc], true) {
            continue;
        }
        pending.extend(ops[pc].successors(pc as Pc).including_callee().map(usize::from));
        if ops[pc] == Op::Return {
            pending.append(&mut after_calls);
        }
    }
    seen
}
