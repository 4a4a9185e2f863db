//! The inner loop: every op that needs only memory and the frames.

use super::{Frame, Machine};
use crate::evaluator::Trouble;
use crate::evaluator::memory::Memory;
use crate::evaluator::primitives::{self, integer, pair};
use crate::evaluator::routine::{Chain, Control, Op, Slot};
use crate::link::{Builtin, Fault, Word};

/// Why the inner loop handed control back. Slots count from the top frame's base.
pub enum Exit {
    /// A function was just entered with `count` arguments, and the slice of calls is used up.
    OutOfFuel {
        count: u16,
    },
    /// A call of anything but a closure that takes just these arguments and fits on the stack.
    Call {
        at: Slot,
        count: u16,
        tail: bool,
    },
    Builtin {
        function: Builtin,
        to: Slot,
        count: u16,
    },
    Control(Control),
}

impl Machine<'_> {
    /// Runs the top frame, and those that it calls or returns to, until it needs more.
    #[inline(never)]
    pub(super) fn dispatch(&mut self) -> Result<Exit, Trouble> {
        let (memory, frames, routines) = (&mut *self.memory, &mut self.frames, self.routines);
        let Frame { mut routine, mut next, mut base } = frames.pop().expect("a frame is running");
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
                    Err(trouble) => {
                        std::hint::cold_path();
                        break Err(Trouble::from(trouble));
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
        // The routine of the function in a slot, if it can start at `base` with no more ado.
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
                    break Ok(Exit::OutOfFuel { count: $count });
                }
            }};
        }

        let exit = loop {
            let op = &ops[next];
            next += 1;
            match *op {
                Op::Constant { to, value } => set!(to, value),
                Op::Move { to, from } => set!(to, get!(from)),
                Op::Global { to, symbol } => set!(to, check!(global(memory, symbol))),
                Op::SetGlobal { symbol, from } => {
                    check!(global(memory, symbol));
                    memory.set_car(symbol, get!(from));
                }
                Op::Captured { to, cell } => set!(to, memory.car(get!(cell))),
                Op::SetCaptured { cell, from } => memory.set_car(get!(cell), get!(from)),
                Op::Outer { to, depth } => set!(to, memory.car(outer(memory, base, depth))),
                Op::SetOuter { depth, from } => memory.set_car(outer(memory, base, depth), get!(from)),
                Op::Capture { slot, chain, top } => {
                    set!(slot, check!(memory.cons(get!(slot), innermost(memory, base, chain), base + top)));
                }
                Op::Closure { to, chain, code } => {
                    set!(
                        to,
                        check!(memory.cons(innermost(memory, base, chain), code, base + to)).into_closure()
                    );
                }

                Op::Add { to, left, right } => {
                    let (left, right) = check!(integers(get!(left), get!(right)));
                    set!(to, Word::integer(left + right));
                }
                Op::AddConstant { to, left, right } => {
                    set!(to, Word::integer(check!(integer(get!(left))) + i32::from(right)));
                }
                Op::Subtract { to, left, right } => {
                    let (left, right) = check!(integers(get!(left), get!(right)));
                    set!(to, Word::integer(left - right));
                }
                Op::Multiply { to, left, right } => {
                    let (left, right) = check!(integers(get!(left), get!(right)));
                    set!(to, Word::integer(left * right));
                }
                Op::RemainderConstant { to, left, right } => {
                    set!(to, Word::integer(check!(integer(get!(left))) % i32::from(right)));
                }
                Op::Car { to, pair: slot } => set!(to, memory.car(check!(pair(get!(slot))))),
                Op::Cdr { to, pair: slot } => set!(to, memory.cdr(check!(pair(get!(slot))))),
                Op::Cons { to, car, cdr } => set!(to, check!(memory.cons(get!(car), get!(cdr), base + to))),
                Op::Primitive { function, to, count } => {
                    set!(to, check!(primitives::apply(memory, function, base + to, count)));
                }

                Op::Jump { target } => next = usize::from(target),
                Op::JumpIfOrdered { orders, left, right, target } => {
                    let (left, right) = check!(integers(get!(left), get!(right)));
                    jump_if!(orders.contains(left.cmp(&right)), target);
                }
                Op::JumpIfOrderedConstant { orders, left, right, target } => {
                    jump_if!(orders.contains(check!(integer(get!(left))).cmp(&right.into())), target);
                }
                Op::JumpIfEq { sense, left, right, target } => {
                    jump_if!((get!(left) == get!(right)) == sense, target)
                }
                Op::JumpIfEqConstant { sense, left, right, target } => {
                    jump_if!((get!(left) == right) == sense, target)
                }
                Op::JumpIfPair { sense, slot, target } => jump_if!(get!(slot).is_pair() == sense, target),

                Op::Call { at, count } => {
                    let Some(callee) = plain_callee!(at, count, base + at) else {
                        break Ok(Exit::Call { at, count, tail: false });
                    };
                    frames.push(Frame { routine, next, base });
                    base += at;
                    enter!(callee, count);
                }
                Op::TailCall { at, count } => {
                    let Some(callee) = plain_callee!(at, count, base) else {
                        break Ok(Exit::Call { at, count, tail: true });
                    };
                    set!(0, get!(at));
                    for slot in 0..count {
                        set!(slot + 1, get!(at + slot + 1));
                    }
                    enter!(callee, count);
                }
                Op::Return { from } => {
                    set!(0, get!(from));
                    Frame { routine, next, base } =
                        frames.pop().expect("the bottom frame leaves, and never returns");
                    ops = &routine.ops;
                }

                Op::Builtin { to, function, count } => break Ok(Exit::Builtin { function, to, count }),
                Op::Control(control) => break Ok(Exit::Control(control)),
            }
        };
        frames.push(Frame { routine, next, base });
        self.fuel = fuel;
        exit
    }
}

#[inline]
fn global(memory: &Memory, symbol: Word) -> Result<Word, Trouble> {
    match memory.car(symbol) {
        Word::UNBOUND => Err(Trouble::with(Fault::UndefinedVariable, symbol)),
        value => Ok(value),
    }
}

#[inline]
fn integers(left: Word, right: Word) -> Result<(i32, i32), Trouble> {
    if left.both_integers(right) {
        Ok((left.value(), right.value()))
    } else {
        Err(Trouble::with(Fault::NotAnInteger, if left.is_integer() { right } else { left }))
    }
}

/// The cell of a variable that the closure running at `base` carries.
#[inline]
fn outer(memory: &Memory, base: u16, depth: u16) -> Word {
    (0..depth).fold(memory.car(memory.get(base)), |cell, _| memory.cdr(cell))
}

#[inline]
fn innermost(memory: &Memory, base: u16, chain: Chain) -> Word {
    match chain {
        Chain::EMPTY => Word::NIL,
        Chain::CARRIED => outer(memory, base, 0),
        Chain(slot) => memory.get(base + slot),
    }
}
