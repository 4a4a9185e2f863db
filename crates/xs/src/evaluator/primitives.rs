//! The built-in functions that need nothing but memory.

use super::Trouble;
use super::memory::Memory;
use super::routine::Orders;
use crate::link::{Fault, Kind, Primitive, Word};

/// Applies `function` to the topmost `count` words of the stack, from `first`. The count suits it.
pub fn apply(memory: &mut Memory, function: Primitive, first: u16, count: u16) -> Result<Word, Trouble> {
    use Primitive::*;
    let (a, b, top) = (memory.get(first), memory.get(first + 1), first + count);
    let arguments = memory.slots(first, count);
    Ok(match function {
        Not => Word::boolean(a == Word::FALSE),
        IsBoolean => Word::boolean(matches!(a, Word::TRUE | Word::FALSE)),
        IsInteger => Word::boolean(a.is_integer()),
        IsNull => Word::boolean(a == Word::NIL),
        IsPair => Word::boolean(a.is_pair()),
        IsSymbol => Word::boolean(matches!(a.kind(), Kind::Symbol | Kind::BuiltinSymbol(_))),
        IsFunction => Word::boolean(matches!(a.kind(), Kind::Closure | Kind::Builtin(_))),
        IsEq => Word::boolean(a == b),
        Less | Greater | Equal | AtLeast | AtMost => {
            fold(arguments, 0, |_, _| 0)?;
            let holds =
                |orders: Orders| arguments.windows(2).all(|two| orders.contains(compare(two[0], two[1])));
            Word::boolean(Orders::of(function).is_some_and(holds))
        }

        Add => fold(arguments, 0, i32::wrapping_add)?,
        Subtract if count == 1 => Word::integer(-integer(a)?),
        Subtract => fold(&arguments[1..], integer(a)?, i32::wrapping_sub)?,
        Multiply => fold(arguments, 1, i32::wrapping_mul)?,
        Divide => Word::integer(integer(a)? / number(b, |divisor| divisor != 0)?),
        Remainder => Word::integer(integer(a)? % number(b, |divisor| divisor != 0)?),
        And => Word::integer(integer(a)? & integer(b)?),
        Or => Word::integer(integer(a)? | integer(b)?),
        Xor => Word::integer(integer(a)? ^ integer(b)?),
        ShiftLeft => Word::integer(integer(a)? << shift_count(b)?),
        ShiftRight => Word::integer(integer(a)? >> shift_count(b)?),

        Car => memory.car(pair(a)?),
        Cdr => memory.cdr(pair(a)?),
        Cons => memory.cons(a, b, first)?,
        SetCar => {
            memory.set_car(pair(a)?, b);
            b
        }
        SetCdr => {
            memory.set_cdr(pair(a)?, b);
            b
        }
        List => memory.list(first, count, Word::NIL)?,
        ListStar => memory.list(first, count - 1, memory.get(top - 1))?,
        ListRef => list_ref(memory, a, integer(b)?)?,
        Append => append(memory, first, top)?,
        Assoc => assoc(memory, a, b)?,
        Member => member(memory, a, b)?,
        Length => length(memory, a)?,
        Reverse => reverse(memory, a, top)?,
        Gc => Word::integer(memory.collect(top).into()),
    })
}

#[inline]
pub fn integer(word: Word) -> Result<i32, Trouble> {
    if word.is_integer() { Ok(word.value()) } else { Err(Trouble::with(Fault::NotAnInteger, word)) }
}

/// An integer that must pass a test.
#[inline]
pub fn number(word: Word, suits: impl FnOnce(i32) -> bool) -> Result<i32, Trouble> {
    if suits(integer(word)?) { Ok(word.value()) } else { Err(Trouble::with(Fault::BadNumber, word)) }
}

/// The low 8 bits of a character code.
pub fn character(word: Word) -> Result<u8, Trouble> {
    if word.is_integer() { Ok(word.value() as u8) } else { Err(Trouble::with(Fault::NotACharacter, word)) }
}

/// Up to `limit` characters from the start of a string, and the rest of it.
pub fn characters(memory: &Memory, string: Word, limit: usize) -> Result<(Vec<u8>, Word), Trouble> {
    let (mut walk, mut bytes) = (memory.walk(string, Fault::NotAString), Vec::new());
    while bytes.len() < limit
        && let Some(code) = walk.next(memory)?
    {
        bytes.push(character(code)?);
    }
    Ok((bytes, walk.rest))
}

#[inline]
pub fn pair(word: Word) -> Result<Word, Trouble> {
    if word.is_pair() { Ok(word) } else { Err(Trouble::with(Fault::NotAPair, word)) }
}

/// An element of an association list.
pub fn entry(word: Word) -> Result<Word, Trouble> {
    if word.is_pair() { Ok(word) } else { Err(Trouble::with(Fault::BadAlist, word)) }
}

fn compare(left: Word, right: Word) -> std::cmp::Ordering {
    left.value().cmp(&right.value())
}

/// Any count from 14 up shifts every bit out.
fn shift_count(word: Word) -> Result<i32, Trouble> {
    Ok(number(word, |count| count >= 0)?.min(14))
}

fn fold(arguments: &[Word], start: i32, combine: impl Fn(i32, i32) -> i32) -> Result<Word, Trouble> {
    arguments.iter().try_fold(start, |total, &word| Ok(combine(total, integer(word)?))).map(Word::integer)
}

fn list_ref(memory: &Memory, list: Word, index: i32) -> Result<Word, Trouble> {
    let mut rest = list;
    for _ in 0..index {
        if !rest.is_pair() {
            break;
        }
        rest = memory.cdr(rest);
    }
    Ok(memory.walk(rest, Fault::NotAList).next(memory)?.unwrap_or(Word::NIL))
}

fn length(memory: &Memory, list: Word) -> Result<Word, Trouble> {
    let (mut walk, mut length) = (memory.walk(list, Fault::NotAList), 0);
    while walk.next(memory)?.is_some() {
        length += 1;
    }
    Ok(Word::integer(length))
}

fn member(memory: &Memory, object: Word, list: Word) -> Result<Word, Trouble> {
    let mut walk = memory.walk(list, Fault::NotAList);
    loop {
        let rest = walk.rest;
        if walk.next(memory)?.is_none_or(|element| element == object) {
            return Ok(rest);
        }
    }
}

fn assoc(memory: &Memory, key: Word, list: Word) -> Result<Word, Trouble> {
    let mut walk = memory.walk(list, Fault::NotAList);
    while let Some(element) = walk.next(memory)? {
        if memory.car(entry(element)?) == key {
            return Ok(element);
        }
    }
    Ok(Word::NIL)
}

fn reverse(memory: &mut Memory, list: Word, top: u16) -> Result<Word, Trouble> {
    let (mut walk, mut reversed) = (memory.walk(list, Fault::NotAList), Word::NIL);
    while let Some(element) = walk.next(memory)? {
        reversed = memory.cons(element, reversed, top)?;
    }
    Ok(reversed)
}

fn append(memory: &mut Memory, first: u16, top: u16) -> Result<Word, Trouble> {
    if first == top {
        return Ok(Word::NIL);
    }
    // The copy grows at its far end, so its head waits above the arguments, where the collector sees it.
    let tail = memory.get(top - 1);
    memory.set(top, tail);
    let mut last = None;
    for slot in first..top - 1 {
        let mut walk = memory.walk(memory.get(slot), Fault::NotAList);
        while let Some(element) = walk.next(memory)? {
            let pair = memory.cons(element, tail, top + 1)?;
            match last.replace(pair) {
                Some(last) => memory.set_cdr(last, pair),
                None => memory.set(top, pair),
            }
        }
    }
    Ok(memory.get(top))
}
