//! What can go wrong with one message, and with the connection. Their text is in `wording/lsp.rs`.

use std::io;

use lsp_types::{ErrorCodes, LspErrorCodes, Uri};
use rbsc_source::reading::LineError;

use crate::diagnostic::Diagnostic;

/// A diagnostic with its hint, for which the protocol has no field.
pub(crate) struct EditorMessage<'a>(pub &'a Diagnostic);

/// Why serving cannot go on.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ServeError {
    /// The input fails, or has a line so long that it may never end.
    Input(#[from] LineError),
    /// The input is over before its last message is.
    Truncated,
    /// The output fails.
    Output(#[source] io::Error),
}

/// Why a message is answered with an error. Serving goes on.
#[derive(Debug)]
pub(crate) enum RequestError {
    /// Its headers give no length.
    NoLength,
    /// Its body has too many bytes.
    TooLong { length: u64, limit: u64 },
    /// Its body is not JSON.
    NotJson(serde_json::Error),
    /// Its body is JSON of another type.
    NotAnObject,
    /// Its `id` is of the wrong type.
    InvalidId,
    /// Its `method` is missing, or of the wrong type.
    InvalidMethod,
    /// It comes before `initialize`.
    NotInitialized,
    /// It comes after `shutdown`.
    ShutDown,
    /// The server does not have its method.
    UnknownMethod(String),
    /// Its parameters do not fit its method.
    InvalidParams(serde_json::Error),
    /// It is about a script that the editor has not opened.
    NotOpen(Uri),
    /// It asks to rename something that is neither a label nor a variable.
    NothingToRename,
    /// It asks for a new name that would change what the script does.
    UnusableName { name: String, problem: NameProblem },
}

/// Why a label or a variable cannot have a name.
#[derive(Clone, Copy, Debug)]
pub(crate) enum NameProblem {
    NotAWord,
    StartsWithDigit,
    BuiltIn,
    InUse,
}

impl RequestError {
    /// The protocol's code for it.
    pub(super) fn code(&self) -> ErrorCodes {
        match self {
            Self::NoLength | Self::TooLong { .. } | Self::NotJson(_) => ErrorCodes::ParseError,
            Self::NotAnObject | Self::InvalidId | Self::InvalidMethod | Self::ShutDown => {
                ErrorCodes::InvalidRequest
            }
            Self::NotInitialized => ErrorCodes::ServerNotInitialized,
            Self::UnknownMethod(_) => ErrorCodes::MethodNotFound,
            Self::InvalidParams(_) | Self::NotOpen(_) => ErrorCodes::InvalidParams,
            Self::NothingToRename | Self::UnusableName { .. } => {
                i32::from(LspErrorCodes::RequestFailed).into()
            }
        }
    }
}
