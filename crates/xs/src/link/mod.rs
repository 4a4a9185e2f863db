//! What passes between the front end and the evaluator: words and numbers, never a symbol's name.
//!
//! The two halves share this module and know nothing else of each other.

mod vocabulary;
mod word;

pub use self::vocabulary::{Builtin, Device, Form, Primitive, Service, SiteFunction};
pub use self::word::{TaggedWord, WordKind};

/// The front end's number for a user's symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SymbolId(pub u32);

/// One step in building an object on the brick's value stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkToken {
    /// Push a word that points to no cell.
    Immediate(TaggedWord),
    /// Push a symbol, giving it a cell if it has none yet.
    Symbol(SymbolId),
    /// Replace that many elements, and the tail above them, by their list.
    List(usize),
}

/// What the front end asks of the brick.
#[derive(Debug)]
pub enum LinkRequest {
    Evaluate(Vec<LinkToken>),
    Trace(SymbolId),
    Untrace(SymbolId),
    LastValue,
}

/// The brick's answer to a request.
pub type LinkReply = Result<Object, EvalErrorReport>;

/// A copy of an object, with its sharing and cycles.
#[derive(Clone, Debug)]
pub struct Object {
    pub root: ObjectNode,
    pub pairs: Vec<[ObjectNode; 2]>,
}

impl From<TaggedWord> for Object {
    fn from(immediate: TaggedWord) -> Self {
        Self { root: ObjectNode::Immediate(immediate), pairs: Vec::new() }
    }
}

/// A part of an [`Object`].
#[derive(Clone, Copy, Debug)]
pub enum ObjectNode {
    Immediate(TaggedWord),
    Symbol(SymbolId),
    /// A closure, with its name if it has one.
    Closure(Option<SymbolId>),
    /// An index into [`Object::pairs`].
    Pair(usize),
}

/// A run-time error.
#[derive(Clone, Debug)]
pub struct EvalErrorReport {
    pub kind: EvalErrorKind,
    pub object: Option<Object>,
    /// Outermost first.
    pub backtrace: Vec<BacktraceEntry>,
}

/// The kinds of run-time error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EvalErrorKind {
    UndefinedVariable,
    NotAFunction,
    NotAPair,
    NotAList,
    NotAnInteger,
    BadAlist,
    NotACharacter,
    NotAString,
    BadNumber,
    BadPort,
    TooFewArguments,
    TooManyArguments,
    NoCatcher,
    NotTraceable,
    /// With the size of the stack.
    StackOverflow(u16),
    HeapFull,
    Interrupt,
    /// The program wanted input, and the link stayed down.
    NoLink,
    EndOfInput,
    /// `read` met a reader error, which the front end remembers.
    Unreadable,
    BadDirection,
    BadTarget,
    /// The session is over, through no fault of the program.
    SwitchedOff,
}

/// An entry of a backtrace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BacktraceEntry {
    Function(Option<SymbolId>),
    Builtin(Builtin),
    Form(Form),
    PollingWatchers,
}

/// What a running program sends to the front end.
#[derive(Debug)]
pub enum ProgramOutput<'a> {
    Bytes(&'a [u8]),
    Object(Object),
    /// A traced function was entered with these arguments, or left with this result.
    Trace {
        depth: usize,
        entered: bool,
        name: SymbolId,
        objects: Vec<Object>,
    },
}

/// The front end, as a running program reaches it while the link is up.
pub trait FrontEndIo {
    fn print(&mut self, output: ProgramOutput<'_>) -> Result<(), EvalErrorKind>;
    fn read(&mut self) -> Result<Vec<LinkToken>, EvalErrorKind>;
    fn read_byte(&mut self) -> Result<u8, EvalErrorKind>;
    /// The rest of the line, without its end.
    fn read_line(&mut self) -> Result<Vec<u8>, EvalErrorKind>;
}
