//! Translates code in the heap to routines.

mod calls;

use super::memory::Memory;
use super::routine::{Chain, Control, Label, Op, Routine, Slot};
use crate::link::{Activity, Form, Kind, Word};

/// An outermost form, ready to run.
pub struct Translation {
    pub routine: Routine,
    /// The functions inside it, each with its code.
    pub functions: Vec<(Word, Routine)>,
    /// The cells that `routine` refers to. Those of a function are kept alive by its code.
    pub pinned: Vec<Word>,
}

pub fn translate(memory: &Memory, form: Word) -> Translation {
    let mut functions = Vec::new();
    let mut translator = Translator::new(memory, &mut functions, Chain::EMPTY);
    translator.expression(form, 0, Then::Return);
    let Translator { routine, pinned, .. } = translator;
    Translation { routine, functions, pinned }
}

/// What happens to an expression's value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Then {
    Continue,
    Return,
}

#[derive(Clone, Copy)]
struct Variable {
    slot: Slot,
    captured: bool,
}

struct Translator<'a> {
    memory: &'a Memory,
    functions: &'a mut Vec<(Word, Routine)>,
    routine: Routine,
    pinned: Vec<Word>,
    variables: Vec<Variable>,
    chain: Chain,
}

impl<'a> Translator<'a> {
    fn new(memory: &'a Memory, functions: &'a mut Vec<(Word, Routine)>, chain: Chain) -> Self {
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
    fn expression(&mut self, code: Word, to: Slot, then: Then) {
        self.reserve(to + 1);
        if then == Then::Return
            && let Some(from) = self.slot_of(code)
        {
            return self.emit(Op::Return { from });
        }
        match code.kind() {
            Kind::Pair => match self.memory.car(code).kind() {
                Kind::Form(form) => return self.form(form, self.memory.cdr(code), to, then),
                _ => self.call(code, to, Then::Continue),
            },
            Kind::Local(index) => match self.variables[usize::from(index)] {
                Variable { slot, captured: true } => self.emit(Op::Captured { to, cell: slot }),
                Variable { slot, captured: false } => self.emit(Op::Move { to, from: slot }),
            },
            Kind::Outer(depth) => self.emit(Op::Outer { to, depth }),
            Kind::Symbol => self.emit(Op::Global { to, symbol: code }),
            _ => self.emit(Op::Constant { to, value: code }),
        }
        self.finish(to, then);
    }

    fn form(&mut self, form: Form, operands: Word, to: Slot, then: Then) {
        let parts: Vec<Word> = self.memory.elements(operands).collect();
        match form {
            Form::Begin => return self.body(Some(form), &parts, to, then),
            Form::If => return self.conditional(&parts, to, then),
            Form::Let | Form::LetStar => return self.binding(form, &parts, to, then),
            Form::And | Form::Or => self.junction(form, &parts, to, then),
            Form::TailCall => self.call(operands, to, then),
            Form::Lambda | Form::Closure => self.function(form, operands, to, true),
            Form::Quote => {
                self.pin(parts[0]);
                self.emit(Op::Constant { to, value: parts[0] });
            }
            Form::Define => {
                self.part_of(form, parts[1], to);
                self.emit(Op::Control(Control::Define { symbol: parts[0], slot: to }));
            }
            Form::Set => self.during(Activity::Form(form), |this| this.assignment(parts[0], parts[1], to)),
            Form::Catch => self.during(Activity::Form(form), |this| this.catch(&parts, to)),
            Form::WithWatcher => self.during(Activity::Form(form), |this| this.watch(&parts, to)),
            Form::WaitUntil => self.during(Activity::Form(form), |this| {
                let target = this.here();
                this.expression(parts[0], to, Then::Continue);
                this.emit(Op::Control(Control::Await { slot: to, target }));
            }),
            Form::Capture => unreachable!("the front end puts it only where a variable is bound"),
        }
        self.finish(to, then);
    }

    /// A sequence of forms, all but the last of which `owner` waits on.
    fn body(&mut self, owner: Option<Form>, forms: &[Word], to: Slot, then: Then) {
        let (&last, leading) = forms.split_last().unwrap_or((&Word::NIL, &[]));
        for &code in leading {
            match owner {
                Some(owner) => self.part_of(owner, code, to),
                None => self.expression(code, to, Then::Continue),
            }
        }
        self.expression(last, to, then);
    }

    fn conditional(&mut self, parts: &[Word], to: Slot, then: Then) {
        let mut to_else = Vec::new();
        self.during(Activity::Form(Form::If), |this| this.branch(parts[0], false, to, &mut to_else));
        self.expression(parts[1], to, then);
        let to_end = (then == Then::Continue).then(|| self.jump(Op::Jump { target: 0 }));
        self.land(to_else);
        self.expression(parts.get(2).copied().unwrap_or(Word::NIL), to, then);
        self.land(to_end);
    }

    /// `and` or `or`, of which the front end sends only those with two tests or more.
    fn junction(&mut self, form: Form, tests: &[Word], to: Slot, then: Then) {
        let (leading, last) = tests.split_at(tests.len() - 1);
        let mut to_end = Vec::new();
        for &test in leading {
            self.part_of(form, test, to);
            let sense = form == Form::And;
            to_end.push(self.jump(Op::JumpIfEqConstant { sense, left: to, right: Word::FALSE, target: 0 }));
        }
        self.expression(last[0], to, then);
        self.land(to_end);
    }

    fn binding(&mut self, form: Form, parts: &[Word], to: Slot, then: Then) {
        let (values, body) = parts[1..].split_at(parts[0].value() as usize);
        let (variables, chain) = (self.variables.len(), self.chain);
        for (&value, slot) in values.iter().zip(to..) {
            let captured = self.operands_of(Form::Capture, value);
            self.part_of(form, captured.unwrap_or(value), slot);
            self.variables.push(Variable { slot, captured: false });
            if captured.is_some() {
                self.capture(self.variables.len() - 1, slot);
            }
        }
        let from = to + values.len() as Slot;
        self.body(Some(form), body, from, then);
        if then == Then::Continue {
            self.emit(Op::Move { to, from });
        }
        self.variables.truncate(variables);
        self.chain = chain;
    }

    fn capture(&mut self, variable: usize, top: Slot) {
        let slot = self.variables[variable].slot;
        self.emit(Op::Capture { slot, chain: self.chain, top });
        self.variables[variable].captured = true;
        self.chain = Chain(slot);
    }

    fn assignment(&mut self, variable: Word, value: Word, from: Slot) {
        self.expression(value, from, Then::Continue);
        self.emit(match variable.kind() {
            Kind::Local(index) => match self.variables[usize::from(index)] {
                Variable { slot, captured: true } => Op::SetCaptured { cell: slot, from },
                Variable { slot, captured: false } => Op::Move { to: slot, from },
            },
            Kind::Outer(depth) => Op::SetOuter { depth, from },
            _ => Op::SetGlobal { symbol: variable, from },
        });
    }

    fn catch(&mut self, parts: &[Word], to: Slot) {
        self.expression(parts[0], to, Then::Continue);
        let thrown = self.jump(Op::Control(Control::Catch { slot: to, target: 0 }));
        self.body(None, &parts[1..], to + 1, Then::Continue);
        self.emit(Op::Control(Control::EndCatch));
        self.emit(Op::Move { to, from: to + 1 });
        self.land([thrown]);
    }

    fn watch(&mut self, parts: &[Word], to: Slot) {
        let clauses = parts[0].value() as u16;
        let (functions, body) = parts[1..].split_at(usize::from(2 * clauses));
        for (&function, slot) in functions.iter().zip(to..) {
            let carries = self.operands_of(Form::Closure, function).is_some();
            let form = if carries { Form::Closure } else { Form::Lambda };
            self.function(form, self.memory.cdr(function), slot, false);
        }
        let from = to + 2 * clauses;
        self.emit(Op::Control(Control::Watch { first: to, clauses }));
        self.body(None, body, from, Then::Continue);
        self.emit(Op::Control(Control::EndWatch { clauses }));
        self.emit(Op::Move { to, from });
    }

    fn function(&mut self, form: Form, code: Word, to: Slot, listed: bool) {
        let (chain, inner_chain) =
            if form == Form::Closure { (self.chain, Chain::CARRIED) } else { (Chain::EMPTY, Chain::EMPTY) };
        let parameters = self.memory.car(code).value() as u16;
        let (required, rest) = (parameters / 2, parameters % 2);
        let top = 1 + required + rest;

        let mut inner = Translator::new(self.memory, self.functions, inner_chain);
        inner.variables = (1..top).map(|slot| Variable { slot, captured: false }).collect();
        let mut body = Vec::new();
        for code in self.memory.elements(self.memory.cdr(code)) {
            match inner.operands_of(Form::Capture, code).map(Word::kind) {
                Some(Kind::Local(index)) => inner.capture(index.into(), top),
                _ => body.push(code),
            }
        }
        inner.body(None, &body, top, Then::Return);
        let routine =
            Routine { plain_count: (rest == 0).then_some(required), required, listed, ..inner.routine };

        self.functions.push((code, routine));
        self.pin(code);
        self.emit(Op::Closure { to, chain, code });
    }

    /// Computes an expression that `owner` waits on.
    fn part_of(&mut self, owner: Form, code: Word, to: Slot) {
        self.during(Activity::Form(owner), |this| this.expression(code, to, Then::Continue));
    }

    /// Lists `activity` in the backtraces of the ops that `translate` emits.
    fn during(&mut self, activity: Activity, translate: impl FnOnce(&mut Self)) {
        let (index, start) = (self.routine.activities.len(), self.here());
        self.routine.activities.push((start..start, activity));
        translate(self);
        self.routine.activities[index].0.end = self.here();
    }

    /// What follows the head of `code`, if that is `form`.
    fn operands_of(&self, form: Form, code: Word) -> Option<Word> {
        (code.is_pair() && self.memory.car(code) == Word::form(form)).then(|| self.memory.cdr(code))
    }

    /// The slot that holds the value of `code`, if it is a variable on the stack.
    fn slot_of(&self, code: Word) -> Option<Slot> {
        let Kind::Local(index) = code.kind() else { return None };
        let variable = self.variables[usize::from(index)];
        (!variable.captured).then_some(variable.slot)
    }

    fn pin(&mut self, word: Word) {
        if word.is_pair() {
            self.pinned.push(word);
        }
    }

    fn reserve(&mut self, words: u16) {
        self.routine.words = self.routine.words.max(words);
    }

    fn finish(&mut self, from: Slot, then: Then) {
        if then == Then::Return {
            self.emit(Op::Return { from });
        }
    }

    fn emit(&mut self, op: Op) {
        self.routine.ops.push(op);
    }

    /// No cell of code becomes more than a few ops, so a label always fits.
    fn here(&self) -> Label {
        self.routine.ops.len() as Label
    }

    /// Emits a jump whose target [`Self::land`] will fill in.
    fn jump(&mut self, op: Op) -> Label {
        self.emit(op);
        self.here() - 1
    }

    fn land(&mut self, jumps: impl IntoIterator<Item = Label>) {
        let here = self.here();
        for jump in jumps {
            *self.routine.ops[usize::from(jump)].target_mut().expect("only jumps are landed") = here;
        }
    }
}
