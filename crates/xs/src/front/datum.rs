//! What the reader makes of text.

use std::fmt;

use rbsc_source::source::Span;

use super::error::{FormError, FormErrorKind};

#[derive(Debug)]
pub struct Datum {
    pub kind: DatumKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum DatumKind {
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
        if let DatumKind::Symbol(name) = &self.kind { Some(name) } else { None }
    }

    /// The elements of a list with no dot.
    pub fn list(&self) -> Option<&[Self]> {
        if let DatumKind::List(elements, None) = &self.kind { Some(elements) } else { None }
    }

    /// An error about this datum. `kind` is given its text.
    pub fn error(&self, kind: impl FnOnce(String) -> FormErrorKind) -> FormError {
        kind(self.to_string()).at(self.span)
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.kind {
            DatumKind::Integer(value) => write!(f, "{value}"),
            DatumKind::Boolean(value) => f.write_str(if *value { "#t" } else { "#f" }),
            DatumKind::Symbol(name) => f.write_str(name),
            DatumKind::Text(text) => write!(f, "\"{text}\""),
            DatumKind::List(elements, tail) => {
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
