//! The half that runs on the PC: the reader, the preprocessor and the printer.

mod constants;
mod encode;
mod input;
mod lexer;
mod printer;
mod reader;
mod resolve;
mod symbols;

pub use encode::encode_datum;
pub use input::{Feed, Input};
pub use lexer::ends_token;
pub use printer::Printer;
pub use reader::{Datum, Shape, is_unfinished, read};
pub use resolve::{Order, preprocess};
pub use symbols::{Dialect, Symbols};

use rbsc_source::source::Span;

/// A reader or syntax error. The brick never sees a form that has one.
#[derive(Clone, Debug)]
pub struct Mistake {
    pub kind: &'static str,
    pub object: Option<String>,
    pub span: Span,
}

impl Mistake {
    pub fn new(kind: &'static str, span: Span) -> Self {
        Self { kind, object: None, span }
    }

    pub fn about(self, object: impl ToString) -> Self {
        Self { object: Some(object.to_string()), ..self }
    }
}
