//! JSON-RPC: what kind of message a body is, and the form of a response.

use lsp_types::json_rpc::{Error, Id};
use serde::Deserialize;
use serde_json::{Value, json};

use super::error::RequestError;

pub(super) type RequestResult<T> = Result<T, RequestError>;

pub(super) enum IncomingMessage {
    Request {
        id: Id,
        method: String,
        params: Value,
    },
    Notification {
        method: String,
        params: Value,
    },
    /// The server sends no requests, so it ignores responses.
    Response,
    /// It is answered with this error, under its id if that can be read.
    Malformed {
        id: Id,
        error: RequestError,
    },
}

impl IncomingMessage {
    pub fn parse(body: &[u8]) -> Self {
        let mut fields = match serde_json::from_slice(body) {
            Ok(Value::Object(fields)) => fields,
            Ok(_) => return Self::Malformed { id: Id::Null, error: RequestError::NotAnObject },
            Err(cause) => return Self::Malformed { id: Id::Null, error: RequestError::NotJson(cause) },
        };
        let Ok(id) = fields.get("id").map(Id::deserialize).transpose() else {
            return Self::Malformed { id: Id::Null, error: RequestError::InvalidId };
        };
        let params = fields.remove("params").unwrap_or_default();
        match (fields.remove("method"), id) {
            (Some(Value::String(method)), None | Some(Id::Null)) => Self::Notification { method, params },
            (Some(Value::String(method)), Some(id)) => Self::Request { id, method, params },
            (None, _) if fields.contains_key("result") || fields.contains_key("error") => Self::Response,
            (_, id) => Self::Malformed { id: id.unwrap_or(Id::Null), error: RequestError::InvalidMethod },
        }
    }
}

pub(super) fn response(id: Id, answer: RequestResult<Value>) -> Value {
    match answer {
        Ok(result) => json!({ "jsonrpc": "2.0", "id": id, "result": result }),
        Err(error) => {
            let error = Error { code: error.code(), message: error.to_string(), data: None };
            json!({ "jsonrpc": "2.0", "id": id, "error": error })
        }
    }
}
