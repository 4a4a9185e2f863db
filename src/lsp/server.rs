//! The server's state, and which code answers which message.

use std::collections::HashMap;

use lsp_types::json_rpc::RequestObject;
use lsp_types::{
    self as protocol, CompletionOptions, DiagnosticSeverity, InitializeResult, Notification,
    PublishDiagnosticsParams, RenameOptions, Request, ServerCapabilities, ServerInfo,
    TextDocumentContentChangeEvent, TextDocumentIdentifier, TextDocumentPositionParams, TextDocumentSyncKind,
    TextEdit, Uri,
};
use serde_json::Value;

use super::error::{EditorMessage, RequestError};
use super::message::RequestResult;
use super::open_script::OpenScript;
use super::{completion, hover, names, semantic_tokens};
use crate::diagnostic::Severity;
use crate::source::{Source, Span};
use crate::{format, lint};

/// An editor is sent no more diagnostics than this for one script.
const MAX_DIAGNOSTICS: usize = 500;

#[derive(Default)]
pub(super) struct Server {
    /// The open documents, by their URIs. Those are never parsed, since editors differ in what they escape.
    documents: HashMap<Uri, OpenScript>,
    is_initialized: bool,
    pub is_shut_down: bool,
}

impl Server {
    pub fn answer(&mut self, method: &str, params: Value) -> RequestResult<Value> {
        match method.into() {
            _ if self.is_shut_down => Err(RequestError::ShutDown),
            protocol::InitializeRequest::METHOD => {
                self.is_initialized = true;
                Ok(to_json(initialize_result()))
            }
            _ if !self.is_initialized => Err(RequestError::NotInitialized),
            protocol::ShutdownRequest::METHOD => {
                self.is_shut_down = true;
                Ok(Value::Null)
            }
            protocol::CompletionRequest::METHOD => handle::<protocol::CompletionRequest>(params, |params| {
                self.at(&params.text_document_position_params, completion::complete)
            }),
            protocol::HoverRequest::METHOD => handle::<protocol::HoverRequest>(params, |params| {
                self.at(&params.text_document_position_params, hover::hover)
            }),
            protocol::DefinitionRequest::METHOD => handle::<protocol::DefinitionRequest>(params, |params| {
                self.at(&params.text_document_position_params, names::definition)
            }),
            protocol::ReferencesRequest::METHOD => handle::<protocol::ReferencesRequest>(params, |params| {
                self.at(&params.text_document_position_params, |document, offset| {
                    names::references(document, offset, params.context.include_declaration)
                })
            }),
            protocol::PrepareRenameRequest::METHOD => {
                handle::<protocol::PrepareRenameRequest>(params, |params| {
                    self.at(&params.text_document_position_params, names::prepare_rename)
                })
            }
            protocol::RenameRequest::METHOD => handle::<protocol::RenameRequest>(params, |params| {
                self.at(&params.text_document_position_params, |document, offset| {
                    names::rename(document, offset, &params.new_name)
                })?
                .map(Some)
            }),
            protocol::DocumentSymbolRequest::METHOD => {
                handle::<protocol::DocumentSymbolRequest>(params, |params| {
                    Ok(Some(names::outline(self.document(&params.text_document)?)))
                })
            }
            protocol::SemanticTokensRequest::METHOD => {
                handle::<protocol::SemanticTokensRequest>(params, |params| {
                    Ok(Some(semantic_tokens::tokens(self.document(&params.text_document)?)))
                })
            }
            protocol::DocumentFormattingRequest::METHOD => {
                handle::<protocol::DocumentFormattingRequest>(params, |params| {
                    Ok(formatting(self.document(&params.text_document)?))
                })
            }
            _ => Err(RequestError::UnknownMethod(method.to_owned())),
        }
    }

    fn document(&self, identifier: &TextDocumentIdentifier) -> RequestResult<&OpenScript> {
        let uri = &identifier.uri;
        self.documents.get(uri).ok_or_else(|| RequestError::NotOpen(uri.clone()))
    }

    /// Asks a question about a place in a document.
    fn at<T>(
        &self,
        place: &TextDocumentPositionParams,
        question: impl Fn(&OpenScript, usize) -> T,
    ) -> RequestResult<T> {
        let document = self.document(&place.text_document)?;
        Ok(question(document, document.offset(place.position)))
    }

    /// Takes note of an edit, and gives the diagnostics to send. The protocol has no reply to a faulty one.
    pub fn notification(&mut self, method: &str, params: Value) -> Option<Value> {
        let published = match method.into() {
            protocol::DidOpenTextDocumentNotification::METHOD => {
                let opened = read::<protocol::DidOpenTextDocumentNotification>(params)?.text_document;
                self.update(opened.uri, opened.version, opened.text)
            }
            protocol::DidChangeTextDocumentNotification::METHOD => {
                let mut params = read::<protocol::DidChangeTextDocumentNotification>(params)?;
                // The server has asked for whole texts, so a range can only be that of the whole.
                let text = match params.content_changes.pop()? {
                    TextDocumentContentChangeEvent::TextDocumentContentChangePartial(change) => change.text,
                    TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument(whole) => {
                        whole.text
                    }
                };
                let changed = params.text_document;
                self.update(changed.text_document_identifier.uri, changed.version, text)
            }
            protocol::DidCloseTextDocumentNotification::METHOD => {
                let uri = read::<protocol::DidCloseTextDocumentNotification>(params)?.text_document.uri;
                self.documents.remove(&uri);
                PublishDiagnosticsParams { uri, version: None, diagnostics: Vec::new() }
            }
            _ => return None,
        };
        Some(to_json(RequestObject::from_notification::<protocol::PublishDiagnosticsNotification>(published)))
    }

    fn update(&mut self, uri: Uri, version: i32, text: String) -> PublishDiagnosticsParams {
        let document = OpenScript::new(uri.clone(), text);
        let diagnostics = diagnostics(&document);
        self.documents.insert(uri.clone(), document);
        PublishDiagnosticsParams { uri, version: Some(version), diagnostics }
    }
}

fn initialize_result() -> InitializeResult {
    let capabilities = ServerCapabilities {
        text_document_sync: Some(TextDocumentSyncKind::Full.into()),
        completion_provider: Some(CompletionOptions::default()),
        hover_provider: Some(true.into()),
        definition_provider: Some(true.into()),
        references_provider: Some(true.into()),
        rename_provider: Some(
            RenameOptions { prepare_provider: Some(true), work_done_progress_options: Default::default() }
                .into(),
        ),
        document_symbol_provider: Some(true.into()),
        document_formatting_provider: Some(true.into()),
        semantic_tokens_provider: Some(semantic_tokens::options().into()),
        ..ServerCapabilities::default()
    };
    let server_info =
        ServerInfo { name: "rbsc".to_owned(), version: Some(env!("CARGO_PKG_VERSION").to_owned()) };
    InitializeResult { capabilities, server_info: Some(server_info) }
}

fn diagnostics(document: &OpenScript) -> Vec<lsp_types::Diagnostic> {
    let mut diagnostics = lint::diagnose(&document.text);
    // Errors first, so that warnings cannot crowd them out.
    diagnostics.sort_by_key(|diagnostic| diagnostic.severity);
    (diagnostics.into_iter().take(MAX_DIAGNOSTICS))
        .map(|diagnostic| lsp_types::Diagnostic {
            range: document.range(diagnostic.span.unwrap_or_default()),
            severity: Some(match diagnostic.severity {
                Severity::Error => DiagnosticSeverity::Error,
                Severity::Warning => DiagnosticSeverity::Warning,
            }),
            source: Some("rbsc".to_owned()),
            message: EditorMessage(&diagnostic).to_string().into(),
            ..lsp_types::Diagnostic::default()
        })
        .collect()
}

/// The edits that format a document, or `None` if it has syntax errors.
fn formatting(document: &OpenScript) -> Option<Vec<TextEdit>> {
    let formatted = format::format_text(&Source::new("", &document.text).text).ok()?;
    let whole = document.range(Span { start: 0, end: document.text.len() });
    Some(if formatted == document.text { Vec::new() } else { vec![TextEdit::new(whole, formatted)] })
}

fn handle<R: Request>(
    params: Value,
    handler: impl FnOnce(R::Params) -> RequestResult<R::Result>,
) -> RequestResult<Value> {
    let params = serde_json::from_value(params).map_err(RequestError::InvalidParams)?;
    handler(params).map(to_json)
}

fn read<N: Notification>(params: Value) -> Option<N::Params> {
    serde_json::from_value(params).ok()
}

fn to_json(result: impl serde::Serialize) -> Value {
    serde_json::to_value(result).expect("the protocol's types are JSON")
}
