//! The built-in functions that need nothing but memory.

use super::error::EvalError;
use super::memory::BrickMemory;
use super::routine::OrderingSet;
use crate::link::{EvalErrorKind, Primitive, TaggedWord, WordKind};

/// Applies `function` to the topmost `count` words of the stack, from `first`. The count suits it.
pub fn apply(
    memory: &mut BrickMemory,
    function: Primitive,
    first: u16,
    count: u16,
) -> Result<TaggedWord, EvalError> {
    use Primitive::*;
    let (a, b, top) = (memory.get(first), memory.get(first + 1), first + count);
    let arguments = memory.slots(first, count);
    Ok(match function {
        Not => TaggedWord::boolean(a == TaggedWord::FALSE),
        IsBoolean => TaggedWord::boolean(matches!(a, TaggedWord::TRUE | TaggedWord::FALSE)),
        IsInteger => TaggedWord::boolean(a.is_integer()),
        IsNull => TaggedWord::boolean(a == TaggedWord::NIL),
        IsPair => TaggedWord::boolean(a.is_pair()),
        IsSymbol => TaggedWord::boolean(matches!(a.kind(), WordKind::Symbol | WordKind::BuiltinSymbol(_))),
        IsFunction => TaggedWord::boolean(matches!(a.kind(), WordKind::Closure | WordKind::Builtin(_))),
        IsEq => TaggedWord::boolean(a == b),
        Less | Greater | Equal | AtLeast | AtMost => {
            // Every argument must be an integer, even after a pair that decides the result.
            for &argument in arguments {
                integer(argument)?;
            }
            let holds = |orderings: OrderingSet| {
                arguments.windows(2).all(|two| orderings.contains(compare(two[0], two[1])))
            };
            TaggedWord::boolean(OrderingSet::of(function).is_some_and(holds))
        }

        Add => fold(arguments, 0, i32::wrapping_add)?,
        Subtract if count == 1 => TaggedWord::integer(-integer(a)?),
        Subtract => fold(&arguments[1..], integer(a)?, i32::wrapping_sub)?,
        Multiply => fold(arguments, 1, i32::wrapping_mul)?,
        Divide => TaggedWord::integer(integer(a)? / number(b, |divisor| divisor != 0)?),
        Remainder => TaggedWord::integer(integer(a)? % number(b, |divisor| divisor != 0)?),
        And => TaggedWord::integer(integer(a)? & integer(b)?),
        Or => TaggedWord::integer(integer(a)? | integer(b)?),
        Xor => TaggedWord::integer(integer(a)? ^ integer(b)?),
        ShiftLeft => TaggedWord::integer(integer(a)? << shift_count(b)?),
        ShiftRight => TaggedWord::integer(integer(a)? >> shift_count(b)?),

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
        List => memory.list(first, count, TaggedWord::NIL)?,
        ListStar => memory.list(first, count - 1, memory.get(top - 1))?,
        ListRef => list_ref(memory, a, integer(b)?)?,
        Append => append(memory, first, top)?,
        Assoc => assoc(memory, a, b)?,
        Member => member(memory, a, b)?,
        Length => length(memory, a)?,
        Reverse => reverse(memory, a, top)?,
        Gc => TaggedWord::integer(memory.collect(top).into()),
    })
}

#[inline]
pub fn integer(word: TaggedWord) -> Result<i32, EvalError> {
    if word.is_integer() { Ok(word.value()) } else { Err(EvalError::with(EvalErrorKind::NotAnInteger, word)) }
}

/// An integer that must pass a test.
#[inline]
pub fn number(word: TaggedWord, suits: impl FnOnce(i32) -> bool) -> Result<i32, EvalError> {
    if suits(integer(word)?) {
        Ok(word.value())
    } else {
        Err(EvalError::with(EvalErrorKind::BadNumber, word))
    }
}

/// The low 8 bits of a character code.
pub fn character(word: TaggedWord) -> Result<u8, EvalError> {
    if word.is_integer() {
        Ok(word.value() as u8)
    } else {
        Err(EvalError::with(EvalErrorKind::NotACharacter, word))
    }
}

/// Up to `limit` characters from the start of a string, and the rest of it.
pub fn characters(
    memory: &BrickMemory,
    string: TaggedWord,
    limit: usize,
) -> Result<(Vec<u8>, TaggedWord), EvalError> {
    let (mut cursor, mut bytes) = (memory.cursor(string, EvalErrorKind::NotAString), Vec::new());
    while bytes.len() < limit
        && let Some(code) = cursor.next(memory)?
    {
        bytes.push(character(code)?);
    }
    Ok((bytes, cursor.rest))
}

#[inline]
pub fn pair(word: TaggedWord) -> Result<TaggedWord, EvalError> {
    if word.is_pair() { Ok(word) } else { Err(EvalError::with(EvalErrorKind::NotAPair, word)) }
}

/// An element of an association list.
pub fn entry(word: TaggedWord) -> Result<TaggedWord, EvalError> {
    if word.is_pair() { Ok(word) } else { Err(EvalError::with(EvalErrorKind::BadAlist, word)) }
}

fn compare(left: TaggedWord, right: TaggedWord) -> std::cmp::Ordering {
    left.value().cmp(&right.value())
}

/// Any count from 14 up shifts every bit out.
fn shift_count(word: TaggedWord) -> Result<i32, EvalError> {
    Ok(number(word, |count| count >= 0)?.min(14))
}

fn fold(
    arguments: &[TaggedWord],
    start: i32,
    combine: impl Fn(i32, i32) -> i32,
) -> Result<TaggedWord, EvalError> {
    arguments
        .iter()
        .try_fold(start, |total, &word| Ok(combine(total, integer(word)?)))
        .map(TaggedWord::integer)
}

fn list_ref(memory: &BrickMemory, list: TaggedWord, index: i32) -> Result<TaggedWord, EvalError> {
    let mut rest = list;
    for _ in 0..index {
        if !rest.is_pair() {
            break;
        }
        rest = memory.cdr(rest);
    }
    Ok(memory.cursor(rest, EvalErrorKind::NotAList).next(memory)?.unwrap_or(TaggedWord::NIL))
}

fn length(memory: &BrickMemory, list: TaggedWord) -> Result<TaggedWord, EvalError> {
    let (mut cursor, mut length) = (memory.cursor(list, EvalErrorKind::NotAList), 0);
    while cursor.next(memory)?.is_some() {
        length += 1;
    }
    Ok(TaggedWord::integer(length))
}

fn member(memory: &BrickMemory, object: TaggedWord, list: TaggedWord) -> Result<TaggedWord, EvalError> {
    let mut cursor = memory.cursor(list, EvalErrorKind::NotAList);
    loop {
        let rest = cursor.rest;
        if cursor.next(memory)?.is_none_or(|element| element == object) {
            return Ok(rest);
        }
    }
}

fn assoc(memory: &BrickMemory, key: TaggedWord, list: TaggedWord) -> Result<TaggedWord, EvalError> {
    let mut cursor = memory.cursor(list, EvalErrorKind::NotAList);
    while let Some(element) = cursor.next(memory)? {
        if memory.car(entry(element)?) == key {
            return Ok(element);
        }
    }
    Ok(TaggedWord::NIL)
}

fn reverse(memory: &mut BrickMemory, list: TaggedWord, top: u16) -> Result<TaggedWord, EvalError> {
    let (mut cursor, mut reversed) = (memory.cursor(list, EvalErrorKind::NotAList), TaggedWord::NIL);
    while let Some(element) = cursor.next(memory)? {
        reversed = memory.cons(element, reversed, top)?;
    }
    Ok(reversed)
}

fn append(memory: &mut BrickMemory, first: u16, top: u16) -> Result<TaggedWord, EvalError> {
    if first == top {
        return Ok(TaggedWord::NIL);
    }
    // The copy grows at its far end, so its head waits above the arguments, where the collector sees it.
    let tail = memory.get(top - 1);
    memory.set(top, tail);
    let mut last = None;
    for slot in first..top - 1 {
        let mut cursor = memory.cursor(memory.get(slot), EvalErrorKind::NotAList);
        while let Some(element) = cursor.next(memory)? {
            let pair = memory.cons(element, tail, top + 1)?;
            match last.replace(pair) {
                Some(last) => memory.set_cdr(last, pair),
                None => memory.set(top, pair),
            }
        }
    }
    Ok(memory.get(top))
}
