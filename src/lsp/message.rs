//! JSON-RPC: what kind of message a body is, and the form of a response.

use lsp_types::ErrorCodes;
use lsp_types::json_rpc::{Error, Id};
use serde::Deserialize;
use serde_json::{Value, json};

pub(super) type Answer<T> = Result<T, Error>;

pub(super) enum Message {
    Request {
        id: Id,
        method: String,
        params: Value,
    },
    Notification {
        method: String,
        params: Value,
    },
    /// The server asks nothing, so it has no use for one.
    Response,
    /// It is answered with this error, under its id if that can be read.
    Malformed {
        id: Id,
        error: Error,
    },
}

impl Message {
    pub fn parse(body: &[u8]) -> Self {
        let mut fields = match serde_json::from_slice(body) {
            Ok(Value::Object(fields)) => fields,
            Ok(_) => return Self::invalid(Id::Null, "a message must be a JSON object"),
            Err(error) => {
                let error = failure(ErrorCodes::ParseError, format!("the message is not JSON: {error}"));
                return Self::Malformed { id: Id::Null, error };
            }
        };
        let Ok(id) = fields.get("id").map(Id::deserialize).transpose() else {
            return Self::invalid(Id::Null, "`id` must be a whole number or a string");
        };
        let params = fields.remove("params").unwrap_or_default();
        match (fields.remove("method"), id) {
            (Some(Value::String(method)), None | Some(Id::Null)) => Self::Notification { method, params },
            (Some(Value::String(method)), Some(id)) => Self::Request { id, method, params },
            (None, _) if fields.contains_key("result") || fields.contains_key("error") => Self::Response,
            (_, id) => Self::invalid(id.unwrap_or(Id::Null), "`method` must be a string"),
        }
    }

    fn invalid(id: Id, reason: &str) -> Self {
        Self::Malformed { id, error: failure(ErrorCodes::InvalidRequest, reason) }
    }
}

pub(super) fn response(id: Id, answer: Answer<Value>) -> Value {
    match answer {
        Ok(result) => json!({ "jsonrpc": "2.0", "id": id, "result": result }),
        Err(error) => json!({ "jsonrpc": "2.0", "id": id, "error": error }),
    }
}

pub(super) fn failure(code: ErrorCodes, message: impl ToString) -> Error {
    Error { code, message: message.to_string(), data: None }
}
