//! Warnings about the paths through a script: code that none reaches, and subroutines entered or left wrongly.

use std::collections::BTreeSet;

use rbsc_runtime::program::{Op, Pc};

use super::warning::ScriptWarning;
use crate::bytecode::Code;
use crate::source::Span;
use crate::syntax::Located;
use crate::syntax::ast::{ParsedLine, StatementKind, SyntaxTree};

pub(super) fn check<'a>(script: &SyntaxTree<'a>, code: &Code) -> Vec<Located<'a, ScriptWarning<'a>>> {
    let flow = FlowChecker::new(script, code);
    let mut warnings = flow.unreached_code();
    warnings.extend(flow.entries_without_gosub());
    warnings.extend(flow.subroutines_without_return());
    warnings
}

struct FlowChecker<'a, 's> {
    script: &'s SyntaxTree<'a>,
    code: &'s Code,
    /// For each op, whether a `return` can follow it at the same depth of calls.
    can_return: Vec<bool>,
    /// The ops that some `gosub` leads to.
    entries: BTreeSet<usize>,
}

impl<'a, 's> FlowChecker<'a, 's> {
    fn new(script: &'s SyntaxTree<'a>, code: &'s Code) -> Self {
        let ops = &code.ops;
        let mut predecessors = vec![Vec::new(); ops.len()];
        for pc in 0..ops.len() {
            successors(ops, pc).for_each(|next| predecessors[next].push(pc));
        }
        let returns = (0..ops.len()).filter(|&pc| ops[pc] == Op::Return);
        let can_return = reach(ops, returns, |pc| predecessors[pc].iter().copied());
        Self { script, code, can_return, entries: ops.iter().filter_map(|&op| callee(op)).collect() }
    }

    /// One warning for each stretch of lines that no path leads to.
    fn unreached_code(&self) -> Vec<Located<'a, ScriptWarning<'a>>> {
        let ops = &self.code.ops;
        let reached = reach(ops, [0], |pc| successors(ops, pc).chain(callee(ops[pc])));
        let first_ops: Vec<_> = (0..ops.len() - 1)
            .filter(|&pc| pc == 0 || self.code.lines[pc] != self.code.lines[pc - 1])
            .collect();
        let stretches =
            first_ops.chunk_by(|&a, &b| reached[a] == reached[b]).filter(|stretch| !reached[stretch[0]]);
        // A spare `end` or `return` after a jump is a habit of careful authors.
        let firsts = stretches
            .filter_map(|stretch| stretch.iter().find(|&&pc| !matches!(ops[pc], Op::End | Op::Return)));
        firsts
            .map(|&pc| {
                let label = self.labels_of(pc).next().map(|label| &self.script.text[label]);
                self.warning(self.span(pc), ScriptWarning::Unreachable { label })
            })
            .collect()
    }

    /// The ways in which the main program gets to a `return` with no call open.
    fn entries_without_gosub(&self) -> Vec<Located<'a, ScriptWarning<'a>>> {
        let ops = &self.code.ops;
        let is_subroutine = |pc: usize| self.can_return[pc] && self.entries.contains(&pc);
        if is_subroutine(0) {
            return vec![self.warning_at_entry(0, ScriptWarning::StartsInSubroutine)];
        }
        let after = |pc: usize| {
            let comes_back = callee(ops[pc]).is_none_or(|entry| self.can_return[entry]);
            successors(ops, pc).filter(move |_| comes_back)
        };
        let in_main = reach(ops, [0], |pc| after(pc).filter(|&next| !is_subroutine(next)));

        let mut warnings = Vec::new();
        let mut fallen_into = BTreeSet::new();
        for pc in (0..ops.len()).filter(|&pc| in_main[pc]) {
            if ops[pc] == Op::Return {
                warnings.push(self.warning(self.span(pc), ScriptWarning::ReturnWithoutGosub));
            }
            for entry in after(pc).filter(|&next| is_subroutine(next)) {
                match self.goto_at(pc, entry) {
                    Some(label) => warnings.push(self.warning(label, ScriptWarning::GotoIntoSubroutine)),
                    None => _ = fallen_into.insert(entry),
                }
            }
        }
        warnings.extend(
            fallen_into
                .into_iter()
                .map(|entry| self.warning_at_entry(entry, ScriptWarning::FallsIntoSubroutine)),
        );
        warnings
    }

    /// The subroutines that never return, and yet get called again.
    fn subroutines_without_return(&self) -> impl Iterator<Item = Located<'a, ScriptWarning<'a>>> {
        let ops = &self.code.ops;
        let is_called_again = move |&entry: &usize| {
            let reached = reach(ops, [entry], |pc| successors(ops, pc));
            (0..ops.len()).any(|pc| reached[pc] && callee(ops[pc]) == Some(entry))
        };
        self.entries
            .iter()
            .copied()
            .filter(|&entry| !self.can_return[entry])
            .filter(is_called_again)
            .map(|entry| self.warning_at_entry(entry, ScriptWarning::SubroutineNeverReturns))
    }

    /// The label in the `goto` that the op at `pc` is, if it is one that leads to `entry`.
    fn goto_at(&self, pc: usize, entry: usize) -> Option<Span> {
        let Op::Jump(_) = self.code.ops[pc] else { return None };
        let text = self.script.text;
        self.line(pc).content.statements().find_map(|statement| match statement.kind {
            StatementKind::Goto(used) => self
                .labels_of(entry)
                .any(|label| text[label].eq_ignore_ascii_case(&text[used]))
                .then_some(used),
            _ => None,
        })
    }

    /// The labels that stand directly before an op, the nearest first.
    fn labels_of(&self, pc: usize) -> impl Iterator<Item = Span> {
        let first = pc.checked_sub(1).map_or(0, |previous| self.code.lines[previous] as usize);
        let end = if pc + 1 == self.code.ops.len() {
            self.script.lines.len()
        } else {
            self.code.lines[pc] as usize
        };
        self.script.lines[first..end].iter().rev().filter_map(|line| line.content.label())
    }

    fn line(&self, pc: usize) -> &ParsedLine {
        &self.script.lines[self.code.lines[pc] as usize - 1]
    }

    fn span(&self, pc: usize) -> Span {
        self.line(pc).tokens.code_span().expect("a line with ops has tokens")
    }

    fn warning(&self, span: Span, warning: ScriptWarning<'a>) -> Located<'a, ScriptWarning<'a>> {
        Located::new(self.script.text, span, warning)
    }

    /// A warning at the label of a subroutine.
    fn warning_at_entry(&self, entry: usize, warning: ScriptWarning<'a>) -> Located<'a, ScriptWarning<'a>> {
        self.warning(self.labels_of(entry).next().expect("a `gosub` leads to a label"), warning)
    }
}

/// The ops that can follow one at the same depth of calls.
fn successors(ops: &[Op], pc: usize) -> impl Iterator<Item = usize> {
    ops[pc].successors(pc as Pc).intraprocedural().map(usize::from)
}

fn callee(op: Op) -> Option<usize> {
    if let Op::Gosub(target) = op { Some(target.into()) } else { None }
}

/// For each op, whether some number of steps leads there from one of `starts`.
fn reach<Next: Iterator<Item = usize>>(
    ops: &[Op],
    starts: impl IntoIterator<Item = usize>,
    step: impl Fn(usize) -> Next,
) -> Vec<bool> {
    let mut reached = vec![false; ops.len()];
    let mut pending = Vec::from_iter(starts);
    while let Some(pc) = pending.pop() {
        if !reached[pc] {
            reached[pc] = true;
            pending.extend(step(pc));
        }
    }
    reached
}
