//! The language server's errors.

use std::fmt::{self, Display, Formatter};

use indicatif::HumanCount;

use crate::diagnostic::quoted;
use crate::lsp::{EditorMessage, NameProblem, RequestError, ServeError};

impl Display for EditorMessage<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.0.hint {
            Some(hint) => write!(f, "{}\nhelp: {hint}", self.0.message),
            None => f.write_str(&self.0.message),
        }
    }
}

impl Display for ServeError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(cause) => write!(f, "cannot read the editor's next message: {cause}"),
            Self::Truncated => {
                f.write_str("the input ends inside a message, which is headers, an empty line and JSON")
            }
            Self::Output(cause) => write!(f, "cannot answer the editor: {cause}"),
        }
    }
}

impl Display for RequestError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoLength => f.write_str("a message needs a `Content-Length` header with a number of bytes"),
            Self::TooLong { length, limit } => {
                write!(
                    f,
                    "a message of {} bytes is over the limit of {} bytes",
                    HumanCount(*length),
                    HumanCount(*limit)
                )
            }
            Self::NotJson(cause) => write!(f, "the message is not JSON: {cause}"),
            Self::NotAnObject => f.write_str("a message must be a JSON object"),
            Self::InvalidId => f.write_str("`id` must be a whole number or a string"),
            Self::InvalidMethod => f.write_str("`method` must be a string"),
            Self::NotInitialized => f.write_str("send `initialize` first"),
            Self::ShutDown => f.write_str("the server is shut down"),
            Self::UnknownMethod(method) => write!(f, "unknown method {method}"),
            Self::InvalidParams(cause) => cause.fmt(f),
            Self::NotOpen(uri) => write!(f, "{} is not open", uri.0),
            Self::NothingToRename => f.write_str("only labels and variables can be renamed"),
            Self::UnusableName { name, problem } => {
                let name = quoted(name);
                match problem {
                    NameProblem::NotAWord => write!(f, "{name} is not made of ASCII letters, digits and `_`"),
                    NameProblem::StartsWithDigit => write!(f, "{name} starts with a digit"),
                    NameProblem::BuiltIn => write!(f, "{name} is a built-in name"),
                    NameProblem::InUse => write!(f, "{name} is in use already"),
                }
            }
        }
    }
}
