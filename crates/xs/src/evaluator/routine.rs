//! Routines: the form in which code runs.
//!
//! Code lives in the heap, as lists. A routine is one function's list compiled to register code, whose ops
//! name the stack words that walking the list would push and pop.

use std::cmp::Ordering;
use std::ops::Range;

use crate::link::{BacktraceEntry, Builtin, Primitive, TaggedWord};

/// A stack word, counted from the running function's own, which its arguments follow.
pub type StackSlot = u16;

/// The index of an op in its routine.
pub type RoutineLabel = u16;

#[derive(Debug, Default)]
pub struct Routine {
    pub ops: Vec<RoutineOp>,
    /// The one argument count that needs no checks and no rest list, if there is one.
    pub plain_count: Option<u16>,
    pub required: u16,
    /// The most stack words that one call holds.
    pub words: u16,
    /// Whether backtraces list it: the outermost form and a watcher's clauses are no functions.
    pub listed: bool,
    /// What is under way during which ops, outermost first.
    pub backtrace_entries: Vec<(Range<RoutineLabel>, BacktraceEntry)>,
}

/// An op that writes `to` may allocate only while every slot below `to` holds a live value.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
#[rustfmt::skip]
pub enum RoutineOp {
    Constant { to: StackSlot, value: TaggedWord },
    Move { to: StackSlot, from: StackSlot },
    /// Fills `to` and the slot after it.
    MoveTwo { to: StackSlot, first: StackSlot, second: StackSlot },
    Global { to: StackSlot, symbol: TaggedWord },
    SetGlobal { symbol: TaggedWord, from: StackSlot },
    /// Reads the captured variable whose cell is in a slot.
    Captured { to: StackSlot, cell: StackSlot },
    SetCaptured { cell: StackSlot, from: StackSlot },
    Outer { to: StackSlot, depth: u16 },
    SetOuter { depth: u16, from: StackSlot },
    /// Moves the value in `slot` to a new cell in front of the chain, and leaves that cell in the slot.
    Capture { slot: StackSlot, chain: CaptureChain, top: StackSlot },
    Closure { to: StackSlot, chain: CaptureChain, code: TaggedWord },

    Add { to: StackSlot, left: StackSlot, right: StackSlot },
    AddConstant { to: StackSlot, left: StackSlot, right: i16 },
    Subtract { to: StackSlot, left: StackSlot, right: StackSlot },
    Multiply { to: StackSlot, left: StackSlot, right: StackSlot },
    /// `right` is not zero.
    RemainderConstant { to: StackSlot, left: StackSlot, right: i16 },
    Car { to: StackSlot, pair: StackSlot },
    Cdr { to: StackSlot, pair: StackSlot },
    Cons { to: StackSlot, car: StackSlot, cdr: StackSlot },
    /// The arguments start at `to`.
    Primitive { function: Primitive, to: StackSlot, count: u16 },

    Jump { target: RoutineLabel },
    JumpIfOrdered { orderings: OrderingSet, left: StackSlot, right: StackSlot, target: RoutineLabel },
    JumpIfOrderedConstant { orderings: OrderingSet, left: StackSlot, right: i16, target: RoutineLabel },
    JumpIfEq { sense: bool, left: StackSlot, right: StackSlot, target: RoutineLabel },
    JumpIfEqConstant { sense: bool, left: StackSlot, right: TaggedWord, target: RoutineLabel },
    JumpIfPair { sense: bool, slot: StackSlot, target: RoutineLabel },

    /// The function is in `at`, where its value will be, and the arguments follow.
    Call { at: StackSlot, count: u16 },
    /// Falls through with the value in `at` if the function is built in or traced.
    TailCall { at: StackSlot, count: u16 },
    Return { from: StackSlot },

    /// The arguments start at `to`.
    Builtin { to: StackSlot, function: Builtin, count: u16 },
    Control(Control),
}

/// The ops that need more than memory and the frames.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub enum Control {
    /// Binds the symbol to the value in `slot`, and leaves the symbol there.
    Define { symbol: TaggedWord, slot: StackSlot },
    /// The tag is in `slot`. A `throw` replaces it by its value and goes on at `target`.
    Catch { slot: StackSlot, target: RoutineLabel },
    EndCatch,
    /// Conditions and handlers alternate from `first`.
    Watch { first: StackSlot, clauses: u16 },
    EndWatch { clauses: u16 },
    /// While `slot` is false, waits and goes back to `target`.
    Await { slot: StackSlot, target: RoutineLabel },
    /// Ends a call that the machine itself made.
    Leave,
}

impl RoutineOp {
    /// Where a jump goes.
    pub fn target_mut(&mut self) -> Option<&mut RoutineLabel> {
        match self {
            Self::Jump { target }
            | Self::JumpIfOrdered { target, .. }
            | Self::JumpIfOrderedConstant { target, .. }
            | Self::JumpIfEq { target, .. }
            | Self::JumpIfEqConstant { target, .. }
            | Self::JumpIfPair { target, .. }
            | Self::Control(Control::Catch { target, .. }) => Some(target),
            _ => None,
        }
    }
}

/// Where the innermost captured variable in scope is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CaptureChain(pub StackSlot);

impl CaptureChain {
    /// There is none.
    pub const EMPTY: Self = Self(StackSlot::MAX);
    /// The running closure carries it.
    pub const CARRIED: Self = Self(StackSlot::MAX - 1);
}

/// A set of the three ways that two integers can compare.
#[derive(Clone, Copy, Debug)]
pub struct OrderingSet(u8);

impl OrderingSet {
    /// The orders that a comparison accepts.
    #[inline]
    pub fn of(function: Primitive) -> Option<Self> {
        Some(Self(match function {
            Primitive::Less => 0b001,
            Primitive::AtMost => 0b011,
            Primitive::Equal => 0b010,
            Primitive::AtLeast => 0b110,
            Primitive::Greater => 0b100,
            _ => return None,
        }))
    }

    pub fn others(self) -> Self {
        Self(!self.0)
    }

    #[inline]
    pub fn contains(self, order: Ordering) -> bool {
        self.0 >> (order as i8 + 1) & 1 != 0
    }
}
