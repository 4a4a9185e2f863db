//! Splits text into the pieces of a datum.

use rbsc_source::source::Span;

use super::datum::DatumKind;
use super::error::{FormError, FormErrorKind};
use super::input::{TextInput, TextSource};
use super::symbols::Symbols;
use crate::link::TaggedWord;

/// The most bytes in a name or string. No longer string could fit in the heap.
const LONGEST_TOKEN: usize = TaggedWord::CELLS;

const NAMED_CHARACTERS: &[(&str, u8)] =
    &[("space", b' '), ("newline", b'\n'), ("tab", b'\t'), ("page", 12), ("return", b'\r')];

pub enum Lexeme {
    Open,
    Close,
    Dot,
    /// A quote, backquote or comma.
    Prefix(char),
    Atom(DatumKind),
}

pub fn ends_token(character: char) -> bool {
    is_space(character) || matches!(character, '(' | ')' | '\'' | '"' | ';' | '`' | ',')
}

/// A byte order mark counts, since a file may come through a pipe.
fn is_space(character: char) -> bool {
    character.is_whitespace() || character == '\u{FEFF}'
}

/// The value of an optional sign and digits, wrapped to 14 bits.
pub fn parse_integer(text: &str, radix: u32) -> Option<i16> {
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    let magnitude = digits.chars().try_fold(0u32, |total, digit| {
        let value = digit.to_digit(radix).filter(|_| !digit.is_uppercase())?;
        Some(total.wrapping_mul(radix).wrapping_add(value))
    })? as i32;
    let value = if text.starts_with('-') { magnitude.wrapping_neg() } else { magnitude };
    (!digits.is_empty()).then_some(TaggedWord::integer(value).value() as i16)
}

/// Where the lexemes of a text are, the faulty ones included.
pub fn lexeme_spans(text: &str, symbols: &Symbols) -> Vec<Span> {
    let mut input = TextInput::of(text);
    let mut lexer = Lexer::new(&mut input, symbols);
    let mut spans = Vec::new();
    while !matches!(lexer.next(), Ok(None)) {
        spans.push((lexer.start..lexer.input.offset()).into());
    }
    spans
}

pub struct Lexer<'a, F> {
    pub input: &'a mut TextInput<F>,
    pub symbols: &'a Symbols,
    /// Where the latest lexeme starts.
    pub start: usize,
    /// Whether the text has ended where more was wanted.
    pub ran_out: bool,
}

impl<'a, F: TextSource> Lexer<'a, F> {
    pub fn new(input: &'a mut TextInput<F>, symbols: &'a Symbols) -> Self {
        Self { input, symbols, start: 0, ran_out: false }
    }

    /// The next lexeme, or `None` at the end of the text. A faulty one is consumed whole.
    pub fn next(&mut self) -> Result<Option<Lexeme>, FormError> {
        self.skip_blanks();
        self.start = self.input.offset();
        let Some(first) = self.input.peek() else { return Ok(None) };
        self.input.next_if(|first| ends_token(first) || matches!(first, '#' | ':'));
        Ok(Some(match first {
            '(' => Lexeme::Open,
            ')' => Lexeme::Close,
            '\'' | '`' | ',' => Lexeme::Prefix(first),
            '"' => {
                let mut text = String::new();
                self.delimited('"', &mut text, FormErrorKind::UnterminatedString)?;
                Lexeme::Atom(DatumKind::Text(self.limited(text)?))
            }
            '#' => Lexeme::Atom(self.hash_syntax()?),
            ':' => {
                let (name, _) = self.word()?;
                let unknown = || self.error(FormErrorKind::UnknownConstant(name.clone()));
                Lexeme::Atom(DatumKind::Integer(self.symbols.constant(&name).ok_or_else(unknown)?))
            }
            _ => match self.word()? {
                (text, false) if text == "." => Lexeme::Dot,
                (text, false) if let Some(value) = parse_integer(&text, 10) => {
                    Lexeme::Atom(DatumKind::Integer(value))
                }
                (name, _) => Lexeme::Atom(DatumKind::Symbol(name)),
            },
        }))
    }

    pub fn span(&self) -> Span {
        (self.start..self.input.offset()).into()
    }

    pub fn error(&self, kind: FormErrorKind) -> FormError {
        kind.at(self.span())
    }

    /// The text up to the end of the token, and whether any of it was escaped.
    fn word(&mut self) -> Result<(String, bool), FormError> {
        let (mut text, mut escaped) = (String::new(), false);
        while let Some(character) = self.input.next_if(|character| !ends_token(character)) {
            escaped |= matches!(character, '|' | '\\');
            match character {
                '|' => self.delimited('|', &mut text, FormErrorKind::UnterminatedBar)?,
                '\\' => push(&mut text, self.required(FormErrorKind::NothingAfterBackslash)?),
                _ => push(&mut text, character),
            }
        }
        Ok((self.limited(text)?, escaped))
    }

    fn skip_blanks(&mut self) {
        while let Some(character) = self.input.next_if(|character| is_space(character) || character == ';') {
            while character == ';' && self.input.next_if(|character| character != '\n').is_some() {}
        }
    }

    fn delimited(
        &mut self,
        end: char,
        text: &mut String,
        unterminated: FormErrorKind,
    ) -> Result<(), FormError> {
        loop {
            match self.required(unterminated.clone())? {
                '\\' => push(text, self.required(unterminated.clone())?),
                character if character == end => return Ok(()),
                character => push(text, character),
            }
        }
    }

    fn required(&mut self, missing: FormErrorKind) -> Result<char, FormError> {
        let character = self.input.next_if(|_| true);
        self.ran_out = character.is_none();
        character.ok_or_else(|| self.error(missing))
    }

    fn limited(&self, text: String) -> Result<String, FormError> {
        if text.len() > LONGEST_TOKEN {
            return Err(self.error(FormErrorKind::TokenTooLong { limit: LONGEST_TOKEN }));
        }
        Ok(text)
    }

    /// What follows a `#`.
    fn hash_syntax(&mut self) -> Result<DatumKind, FormError> {
        if self.input.next_if(|character| character == '\\').is_some() {
            return self.character();
        }
        let (text, _) = self.word()?;
        let integer = |digits, radix| parse_integer(digits, radix).map(DatumKind::Integer);
        let kind = match text.split_at_checked(1) {
            Some(("t", "")) => Some(DatumKind::Boolean(true)),
            Some(("f", "")) => Some(DatumKind::Boolean(false)),
            Some(("b", digits)) => integer(digits, 2),
            Some(("o", digits)) => integer(digits, 8),
            Some(("d", digits)) => integer(digits, 10),
            Some(("x", digits)) => integer(digits, 16),
            _ => None,
        };
        kind.ok_or_else(|| self.error(FormErrorKind::BadHashSyntax(text)))
    }

    fn character(&mut self) -> Result<DatumKind, FormError> {
        let first = self.required(FormErrorKind::MissingCharacter)?;
        let rest = if ends_token(first) { String::new() } else { self.word()?.0 };
        if rest.is_empty() {
            let code = i16::try_from(u32::from(first)).ok().filter(|&code| code <= TaggedWord::MAX_INTEGER);
            return code
                .map(DatumKind::Integer)
                .ok_or_else(|| self.error(FormErrorKind::CharacterCodeTooLarge(first)));
        }
        let name = format!("{first}{rest}");
        match NAMED_CHARACTERS.iter().find(|&&(known, _)| known == name) {
            Some(&(_, code)) => Ok(DatumKind::Integer(code.into())),
            None => Err(self.error(FormErrorKind::UnknownCharacterName(name))),
        }
    }
}

/// Adds a character, unless the text is already too long.
fn push(text: &mut String, character: char) {
    if text.len() <= LONGEST_TOKEN {
        text.push(character);
    }
}
