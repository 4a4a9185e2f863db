//! A run-time error while it is still on the brick.

use crate::link::{EvalErrorKind, TaggedWord};

/// The kind of an error, and the object to show with it.
#[derive(Clone, Copy, Debug)]
pub struct EvalError {
    pub kind: EvalErrorKind,
    pub object: Option<TaggedWord>,
}

impl EvalError {
    #[inline]
    pub fn with(kind: EvalErrorKind, object: TaggedWord) -> Self {
        Self { kind, object: Some(object) }
    }
}

impl From<EvalErrorKind> for EvalError {
    #[inline]
    fn from(kind: EvalErrorKind) -> Self {
        Self { kind, object: None }
    }
}
