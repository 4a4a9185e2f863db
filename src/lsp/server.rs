//! The server's state, and which code answers which message.

use std::collections::HashMap;

use lsp_server::{ErrorCode, Notification, Request, Response, ResponseError};
use lsp_types::notification::{self as notifications, Notification as _};
use lsp_types::request::{self as requests, Request as _};
use lsp_types::{
    CompletionOptions, DiagnosticSeverity, InitializeResult, OneOf, PublishDiagnosticsParams, RenameOptions,
    ServerCapabilities, ServerInfo, TextDocumentIdentifier, TextDocumentPositionParams, TextDocumentSyncKind,
    TextEdit, Uri,
};
use serde_json::Value;

use super::document::Document;
use super::{completion, hover, names, semantic_tokens};
use crate::diagnostic::Severity;
use crate::source::{Source, Span};
use crate::{format, lint};

/// An editor is sent no more diagnostics than this for one script.
const MOST_DIAGNOSTICS: usize = 500;

type Answer<T> = Result<T, ResponseError>;

#[derive(Default)]
pub(super) struct Server {
    /// The open documents, by their URIs.
    documents: HashMap<String, Document>,
    is_initialized: bool,
    pub is_shut_down: bool,
}

impl Server {
    pub fn request(&mut self, request: Request) -> Response {
        Response { response_result: self.answer(&request.method, request.params), id: request.id }
    }

    fn answer(&mut self, method: &str, params: Value) -> Answer<Value> {
        match method {
            _ if self.is_shut_down => Err(failure(ErrorCode::InvalidRequest, "the server is shut down")),
            requests::Initialize::METHOD => {
                self.is_initialized = true;
                Ok(to_json(introduction()))
            }
            _ if !self.is_initialized => {
                Err(failure(ErrorCode::ServerNotInitialized, "send `initialize` first"))
            }
            requests::Shutdown::METHOD => {
                self.is_shut_down = true;
                Ok(Value::Null)
            }
            requests::Completion::METHOD => handle::<requests::Completion>(params, |params| {
                self.at(&params.text_document_position, completion::complete)
            }),
            requests::HoverRequest::METHOD => handle::<requests::HoverRequest>(params, |params| {
                self.at(&params.text_document_position_params, hover::hover)
            }),
            requests::GotoDefinition::METHOD => handle::<requests::GotoDefinition>(params, |params| {
                self.at(&params.text_document_position_params, names::definition)
            }),
            requests::References::METHOD => handle::<requests::References>(params, |params| {
                self.at(&params.text_document_position, |document, offset| {
                    names::references(document, offset, params.context.include_declaration)
                })
            }),
            requests::PrepareRenameRequest::METHOD => {
                handle::<requests::PrepareRenameRequest>(params, |params| {
                    self.at(&params, names::prepare_rename)
                })
            }
            requests::Rename::METHOD => handle::<requests::Rename>(params, |params| {
                self.at(&params.text_document_position, |document, offset| {
                    names::rename(document, offset, &params.new_name)
                })?
                .map(Some)
                .map_err(|reason| failure(ErrorCode::RequestFailed, reason))
            }),
            requests::DocumentSymbolRequest::METHOD => {
                handle::<requests::DocumentSymbolRequest>(params, |params| {
                    Ok(Some(names::outline(self.document(&params.text_document)?)))
                })
            }
            requests::SemanticTokensFullRequest::METHOD => {
                handle::<requests::SemanticTokensFullRequest>(params, |params| {
                    Ok(Some(semantic_tokens::tokens(self.document(&params.text_document)?).into()))
                })
            }
            requests::Formatting::METHOD => handle::<requests::Formatting>(params, |params| {
                Ok(formatting(self.document(&params.text_document)?))
            }),
            _ => Err(failure(ErrorCode::MethodNotFound, format!("unknown method {method}"))),
        }
    }

    fn document(&self, identifier: &TextDocumentIdentifier) -> Answer<&Document> {
        let uri = identifier.uri.as_str();
        self.documents.get(uri).ok_or_else(|| failure(ErrorCode::InvalidParams, format!("{uri} is not open")))
    }

    /// Asks a question about a place in a document.
    fn at<T>(
        &self,
        place: &TextDocumentPositionParams,
        question: impl Fn(&Document, usize) -> T,
    ) -> Answer<T> {
        let document = self.document(&place.text_document)?;
        Ok(question(document, document.offset(place.position)))
    }

    /// Takes note of an edit, and gives the diagnostics to send. The protocol has no reply to a faulty one.
    pub fn notification(&mut self, notification: Notification) -> Option<Notification> {
        let published = match notification.method.as_str() {
            notifications::DidOpenTextDocument::METHOD => {
                let opened = read::<notifications::DidOpenTextDocument>(notification)?.text_document;
                self.update(opened.uri, opened.version, opened.text)
            }
            notifications::DidChangeTextDocument::METHOD => {
                let mut params = read::<notifications::DidChangeTextDocument>(notification)?;
                self.update(
                    params.text_document.uri,
                    params.text_document.version,
                    params.content_changes.pop()?.text,
                )
            }
            notifications::DidCloseTextDocument::METHOD => {
                let uri = read::<notifications::DidCloseTextDocument>(notification)?.text_document.uri;
                self.documents.remove(uri.as_str());
                PublishDiagnosticsParams::new(uri, Vec::new(), None)
            }
            _ => return None,
        };
        Some(Notification::new(notifications::PublishDiagnostics::METHOD.to_owned(), published))
    }

    fn update(&mut self, uri: Uri, version: i32, text: String) -> PublishDiagnosticsParams {
        let document = Document::new(uri.clone(), text);
        let diagnostics = diagnostics(&document);
        self.documents.insert(uri.as_str().to_owned(), document);
        PublishDiagnosticsParams::new(uri, diagnostics, Some(version))
    }
}

fn introduction() -> InitializeResult {
    let capabilities = ServerCapabilities {
        text_document_sync: Some(TextDocumentSyncKind::FULL.into()),
        completion_provider: Some(CompletionOptions::default()),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Right(RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: Default::default(),
        })),
        document_symbol_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        semantic_tokens_provider: Some(semantic_tokens::options().into()),
        ..ServerCapabilities::default()
    };
    let server_info =
        ServerInfo { name: "rbsc".to_owned(), version: Some(env!("CARGO_PKG_VERSION").to_owned()) };
    InitializeResult { capabilities, server_info: Some(server_info) }
}

fn diagnostics(document: &Document) -> Vec<lsp_types::Diagnostic> {
    let mut diagnostics = lint::diagnose(&document.text);
    // Errors first, so that warnings cannot crowd them out.
    diagnostics.sort_by_key(|diagnostic| diagnostic.severity);
    (diagnostics.into_iter().take(MOST_DIAGNOSTICS))
        .map(|diagnostic| lsp_types::Diagnostic {
            range: document.range(diagnostic.span.unwrap_or_default()),
            severity: Some(match diagnostic.severity {
                Severity::Error => DiagnosticSeverity::ERROR,
                Severity::Warning => DiagnosticSeverity::WARNING,
            }),
            source: Some("rbsc".to_owned()),
            message: match diagnostic.hint {
                Some(hint) => format!("{}\nhelp: {hint}", diagnostic.message),
                None => diagnostic.message,
            },
            ..lsp_types::Diagnostic::default()
        })
        .collect()
}

/// The edits that format a document, or `None` if it has syntax errors.
fn formatting(document: &Document) -> Option<Vec<TextEdit>> {
    let formatted = format::format(&Source::new("", &document.text)).ok()?.text;
    let whole = document.range(Span { start: 0, end: document.text.len() });
    Some(Vec::from_iter((formatted != document.text).then(|| TextEdit::new(whole, formatted))))
}

fn handle<R: requests::Request>(
    params: Value,
    handler: impl FnOnce(R::Params) -> Answer<R::Result>,
) -> Answer<Value> {
    let params = serde_json::from_value(params).map_err(|error| failure(ErrorCode::InvalidParams, error))?;
    handler(params).map(to_json)
}

fn read<N: notifications::Notification>(notification: Notification) -> Option<N::Params> {
    notification.extract(N::METHOD).ok()
}

fn to_json(result: impl serde::Serialize) -> Value {
    serde_json::to_value(result).expect("the protocol's types are JSON")
}

fn failure(code: ErrorCode, message: impl ToString) -> ResponseError {
    ResponseError { code: code as i32, message: message.to_string(), data: None }
}
