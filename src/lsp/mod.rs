//! A language server for R-BASIC, on the compiler's own parser, op counts and diagnostics.
//!
//! A script is at most 64 KB, so every request parses it afresh, and there is nothing to keep up to date.

mod completion;
mod document;
mod glossary;
mod hover;
mod names;
mod semantic_tokens;
mod server;

use std::io::{self, BufRead, Write};

use lsp_server::Message;
use lsp_types::notification::{Exit, Notification};

use server::Server;

/// Serves one editor until it says `exit` or closes the input. Tells whether it asked to shut down first.
pub fn serve(mut input: impl BufRead, mut output: impl Write) -> io::Result<bool> {
    let mut server = Server::default();
    while let Some(message) = Message::read(&mut input)? {
        let reply = match message {
            Message::Request(request) => Some(Message::Response(server.request(request))),
            Message::Notification(notification) if notification.method == Exit::METHOD => break,
            Message::Notification(notification) => {
                server.notification(notification).map(Message::Notification)
            }
            Message::Response(_) => None,
        };
        if let Some(reply) = reply {
            reply.write(&mut output)?;
        }
    }
    Ok(server.is_shut_down)
}
