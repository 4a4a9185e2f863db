//! Translates calls and tests. The commonest built-ins become single ops.

use super::{Then, Translator};
use crate::evaluator::routine::{Label, Op, Orders, Slot};
use crate::link::{Activity, Builtin, Form, Kind, Primitive, Word};

impl Translator<'_> {
    /// Translates `(function . arguments)`, leaving the value in `to` unless a tail call is made.
    pub(super) fn call(&mut self, call: Word, to: Slot, then: Then) {
        if let Some((function, arguments)) = self.builtin_call(call) {
            return self.builtin(function, &arguments, to);
        }
        let parts: Vec<Word> = self.memory.elements(call).collect();
        let count = self.push_all(&parts, to) - 1;
        self.emit(match then {
            Then::Continue => Op::Call { at: to, count },
            Then::Return => Op::TailCall { at: to, count },
        });
    }

    /// Adds to `jumps` those that are taken when the truth of `test` is `sense`.
    pub(super) fn branch(&mut self, test: Word, sense: bool, to: Slot, jumps: &mut Vec<Label>) {
        for (form, decisive) in [(Form::And, false), (Form::Or, true)] {
            if let Some(tests) = self.operands_of(form, test) {
                let mut tests: Vec<Word> = self.memory.elements(tests).collect();
                let last = tests.pop().expect("the front end drops an empty `and` or `or`");
                let mut past_last = Vec::new();
                self.during(Activity::Form(form), |this| {
                    for test in tests {
                        this.branch(
                            test,
                            decisive,
                            to,
                            if sense == decisive { jumps } else { &mut past_last },
                        );
                    }
                });
                self.branch(last, sense, to, jumps);
                return self.land(past_last);
            }
        }

        let (function, arguments) = match self.builtin_call(test) {
            Some((Builtin::Primitive(function), arguments)) => (Some(function), arguments),
            _ => (None, Vec::new()),
        };
        let target = 0;
        let op = match (function, &arguments[..]) {
            (Some(Primitive::Not), &[test]) => return self.branch(test, !sense, to, jumps),
            (Some(Primitive::IsNull), &[list]) => {
                Op::JumpIfEqConstant { sense, left: self.operand(list, to), right: Word::NIL, target }
            }
            (Some(Primitive::IsPair), &[object]) => {
                Op::JumpIfPair { sense, slot: self.operand(object, to), target }
            }
            (Some(Primitive::IsEq), &[left, right]) => {
                let (left, right) = self.operands(left, right, to);
                Op::JumpIfEq { sense, left, right, target }
            }
            (Some(function), &[left, right]) if let Some(orders) = Orders::of(function) => {
                let orders = if sense { orders } else { orders.others() };
                self.reserve(to + 2);
                let op = if let Kind::Integer(right) = right.kind() {
                    Op::JumpIfOrderedConstant { orders, left: self.operand(left, to), right, target }
                } else {
                    let (left, right) = self.operands(left, right, to);
                    Op::JumpIfOrdered { orders, left, right, target }
                };
                jumps.push(self.here());
                return self.emit_builtin(Builtin::Primitive(function), op);
            }
            _ => Op::JumpIfEqConstant {
                sense: !sense,
                left: self.operand(test, to),
                right: Word::FALSE,
                target,
            },
        };
        jumps.push(self.jump(op));
    }

    /// The function and arguments of a call that names a built-in and has the right count for it.
    fn builtin_call(&self, code: Word) -> Option<(Builtin, Vec<Word>)> {
        let mut parts = self.memory.elements(code);
        let Kind::Builtin(function) = parts.next()?.kind() else { return None };
        let arguments: Vec<Word> = parts.collect();
        (function != Builtin::Apply && function.arity().contains(&(arguments.len() as u16)))
            .then_some((function, arguments))
    }

    fn builtin(&mut self, builtin: Builtin, arguments: &[Word], to: Slot) {
        self.reserve(to + arguments.len() as u16);
        let op = match builtin {
            Builtin::Primitive(function) => self.primitive(function, arguments, to),
            function => Op::Builtin { to, function, count: self.push_all(arguments, to) },
        };
        self.emit_builtin(builtin, op);
    }

    fn primitive(&mut self, function: Primitive, arguments: &[Word], to: Slot) -> Op {
        let constant = arguments.last().and_then(|last| last.is_integer().then(|| last.value() as i16));
        match (function, arguments, constant) {
            (Primitive::Car, &[pair], _) => Op::Car { to, pair: self.operand(pair, to) },
            (Primitive::Cdr, &[pair], _) => Op::Cdr { to, pair: self.operand(pair, to) },
            (Primitive::Add, &[left, _], Some(right)) => {
                Op::AddConstant { to, left: self.operand(left, to), right }
            }
            (Primitive::Subtract, &[left, _], Some(right)) => {
                Op::AddConstant { to, left: self.operand(left, to), right: -right }
            }
            (Primitive::Remainder, &[left, _], Some(right)) if right != 0 => {
                Op::RemainderConstant { to, left: self.operand(left, to), right }
            }
            (
                Primitive::Add | Primitive::Subtract | Primitive::Multiply | Primitive::Cons,
                &[left, right],
                _,
            ) => {
                let (left, right) = self.operands(left, right, to);
                match function {
                    Primitive::Add => Op::Add { to, left, right },
                    Primitive::Subtract => Op::Subtract { to, left, right },
                    Primitive::Multiply => Op::Multiply { to, left, right },
                    _ => Op::Cons { to, car: left, cdr: right },
                }
            }
            _ => Op::Primitive { function, to, count: self.push_all(arguments, to) },
        }
    }

    fn emit_builtin(&mut self, builtin: Builtin, op: Op) {
        self.during(Activity::Builtin(builtin), |this| this.emit(op));
    }

    /// Computes expressions into the slots from `first`, and counts them.
    fn push_all(&mut self, expressions: &[Word], first: Slot) -> u16 {
        for (&code, slot) in expressions.iter().zip(first..) {
            self.expression(code, slot, Then::Continue);
        }
        expressions.len() as u16
    }

    /// A slot with the value of `code`: a variable's own, or else `to`.
    fn operand(&mut self, code: Word, to: Slot) -> Slot {
        self.reserve(to + 1);
        self.slot_of(code).unwrap_or_else(|| {
            self.expression(code, to, Then::Continue);
            to
        })
    }

    fn operands(&mut self, left: Word, right: Word, to: Slot) -> (Slot, Slot) {
        // A variable is copied first if `right` might assign it, or let the collector see `to`.
        let left = if self.only_reads(right) {
            self.operand(left, to)
        } else {
            self.expression(left, to, Then::Continue);
            to
        };
        (left, self.operand(right, to + 1))
    }

    /// Whether `code` plainly neither assigns nor allocates.
    fn only_reads(&self, code: Word) -> bool {
        use Primitive::{Add, Car, Cdr, Multiply, Subtract};
        match self.builtin_call(code) {
            Some((Builtin::Primitive(Car | Cdr | Add | Subtract | Multiply), arguments)) => {
                !arguments.iter().any(|argument| argument.is_pair())
            }
            _ => !code.is_pair(),
        }
    }
}
