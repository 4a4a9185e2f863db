//! The inner loop: every op that needs only memory and the frames.

use super::{CallFrame, DispatchExit, Machine};
use crate::evaluator::error::EvalError;
use crate::evaluator::memory::BrickMemory;
use crate::evaluator::primitives::{self, integer, pair};
use crate::evaluator::routine::{CaptureChain, RoutineOp};
use crate::link::{EvalErrorKind, TaggedWord};

impl Machine<'_> {
    /// Runs the top frame, and those that it calls or returns to, until it needs more.
    #[inline(never)]
    pub(super) fn dispatch(&mut self) -> Result<DispatchExit, EvalError> {
        let (memory, frames, routines) = (&mut *self.memory, &mut self.frames, self.routines);
        let CallFrame { mut routine, mut next, mut base } = frames.pop().expect("a frame is running");
        let mut ops = &routine.ops[..];
        let mut fuel = self.fuel;

        macro_rules! get {
            ($slot:expr) => {
                memory.get(base.wrapping_add($slot))
            };
        }
        macro_rules! set {
            ($slot:expr, $value:expr) => {{
                let value = $value;
                memory.set(base.wrapping_add($slot), value)
            }};
        }
        // As `?`, but the frame is saved on the way out.
        macro_rules! check {
            ($result:expr) => {
                match $result {
                    Ok(value) => value,
                    Err(error) => {
                        std::hint::cold_path();
                        break Err(EvalError::from(error));
                    }
                }
            };
        }
        macro_rules! jump_if {
            ($condition:expr, $target:expr) => {
                if $condition {
                    // The hint keeps this a branch, which the processor can predict; a select would stall it.
                    std::hint::cold_path();
                    next = usize::from($target);
                }
            };
        }
        // The routine of the function in a slot, if it can start at `base` on the fast path.
        macro_rules! plain_callee {
            ($at:expr, $count:expr, $base:expr) => {{
                let function = get!($at);
                routines.get(memory.cdr(function).cell()).filter(|callee| {
                    function.is_closure()
                        && callee.plain_count == Some($count)
                        && $base + callee.words <= memory.size().stack
                })
            }};
        }
        macro_rules! enter {
            ($callee:expr, $count:expr) => {{
                routine = $callee;
                (ops, next) = (&routine.ops, 0);
                fuel -= 1;
                if fuel == 0 {
                    std::hint::cold_path();
                    break Ok(DispatchExit::OutOfFuel { count: $count });
                }
            }};
        }

        let exit = loop {
            let op = &ops[next];
            next += 1;
            match *op {
                RoutineOp::Constant { to, value } => set!(to, value),
                RoutineOp::Move { to, from } => set!(to, get!(from)),
                RoutineOp::MoveTwo { to, first, second } => {
                    set!(to, get!(first));
                    set!(to + 1, get!(second));
                }
                RoutineOp::Global { to, symbol } => set!(to, check!(global(memory, symbol))),
                RoutineOp::SetGlobal { symbol, from } => {
                    check!(global(memory, symbol));
                    memory.set_car(symbol, get!(from));
                }
                RoutineOp::Captured { to, cell } => set!(to, memory.car(get!(cell))),
                RoutineOp::SetCaptured { cell, from } => memory.set_car(get!(cell), get!(from)),
                RoutineOp::Outer { to, depth } => set!(to, memory.car(outer(memory, base, depth))),
                RoutineOp::SetOuter { depth, from } => memory.set_car(outer(memory, base, depth), get!(from)),
                RoutineOp::Capture { slot, chain, top } => {
                    set!(slot, check!(memory.cons(get!(slot), innermost(memory, base, chain), base + top)));
                }
                RoutineOp::Closure { to, chain, code } => {
                    set!(
                        to,
                        check!(memory.cons(innermost(memory, base, chain), code, base + to)).into_closure()
                    );
                }

                RoutineOp::Add { to, left, right } => {
                    let (left, right) = check!(integers(get!(left), get!(right)));
                    set!(to, TaggedWord::integer(left + right));
                }
                RoutineOp::AddConstant { to, left, right } => {
                    set!(to, TaggedWord::integer(check!(integer(get!(left))) + i32::from(right)));
                }
                RoutineOp::Subtract { to, left, right } => {
                    let (left, right) = check!(integers(get!(left), get!(right)));
                    set!(to, TaggedWord::integer(left - right));
                }
                RoutineOp::Multiply { to, left, right } => {
                    let (left, right) = check!(integers(get!(left), get!(right)));
                    set!(to, TaggedWord::integer(left * right));
                }
                RoutineOp::RemainderConstant { to, left, right } => {
                    set!(to, TaggedWord::integer(check!(integer(get!(left))) % i32::from(right)));
                }
                RoutineOp::Car { to, pair: slot } => set!(to, memory.car(check!(pair(get!(slot))))),
                RoutineOp::Cdr { to, pair: slot } => set!(to, memory.cdr(check!(pair(get!(slot))))),
                RoutineOp::Cons { to, car, cdr } => {
                    set!(to, check!(memory.cons(get!(car), get!(cdr), base + to)))
                }
                RoutineOp::Primitive { function, to, count } => {
                    set!(to, check!(primitives::apply(memory, function, base + to, count)));
                }

                RoutineOp::Jump { target } => next = usize::from(target),
                RoutineOp::JumpIfOrdered { orderings, left, right, target } => {
                    let (left, right) = check!(integers(get!(left), get!(right)));
                    jump_if!(orderings.contains(left.cmp(&right)), target);
                }
                RoutineOp::JumpIfOrderedConstant { orderings, left, right, target } => {
                    jump_if!(orderings.contains(check!(integer(get!(left))).cmp(&right.into())), target);
                }
                RoutineOp::JumpIfEq { sense, left, right, target } => {
                    jump_if!((get!(left) == get!(right)) == sense, target)
                }
                RoutineOp::JumpIfEqConstant { sense, left, right, target } => {
                    jump_if!((get!(left) == right) == sense, target)
                }
                RoutineOp::JumpIfPair { sense, slot, target } => {
                    jump_if!(get!(slot).is_pair() == sense, target)
                }

                RoutineOp::Call { at, count } => {
                    let Some(callee) = plain_callee!(at, count, base + at) else {
                        break Ok(DispatchExit::Call { at, count, tail: false });
                    };
                    frames.push(CallFrame { routine, next, base });
                    base += at;
                    enter!(callee, count);
                }
                RoutineOp::TailCall { at, count } => {
                    let Some(callee) = plain_callee!(at, count, base) else {
                        break Ok(DispatchExit::Call { at, count, tail: true });
                    };
                    set!(0, get!(at));
                    for slot in 0..count {
                        set!(slot + 1, get!(at + slot + 1));
                    }
                    enter!(callee, count);
                }
                RoutineOp::Return { from } => {
                    set!(0, get!(from));
                    CallFrame { routine, next, base } =
                        frames.pop().expect("the bottom frame leaves, and never returns");
                    ops = &routine.ops;
                }

                RoutineOp::Builtin { to, function, count } => {
                    break Ok(DispatchExit::Builtin { function, to, count });
                }
                RoutineOp::Control(control) => break Ok(DispatchExit::Control(control)),
            }
        };
        frames.push(CallFrame { routine, next, base });
        self.fuel = fuel;
        exit
    }
}

#[inline]
fn global(memory: &BrickMemory, symbol: TaggedWord) -> Result<TaggedWord, EvalError> {
    match memory.car(symbol) {
        TaggedWord::UNBOUND => Err(EvalError::with(EvalErrorKind::UndefinedVariable, symbol)),
        value => Ok(value),
    }
}

#[inline]
fn integers(left: TaggedWord, right: TaggedWord) -> Result<(i32, i32), EvalError> {
    if left.both_integers(right) {
        Ok((left.value(), right.value()))
    } else {
        Err(EvalError::with(EvalErrorKind::NotAnInteger, if left.is_integer() { right } else { left }))
    }
}

/// The cell of a variable that the closure running at `base` carries.
#[inline]
fn outer(memory: &BrickMemory, base: u16, depth: u16) -> TaggedWord {
    (0..depth).fold(memory.car(memory.get(base)), |cell, _| memory.cdr(cell))
}

#[inline]
fn innermost(memory: &BrickMemory, base: u16, chain: CaptureChain) -> TaggedWord {
    match chain {
        CaptureChain::EMPTY => TaggedWord::NIL,
        CaptureChain::CARRIED => outer(memory, base, 0),
        CaptureChain(slot) => memory.get(base + slot),
    }
}
