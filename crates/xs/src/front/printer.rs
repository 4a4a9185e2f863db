//! The printer: from the brick's objects to text.

use super::lexer::parse_integer;
use super::symbols::Symbols;
use crate::link::{BacktraceEntry, Form, Object, ObjectNode, SymbolId, TaggedWord, WordKind};

/// The most pairs that are printed before shared parts get labels too. Sharing can double the text
/// with every cell.
const MOST_PRINTED_PAIRS: usize = 100_000;

#[derive(Clone, Copy)]
pub struct Printer<'a>(pub &'a Symbols);

impl Printer<'_> {
    /// An object as `write` shows it. A cycle gets a label, as in `#0=(1 2 . #0#)`.
    pub fn object(self, object: &Object) -> String {
        let sharing = Sharing::of(object);
        let labelled = |pairs| ObjectWriter::new(self, object, pairs).text();
        labelled(&sharing.cyclic)
            .or_else(|| labelled(&sharing.shared))
            .expect("each pair is now printed once")
    }

    /// `0>(f 2)` on the way in, and `0<(f 7)` on the way out.
    pub fn trace(self, depth: usize, entered: bool, name: SymbolId, objects: &[Object]) -> String {
        let objects: String = objects.iter().map(|object| format!(" {}", self.object(object))).collect();
        let (indent, arrow) = ("  ".repeat(depth), if entered { '>' } else { '<' });
        format!("{indent}{depth}{arrow}({}{objects})", self.symbol(name))
    }

    /// The name under which a backtrace lists an entry.
    pub fn backtrace_entry(self, entry: BacktraceEntry) -> String {
        match entry {
            BacktraceEntry::Function(Some(name)) => return self.symbol(name),
            BacktraceEntry::Function(None) => "#<function>",
            BacktraceEntry::Builtin(builtin) => builtin.name(),
            BacktraceEntry::PollingWatchers => "polling-watchers",
            BacktraceEntry::Form(Form::Define) => "define",
            BacktraceEntry::Form(Form::Set) => "set!",
            BacktraceEntry::Form(Form::Begin) => "begin",
            BacktraceEntry::Form(Form::If) => "if",
            BacktraceEntry::Form(Form::And) => "and",
            BacktraceEntry::Form(Form::Or) => "or",
            BacktraceEntry::Form(Form::Let) => "let",
            BacktraceEntry::Form(Form::LetStar) => "let*",
            BacktraceEntry::Form(Form::Catch) => "catch",
            BacktraceEntry::Form(Form::WaitUntil) => "wait-until",
            BacktraceEntry::Form(Form::WithWatcher) => "with-watcher",
            BacktraceEntry::Form(form) => unreachable!("{form:?} waits on nothing"),
        }
        .to_owned()
    }

    fn symbol(self, id: SymbolId) -> String {
        let name = self.0.name(id);
        if parse_integer(name, 10).is_some() { format!("|{name}|") } else { name.to_owned() }
    }

    fn immediate(self, word: TaggedWord) -> String {
        match word.kind() {
            WordKind::Integer(value) => value.to_string(),
            WordKind::Nil => "()".to_owned(),
            WordKind::Boolean(value) => if value { "#t" } else { "#f" }.to_owned(),
            WordKind::Builtin(builtin) => format!("#<function {}>", builtin.name()),
            WordKind::BuiltinSymbol(number) => self.symbol(SymbolId(number.into())),
            kind => unreachable!("no program gets hold of {kind:?} as an immediate"),
        }
    }
}

/// Which pairs of an object are reached more than once.
struct Sharing {
    shared: Vec<bool>,
    /// Those that are reached from inside themselves. Every cycle has one.
    cyclic: Vec<bool>,
    seen: Vec<bool>,
    inside: Vec<bool>,
}

impl Sharing {
    fn of(object: &Object) -> Self {
        let none = || vec![false; object.pairs.len()];
        let mut sharing = Self { shared: none(), cyclic: none(), seen: none(), inside: none() };
        sharing.visit(object, object.root);
        sharing
    }

    fn visit(&mut self, object: &Object, node: ObjectNode) {
        let ObjectNode::Pair(pair) = node else { return };
        if self.seen[pair] {
            self.shared[pair] = true;
            self.cyclic[pair] |= self.inside[pair];
            return;
        }
        self.seen[pair] = true;
        self.inside[pair] = true;
        object.pairs[pair].into_iter().for_each(|half| self.visit(object, half));
        self.inside[pair] = false;
    }
}

/// One attempt at printing an object.
struct ObjectWriter<'a> {
    printer: Printer<'a>,
    object: &'a Object,
    labelled: &'a [bool],
    labels: Vec<Option<usize>>,
    next_label: usize,
    pairs_left: usize,
    text: String,
}

impl<'a> ObjectWriter<'a> {
    fn new(printer: Printer<'a>, object: &'a Object, labelled: &'a [bool]) -> Self {
        let labels = vec![None; labelled.len()];
        Self {
            printer,
            object,
            labelled,
            labels,
            next_label: 0,
            pairs_left: MOST_PRINTED_PAIRS,
            text: String::new(),
        }
    }

    /// The text, unless it grows too long.
    fn text(mut self) -> Option<String> {
        self.node(self.object.root)?;
        Some(self.text)
    }

    fn node(&mut self, node: ObjectNode) -> Option<()> {
        let text = match node {
            ObjectNode::Immediate(word) => self.printer.immediate(word),
            ObjectNode::Symbol(id) => self.printer.symbol(id),
            ObjectNode::Closure(Some(name)) => format!("#<function {}>", self.printer.symbol(name)),
            ObjectNode::Closure(None) => "#<function>".to_owned(),
            ObjectNode::Pair(pair) => match self.labels[pair] {
                Some(label) => format!("#{label}#"),
                None => return self.list(pair),
            },
        };
        self.text += &text;
        Some(())
    }

    fn list(&mut self, mut pair: usize) -> Option<()> {
        if self.labelled[pair] {
            self.labels[pair] = Some(self.next_label);
            self.text += &format!("#{}=", self.next_label);
            self.next_label += 1;
        }
        self.text.push('(');
        loop {
            self.pairs_left = self.pairs_left.checked_sub(1)?;
            let [car, cdr] = self.object.pairs[pair];
            self.node(car)?;
            match cdr {
                ObjectNode::Immediate(TaggedWord::NIL) => break,
                ObjectNode::Pair(next) if !self.labelled[next] => pair = next,
                tail => {
                    self.text += " . ";
                    self.node(tail)?;
                    break;
                }
            }
            self.text.push(' ');
        }
        self.text.push(')');
        Some(())
    }
}
