//! The machine that runs one outermost form: frames, `catch` and backtraces.

mod calls;
mod devices;
mod dispatch;
mod services;
mod watchers;

use self::dispatch::Exit;
use self::watchers::{Polling, Watchers};
use super::memory::Memory;
use super::routine::{Control, Label, Op, Routine};
use super::{Hardware, Host, Trouble};
use crate::link::{Activity, Fault, Reply, Report, Word};

/// A call in progress. Its values are on the value stack, from `base`.
#[derive(Clone, Copy)]
struct Frame<'a> {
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
    resume: Frame<'a>,
    polling: Polling,
    trace_depth: usize,
}

/// Why a computation ends without a value.
enum Unwind {
    /// To the catcher with that index.
    Throw(usize, Word),
    /// With what the machine itself had under way, innermost first, each above a count of frames.
    Error(Trouble, Vec<(usize, Activity)>),
}

impl Unwind {
    /// Lists `activity` in the backtrace, after that many frames.
    fn within(mut self, depth: usize, activity: Activity) -> Self {
        if let Self::Error(_, activities) = &mut self {
            activities.push((depth, activity));
        }
        self
    }
}

impl<T: Into<Trouble>> From<T> for Unwind {
    fn from(trouble: T) -> Self {
        Self::Error(trouble.into(), Vec::new())
    }
}

struct Machine<'a> {
    memory: &'a mut Memory,
    /// The routine of each function, by the cell of its code.
    routines: &'a [Routine],
    /// The routine of a frame that stands for the machine as a caller.
    leave: &'a Routine,
    hardware: &'a mut Hardware,
    host: &'a mut dyn Host,
    frames: Vec<Frame<'a>>,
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
    memory: &mut Memory,
    hardware: &mut Hardware,
    host: &mut dyn Host,
) -> Reply {
    let leave = &Routine { ops: vec![Op::Control(Control::Leave)], ..Routine::default() };
    let mut machine = Machine {
        frames: [leave, form].map(|routine| Frame { routine, next: 0, base: 0 }).to_vec(),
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
        Err(Unwind::Error(trouble, activities)) => Err(machine.report(trouble, activities)),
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
            Exit::OutOfFuel { count } => self.refuel(base + 1 + count),
            Exit::Call { at, count, tail } => self.call(base + at, count, tail),
            Exit::Builtin { function, to, count } => {
                let value = self.builtin(function, base + to, count)?;
                self.memory.set(base + to, value);
                Ok(())
            }
            Exit::Control(control) => self.control(control, base),
        }
    }

    fn control(&mut self, control: Control, base: u16) -> Result<(), Unwind> {
        match control {
            Control::Define { symbol, slot } => {
                let value = self.memory.get(base + slot);
                if value.is_closure() && self.memory.car(value) == Word::NIL {
                    self.memory.set_car(value, symbol);
                }
                self.memory.set_car(symbol, value);
                self.memory.set(base + slot, symbol);
            }
            Control::Catch { slot, target } => {
                let resume = Frame { next: target.into(), ..*self.frame() };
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
                if self.memory.get(base + slot) == Word::FALSE {
                    self.pause(watchers::RETEST_INTERVAL, base + slot)?;
                    self.frame().next = target.into();
                }
            }
            Control::Leave => self.frames.truncate(self.frames.len() - 1),
        }
        Ok(())
    }

    fn throw(&self, tag: Word, value: Word) -> Unwind {
        match self.catchers.iter().rposition(|catcher| self.memory.get(catcher.tag_slot) == tag) {
            Some(catcher) => Unwind::Throw(catcher, value),
            None => Trouble::with(Fault::NoCatcher, tag).into(),
        }
    }

    fn resume_at(&mut self, index: usize, value: Word) {
        let catcher = self.catchers[index];
        self.catchers.truncate(index);
        self.frames.truncate(catcher.depth);
        self.frames.push(catcher.resume);
        self.watchers.restore(catcher.polling);
        self.trace_depth = catcher.trace_depth;
        self.memory.set(catcher.tag_slot, value);
    }

    fn frame(&mut self) -> &mut Frame<'a> {
        self.frames.last_mut().expect("a frame is running")
    }

    fn report(&self, trouble: Trouble, mut own: Vec<(usize, Activity)>) -> Report {
        let mut backtrace = Vec::new();
        for (below, frame) in self.frames.iter().enumerate() {
            if frame.routine.listed {
                backtrace.push(Activity::Function(self.memory.closure_name(self.memory.get(frame.base))));
            }
            if let Some(running) = (frame.next as Label).checked_sub(1) {
                let under_way = frame.routine.activities.iter().filter(|(ops, _)| ops.contains(&running));
                backtrace.extend(under_way.map(|&(_, activity)| activity));
            }
            while let Some((_, activity)) = own.pop_if(|(depth, _)| *depth <= below + 1) {
                backtrace.push(activity);
            }
        }
        trouble.report(self.memory, backtrace)
    }
}
