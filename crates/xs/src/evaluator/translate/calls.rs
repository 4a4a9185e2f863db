//! Translates calls and tests. The commonest built-ins become single ops.

use super::{Continuation, RoutineTranslator};
use crate::evaluator::routine::{OrderingSet, RoutineLabel, RoutineOp, StackSlot};
use crate::link::{BacktraceEntry, Builtin, Form, Primitive, TaggedWord, WordKind};

impl RoutineTranslator<'_> {
    /// Translates `(function . arguments)`, leaving the value in `to` unless a tail call is made.
    pub(super) fn call(&mut self, call: TaggedWord, to: StackSlot, then: Continuation) {
        if let Some((function, arguments)) = self.builtin_call(call) {
            return self.builtin(function, &arguments, to);
        }
        let parts: Vec<TaggedWord> = self.memory.elements(call).collect();
        let count = self.push_all(&parts, to) - 1;
        self.emit(match then {
            Continuation::Continue => RoutineOp::Call { at: to, count },
            Continuation::Return => RoutineOp::TailCall { at: to, count },
        });
    }

    /// Adds to `jumps` those that are taken when the truth of `test` is `sense`.
    pub(super) fn branch(
        &mut self,
        test: TaggedWord,
        sense: bool,
        to: StackSlot,
        jumps: &mut Vec<RoutineLabel>,
    ) {
        for (form, decisive) in [(Form::And, false), (Form::Or, true)] {
            if let Some(tests) = self.operands_of(form, test) {
                let mut tests: Vec<TaggedWord> = self.memory.elements(tests).collect();
                let last = tests.pop().expect("the front end drops an empty `and` or `or`");
                let mut past_last = Vec::new();
                self.during(BacktraceEntry::Form(form), |this| {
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
                return self.patch_jumps(past_last);
            }
        }

        let (function, arguments) = match self.builtin_call(test) {
            Some((Builtin::Primitive(function), arguments)) => (Some(function), arguments),
            _ => (None, Vec::new()),
        };
        let target = 0;
        let op = match (function, &arguments[..]) {
            (Some(Primitive::Not), &[test]) => return self.branch(test, !sense, to, jumps),
            (Some(Primitive::IsNull), &[list]) => RoutineOp::JumpIfEqConstant {
                sense,
                left: self.operand(list, to),
                right: TaggedWord::NIL,
                target,
            },
            (Some(Primitive::IsPair), &[object]) => {
                RoutineOp::JumpIfPair { sense, slot: self.operand(object, to), target }
            }
            (Some(Primitive::IsEq), &[left, right]) => {
                let (left, right) = self.operands(left, right, to);
                RoutineOp::JumpIfEq { sense, left, right, target }
            }
            (Some(function), &[left, right]) if let Some(orderings) = OrderingSet::of(function) => {
                let orderings = if sense { orderings } else { orderings.others() };
                self.reserve(to + 2);
                let op = if let WordKind::Integer(right) = right.kind() {
                    RoutineOp::JumpIfOrderedConstant {
                        orderings,
                        left: self.operand(left, to),
                        right,
                        target,
                    }
                } else {
                    let (left, right) = self.operands(left, right, to);
                    RoutineOp::JumpIfOrdered { orderings, left, right, target }
                };
                jumps.push(self.here());
                return self.emit_builtin(Builtin::Primitive(function), op);
            }
            _ => RoutineOp::JumpIfEqConstant {
                sense: !sense,
                left: self.operand(test, to),
                right: TaggedWord::FALSE,
                target,
            },
        };
        jumps.push(self.jump(op));
    }

    /// The function and arguments of a call that names a built-in and has the right count for it.
    fn builtin_call(&self, code: TaggedWord) -> Option<(Builtin, Vec<TaggedWord>)> {
        let mut parts = self.memory.elements(code);
        let WordKind::Builtin(function) = parts.next()?.kind() else { return None };
        let arguments: Vec<TaggedWord> = parts.collect();
        let has_right_count = function.arity().contains(&(arguments.len() as u16));
        if function != Builtin::Apply && has_right_count { Some((function, arguments)) } else { None }
    }

    fn builtin(&mut self, builtin: Builtin, arguments: &[TaggedWord], to: StackSlot) {
        self.reserve(to + arguments.len() as u16);
        let op = match builtin {
            Builtin::Primitive(function) => self.primitive(function, arguments, to),
            function => RoutineOp::Builtin { to, function, count: self.push_all(arguments, to) },
        };
        self.emit_builtin(builtin, op);
    }

    fn primitive(&mut self, function: Primitive, arguments: &[TaggedWord], to: StackSlot) -> RoutineOp {
        let constant = arguments.last().and_then(|last| last.is_integer().then(|| last.value() as i16));
        match (function, arguments, constant) {
            (Primitive::Car, &[pair], _) => RoutineOp::Car { to, pair: self.operand(pair, to) },
            (Primitive::Cdr, &[pair], _) => RoutineOp::Cdr { to, pair: self.operand(pair, to) },
            (Primitive::Add, &[left, _], Some(right)) => {
                RoutineOp::AddConstant { to, left: self.operand(left, to), right }
            }
            (Primitive::Subtract, &[left, _], Some(right)) => {
                RoutineOp::AddConstant { to, left: self.operand(left, to), right: -right }
            }
            (Primitive::Remainder, &[left, _], Some(right)) if right != 0 => {
                RoutineOp::RemainderConstant { to, left: self.operand(left, to), right }
            }
            (
                Primitive::Add | Primitive::Subtract | Primitive::Multiply | Primitive::Cons,
                &[left, right],
                _,
            ) => {
                let (left, right) = self.operands(left, right, to);
                match function {
                    Primitive::Add => RoutineOp::Add { to, left, right },
                    Primitive::Subtract => RoutineOp::Subtract { to, left, right },
                    Primitive::Multiply => RoutineOp::Multiply { to, left, right },
                    _ => RoutineOp::Cons { to, car: left, cdr: right },
                }
            }
            _ => RoutineOp::Primitive { function, to, count: self.push_all(arguments, to) },
        }
    }

    fn emit_builtin(&mut self, builtin: Builtin, op: RoutineOp) {
        self.during(BacktraceEntry::Builtin(builtin), |this| this.emit(op));
    }

    /// Computes expressions into the slots from `first`, and counts them.
    fn push_all(&mut self, expressions: &[TaggedWord], first: StackSlot) -> u16 {
        let mut remaining = expressions.iter().copied().zip(first..).peekable();
        while let Some((code, to)) = remaining.next() {
            // Calls often pass variables on, and a move costs less than its dispatch.
            if let Some(first) = self.slot_of(code)
                && let Some(second) = remaining.peek().and_then(|&(next, _)| self.slot_of(next))
            {
                remaining.next();
                self.reserve(to + 2);
                self.emit(RoutineOp::MoveTwo { to, first, second });
            } else {
                self.expression(code, to, Continuation::Continue);
            }
        }
        expressions.len() as u16
    }

    /// A slot with the value of `code`: a variable's own, or else `to`.
    fn operand(&mut self, code: TaggedWord, to: StackSlot) -> StackSlot {
        self.reserve(to + 1);
        self.slot_of(code).unwrap_or_else(|| {
            self.expression(code, to, Continuation::Continue);
            to
        })
    }

    fn operands(&mut self, left: TaggedWord, right: TaggedWord, to: StackSlot) -> (StackSlot, StackSlot) {
        // A variable is copied first if `right` might assign it, or let the collector see `to`.
        let left = if self.only_reads(right) {
            self.operand(left, to)
        } else {
            self.expression(left, to, Continuation::Continue);
            to
        };
        (left, self.operand(right, to + 1))
    }

    /// Whether `code` plainly neither assigns nor allocates.
    fn only_reads(&self, code: TaggedWord) -> bool {
        use Primitive::{Add, Car, Cdr, Multiply, Subtract};
        match self.builtin_call(code) {
            Some((Builtin::Primitive(Car | Cdr | Add | Subtract | Multiply), arguments)) => {
                !arguments.iter().any(|argument| argument.is_pair())
            }
            _ => !code.is_pair(),
        }
    }
}
