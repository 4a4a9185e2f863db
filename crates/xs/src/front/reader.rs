//! The reader: from text to data.

use rbsc_source::source::Span;

use super::datum::{Datum, DatumKind};
use super::error::{FormError, FormErrorKind};
use super::input::{TextInput, TextSource};
use super::lexer::{Lexeme, Lexer};
use super::symbols::Symbols;
use crate::link::TaggedWord;

/// The deepest nesting. Each level takes a cell, so no deeper form could fit in the heap.
const DEEPEST: usize = TaggedWord::CELLS;

/// The most atoms, parentheses and characters of strings in one form.
const LARGEST: usize = 8 * TaggedWord::CELLS;

/// The next datum, or `None` at the end of the text.
///
/// After an error the rest of the datum is skipped, so that no part of it is taken for a form.
pub fn read<F: TextSource>(input: &mut TextInput<F>, symbols: &Symbols) -> Result<Option<Datum>, FormError> {
    DatumReader::new(input, symbols).read()
}

/// Whether the text ends in the middle of a datum.
pub fn is_unfinished(text: &str, symbols: &Symbols) -> bool {
    let mut input = TextInput::of(text);
    let mut reader = DatumReader::new(&mut input, symbols);
    while !matches!(reader.read(), Ok(None)) && !reader.lexer.ran_out {}
    reader.lexer.ran_out
}

struct DatumReader<'a, F> {
    lexer: Lexer<'a, F>,
    /// The lists that are open.
    open: usize,
    size: usize,
}

impl<'a, F: TextSource> DatumReader<'a, F> {
    fn new(input: &'a mut TextInput<F>, symbols: &'a Symbols) -> Self {
        Self { lexer: Lexer::new(input, symbols), open: 0, size: 0 }
    }

    fn read(&mut self) -> Result<Option<Datum>, FormError> {
        self.size = 0;
        let datum = self.lexeme().and_then(|first| first.map(|first| self.datum(first, 0)).transpose());
        while self.open > 0 && !self.lexer.ran_out {
            self.size = 0;
            self.lexer.ran_out |= matches!(self.lexeme(), Ok(None));
        }
        datum
    }

    fn lexeme(&mut self) -> Result<Option<Lexeme>, FormError> {
        let lexeme = self.lexer.next()?;
        match &lexeme {
            Some(Lexeme::Open) => self.open += 1,
            Some(Lexeme::Close) => self.open = self.open.saturating_sub(1),
            Some(Lexeme::Atom(DatumKind::Text(text))) => self.size += text.len(),
            _ => {}
        }
        self.size += 1;
        if self.size > LARGEST {
            return Err(self.lexer.error(FormErrorKind::FormTooLarge { limit: LARGEST }));
        }
        Ok(lexeme)
    }

    /// A lexeme that must come, to continue what was begun at `opener`.
    fn required(&mut self, opener: Span, missing: FormErrorKind) -> Result<Lexeme, FormError> {
        let lexeme = self.lexeme()?;
        self.lexer.ran_out = lexeme.is_none();
        lexeme.ok_or_else(|| missing.at(opener))
    }

    fn datum(&mut self, first: Lexeme, depth: usize) -> Result<Datum, FormError> {
        let opener = self.lexer.span();
        if depth > DEEPEST {
            return Err(self.lexer.error(FormErrorKind::NestedTooDeeply { limit: DEEPEST }));
        }
        let kind = match first {
            Lexeme::Atom(kind) => kind,
            Lexeme::Open => self.list(opener, depth + 1)?,
            Lexeme::Close => return Err(self.lexer.error(FormErrorKind::UnexpectedClose)),
            Lexeme::Dot => return Err(self.lexer.error(FormErrorKind::MisplacedDot)),
            Lexeme::Prefix(prefix) => {
                let datum = self
                    .required(opener, FormErrorKind::NothingToQuote)
                    .and_then(|first| self.datum(first, depth + 1));
                if prefix != '\'' {
                    let shown = datum.map(|datum| datum.to_string()).unwrap_or_default();
                    let kind = if prefix == ',' {
                        FormErrorKind::UnexpectedComma
                    } else {
                        FormErrorKind::UnexpectedBackquote
                    };
                    return Err(kind(shown).at(opener));
                }
                DatumKind::List(
                    vec![Datum { kind: DatumKind::Symbol("quote".into()), span: opener }, datum?],
                    None,
                )
            }
        };
        Ok(Datum { kind, span: opener.to(self.lexer.span()) })
    }

    fn list(&mut self, opener: Span, depth: usize) -> Result<DatumKind, FormError> {
        let mut elements = Vec::new();
        loop {
            match self.required(opener, FormErrorKind::UnclosedList)? {
                Lexeme::Close => return Ok(DatumKind::List(elements, None)),
                Lexeme::Dot if !elements.is_empty() => break,
                first => elements.push(self.datum(first, depth)?),
            }
        }
        let misplaced = self.lexer.error(FormErrorKind::MisplacedDot);
        let tail = match self.required(opener, FormErrorKind::UnclosedList)? {
            Lexeme::Close => return Err(misplaced),
            first => self.datum(first, depth)?,
        };
        match (self.required(opener, FormErrorKind::UnclosedList)?, tail) {
            (Lexeme::Close, Datum { kind: DatumKind::List(more, tail), .. }) => {
                elements.extend(more);
                Ok(DatumKind::List(elements, tail))
            }
            (Lexeme::Close, tail) => Ok(DatumKind::List(elements, Some(Box::new(tail)))),
            _ => Err(misplaced),
        }
    }
}
