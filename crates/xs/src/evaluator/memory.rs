//! The brick's memory: a value stack, and a heap of two-word cells with a mark-and-sweep collector.
//!
//! | Cell of a | First word | Second word |
//! |---|---|---|
//! | pair | car | cdr |
//! | symbol | its value | the symbol made before it |
//! | closure | its captured variables, else its name, else `()` | its code, `(parameters . body)` |
//! | captured variable | its value | the next one out |

use std::collections::HashMap;

use super::error::EvalError;
use crate::link::{
    BacktraceEntry, EvalErrorKind, EvalErrorReport, LinkToken, Object, ObjectNode, SymbolId, TaggedWord,
};

/// The sizes of the brick's memory.
#[derive(Clone, Copy, Debug)]
pub struct MemorySize {
    /// Cells in the heap, up to [`Self::MAX_CELLS`].
    pub cells: u16,
    /// Words in the value stack, up to [`Self::MAX_STACK`].
    pub stack: u16,
    /// Collect before every allocation, which is slow and exposes any missing root.
    pub always_collect: bool,
}

impl MemorySize {
    /// The sizes on a real RCX.
    pub const RCX: Self = Self { cells: 1280, stack: 256, always_collect: false };
    /// The cells that a pointer can reach.
    pub const MAX_CELLS: u16 = TaggedWord::CELLS as u16;
    /// The words that a 16-bit address can reach.
    pub const MAX_STACK: u16 = 1 << 15;
}

/// The cells at the bottom of the heap that a program never gets.
const RESERVED_CELLS: usize = 2;

/// The code of a closure that traces another. It is a reserved cell, so no function has it.
pub const TRACED: TaggedWord = TaggedWord::pair(0);

/// The arrays span every index that a word can hold, so that no access needs a bounds check.
pub struct BrickMemory {
    stack: [TaggedWord; 1 << 16],
    cells: [[TaggedWord; 2]; TaggedWord::CELLS],
    marks: [bool; TaggedWord::CELLS],
    size: MemorySize,
    free_list: TaggedWord,
    /// The newest symbol, from which all the others are chained.
    newest_symbol: TaggedWord,
    symbols: HashMap<SymbolId, TaggedWord>,
    symbol_ids: HashMap<TaggedWord, SymbolId>,
    /// The functions and quoted data in the outermost form.
    pub pinned: Vec<TaggedWord>,
    unscanned: Vec<TaggedWord>,
}

impl BrickMemory {
    pub fn new(size: MemorySize) -> Box<Self> {
        Box::new(Self {
            stack: [TaggedWord::NIL; 1 << 16],
            cells: [[TaggedWord::NIL; 2]; TaggedWord::CELLS],
            marks: [false; TaggedWord::CELLS],
            size: MemorySize {
                cells: size.cells.min(MemorySize::MAX_CELLS),
                stack: size.stack.min(MemorySize::MAX_STACK),
                ..size
            },
            free_list: TaggedWord::NIL,
            newest_symbol: TaggedWord::NIL,
            symbols: HashMap::new(),
            symbol_ids: HashMap::new(),
            pinned: Vec::new(),
            unscanned: Vec::new(),
        })
    }

    #[inline]
    pub fn size(&self) -> MemorySize {
        self.size
    }

    #[inline]
    pub fn get(&self, slot: u16) -> TaggedWord {
        self.stack[usize::from(slot)]
    }

    #[inline]
    pub fn set(&mut self, slot: u16, word: TaggedWord) {
        self.stack[usize::from(slot)] = word;
    }

    #[inline]
    pub fn slots(&self, first: u16, count: u16) -> &[TaggedWord] {
        &self.stack[usize::from(first)..][..usize::from(count)]
    }

    pub fn shift(&mut self, from: u16, count: u16, to: u16) {
        self.stack.copy_within(usize::from(from)..usize::from(from + count), usize::from(to));
    }

    /// Fails unless the stack has room for that many words in all.
    pub fn require_stack(&self, words: usize) -> Result<(), EvalErrorKind> {
        if words > usize::from(self.size.stack) {
            Err(EvalErrorKind::StackOverflow(self.size.stack))
        } else {
            Ok(())
        }
    }

    #[inline]
    pub fn car(&self, pointer: TaggedWord) -> TaggedWord {
        self.cells[pointer.cell()][0]
    }

    #[inline]
    pub fn cdr(&self, pointer: TaggedWord) -> TaggedWord {
        self.cells[pointer.cell()][1]
    }

    #[inline]
    pub fn set_car(&mut self, pointer: TaggedWord, word: TaggedWord) {
        self.cells[pointer.cell()][0] = word;
    }

    #[inline]
    pub fn set_cdr(&mut self, pointer: TaggedWord, word: TaggedWord) {
        self.cells[pointer.cell()][1] = word;
    }

    /// A new pair. A collection keeps its two halves and the stack below `top`.
    #[inline]
    pub fn cons(&mut self, car: TaggedWord, cdr: TaggedWord, top: u16) -> Result<TaggedWord, EvalErrorKind> {
        let pair = self.free_list;
        if pair == TaggedWord::NIL {
            return self.collect_and_cons(car, cdr, top);
        }
        self.free_list = self.cdr(pair);
        self.cells[pair.cell()] = [car, cdr];
        Ok(pair)
    }

    #[cold]
    fn collect_and_cons(
        &mut self,
        car: TaggedWord,
        cdr: TaggedWord,
        top: u16,
    ) -> Result<TaggedWord, EvalErrorKind> {
        self.unscanned.extend([car, cdr]);
        if self.collect(top) == 0 {
            return Err(EvalErrorKind::HeapFull);
        }
        let pair = self.cons(car, cdr, top);
        if self.size.always_collect {
            self.free_list = TaggedWord::NIL;
        }
        pair
    }

    /// The list of `count` stack words from `first`, which must be the topmost, ending in `tail`.
    pub fn list(&mut self, first: u16, count: u16, tail: TaggedWord) -> Result<TaggedWord, EvalErrorKind> {
        (first..first + count).rev().try_fold(tail, |tail, slot| self.cons(self.get(slot), tail, slot))
    }

    /// Frees what neither the symbols, the outermost form nor the stack below `top` can reach, and
    /// counts the free cells.
    pub fn collect(&mut self, top: u16) -> u16 {
        let cells = usize::from(self.size.cells);
        self.marks[..cells].fill(false);
        self.unscanned.push(self.newest_symbol);
        self.unscanned.extend_from_slice(&self.pinned);
        self.unscanned.extend_from_slice(&self.stack[..usize::from(top)]);
        while let Some(mut word) = self.unscanned.pop() {
            while word.is_pointer() && !self.marks[word.cell()] {
                self.marks[word.cell()] = true;
                let [car, cdr] = self.cells[word.cell()];
                if car.is_pointer() {
                    self.unscanned.push(car);
                }
                word = cdr;
            }
        }

        let (mut free_list, mut free) = (TaggedWord::NIL, 0);
        for cell in (RESERVED_CELLS..cells).rev().filter(|&cell| !self.marks[cell]) {
            self.cells[cell] = [TaggedWord::UNBOUND, free_list];
            free_list = TaggedWord::pair(cell);
            free += 1;
        }
        self.free_list = free_list;
        free
    }

    /// The symbol with that number, which keeps its cell for ever.
    pub fn symbol(&mut self, id: SymbolId, top: u16) -> Result<TaggedWord, EvalErrorKind> {
        if let Some(symbol) = self.known_symbol(id) {
            return Ok(symbol);
        }
        let symbol = self.cons(TaggedWord::UNBOUND, self.newest_symbol, top)?.into_symbol();
        self.newest_symbol = symbol;
        self.symbols.insert(id, symbol);
        self.symbol_ids.insert(symbol, id);
        Ok(symbol)
    }

    pub fn known_symbol(&self, id: SymbolId) -> Option<TaggedWord> {
        self.symbols.get(&id).copied()
    }

    pub fn symbol_id(&self, word: TaggedWord) -> Option<SymbolId> {
        self.symbol_ids.get(&word).copied()
    }

    /// The name that `define` gave to a closure.
    pub fn closure_name(&self, closure: TaggedWord) -> Option<SymbolId> {
        self.symbol_id(self.car(self.untraced(closure)))
    }

    /// The closure that `closure` traces, or else itself.
    pub fn untraced(&self, closure: TaggedWord) -> TaggedWord {
        if self.cdr(closure) == TRACED { self.cdr(self.car(closure)) } else { closure }
    }

    /// Builds an object from the link on the stack above `bottom`.
    pub fn receive(&mut self, tokens: &[LinkToken], bottom: u16) -> Result<TaggedWord, EvalErrorKind> {
        let mut top = bottom;
        for &token in tokens {
            let word = match token {
                LinkToken::Immediate(word) => word,
                LinkToken::Symbol(id) => self.symbol(id, top)?,
                LinkToken::List(length) => {
                    let (tail, length) = (self.get(top - 1), length as u16);
                    top -= length + 1;
                    self.list(top, length, tail)?
                }
            };
            self.require_stack(usize::from(top) + 1)?;
            self.set(top, word);
            top += 1;
        }
        Ok(self.get(bottom))
    }

    /// A copy of an object for the link.
    pub fn export(&self, word: TaggedWord) -> Object {
        let mut found = Vec::new();
        let mut numbers = HashMap::new();
        let mut node = |word: TaggedWord, found: &mut Vec<TaggedWord>| {
            if word.is_pair() {
                ObjectNode::Pair(*numbers.entry(word).or_insert_with(|| {
                    found.push(word);
                    found.len() - 1
                }))
            } else if word.is_closure() {
                ObjectNode::Closure(self.closure_name(word))
            } else {
                self.symbol_id(word).map_or(ObjectNode::Immediate(word), ObjectNode::Symbol)
            }
        };
        let mut object = Object { root: node(word, &mut found), pairs: Vec::new() };
        while let Some(&pair) = found.get(object.pairs.len()) {
            object.pairs.push(self.cells[pair.cell()].map(|half| node(half, &mut found)));
        }
        object
    }

    /// A copy of an error for the link.
    pub fn export_error(&self, error: EvalError, backtrace: Vec<BacktraceEntry>) -> EvalErrorReport {
        EvalErrorReport { kind: error.kind, object: error.object.map(|word| self.export(word)), backtrace }
    }

    /// A cursor along `list` that reports `kind` if the list is dotted or circular.
    pub fn cursor(&self, list: TaggedWord, kind: EvalErrorKind) -> ListCursor {
        ListCursor { rest: list, steps_left: self.size.cells, kind }
    }

    /// The elements of a list that is known to be proper, such as code.
    pub fn elements(&self, list: TaggedWord) -> impl Iterator<Item = TaggedWord> {
        std::iter::successors(Some(list), |&pair| Some(self.cdr(pair)))
            .take_while(|pair| pair.is_pair())
            .map(|pair| self.car(pair))
    }
}

/// A place in a program's list. It borrows nothing, so that the walker may allocate.
pub struct ListCursor {
    pub rest: TaggedWord,
    /// A list longer than the heap is circular.
    steps_left: u16,
    kind: EvalErrorKind,
}

impl ListCursor {
    /// The next element, if there is one.
    #[inline]
    pub fn next(&mut self, memory: &BrickMemory) -> Result<Option<TaggedWord>, EvalError> {
        let pair = self.rest;
        if pair.is_pair() && self.steps_left > 0 {
            self.steps_left -= 1;
            self.rest = memory.cdr(pair);
            Ok(Some(memory.car(pair)))
        } else if pair == TaggedWord::NIL {
            Ok(None)
        } else {
            Err(EvalError::with(self.kind, pair))
        }
    }
}
