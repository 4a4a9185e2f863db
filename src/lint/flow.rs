//! Warnings about the paths through a script: code that none reaches, and subroutines entered or left wrongly.

use std::collections::BTreeSet;

use rbsc_runtime::program::limits::CALLS;
use rbsc_runtime::program::{Op, Pc};

use crate::bytecode::Code;
use crate::diagnostic::{Diagnostic, quoted};
use crate::source::Span;
use crate::syntax::ast::{Line, Script, StatementKind};

pub(super) fn check(script: &Script, code: &Code) -> Vec<Diagnostic> {
    let flow = Flow::new(script, code);
    let mut warnings = flow.unreached_code();
    warnings.extend(flow.entries_without_gosub());
    warnings.extend(flow.calls_that_pile_up());
    warnings
}

struct Flow<'a> {
    script: &'a Script<'a>,
    code: &'a Code,
    /// For each op, whether a `return` can follow it at the same depth of calls.
    can_return: Vec<bool>,
    /// The ops that some `gosub` leads to.
    entries: BTreeSet<usize>,
}

impl<'a> Flow<'a> {
    fn new(script: &'a Script, code: &'a Code) -> Self {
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
    fn unreached_code(&self) -> Vec<Diagnostic> {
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
                let hint = self.labels_of(pc).next().map_or_else(
                    || "the statement before it never goes on to the next line".to_owned(),
                    |label| format!("no `goto` or `gosub` that runs leads to {}", self.name(label)),
                );
                Diagnostic::warning(self.span(pc), "this code is never reached").with_hint(hint)
            })
            .collect()
    }

    /// The ways in which the main program gets to a `return` with no call open.
    fn entries_without_gosub(&self) -> Vec<Diagnostic> {
        let ops = &self.code.ops;
        let is_subroutine = |pc: usize| self.can_return[pc] && self.entries.contains(&pc);
        if is_subroutine(0) {
            return vec![self.fall_into(0, "jump over it with `goto`, or move it below the main program")];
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
                let warning =
                    Diagnostic::warning(self.span(pc), "this `return` can be reached without a `gosub`");
                warnings.push(
                    warning.with_hint("enter a subroutine with `gosub`, and put `end` or `goto` before it"),
                );
            }
            for entry in after(pc).filter(|&next| is_subroutine(next)) {
                match self.goto_at(pc, entry) {
                    Some(label) => warnings.push(
                        Diagnostic::warning(
                            label,
                            format!("this `goto` enters the subroutine {}", self.name(label)),
                        )
                        .with_hint("its `return` will have nowhere to go; use `gosub`"),
                    ),
                    None => _ = fallen_into.insert(entry),
                }
            }
        }
        let hint = "its `return` will have nowhere to go; put `end` or a `goto` before this label";
        warnings.extend(fallen_into.into_iter().map(|entry| self.fall_into(entry, hint)));
        warnings
    }

    fn fall_into(&self, entry: usize, hint: &str) -> Diagnostic {
        let label = self.label_of_entry(entry);
        Diagnostic::warning(label, format!("the program falls into the subroutine {}", self.name(label)))
            .with_hint(hint)
    }

    /// The subroutines that never return, and yet get called again.
    fn calls_that_pile_up(&self) -> impl Iterator<Item = Diagnostic> {
        let ops = &self.code.ops;
        let piles_up = move |&entry: &usize| {
            let reached = reach(ops, [entry], |pc| successors(ops, pc));
            (0..ops.len()).any(|pc| reached[pc] && callee(ops[pc]) == Some(entry))
        };
        self.entries.iter().copied().filter(|&entry| !self.can_return[entry]).filter(piles_up).map(|entry| {
            let label = self.label_of_entry(entry);
            Diagnostic::warning(label, format!("the subroutine {} never returns", self.name(label)))
                .with_hint(format!(
                    "after {CALLS} calls, `gosub` stops working; add `return`, or enter it with `goto`"
                ))
        })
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

    fn label_of_entry(&self, entry: usize) -> Span {
        self.labels_of(entry).next().expect("a `gosub` leads to a label")
    }

    fn line(&self, pc: usize) -> &Line {
        &self.script.lines[self.code.lines[pc] as usize - 1]
    }

    fn span(&self, pc: usize) -> Span {
        self.line(pc).tokens.code_span().expect("a line with ops has tokens")
    }

    fn name(&self, label: Span) -> String {
        quoted(&self.script.text[label])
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
        if !std::mem::replace(&mut reached[pc], true) {
            pending.extend(step(pc));
        }
    }
    reached
}
