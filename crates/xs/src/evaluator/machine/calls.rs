//! The slow path of calls: built-ins as values, `apply`, rest lists, traced functions and wrong calls.

use std::ops::RangeInclusive;

use super::{CallFrame, Machine, Unwind};
use crate::evaluator::error::EvalError;
use crate::evaluator::memory::TRACED;
use crate::evaluator::primitives;
use crate::link::{BacktraceEntry, Builtin, EvalErrorKind, ProgramOutput, TaggedWord, WordKind};

impl<'a> Machine<'a> {
    /// Calls the function in `at` on the topmost `count` words, which follow it. A closure gets a
    /// frame, and any other function leaves its value in `at` at once.
    pub(super) fn call(&mut self, at: u16, mut count: u16, tail: bool) -> Result<(), Unwind> {
        let depth = self.frames.len();
        loop {
            let function = self.memory.get(at);
            let builtin = match function.kind() {
                WordKind::Closure if self.memory.cdr(function) == TRACED => {
                    return self.call_traced(at, count);
                }
                WordKind::Closure => return self.enter(at, count, tail),
                WordKind::Builtin(builtin) => builtin,
                _ => return Err(EvalError::with(EvalErrorKind::NotAFunction, function).into()),
            };
            let within = |unwind: Unwind| unwind.within(depth, BacktraceEntry::Builtin(builtin));
            check_count(function, count, builtin.arity()).map_err(|error| within(error.into()))?;
            if builtin != Builtin::Apply {
                let value = self.builtin(builtin, at + 1, count).map_err(within)?;
                self.memory.set(at, value);
                return Ok(());
            }
            count = self.spread(at, count).map_err(within)?;
        }
    }

    /// Calls the function in `at` and runs it to its end.
    pub(super) fn invoke(&mut self, at: u16, count: u16) -> Result<TaggedWord, Unwind> {
        let floor = self.frames.len();
        self.frames.push(CallFrame { routine: self.leave, next: 0, base: at });
        self.call(at, count, false)?;
        self.run_until_leave(floor)?;
        Ok(self.memory.get(at))
    }

    /// Applies a built-in to the topmost `count` words, from `first`. The count suits it.
    pub(super) fn builtin(&mut self, builtin: Builtin, first: u16, count: u16) -> Result<TaggedWord, Unwind> {
        match builtin {
            Builtin::Primitive(function) => Ok(primitives::apply(self.memory, function, first, count)?),
            Builtin::Service(function) => self.service(function, first, first + count),
            Builtin::Device(function) => self.device(function, first),
            Builtin::SiteFunction(function) => self.site_function(function, first, count),
            Builtin::Apply => unreachable!("`apply` is always called as a value"),
        }
    }

    fn enter(&mut self, at: u16, mut count: u16, tail: bool) -> Result<(), Unwind> {
        let function = self.memory.get(at);
        let routine = &self.routines[self.memory.cdr(function).cell()];
        let base = if tail { self.frame().base } else { at };
        let frame = CallFrame { routine, next: 0, base };
        if let Err(error) =
            check_count(function, count, routine.required..=routine.plain_count.unwrap_or(u16::MAX))
        {
            // The function gets its frame all the same, so that the backtrace lists it as for any error in it.
            self.push_frame(frame, at, 0, tail);
            return Err(error.into());
        }
        self.memory.require_stack(usize::from(base) + usize::from(routine.words))?;
        if routine.plain_count.is_none() {
            let first = at + 1 + routine.required;
            let rest = self.memory.list(first, count - routine.required, TaggedWord::NIL)?;
            self.memory.set(first, rest);
            count = routine.required + 1;
        }
        self.push_frame(frame, at, count, tail);
        self.count_call(base + 1 + count)
    }

    /// Starts the frame of the function in `at`. A tail call moves it and its arguments over its caller's.
    fn push_frame(&mut self, frame: CallFrame<'a>, at: u16, count: u16, tail: bool) {
        if tail {
            self.memory.shift(at, count + 1, frame.base);
            self.frames.pop();
        }
        self.frames.push(frame);
    }

    /// Turns the call of `apply` in `at` into the call that it makes, and counts that call's arguments.
    fn spread(&mut self, at: u16, count: u16) -> Result<u16, Unwind> {
        // `apply` can apply itself for ever, with no closure in between to count the calls.
        self.count_call(at + 1 + count)?;
        let mut cursor = self.memory.cursor(self.memory.get(at + count), EvalErrorKind::NotAList);
        self.memory.shift(at + 1, count - 1, at);
        let mut top = at + count - 1;
        while let Some(argument) = cursor.next(self.memory)? {
            self.memory.require_stack(usize::from(top) + 1)?;
            self.memory.set(top, argument);
            top += 1;
        }
        Ok(top - at - 1)
    }

    /// Calls a closure whose first word is `(name . function)`, and reports the call and its value.
    fn call_traced(&mut self, at: u16, count: u16) -> Result<(), Unwind> {
        let traced = self.memory.car(self.memory.get(at));
        let (symbol, function) = (self.memory.car(traced), self.memory.cdr(traced));
        self.memory.require_stack(usize::from(at + count) + 2)?;
        self.trace_line(true, symbol, at + 1, count)?;
        self.memory.shift(at + 1, count, at + 2);
        self.memory.set(at + 1, function);

        let depth = self.frames.len();
        self.trace_depth += 1;
        let value = self.invoke(at + 1, count).map_err(|unwind| {
            // A traced function stays in the backtrace even after a tail call has taken its frame.
            if self.memory.get(at + 1) == function {
                unwind
            } else {
                unwind.within(depth, BacktraceEntry::Function(self.memory.closure_name(function)))
            }
        })?;
        self.trace_depth -= 1;
        self.memory.set(at, value);
        Ok(self.trace_line(false, symbol, at, 1)?)
    }

    fn trace_line(
        &mut self,
        entered: bool,
        symbol: TaggedWord,
        first: u16,
        count: u16,
    ) -> Result<(), EvalErrorKind> {
        let name = self.memory.symbol_id(symbol).expect("functions are traced by name");
        let objects = self.memory.slots(first, count).iter().map(|&word| self.memory.export(word)).collect();
        self.send(ProgramOutput::Trace { depth: self.trace_depth, entered, name, objects })
    }
}

fn check_count(function: TaggedWord, count: u16, arity: RangeInclusive<u16>) -> Result<(), EvalError> {
    if arity.contains(&count) {
        return Ok(());
    }
    let kind =
        if count < *arity.start() { EvalErrorKind::TooFewArguments } else { EvalErrorKind::TooManyArguments };
    Err(EvalError::with(kind, function))
}
