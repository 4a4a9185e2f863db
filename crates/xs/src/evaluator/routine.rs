//! Routines: the form in which code runs.
//!
//! Code lives in the heap, as lists. A routine is a faster spelling of one function's list, whose ops
//! name the stack words that walking the list would push and pop.

use std::cmp::Ordering;
use std::ops::Range;

use crate::link::{Activity, Builtin, Primitive, Word};

/// A stack word, counted from the running function's own, which its arguments follow.
pub type Slot = u16;

/// The index of an op in its routine.
pub type Label = u16;

#[derive(Debug, Default)]
pub struct Routine {
    pub ops: Vec<Op>,
    /// The one argument count that needs no checks and no rest list, if there is one.
    pub plain_count: Option<u16>,
    pub required: u16,
    /// The most stack words that one call holds.
    pub words: u16,
    /// Whether backtraces list it: the outermost form and a watcher's clauses are no functions.
    pub listed: bool,
    /// What is under way during which ops, outermost first.
    pub activities: Vec<(Range<Label>, Activity)>,
}

/// An op that writes `to` may allocate only while every slot below `to` holds a live value.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
#[rustfmt::skip]
pub enum Op {
    Constant { to: Slot, value: Word },
    Move { to: Slot, from: Slot },
    Global { to: Slot, symbol: Word },
    SetGlobal { symbol: Word, from: Slot },
    /// Reads the captured variable whose cell is in a slot.
    Captured { to: Slot, cell: Slot },
    SetCaptured { cell: Slot, from: Slot },
    Outer { to: Slot, depth: u16 },
    SetOuter { depth: u16, from: Slot },
    /// Moves the value in `slot` to a new cell in front of the chain, and leaves that cell in the slot.
    Capture { slot: Slot, chain: Chain, top: Slot },
    Closure { to: Slot, chain: Chain, code: Word },

    Add { to: Slot, left: Slot, right: Slot },
    AddConstant { to: Slot, left: Slot, right: i16 },
    Subtract { to: Slot, left: Slot, right: Slot },
    Multiply { to: Slot, left: Slot, right: Slot },
    /// `right` is not zero.
    RemainderConstant { to: Slot, left: Slot, right: i16 },
    Car { to: Slot, pair: Slot },
    Cdr { to: Slot, pair: Slot },
    Cons { to: Slot, car: Slot, cdr: Slot },
    /// The arguments start at `to`.
    Primitive { function: Primitive, to: Slot, count: u16 },

    Jump { target: Label },
    JumpIfOrdered { orders: Orders, left: Slot, right: Slot, target: Label },
    JumpIfOrderedConstant { orders: Orders, left: Slot, right: i16, target: Label },
    JumpIfEq { sense: bool, left: Slot, right: Slot, target: Label },
    JumpIfEqConstant { sense: bool, left: Slot, right: Word, target: Label },
    JumpIfPair { sense: bool, slot: Slot, target: Label },

    /// The function is in `at`, where its value will be, and the arguments follow.
    Call { at: Slot, count: u16 },
    /// Falls through with the value in `at` if the function is built in or traced.
    TailCall { at: Slot, count: u16 },
    Return { from: Slot },

    /// The arguments start at `to`.
    Builtin { to: Slot, function: Builtin, count: u16 },
    Control(Control),
}

/// The ops that need more than memory and the frames.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub enum Control {
    /// Binds the symbol to the value in `slot`, and leaves the symbol there.
    Define { symbol: Word, slot: Slot },
    /// The tag is in `slot`. A `throw` replaces it by its value and goes on at `target`.
    Catch { slot: Slot, target: Label },
    EndCatch,
    /// Conditions and handlers alternate from `first`.
    Watch { first: Slot, clauses: u16 },
    EndWatch { clauses: u16 },
    /// While `slot` is false, waits and goes back to `target`.
    Await { slot: Slot, target: Label },
    /// Ends a call that the machine itself made.
    Leave,
}

impl Op {
    /// Where a jump goes.
    pub fn target_mut(&mut self) -> Option<&mut Label> {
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
pub struct Chain(pub Slot);

impl Chain {
    /// There is none.
    pub const EMPTY: Self = Self(Slot::MAX);
    /// The running closure carries it.
    pub const CARRIED: Self = Self(Slot::MAX - 1);
}

/// A set of the three ways that two integers can compare.
#[derive(Clone, Copy, Debug)]
pub struct Orders(u8);

impl Orders {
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
