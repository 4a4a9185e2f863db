//! The half that runs on the brick. It sees words and symbol numbers, and no names.

mod machine;
mod memory;
mod primitives;
mod routine;
mod translate;

pub use self::memory::MemorySize;
use self::memory::{Memory, TRACED};
use self::routine::Routine;
use self::translate::{Translation, translate};
use super::brick::{Brick, CALLS_PER_STEP, Millis, PROBE_TIME};
use super::link::{Activity, Fault, Reply, Report, Request, SymbolId, Token, Tower, Word};
use super::site::Site;

/// How long either side waits for the link before it gives up.
const LINK_PATIENCE: Millis = 10_000;

/// The cells that fit in the brick's 256-byte infrared buffer.
const BUFFER_CELLS: u16 = 64;

/// What is outside the brick: the front end, and the person next to it.
pub trait Host: Tower {
    /// Called as time passes, whether or not the link is up. An error ends the evaluation.
    fn attend(&mut self, brick: &mut Brick) -> Result<(), Fault>;

    /// Waits a while for the link, since a robot that is still moving may come back into range.
    fn await_link(&mut self, brick: &mut Brick) -> Result<(), Fault> {
        let deadline = brick.now() + LINK_PATIENCE;
        while !brick.linked() {
            if brick.now() >= deadline {
                return Err(Fault::NoLink);
            }
            brick.wait(PROBE_TIME);
            self.attend(brick)?;
        }
        Ok(())
    }
}

/// What a program controls.
pub struct Hardware {
    pub brick: Brick,
    pub site: Option<Site>,
    /// The calls left before the clock moves on, kept from one form to the next.
    fuel: u32,
}

/// A fault, and the object to show with it.
#[derive(Clone, Copy, Debug)]
struct Trouble {
    fault: Fault,
    object: Option<Word>,
}

impl Trouble {
    #[inline]
    fn with(fault: Fault, object: Word) -> Self {
        Self { fault, object: Some(object) }
    }

    fn report(self, memory: &Memory, backtrace: Vec<Activity>) -> Report {
        Report { fault: self.fault, object: self.object.map(|word| memory.export(word)), backtrace }
    }
}

impl From<Fault> for Trouble {
    #[inline]
    fn from(fault: Fault) -> Self {
        Self { fault, object: None }
    }
}

pub struct Evaluator {
    pub hardware: Hardware,
    memory: Box<Memory>,
    /// The routine of each function, by the cell of its code. One whose code was collected is never
    /// reached again, and goes when that cell next holds code.
    routines: Vec<Routine>,
    last_reply: Reply,
}

impl Evaluator {
    pub fn new(size: MemorySize, brick: Brick, site: Option<Site>) -> Self {
        Self {
            hardware: Hardware { brick, site, fuel: CALLS_PER_STEP },
            memory: Memory::new(size),
            routines: (0..size.cells).map(|_| Routine::default()).collect(),
            last_reply: Ok(Word::NIL.into()),
        }
    }

    pub fn answer(&mut self, request: &Request, host: &mut dyn Host) -> &Reply {
        let outcome = match request {
            Request::Evaluate(tokens) => self.evaluate(tokens, host),
            Request::Trace(name) => self.set_traced(*name, true).map(|word| Ok(self.memory.export(word))),
            Request::Untrace(name) => self.set_traced(*name, false).map(|word| Ok(self.memory.export(word))),
            Request::LastValue => return &self.last_reply,
        };
        self.last_reply = outcome.unwrap_or_else(|trouble| Err(trouble.report(&self.memory, Vec::new())));
        &self.last_reply
    }

    pub fn is_defined(&self, name: SymbolId) -> bool {
        self.memory.known_symbol(name).is_some_and(|symbol| self.memory.car(symbol) != Word::UNBOUND)
    }

    /// Fails if the form cannot be taken in.
    fn evaluate(&mut self, tokens: &[Token], host: &mut dyn Host) -> Result<Reply, Trouble> {
        // The first stack word is the evaluator's own while a form arrives.
        self.memory.set(0, Word::NIL);
        let Translation { routine, functions, pinned } = match self.memory.receive(tokens, 1) {
            Ok(form) => translate(&self.memory, form),
            Err(Fault::HeapFull) => self.translate_in_buffer(tokens)?,
            Err(fault) => return Err(fault.into()),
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
    fn translate_in_buffer(&mut self, tokens: &[Token]) -> Result<Translation, Fault> {
        if tokens.len() > BUFFER_CELLS.into() {
            return Err(Fault::HeapFull);
        }
        let resolve = |&token: &Token| match token {
            Token::Symbol(id) => self.memory.symbol(id, 0).map(Token::Immediate),
            other => Ok(other),
        };
        let tokens = tokens.iter().map(resolve).collect::<Result<Vec<_>, _>>()?;
        let mut buffer = Memory::new(MemorySize { cells: BUFFER_CELLS, ..MemorySize::RCX });
        // Freeing every cell first means that no collection will follow the symbols, which are not its own.
        buffer.collect(0);
        let form = buffer.receive(&tokens, 0)?;
        Some(translate(&buffer, form)).filter(|form| form.pinned.is_empty()).ok_or(Fault::HeapFull)
    }

    /// Wraps or unwraps the function that a symbol names, so that redefining it ends a trace.
    fn set_traced(&mut self, name: SymbolId, traced: bool) -> Result<Word, Trouble> {
        let memory = &mut *self.memory;
        let symbol = memory.symbol(name, 0)?;
        let value = memory.car(symbol);
        if value == Word::UNBOUND {
            return Err(Trouble::with(Fault::UndefinedVariable, symbol));
        }
        let function = value.is_closure().then(|| memory.untraced(value));
        match function {
            Some(function) if traced => {
                let named = memory.cons(symbol, function, 0)?;
                let wrapper = memory.cons(named, TRACED, 0)?.into_closure();
                memory.set_car(symbol, wrapper);
            }
            Some(function) if function != value => memory.set_car(symbol, function),
            None if traced => return Err(Trouble::with(Fault::NotTraceable, value)),
            _ => return Ok(Word::FALSE),
        }
        Ok(symbol)
    }
}
