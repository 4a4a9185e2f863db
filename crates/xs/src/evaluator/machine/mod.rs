//! The machine that runs one outermost form: frames, `catch` and backtraces.

mod calls;
mod devices;
mod dispatch;
mod polling;
mod services;
mod watchers;

use self::watchers::{SavedWatchers, Watchers};
use super::error::EvalError;
use super::hardware::{BrickHost, Hardware};
use super::memory::BrickMemory;
use super::routine::{Control, Routine, RoutineLabel, RoutineOp, StackSlot};
use crate::link::{BacktraceEntry, Builtin, EvalErrorKind, EvalErrorReport, LinkReply, TaggedWord};

/// A call in progress. Its values are on the value stack, from `base`.
#[derive(Clone, Copy)]
struct CallFrame<'a> {
    routine: &'a Routine,
    /// The op to run next.
    next: usize,
    base: u16,
}

/// A live `catch`, with all that a `throw` must put back.
#[derive(Clone, Copy)]
struct Catcher<'a> {
    tag_slot: u16,
    /// How many frames lie below `resume`.
    depth: usize,
    resume: CallFrame<'a>,
    polling: SavedWatchers,
    trace_depth: usize,
}

/// Why the inner loop handed control back. Slots count from the top frame's base.
enum DispatchExit {
    /// A function was just entered with `count` arguments, and the slice of calls is used up.
    OutOfFuel {
        count: u16,
    },
    /// A call of anything but a closure that takes just these arguments and fits on the stack.
    Call {
        at: StackSlot,
        count: u16,
        tail: bool,
    },
    Builtin {
        function: Builtin,
        to: StackSlot,
        count: u16,
    },
    Control(Control),
}

/// Why a computation ends without a value.
enum Unwind {
    /// To the catcher with that index.
    Throw(usize, TaggedWord),
    /// With the backtrace entries that have no frame, innermost first, each with the number of frames below it.
    Error(EvalError, Vec<(usize, BacktraceEntry)>),
}

impl Unwind {
    /// Lists `entry` in the backtrace, after that many frames.
    fn within(mut self, depth: usize, entry: BacktraceEntry) -> Self {
        if let Self::Error(_, backtrace_entries) = &mut self {
            backtrace_entries.push((depth, entry));
        }
        self
    }
}

impl<T: Into<EvalError>> From<T> for Unwind {
    fn from(error: T) -> Self {
        Self::Error(error.into(), Vec::new())
    }
}

struct Machine<'a> {
    memory: &'a mut BrickMemory,
    /// The routine of each function, by the cell of its code.
    routines: &'a [Routine],
    /// The routine of a frame that stands for the machine as a caller.
    leave: &'a Routine,
    hardware: &'a mut Hardware,
    host: &'a mut dyn BrickHost,
    frames: Vec<CallFrame<'a>>,
    catchers: Vec<Catcher<'a>>,
    watchers: Watchers,
    trace_depth: usize,
    /// The calls left before the clock moves on.
    fuel: u32,
}

/// Runs an outermost form.
pub fn run(
    form: &Routine,
    routines: &[Routine],
    memory: &mut BrickMemory,
    hardware: &mut Hardware,
    host: &mut dyn BrickHost,
) -> LinkReply {
    let leave = &Routine { ops: vec![RoutineOp::Control(Control::Leave)], ..Routine::default() };
    let mut machine = Machine {
        frames: [leave, form].map(|routine| CallFrame { routine, next: 0, base: 0 }).to_vec(),
        catchers: Vec::new(),
        watchers: Watchers::new(hardware.brick.now()),
        trace_depth: 0,
        fuel: hardware.fuel,
        memory,
        routines,
        leave,
        hardware,
        host,
    };
    let fits = machine.memory.require_stack(form.words.into());
    let result = fits.map_err(Unwind::from).and_then(|()| machine.run_until_leave(0));
    machine.hardware.fuel = machine.fuel;
    match result {
        Ok(()) => Ok(machine.memory.export(machine.memory.get(0))),
        Err(Unwind::Error(error, backtrace_entries)) => Err(machine.report(error, backtrace_entries)),
        Err(Unwind::Throw(..)) => unreachable!("a throw starts only when it has a catcher"),
    }
}

impl<'a> Machine<'a> {
    /// Runs until the frame above `floor` others leaves. An error leaves the frames for the backtrace.
    fn run_until_leave(&mut self, floor: usize) -> Result<(), Unwind> {
        while self.frames.len() > floor {
            match self.advance() {
                Err(Unwind::Throw(catcher, value)) if self.catchers[catcher].depth >= floor => {
                    self.resume_at(catcher, value);
                }
                other => other?,
            }
        }
        Ok(())
    }

    fn advance(&mut self) -> Result<(), Unwind> {
        let exit = self.dispatch()?;
        let base = self.frame().base;
        match exit {
            DispatchExit::OutOfFuel { count } => self.refuel(base + 1 + count),
            DispatchExit::Call { at, count, tail } => self.call(base + at, count, tail),
            DispatchExit::Builtin { function, to, count } => {
                let value = self.builtin(function, base + to, count)?;
                self.memory.set(base + to, value);
                Ok(())
            }
            DispatchExit::Control(control) => self.control(control, base),
        }
    }

    fn control(&mut self, control: Control, base: u16) -> Result<(), Unwind> {
        match control {
            Control::Define { symbol, slot } => {
                let value = self.memory.get(base + slot);
                if value.is_closure() && self.memory.car(value) == TaggedWord::NIL {
                    self.memory.set_car(value, symbol);
                }
                self.memory.set_car(symbol, value);
                self.memory.set(base + slot, symbol);
            }
            Control::Catch { slot, target } => {
                let resume = CallFrame { next: target.into(), ..*self.frame() };
                self.catchers.push(Catcher {
                    tag_slot: base + slot,
                    depth: self.frames.len() - 1,
                    resume,
                    polling: self.watchers.save(),
                    trace_depth: self.trace_depth,
                });
            }
            Control::EndCatch => self.catchers.truncate(self.catchers.len() - 1),
            Control::Watch { first, clauses } => self.watchers.add(base + first, clauses),
            Control::EndWatch { clauses } => self.watchers.remove(clauses),
            Control::Await { slot, target } => {
                if self.memory.get(base + slot) == TaggedWord::FALSE {
                    self.pause(watchers::RETEST_INTERVAL, base + slot)?;
                    self.frame().next = target.into();
                }
            }
            Control::Leave => self.frames.truncate(self.frames.len() - 1),
        }
        Ok(())
    }

    fn throw(&self, tag: TaggedWord, value: TaggedWord) -> Unwind {
        match self.catchers.iter().rposition(|catcher| self.memory.get(catcher.tag_slot) == tag) {
            Some(catcher) => Unwind::Throw(catcher, value),
            None => EvalError::with(EvalErrorKind::NoCatcher, tag).into(),
        }
    }

    fn resume_at(&mut self, index: usize, value: TaggedWord) {
        let catcher = self.catchers[index];
        self.catchers.truncate(index);
        self.frames.truncate(catcher.depth);
        self.frames.push(catcher.resume);
        self.watchers.restore(catcher.polling);
        self.trace_depth = catcher.trace_depth;
        self.memory.set(catcher.tag_slot, value);
    }

    fn frame(&mut self) -> &mut CallFrame<'a> {
        self.frames.last_mut().expect("a frame is running")
    }

    fn report(&self, error: EvalError, mut own: Vec<(usize, BacktraceEntry)>) -> EvalErrorReport {
        let mut backtrace = Vec::new();
        for (below, frame) in self.frames.iter().enumerate() {
            if frame.routine.listed {
                backtrace
                    .push(BacktraceEntry::Function(self.memory.closure_name(self.memory.get(frame.base))));
            }
            if let Some(running) = (frame.next as RoutineLabel).checked_sub(1) {
                let under_way =
                    frame.routine.backtrace_entries.iter().filter(|(ops, _)| ops.contains(&running));
                backtrace.extend(under_way.map(|&(_, entry)| entry));
            }
            while let Some((_, entry)) = own.pop_if(|(depth, _)| *depth <= below + 1) {
                backtrace.push(entry);
            }
        }
        self.memory.export_error(error, backtrace)
    }
}
