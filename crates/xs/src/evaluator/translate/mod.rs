//! Translates code in the heap to routines.

mod calls;

use super::memory::BrickMemory;
use super::routine::{CaptureChain, Control, Routine, RoutineLabel, RoutineOp, StackSlot};
use crate::link::{BacktraceEntry, Form, TaggedWord, WordKind};

/// An outermost form, ready to run.
pub struct Translation {
    pub routine: Routine,
    /// The functions inside it, each with its code.
    pub functions: Vec<(TaggedWord, Routine)>,
    /// The cells that `routine` refers to. Those of a function are kept alive by its code.
    pub pinned: Vec<TaggedWord>,
}

pub fn translate(memory: &BrickMemory, form: TaggedWord) -> Translation {
    let mut functions = Vec::new();
    let mut translator = RoutineTranslator::new(memory, &mut functions, CaptureChain::EMPTY);
    translator.expression(form, 0, Continuation::Return);
    let RoutineTranslator { routine, pinned, .. } = translator;
    Translation { routine, functions, pinned }
}

/// What happens to an expression's value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Continuation {
    Continue,
    Return,
}

#[derive(Clone, Copy)]
struct LocalVariable {
    slot: StackSlot,
    captured: bool,
}

struct RoutineTranslator<'a> {
    memory: &'a BrickMemory,
    functions: &'a mut Vec<(TaggedWord, Routine)>,
    routine: Routine,
    pinned: Vec<TaggedWord>,
    variables: Vec<LocalVariable>,
    chain: CaptureChain,
}

impl<'a> RoutineTranslator<'a> {
    fn new(
        memory: &'a BrickMemory,
        functions: &'a mut Vec<(TaggedWord, Routine)>,
        chain: CaptureChain,
    ) -> Self {
        Self {
            memory,
            functions,
            routine: Routine::default(),
            pinned: Vec::new(),
            variables: Vec::new(),
            chain,
        }
    }

    /// Computes `code` into `to`, using the slots from there up.
    fn expression(&mut self, code: TaggedWord, to: StackSlot, then: Continuation) {
        self.reserve(to + 1);
        if then == Continuation::Return
            && let Some(from) = self.slot_of(code)
        {
            return self.emit(RoutineOp::Return { from });
        }
        match code.kind() {
            WordKind::Pair => match self.memory.car(code).kind() {
                WordKind::Form(form) => return self.form(form, self.memory.cdr(code), to, then),
                _ => self.call(code, to, Continuation::Continue),
            },
            WordKind::Local(index) => match self.variables[usize::from(index)] {
                LocalVariable { slot, captured: true } => self.emit(RoutineOp::Captured { to, cell: slot }),
                LocalVariable { slot, captured: false } => self.emit(RoutineOp::Move { to, from: slot }),
            },
            WordKind::Outer(depth) => self.emit(RoutineOp::Outer { to, depth }),
            WordKind::Symbol => self.emit(RoutineOp::Global { to, symbol: code }),
            _ => self.emit(RoutineOp::Constant { to, value: code }),
        }
        self.finish(to, then);
    }

    fn form(&mut self, form: Form, operands: TaggedWord, to: StackSlot, then: Continuation) {
        let parts: Vec<TaggedWord> = self.memory.elements(operands).collect();
        match form {
            Form::Begin => return self.body(Some(form), &parts, to, then),
            Form::If => return self.conditional(&parts, to, then),
            Form::Let | Form::LetStar => return self.binding(form, &parts, to, then),
            Form::And | Form::Or => self.short_circuit(form, &parts, to, then),
            Form::TailCall => self.call(operands, to, then),
            Form::Lambda | Form::Closure => self.function(form, operands, to, true),
            Form::Quote => {
                self.pin(parts[0]);
                self.emit(RoutineOp::Constant { to, value: parts[0] });
            }
            Form::Define => {
                self.part_of(form, parts[1], to);
                self.emit(RoutineOp::Control(Control::Define { symbol: parts[0], slot: to }));
            }
            Form::Set => {
                self.during(BacktraceEntry::Form(form), |this| this.assignment(parts[0], parts[1], to))
            }
            Form::Catch => self.during(BacktraceEntry::Form(form), |this| this.catch(&parts, to)),
            Form::WithWatcher => self.during(BacktraceEntry::Form(form), |this| this.watch(&parts, to)),
            Form::WaitUntil => self.during(BacktraceEntry::Form(form), |this| {
                let target = this.here();
                this.expression(parts[0], to, Continuation::Continue);
                this.emit(RoutineOp::Control(Control::Await { slot: to, target }));
            }),
            Form::Capture => unreachable!("the front end puts it only where a variable is bound"),
        }
        self.finish(to, then);
    }

    /// A sequence of forms, all but the last of which `owner` waits on.
    fn body(&mut self, owner: Option<Form>, forms: &[TaggedWord], to: StackSlot, then: Continuation) {
        let (&last, leading) = forms.split_last().unwrap_or((&TaggedWord::NIL, &[]));
        for &code in leading {
            match owner {
                Some(owner) => self.part_of(owner, code, to),
                None => self.expression(code, to, Continuation::Continue),
            }
        }
        self.expression(last, to, then);
    }

    fn conditional(&mut self, parts: &[TaggedWord], to: StackSlot, then: Continuation) {
        let mut to_else = Vec::new();
        self.during(BacktraceEntry::Form(Form::If), |this| this.branch(parts[0], false, to, &mut to_else));
        self.expression(parts[1], to, then);
        let to_end = (then == Continuation::Continue).then(|| self.jump(RoutineOp::Jump { target: 0 }));
        self.patch_jumps(to_else);
        self.expression(parts.get(2).copied().unwrap_or(TaggedWord::NIL), to, then);
        self.patch_jumps(to_end);
    }

    /// `and` or `or`, of which the front end sends only those with two tests or more.
    fn short_circuit(&mut self, form: Form, tests: &[TaggedWord], to: StackSlot, then: Continuation) {
        let (leading, last) = tests.split_at(tests.len() - 1);
        let mut to_end = Vec::new();
        for &test in leading {
            self.part_of(form, test, to);
            let sense = form == Form::And;
            to_end.push(self.jump(RoutineOp::JumpIfEqConstant {
                sense,
                left: to,
                right: TaggedWord::FALSE,
                target: 0,
            }));
        }
        self.expression(last[0], to, then);
        self.patch_jumps(to_end);
    }

    fn binding(&mut self, form: Form, parts: &[TaggedWord], to: StackSlot, then: Continuation) {
        let (values, body) = parts[1..].split_at(parts[0].value() as usize);
        let (variables, chain) = (self.variables.len(), self.chain);
        for (&value, slot) in values.iter().zip(to..) {
            let captured = self.operands_of(Form::Capture, value);
            self.part_of(form, captured.unwrap_or(value), slot);
            self.variables.push(LocalVariable { slot, captured: false });
            if captured.is_some() {
                self.capture(self.variables.len() - 1, slot);
            }
        }
        let from = to + values.len() as StackSlot;
        self.body(Some(form), body, from, then);
        if then == Continuation::Continue {
            self.emit(RoutineOp::Move { to, from });
        }
        self.variables.truncate(variables);
        self.chain = chain;
    }

    fn capture(&mut self, variable: usize, top: StackSlot) {
        let slot = self.variables[variable].slot;
        self.emit(RoutineOp::Capture { slot, chain: self.chain, top });
        self.variables[variable].captured = true;
        self.chain = CaptureChain(slot);
    }

    fn assignment(&mut self, variable: TaggedWord, value: TaggedWord, from: StackSlot) {
        self.expression(value, from, Continuation::Continue);
        self.emit(match variable.kind() {
            WordKind::Local(index) => match self.variables[usize::from(index)] {
                LocalVariable { slot, captured: true } => RoutineOp::SetCaptured { cell: slot, from },
                LocalVariable { slot, captured: false } => RoutineOp::Move { to: slot, from },
            },
            WordKind::Outer(depth) => RoutineOp::SetOuter { depth, from },
            _ => RoutineOp::SetGlobal { symbol: variable, from },
        });
    }

    fn catch(&mut self, parts: &[TaggedWord], to: StackSlot) {
        self.expression(parts[0], to, Continuation::Continue);
        let thrown = self.jump(RoutineOp::Control(Control::Catch { slot: to, target: 0 }));
        self.body(None, &parts[1..], to + 1, Continuation::Continue);
        self.emit(RoutineOp::Control(Control::EndCatch));
        self.emit(RoutineOp::Move { to, from: to + 1 });
        self.patch_jumps([thrown]);
    }

    fn watch(&mut self, parts: &[TaggedWord], to: StackSlot) {
        let clauses = parts[0].value() as u16;
        let (functions, body) = parts[1..].split_at(usize::from(2 * clauses));
        for (&function, slot) in functions.iter().zip(to..) {
            let carries = self.operands_of(Form::Closure, function).is_some();
            let form = if carries { Form::Closure } else { Form::Lambda };
            self.function(form, self.memory.cdr(function), slot, false);
        }
        let from = to + 2 * clauses;
        self.emit(RoutineOp::Control(Control::Watch { first: to, clauses }));
        self.body(None, body, from, Continuation::Continue);
        self.emit(RoutineOp::Control(Control::EndWatch { clauses }));
        self.emit(RoutineOp::Move { to, from });
    }

    fn function(&mut self, form: Form, code: TaggedWord, to: StackSlot, listed: bool) {
        let (chain, inner_chain) = if form == Form::Closure {
            (self.chain, CaptureChain::CARRIED)
        } else {
            (CaptureChain::EMPTY, CaptureChain::EMPTY)
        };
        let parameters = self.memory.car(code).value() as u16;
        let (required, rest) = (parameters / 2, parameters % 2);
        let top = 1 + required + rest;

        let mut inner = RoutineTranslator::new(self.memory, self.functions, inner_chain);
        inner.variables = (1..top).map(|slot| LocalVariable { slot, captured: false }).collect();
        let mut body = Vec::new();
        for code in self.memory.elements(self.memory.cdr(code)) {
            match inner.operands_of(Form::Capture, code).map(TaggedWord::kind) {
                Some(WordKind::Local(index)) => inner.capture(index.into(), top),
                _ => body.push(code),
            }
        }
        inner.body(None, &body, top, Continuation::Return);
        let routine =
            Routine { plain_count: (rest == 0).then_some(required), required, listed, ..inner.routine };

        self.functions.push((code, routine));
        self.pin(code);
        self.emit(RoutineOp::Closure { to, chain, code });
    }

    /// Computes an expression that `owner` waits on.
    fn part_of(&mut self, owner: Form, code: TaggedWord, to: StackSlot) {
        self.during(BacktraceEntry::Form(owner), |this| this.expression(code, to, Continuation::Continue));
    }

    /// Lists `entry` in the backtraces of the ops that `translate` emits.
    fn during(&mut self, entry: BacktraceEntry, translate: impl FnOnce(&mut Self)) {
        let (index, start) = (self.routine.backtrace_entries.len(), self.here());
        self.routine.backtrace_entries.push((start..start, entry));
        translate(self);
        self.routine.backtrace_entries[index].0.end = self.here();
    }

    /// What follows the head of `code`, if that is `form`.
    fn operands_of(&self, form: Form, code: TaggedWord) -> Option<TaggedWord> {
        (code.is_pair() && self.memory.car(code) == TaggedWord::form(form)).then(|| self.memory.cdr(code))
    }

    /// The slot that holds the value of `code`, if it is a variable on the stack.
    fn slot_of(&self, code: TaggedWord) -> Option<StackSlot> {
        let WordKind::Local(index) = code.kind() else { return None };
        let variable = self.variables[usize::from(index)];
        (!variable.captured).then_some(variable.slot)
    }

    fn pin(&mut self, word: TaggedWord) {
        if word.is_pair() {
            self.pinned.push(word);
        }
    }

    fn reserve(&mut self, words: u16) {
        self.routine.words = self.routine.words.max(words);
    }

    fn finish(&mut self, from: StackSlot, then: Continuation) {
        if then == Continuation::Return {
            self.emit(RoutineOp::Return { from });
        }
    }

    fn emit(&mut self, op: RoutineOp) {
        self.routine.ops.push(op);
    }

    /// No cell of code becomes more than a few ops, so a label always fits.
    fn here(&self) -> RoutineLabel {
        self.routine.ops.len() as RoutineLabel
    }

    /// Emits a jump whose target [`Self::patch_jumps`] will fill in.
    fn jump(&mut self, op: RoutineOp) -> RoutineLabel {
        self.emit(op);
        self.here() - 1
    }

    fn patch_jumps(&mut self, jumps: impl IntoIterator<Item = RoutineLabel>) {
        let here = self.here();
        for jump in jumps {
            *self.routine.ops[usize::from(jump)].target_mut().expect("only jumps are landed") = here;
        }
    }
}
