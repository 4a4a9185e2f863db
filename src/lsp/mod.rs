//! A language server for R-BASIC, on the compiler's own parser, op counts and diagnostics.
//!
//! A script is at most 64 KB, so every request parses it afresh, and there is nothing to keep up to date.

mod completion;
mod error;
mod framing;
mod glossary;
mod hover;
mod message;
mod names;
mod open_script;
mod semantic_tokens;
mod server;
#[cfg(test)]
mod tests;

use std::io::{BufRead, Write};

pub(crate) use error::{EditorMessage, NameProblem, RequestError, ServeError};
use framing::RawMessage;
use lsp_types::json_rpc::Id;
use lsp_types::{ExitNotification, Notification};
use message::{IncomingMessage, response};
use server::Server;

/// Serves one editor until it says `exit` or closes the input. Tells whether it asked to shut down first.
pub(crate) fn serve(mut input: impl BufRead, mut output: impl Write) -> Result<bool, ServeError> {
    let mut server = Server::default();
    loop {
        let message = match framing::read(&mut input)? {
            Some(RawMessage::Body(body)) => IncomingMessage::parse(&body),
            Some(RawMessage::Refused(error)) => IncomingMessage::Malformed { id: Id::Null, error },
            None => break,
        };
        let reply = match message {
            IncomingMessage::Request { id, method, params } => {
                Some(response(id, server.answer(&method, params)))
            }
            IncomingMessage::Notification { method, .. } if method == ExitNotification::METHOD.as_str() => {
                break;
            }
            IncomingMessage::Notification { method, params } => server.notification(&method, params),
            IncomingMessage::Response => None,
            IncomingMessage::Malformed { id, error } => Some(response(id, Err(error))),
        };
        if let Some(reply) = reply {
            framing::write(&mut output, &reply.to_string()).map_err(ServeError::Output)?;
        }
    }
    Ok(server.is_shut_down)
}
