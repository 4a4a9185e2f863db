//! Splits text into the pieces of a datum.

use super::{Feed, Input, Mistake, Shape, Symbols};
use crate::link::Word;
use rbsc_source::source::Span;

/// The most bytes in a name or string. No longer string could fit in the heap.
const LONGEST_TOKEN: usize = Word::CELLS;

const NAMED_CHARACTERS: &[(&str, u8)] =
    &[("space", b' '), ("newline", b'\n'), ("tab", b'\t'), ("page", 12), ("return", b'\r')];

pub enum Lexeme {
    Open,
    Close,
    Dot,
    /// A quote, backquote or comma.
    Prefix(char),
    Atom(Shape),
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
    (!digits.is_empty()).then_some(Word::integer(value).value() as i16)
}

pub struct Lexer<'a, F> {
    pub input: &'a mut Input<F>,
    pub symbols: &'a Symbols,
    /// Where the latest lexeme starts.
    pub start: usize,
    /// Whether the text has ended where more was wanted.
    pub ran_out: bool,
}

impl<F: Feed> Lexer<'_, F> {
    /// The next lexeme, or `None` at the end of the text. A faulty one is consumed whole.
    pub fn next(&mut self) -> Result<Option<Lexeme>, Mistake> {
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
                self.delimited('"', &mut text, "unterminated string")?;
                Lexeme::Atom(Shape::Text(self.limited(text)?))
            }
            '#' => Lexeme::Atom(self.hash_syntax()?),
            ':' => {
                let (name, _) = self.word()?;
                let unknown = || self.mistake("unknown reader constant").about(format!(":{name}"));
                Lexeme::Atom(Shape::Integer(self.symbols.constant(&name).ok_or_else(unknown)?))
            }
            _ => match self.word()? {
                (text, false) if text == "." => Lexeme::Dot,
                (text, false) if let Some(value) = parse_integer(&text, 10) => {
                    Lexeme::Atom(Shape::Integer(value))
                }
                (name, _) => Lexeme::Atom(Shape::Symbol(name)),
            },
        }))
    }

    pub fn span(&self) -> Span {
        (self.start..self.input.offset()).into()
    }

    pub fn mistake(&self, kind: &'static str) -> Mistake {
        Mistake::new(kind, self.span())
    }

    /// The text up to the end of the token, and whether any of it was escaped.
    fn word(&mut self) -> Result<(String, bool), Mistake> {
        let (mut text, mut escaped) = (String::new(), false);
        while let Some(character) = self.input.next_if(|character| !ends_token(character)) {
            escaped |= matches!(character, '|' | '\\');
            match character {
                '|' => self.delimited('|', &mut text, "unterminated |")?,
                '\\' => push(&mut text, self.required("nothing follows \\")?),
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

    fn delimited(&mut self, end: char, text: &mut String, unterminated: &'static str) -> Result<(), Mistake> {
        loop {
            match self.required(unterminated)? {
                '\\' => push(text, self.required(unterminated)?),
                character if character == end => return Ok(()),
                character => push(text, character),
            }
        }
    }

    fn required(&mut self, missing: &'static str) -> Result<char, Mistake> {
        let character = self.input.next_if(|_| true);
        self.ran_out = character.is_none();
        character.ok_or_else(|| self.mistake(missing))
    }

    fn limited(&self, text: String) -> Result<String, Mistake> {
        if text.len() > LONGEST_TOKEN {
            return Err(self.mistake("name or string too long").about(format!("over {LONGEST_TOKEN} bytes")));
        }
        Ok(text)
    }

    /// What follows a `#`.
    fn hash_syntax(&mut self) -> Result<Shape, Mistake> {
        if self.input.next_if(|character| character == '\\').is_some() {
            return self.character();
        }
        let (text, _) = self.word()?;
        let integer = |digits, radix| parse_integer(digits, radix).map(Shape::Integer);
        let shape = match text.split_at_checked(1) {
            Some(("t", "")) => Some(Shape::Boolean(true)),
            Some(("f", "")) => Some(Shape::Boolean(false)),
            Some(("b", digits)) => integer(digits, 2),
            Some(("o", digits)) => integer(digits, 8),
            Some(("d", digits)) => integer(digits, 10),
            Some(("x", digits)) => integer(digits, 16),
            _ => None,
        };
        shape.ok_or_else(|| self.mistake("bad # syntax").about(format!("#{text}")))
    }

    fn character(&mut self) -> Result<Shape, Mistake> {
        let first = self.required("nothing follows #\\")?;
        let rest = if ends_token(first) { String::new() } else { self.word()?.0 };
        let name = format!("{first}{rest}");
        let (code, problem) = if rest.is_empty() {
            (
                i16::try_from(u32::from(first)).ok().filter(|&code| code <= Word::MAX_INTEGER),
                "character code too large",
            )
        } else {
            let named = NAMED_CHARACTERS.iter().find(|&&(known, _)| known == name);
            (named.map(|&(_, code)| code.into()), "unknown character name")
        };
        code.map(Shape::Integer).ok_or_else(|| self.mistake(problem).about(format!("#\\{name}")))
    }
}

/// Adds a character, unless the text is already too long.
fn push(text: &mut String, character: char) {
    if text.len() <= LONGEST_TOKEN {
        text.push(character);
    }
}
