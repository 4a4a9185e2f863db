//! The half that runs on the PC: the reader, the preprocessor and the printer.

mod constants;
mod datum;
mod encode;
mod error;
mod input;
mod lexer;
mod printer;
mod reader;
mod resolve;
mod symbols;

pub use self::datum::Datum;
pub use self::encode::encode_datum;
pub use self::error::{FormError, FormErrorKind};
pub use self::input::{TextInput, TextSource};
pub use self::lexer::{ends_token, lexeme_spans};
pub use self::printer::Printer;
pub use self::reader::{is_unfinished, read};
pub use self::resolve::{OutermostAction, preprocess};
pub use self::symbols::{Dialect, Symbols};
