//! A language server for R-BASIC, on the compiler's own parser, op counts and diagnostics.
//!
//! A script is at most 64 KB, so every request parses it afresh, and there is nothing to keep up to date.

mod completion;
mod document;
mod framing;
mod glossary;
mod hover;
mod message;
mod names;
mod semantic_tokens;
mod server;

use std::io::{self, BufRead, Write};

use lsp_types::json_rpc::Id;
use lsp_types::{ErrorCodes, ExitNotification, Notification};

use framing::FrameError;
use message::{Message, failure, response};
use rbsc_source::reading::LineError;
use server::Server;

/// Why serving cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    /// The input fails, or has a line so long that it may never end.
    #[error("cannot read the editor's next message: {0}")]
    Input(#[from] LineError),
    /// The input is over before its last message is.
    #[error("the input ends inside a message, which is headers, an empty line and JSON")]
    Truncated,
    /// The output fails.
    #[error("cannot answer the editor: {0}")]
    Output(#[from] io::Error),
}

/// Serves one editor until it says `exit` or closes the input. Tells whether it asked to shut down first.
pub fn serve(mut input: impl BufRead, mut output: impl Write) -> Result<bool, ServeError> {
    let mut server = Server::default();
    loop {
        let message = match framing::read(&mut input) {
            Ok(Some(body)) => Message::parse(&body),
            Ok(None) => break,
            Err(FrameError::Truncated) => return Err(ServeError::Truncated),
            Err(FrameError::Input(error)) => return Err(error.into()),
            Err(error) => Message::Malformed { id: Id::Null, error: failure(ErrorCodes::ParseError, error) },
        };
        let reply = match message {
            Message::Request { id, method, params } => Some(response(id, server.answer(&method, params))),
            Message::Notification { method, .. } if method == ExitNotification::METHOD.as_str() => break,
            Message::Notification { method, params } => server.notification(&method, params),
            Message::Response => None,
            Message::Malformed { id, error } => Some(response(id, Err(error))),
        };
        if let Some(reply) = reply {
            framing::write(&mut output, &reply.to_string())?;
        }
    }
    Ok(server.is_shut_down)
}
