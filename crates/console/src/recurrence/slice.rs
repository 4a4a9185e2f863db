//! A program slice: the variables that can affect what a robot is seen to do.
//!
//! A robot that walks into a wall and counts its tries never has the same state twice. The count only feeds
//! itself, though, so a proof may leave it out. The slice covers just the statements that have run: a count
//! that would be printed after the loop is left out too.

use std::ops::Range;

use rbsc_runtime::program::limits::VARIABLES;
use rbsc_runtime::program::{Op, Pc, Program, Type};

/// `mem` counts as one more variable.
const MEM: usize = VARIABLES;

pub(super) struct ProgramSlice {
    /// For each variable, and for `mem`.
    is_relevant: [bool; VARIABLES + 1],
    /// The ops of each statement that does nothing but assign to a variable outside the slice.
    irrelevant_statements: Vec<Range<usize>>,
}

impl ProgramSlice {
    /// The slice of the statements of which an op has run.
    pub fn of(program: &Program, has_run: &[bool]) -> Self {
        let (mut pending, mut assignments) = (Vec::new(), Vec::new());
        let mut sources = vec![Vec::new(); VARIABLES + 1];
        for statement in statements(&program.ops).filter(|ops| has_run[ops.clone()].contains(&true)) {
            let ops = &program.ops[statement.clone()];
            let reads = ops.iter().filter_map(|&op| variable_read(op));
            match plain_assignment(ops) {
                Some(variable) => {
                    sources[variable].extend(reads);
                    assignments.push((variable, statement));
                }
                None => pending.extend(reads),
            }
        }
        let mut is_relevant = [false; VARIABLES + 1];
        while let Some(variable) = pending.pop() {
            is_relevant[variable] = true;
            pending.append(&mut sources[variable]);
        }
        let irrelevant = assignments.into_iter().filter(|&(variable, _)| !is_relevant[variable]);
        Self { is_relevant, irrelevant_statements: irrelevant.map(|(_, statement)| statement).collect() }
    }

    pub fn has_variable(&self, variable: usize) -> bool {
        self.is_relevant[variable]
    }

    pub fn has_mem(&self) -> bool {
        self.is_relevant[MEM]
    }

    /// Whether the data stack matters for a robot whose budget has run out before `pc`.
    pub fn has_stack_at(&self, pc: Pc) -> bool {
        !self.irrelevant_statements.iter().any(|statement| statement.contains(&usize::from(pc)))
    }
}

/// The stretches of ops before and after which the stacks are empty. A condition is one of its own.
fn statements(ops: &[Op]) -> impl Iterator<Item = Range<usize>> {
    let (mut start, mut depth) = (0, 0);
    ops.iter().enumerate().filter_map(move |(pc, op)| {
        depth += op.stack_effect(Type::Number) + op.stack_effect(Type::Text);
        (depth == 0).then(|| std::mem::replace(&mut start, pc + 1)..pc + 1)
    })
}

fn variable_read(op: Op) -> Option<usize> {
    match op {
        Op::Load(variable) => Some(variable.into()),
        Op::LoadMem => Some(MEM),
        _ => None,
    }
}

/// The variable that a statement assigns to, if the values that it reads can affect nothing else: it makes
/// no search, and a literal decides each error that it could record.
fn plain_assignment(statement: &[Op]) -> Option<usize> {
    let is_literal = |op: Op| matches!(op, Op::Push(_));
    let is_plain = statement.windows(2).all(|pair| match pair[1] {
        Op::Search(_) => false,
        Op::Binary(operator) if operator.divides() => is_literal(pair[0]),
        Op::LoadMem | Op::Sense(_) => is_literal(pair[0]),
        _ => true,
    });
    match *statement {
        [.., Op::Store(variable)] if is_plain => Some(variable.into()),
        [index, ref value @ .., Op::StoreMem] if is_plain && is_literal(index) && is_expression(value) => {
            Some(MEM)
        }
        _ => None,
    }
}

/// Whether the ops take nothing that was on the stack before them.
fn is_expression(ops: &[Op]) -> bool {
    let mut depth = 0;
    ops.iter().all(|op| {
        depth += op.stack_effect(Type::Number);
        depth > 0
    })
}

#[cfg(test)]
mod tests {
    use rbsc_runtime::program::{BinaryOp, UnverifiedProgram};

    use super::*;

    const COUNT: [Op; 4] = [Op::Load(0), Op::Push(1), Op::Binary(BinaryOp::Add), Op::Store(0)];

    /// The slice of `n = n + 1` and some more ops, of which the first `run` have run.
    fn slice_after_count(more: &[Op], run: usize) -> ProgramSlice {
        let ops = [&COUNT, more, &[Op::Jump(0)]].concat();
        let has_run: Vec<_> = (0..ops.len()).map(|pc| pc < COUNT.len() + run).collect();
        let (lines, variables) = (vec![1; ops.len()], vec!["n".into(), "m".into()]);
        let program = UnverifiedProgram { ops, lines, variables, ..UnverifiedProgram::default() };
        ProgramSlice::of(&program.verify().unwrap(), &has_run)
    }

    #[test]
    fn a_count_matters_only_once_a_statement_that_shows_it_has_run() {
        let print = [Op::Load(0), Op::Print(Type::Number)];
        let (before, after) = (slice_after_count(&print, 0), slice_after_count(&print, 2));
        assert!(!before.has_variable(0) && !before.has_stack_at(2));
        assert!(after.has_variable(0) && after.has_stack_at(2));
    }

    #[test]
    fn a_divisor_matters_and_a_dividend_does_not() {
        let divide = |left, right| [left, right, Op::Binary(BinaryOp::Div), Op::Store(1)];
        assert!(slice_after_count(&divide(Op::Push(9), Op::Load(0)), 4).has_variable(0));
        assert!(!slice_after_count(&divide(Op::Load(0), Op::Push(9)), 4).has_variable(0));
    }

    #[test]
    fn an_index_matters_and_a_stored_value_does_not() {
        let by_index = [Op::Push(0), Op::Load(0), Op::Binary(BinaryOp::Add), Op::Push(1), Op::StoreMem];
        assert!(slice_after_count(&by_index, 5).has_variable(0));
        assert!(!slice_after_count(&[Op::Push(0), Op::Load(0), Op::StoreMem], 3).has_variable(0));
    }
}
