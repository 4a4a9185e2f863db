//! The half that runs on the brick. It sees words and symbol numbers, and no names.

mod error;
mod hardware;
mod machine;
mod memory;
mod primitives;
mod routine;
mod translate;

use self::error::EvalError;
pub use self::hardware::BrickHost;
use self::hardware::Hardware;
pub use self::memory::MemorySize;
use self::memory::{BrickMemory, TRACED};
use self::routine::Routine;
use self::translate::{Translation, translate};
use super::brick::{Brick, CALLS_PER_STEP};
use super::link::{EvalErrorKind, LinkReply, LinkRequest, LinkToken, SymbolId, TaggedWord};
use super::site::BuildingSite;

/// The cells that fit in the brick's 256-byte infrared buffer.
const BUFFER_CELLS: u16 = 64;

pub struct Evaluator {
    pub hardware: Hardware,
    memory: Box<BrickMemory>,
    /// The routine of each function, by the cell of its code. One whose code was collected is never
    /// reached again, and goes when that cell next holds code.
    routines: Vec<Routine>,
    last_reply: LinkReply,
}

impl Evaluator {
    pub fn new(size: MemorySize, brick: Brick, site: Option<BuildingSite>) -> Self {
        Self {
            hardware: Hardware { brick, site, fuel: CALLS_PER_STEP },
            memory: BrickMemory::new(size),
            routines: (0..size.cells).map(|_| Routine::default()).collect(),
            last_reply: Ok(TaggedWord::NIL.into()),
        }
    }

    pub fn answer(&mut self, request: &LinkRequest, host: &mut dyn BrickHost) -> &LinkReply {
        let outcome = match request {
            LinkRequest::Evaluate(tokens) => self.evaluate(tokens, host),
            LinkRequest::Trace(name) => self.set_traced(*name, true).map(|word| Ok(self.memory.export(word))),
            LinkRequest::Untrace(name) => {
                self.set_traced(*name, false).map(|word| Ok(self.memory.export(word)))
            }
            LinkRequest::LastValue => return &self.last_reply,
        };
        self.last_reply = outcome.unwrap_or_else(|error| Err(self.memory.export_error(error, Vec::new())));
        &self.last_reply
    }

    pub fn is_defined(&self, name: SymbolId) -> bool {
        self.memory.known_symbol(name).is_some_and(|symbol| self.memory.car(symbol) != TaggedWord::UNBOUND)
    }

    /// Fails if the form cannot be taken in.
    fn evaluate(&mut self, tokens: &[LinkToken], host: &mut dyn BrickHost) -> Result<LinkReply, EvalError> {
        // The first stack word is the evaluator's own while a form arrives.
        self.memory.set(0, TaggedWord::NIL);
        let Translation { routine, functions, pinned } = match self.memory.receive(tokens, 1) {
            Ok(form) => translate(&self.memory, form),
            Err(EvalErrorKind::HeapFull) => self.translate_in_buffer(tokens)?,
            Err(kind) => return Err(kind.into()),
        };
        for (code, routine) in functions {
            self.routines[code.cell()] = routine;
        }
        self.memory.pinned = pinned;
        let reply = machine::run(&routine, &self.routines, &mut self.memory, &mut self.hardware, host);
        self.memory.pinned.clear();
        Ok(reply)
    }

    /// Takes in a short form with no function or quoted list while the heap is full. Without this,
    /// the `set!` that would free the heap could never arrive.
    fn translate_in_buffer(&mut self, tokens: &[LinkToken]) -> Result<Translation, EvalErrorKind> {
        if tokens.len() > BUFFER_CELLS.into() {
            return Err(EvalErrorKind::HeapFull);
        }
        let resolve = |&token: &LinkToken| match token {
            LinkToken::Symbol(id) => self.memory.symbol(id, 0).map(LinkToken::Immediate),
            other => Ok(other),
        };
        let tokens = tokens.iter().map(resolve).collect::<Result<Vec<_>, _>>()?;
        let mut buffer = BrickMemory::new(MemorySize { cells: BUFFER_CELLS, ..MemorySize::RCX });
        // The symbols point into the real heap, so the buffer must not collect later: free its cells now.
        buffer.collect(0);
        let form = buffer.receive(&tokens, 0)?;
        let translation = translate(&buffer, form);
        if translation.pinned.is_empty() { Ok(translation) } else { Err(EvalErrorKind::HeapFull) }
    }

    /// Wraps or unwraps the function that a symbol names, so that redefining it ends a trace.
    fn set_traced(&mut self, name: SymbolId, traced: bool) -> Result<TaggedWord, EvalError> {
        let memory = &mut *self.memory;
        let symbol = memory.symbol(name, 0)?;
        let value = memory.car(symbol);
        if value == TaggedWord::UNBOUND {
            return Err(EvalError::with(EvalErrorKind::UndefinedVariable, symbol));
        }
        let function = value.is_closure().then(|| memory.untraced(value));
        match function {
            Some(function) if traced => {
                let named = memory.cons(symbol, function, 0)?;
                let wrapper = memory.cons(named, TRACED, 0)?.into_closure();
                memory.set_car(symbol, wrapper);
            }
            Some(function) if function != value => memory.set_car(symbol, function),
            None if traced => return Err(EvalError::with(EvalErrorKind::NotTraceable, value)),
            _ => return Ok(TaggedWord::FALSE),
        }
        Ok(symbol)
    }
}
