//! The brick's 16-bit tagged word.
//!
//! | Top bit | Low bits `00` | `01` | `10` | `11` |
//! |---|---|---|---|---|
//! | 1: a cell | pair | closure | user's symbol | integer |
//! | 0: immediate | constant or code mark | built-in function | built-in symbol | integer |

use super::vocabulary::{Builtin, Form};

/// One object, or one mark in preprocessed code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TaggedWord(u16);

/// What a word stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordKind {
    Integer(i16),
    Nil,
    Boolean(bool),
    Pair,
    Closure,
    Symbol,
    Builtin(Builtin),
    /// The name of a built-in function or special form, by the front end's numbering.
    BuiltinSymbol(u16),
    /// The value of a symbol that has none.
    Unbound,
    /// In code: the head of a special form.
    Form(Form),
    /// In code: a variable of the running function, counted from its first parameter.
    Local(u16),
    /// In code: a variable that the running closure carries, counted from the innermost.
    Outer(u16),
}

const CELL: u16 = 0x8000;
const TAG: u16 = 0b11;
const PAIR: u16 = 0b00;
const FUNCTION: u16 = 0b01;
const SYMBOL: u16 = 0b10;
const INTEGER: u16 = 0b11;

// The 13 bits of a constant or code mark hold one of these classes and an 11-bit index.
const CONSTANT: u16 = 0;
const FORM: u16 = 1;
const LOCAL: u16 = 2;
const OUTER: u16 = 3;

impl TaggedWord {
    /// How many cells the 13 bits of a pointer can tell apart.
    pub const CELLS: usize = 1 << 13;
    /// How many variables a code mark can tell apart.
    pub const VARIABLES: usize = 1 << 11;
    pub const MAX_INTEGER: i16 = 8191;
    pub const MIN_INTEGER: i16 = -8192;

    pub const NIL: Self = Self::mark(CONSTANT, 0);
    pub const FALSE: Self = Self::mark(CONSTANT, 1);
    pub const TRUE: Self = Self::mark(CONSTANT, 2);
    pub const UNBOUND: Self = Self::mark(CONSTANT, 3);

    const fn mark(class: u16, index: u16) -> Self {
        Self((class << 11 | index) << 2)
    }

    /// The integer with the low 14 bits of `value`.
    #[inline]
    pub const fn integer(value: i32) -> Self {
        Self((value as u16) << 2 | INTEGER)
    }

    #[inline]
    pub const fn boolean(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }

    #[inline]
    pub const fn pair(cell: usize) -> Self {
        Self(CELL | (cell as u16) << 2)
    }

    /// This pair's cell, read as a closure.
    #[inline]
    pub const fn into_closure(self) -> Self {
        Self(self.0 | FUNCTION)
    }

    /// This pair's cell, read as a symbol.
    pub const fn into_symbol(self) -> Self {
        Self(self.0 | SYMBOL)
    }

    pub const fn builtin(builtin: Builtin) -> Self {
        Self(builtin.number() << 2 | FUNCTION)
    }

    pub const fn builtin_symbol(number: u16) -> Self {
        Self(number << 2 | SYMBOL)
    }

    pub const fn form(form: Form) -> Self {
        Self::mark(FORM, form as u16)
    }

    pub const fn local(index: u16) -> Self {
        Self::mark(LOCAL, index)
    }

    pub const fn outer(depth: u16) -> Self {
        Self::mark(OUTER, depth)
    }

    #[inline]
    pub const fn is_integer(self) -> bool {
        self.0 & TAG == INTEGER
    }

    #[inline]
    pub const fn both_integers(self, other: Self) -> bool {
        self.0 & other.0 & TAG == INTEGER
    }

    #[inline]
    pub const fn is_pair(self) -> bool {
        self.0 & (CELL | TAG) == CELL | PAIR
    }

    #[inline]
    pub const fn is_closure(self) -> bool {
        self.0 & (CELL | TAG) == CELL | FUNCTION
    }

    /// Whether this points to a cell.
    #[inline]
    pub const fn is_pointer(self) -> bool {
        self.0 & CELL != 0 && !self.is_integer()
    }

    /// The value of a word that is known to be an integer.
    #[inline]
    pub const fn value(self) -> i32 {
        (self.0 as i16 >> 2) as i32
    }

    /// The 13 bits between the top bit and the tag: for a pointer, the number of its cell.
    #[inline]
    pub const fn cell(self) -> usize {
        (self.0 >> 2) as usize % Self::CELLS
    }

    pub fn kind(self) -> WordKind {
        let payload = self.cell() as u16;
        let index = payload % Self::VARIABLES as u16;
        match (self.0 & TAG, self.0 & CELL != 0) {
            (INTEGER, _) => WordKind::Integer(self.value() as i16),
            (PAIR, true) => WordKind::Pair,
            (FUNCTION, true) => WordKind::Closure,
            (SYMBOL, true) => WordKind::Symbol,
            (FUNCTION, false) => WordKind::Builtin(Builtin::from_number(payload)),
            (SYMBOL, false) => WordKind::BuiltinSymbol(payload),
            _ => match (payload >> 11, self) {
                (FORM, _) => WordKind::Form(Form::ALL[usize::from(index)]),
                (LOCAL, _) => WordKind::Local(index),
                (OUTER, _) => WordKind::Outer(index),
                (_, Self::NIL) => WordKind::Nil,
                (_, Self::FALSE | Self::TRUE) => WordKind::Boolean(self == Self::TRUE),
                _ => WordKind::Unbound,
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_integer_round_trips_and_the_next_one_wraps() {
        for value in TaggedWord::MIN_INTEGER..=TaggedWord::MAX_INTEGER {
            let word = TaggedWord::integer(value.into());
            assert_eq!(word.kind(), WordKind::Integer(value));
            assert!(!word.is_pointer());
        }
        assert_eq!(TaggedWord::integer(8192).kind(), WordKind::Integer(-8192));
    }

    #[test]
    fn every_builtin_round_trips() {
        for builtin in Builtin::all() {
            assert_eq!(TaggedWord::builtin(builtin).kind(), WordKind::Builtin(builtin));
        }
    }
}
