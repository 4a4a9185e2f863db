//! The printer: from the brick's objects and error reports to text.

use super::lexer::parse_integer;
use super::{Mistake, Symbols};
use crate::link::{Activity, Fault, Form, Kind, Node, Object, Report, SymbolId, Word};

/// The most pairs that are printed before shared parts get labels too. Sharing can double the text
/// with every cell.
const LONGEST_UNFOLDING: usize = 100_000;

/// A longer backtrace loses its middle.
const LONGEST_BACKTRACE: usize = 256;

const AT_TOPLEVEL: &str = "at toplevel";

#[derive(Clone, Copy)]
pub struct Printer<'a>(pub &'a Symbols);

impl Printer<'_> {
    /// An object as `write` shows it. A cycle gets a label, as in `#0=(1 2 . #0#)`.
    pub fn object(self, object: &Object) -> String {
        let sharing = Sharing::of(object);
        let labelled = |pairs| Unfolding::new(self, object, pairs).text();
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

    /// The lines of a run-time error. `unreadable` is the latest mistake that `read` met.
    pub fn report(self, report: &Report, unreadable: Option<&Mistake>) -> Vec<String> {
        let object = report.object.as_ref().map(|object| self.object(object));
        let first = match (report.fault, unreadable) {
            (Fault::HeapFull, _) => return vec![heading(words(report.fault), None)],
            (Fault::Unreadable, Some(mistake)) => heading(mistake.kind, mistake.object.clone()),
            (Fault::StackOverflow(size), _) => heading(words(report.fault), Some(size.to_string())),
            (fault, _) => heading(words(fault), object),
        };
        vec![first, self.backtrace(&report.backtrace)]
    }

    /// The lines of a reader or syntax error.
    pub fn mistake(mistake: &Mistake) -> Vec<String> {
        const LONGEST_OBJECT: usize = 200;
        let object = mistake.object.as_ref().map(|object| match object.char_indices().nth(LONGEST_OBJECT) {
            Some((cut, _)) => format!("{}...", &object[..cut]),
            None => object.clone(),
        });
        vec![heading(mistake.kind, object), AT_TOPLEVEL.to_owned()]
    }

    fn backtrace(self, activities: &[Activity]) -> String {
        if activities.is_empty() {
            return AT_TOPLEVEL.to_owned();
        }
        let mut entries: Vec<String> = activities.iter().map(|&activity| self.activity(activity)).collect();
        if let Some(omitted @ 1..) = entries.len().checked_sub(LONGEST_BACKTRACE) {
            let start = LONGEST_BACKTRACE / 2;
            entries.splice(start..start + omitted, [format!("({omitted} more)")]);
        }
        format!("Backtrace: {}", entries.join(" > "))
    }

    fn activity(self, activity: Activity) -> String {
        match activity {
            Activity::Function(Some(name)) => return self.symbol(name),
            Activity::Function(None) => "#<function>",
            Activity::Builtin(builtin) => builtin.name(),
            Activity::PollingWatchers => "polling-watchers",
            Activity::Form(Form::Define) => "define",
            Activity::Form(Form::Set) => "set!",
            Activity::Form(Form::Begin) => "begin",
            Activity::Form(Form::If) => "if",
            Activity::Form(Form::And) => "and",
            Activity::Form(Form::Or) => "or",
            Activity::Form(Form::Let) => "let",
            Activity::Form(Form::LetStar) => "let*",
            Activity::Form(Form::Catch) => "catch",
            Activity::Form(Form::WaitUntil) => "wait-until",
            Activity::Form(Form::WithWatcher) => "with-watcher",
            Activity::Form(form) => unreachable!("{form:?} waits on nothing"),
        }
        .to_owned()
    }

    fn symbol(self, id: SymbolId) -> String {
        let name = self.0.name(id);
        if parse_integer(name, 10).is_some() { format!("|{name}|") } else { name.to_owned() }
    }

    fn immediate(self, word: Word) -> String {
        match word.kind() {
            Kind::Integer(value) => value.to_string(),
            Kind::Nil => "()".to_owned(),
            Kind::Boolean(value) => if value { "#t" } else { "#f" }.to_owned(),
            Kind::Builtin(builtin) => format!("#<function {}>", builtin.name()),
            Kind::BuiltinSymbol(number) => self.symbol(SymbolId(number.into())),
            kind => unreachable!("no program gets hold of {kind:?} as an immediate"),
        }
    }
}

fn heading(kind: &str, object: Option<String>) -> String {
    match object {
        Some(object) => format!("Error: {kind} -- {object}"),
        None => format!("Error: {kind}"),
    }
}

fn words(fault: Fault) -> &'static str {
    match fault {
        Fault::UndefinedVariable => "undefined variable",
        Fault::NotAFunction => "not a function",
        Fault::NotAPair => "not a pair",
        Fault::NotAList => "not a list",
        Fault::NotAnInteger => "not an integer",
        Fault::BadAlist => "bad alist",
        Fault::NotACharacter => "not a character",
        Fault::NotAString => "not a string",
        Fault::BadNumber => "bad number",
        Fault::BadPort => "bad port number",
        Fault::TooFewArguments => "too few arguments",
        Fault::TooManyArguments => "too many arguments",
        Fault::NoCatcher => "no catcher",
        Fault::NotTraceable => "not a user's function",
        Fault::StackOverflow(_) => "value stack overflow",
        Fault::HeapFull => "heap full",
        Fault::Interrupt => "terminal interrupt",
        Fault::NoLink => "no link to the brick",
        Fault::EndOfInput => "end of input",
        Fault::Unreadable => "unreadable input",
        Fault::BadDirection => "bad direction",
        Fault::BadTarget => "bad find target",
        Fault::SwitchedOff => "switched off",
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

    fn visit(&mut self, object: &Object, node: Node) {
        let Node::Pair(pair) = node else { return };
        if std::mem::replace(&mut self.seen[pair], true) {
            self.shared[pair] = true;
            self.cyclic[pair] |= self.inside[pair];
            return;
        }
        self.inside[pair] = true;
        object.pairs[pair].into_iter().for_each(|half| self.visit(object, half));
        self.inside[pair] = false;
    }
}

/// One attempt at printing an object.
struct Unfolding<'a> {
    printer: Printer<'a>,
    object: &'a Object,
    labelled: &'a [bool],
    labels: Vec<Option<usize>>,
    next_label: usize,
    pairs_left: usize,
    text: String,
}

impl<'a> Unfolding<'a> {
    fn new(printer: Printer<'a>, object: &'a Object, labelled: &'a [bool]) -> Self {
        let labels = vec![None; labelled.len()];
        Self {
            printer,
            object,
            labelled,
            labels,
            next_label: 0,
            pairs_left: LONGEST_UNFOLDING,
            text: String::new(),
        }
    }

    /// The text, unless it grows too long.
    fn text(mut self) -> Option<String> {
        self.node(self.object.root)?;
        Some(self.text)
    }

    fn node(&mut self, node: Node) -> Option<()> {
        let text = match node {
            Node::Immediate(word) => self.printer.immediate(word),
            Node::Symbol(id) => self.printer.symbol(id),
            Node::Closure(Some(name)) => format!("#<function {}>", self.printer.symbol(name)),
            Node::Closure(None) => "#<function>".to_owned(),
            Node::Pair(pair) => match self.labels[pair] {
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
                Node::Immediate(Word::NIL) => break,
                Node::Pair(next) if !self.labelled[next] => pair = next,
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
