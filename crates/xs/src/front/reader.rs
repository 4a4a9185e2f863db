//! The reader: from text to data.

use std::fmt;

use super::lexer::{Lexeme, Lexer};
use super::{Feed, Input, Mistake, Symbols};
use crate::link::Word;
use rbsc_source::source::Span;

/// The deepest nesting. Each level takes a cell, so no deeper form could fit in the heap.
const DEEPEST: usize = Word::CELLS;

/// The most atoms, parentheses and characters of strings in one form.
const LARGEST: usize = 8 * Word::CELLS;

#[derive(Debug)]
pub struct Datum {
    pub shape: Shape,
    pub span: Span,
}

#[derive(Debug)]
pub enum Shape {
    Integer(i16),
    Boolean(bool),
    Symbol(String),
    /// A string, which stands for the list of its bytes.
    Text(String),
    /// Elements, and the tail after a dot, which is never itself a `List`.
    List(Vec<Datum>, Option<Box<Datum>>),
}

impl Datum {
    pub fn symbol(&self) -> Option<&str> {
        if let Shape::Symbol(name) = &self.shape { Some(name) } else { None }
    }

    /// The elements of a list with no dot.
    pub fn list(&self) -> Option<&[Self]> {
        if let Shape::List(elements, None) = &self.shape { Some(elements) } else { None }
    }

    pub fn mistake(&self, kind: &'static str) -> Mistake {
        Mistake::new(kind, self.span).about(self)
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.shape {
            Shape::Integer(value) => write!(f, "{value}"),
            Shape::Boolean(value) => f.write_str(if *value { "#t" } else { "#f" }),
            Shape::Symbol(name) => f.write_str(name),
            Shape::Text(text) => write!(f, "\"{text}\""),
            Shape::List(elements, tail) => {
                f.write_str("(")?;
                for (index, element) in elements.iter().enumerate() {
                    write!(f, "{}{element}", if index == 0 { "" } else { " " })?;
                }
                tail.iter().try_for_each(|tail| write!(f, " . {tail}"))?;
                f.write_str(")")
            }
        }
    }
}

/// The next datum, or `None` at the end of the text.
///
/// After a mistake the rest of the datum is skipped, so that no part of it is taken for a form.
pub fn read<F: Feed>(input: &mut Input<F>, symbols: &Symbols) -> Result<Option<Datum>, Mistake> {
    Reader::new(input, symbols).read()
}

/// Whether the text ends in the middle of a datum.
pub fn is_unfinished(text: &str, symbols: &Symbols) -> bool {
    let mut input = Input::of(text);
    let mut reader = Reader::new(&mut input, symbols);
    while !matches!(reader.read(), Ok(None)) && !reader.lexer.ran_out {}
    reader.lexer.ran_out
}

struct Reader<'a, F> {
    lexer: Lexer<'a, F>,
    /// The lists that are open.
    open: usize,
    size: usize,
}

impl<'a, F: Feed> Reader<'a, F> {
    fn new(input: &'a mut Input<F>, symbols: &'a Symbols) -> Self {
        Self { lexer: Lexer { input, symbols, start: 0, ran_out: false }, open: 0, size: 0 }
    }

    fn read(&mut self) -> Result<Option<Datum>, Mistake> {
        self.size = 0;
        let datum = self.lexeme().and_then(|first| first.map(|first| self.datum(first, 0)).transpose());
        while self.open > 0 && !self.lexer.ran_out {
            self.size = 0;
            self.lexer.ran_out |= matches!(self.lexeme(), Ok(None));
        }
        datum
    }

    fn lexeme(&mut self) -> Result<Option<Lexeme>, Mistake> {
        let lexeme = self.lexer.next()?;
        match &lexeme {
            Some(Lexeme::Open) => self.open += 1,
            Some(Lexeme::Close) => self.open = self.open.saturating_sub(1),
            Some(Lexeme::Atom(Shape::Text(text))) => self.size += text.len(),
            _ => {}
        }
        self.size += 1;
        if self.size > LARGEST {
            return Err(self.lexer.mistake("form too large").about(format!("over {LARGEST} items")));
        }
        Ok(lexeme)
    }

    /// A lexeme that must come, to continue what was begun at `opener`.
    fn required(&mut self, opener: Span, missing: &'static str) -> Result<Lexeme, Mistake> {
        let lexeme = self.lexeme()?;
        self.lexer.ran_out = lexeme.is_none();
        lexeme.ok_or_else(|| Mistake::new(missing, opener))
    }

    fn datum(&mut self, first: Lexeme, depth: usize) -> Result<Datum, Mistake> {
        let opener = self.lexer.span();
        if depth > DEEPEST {
            return Err(self.lexer.mistake("too deeply nested").about(format!("over {DEEPEST} levels")));
        }
        let shape = match first {
            Lexeme::Atom(shape) => shape,
            Lexeme::Open => self.list(opener, depth + 1)?,
            Lexeme::Close => return Err(self.lexer.mistake("unexpected )")),
            Lexeme::Dot => return Err(self.lexer.mistake("misplaced dot")),
            Lexeme::Prefix(prefix) => {
                let datum =
                    self.required(opener, "nothing to quote").and_then(|first| self.datum(first, depth + 1));
                if prefix != '\'' {
                    let shown = datum.map(|datum| datum.to_string()).unwrap_or_default();
                    let kind = if prefix == ',' { "unexpected comma" } else { "unexpected backquote" };
                    return Err(Mistake::new(kind, opener).about(format!("{prefix}{shown}")));
                }
                Shape::List(vec![Datum { shape: Shape::Symbol("quote".into()), span: opener }, datum?], None)
            }
        };
        Ok(Datum { shape, span: opener.to(self.lexer.span()) })
    }

    fn list(&mut self, opener: Span, depth: usize) -> Result<Shape, Mistake> {
        const UNCLOSED: &str = "missing )";
        let mut elements = Vec::new();
        loop {
            match self.required(opener, UNCLOSED)? {
                Lexeme::Close => return Ok(Shape::List(elements, None)),
                Lexeme::Dot if !elements.is_empty() => break,
                first => elements.push(self.datum(first, depth)?),
            }
        }
        let misplaced = self.lexer.mistake("misplaced dot");
        let tail = match self.required(opener, UNCLOSED)? {
            Lexeme::Close => return Err(misplaced),
            first => self.datum(first, depth)?,
        };
        match (self.required(opener, UNCLOSED)?, tail) {
            (Lexeme::Close, Datum { shape: Shape::List(more, tail), .. }) => {
                elements.extend(more);
                Ok(Shape::List(elements, tail))
            }
            (Lexeme::Close, tail) => Ok(Shape::List(elements, Some(Box::new(tail)))),
            _ => Err(misplaced),
        }
    }
}
