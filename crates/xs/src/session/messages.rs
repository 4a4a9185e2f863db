//! What a session tells its user, before it is worded.

use crate::brick::{BrickHint, LinkFailure};
use crate::front::FormErrorKind;
use crate::link::EvalErrorKind;

/// The first line of an error.
pub enum ErrorHeading<'a> {
    /// A form was not sent to the brick.
    Refused(&'a FormErrorKind),
    /// The program called `read` on faulty input.
    Unreadable(&'a FormErrorKind),
    /// An evaluation has failed. `object` is as the printer shows it.
    Failed { kind: EvalErrorKind, object: Option<String> },
}

/// The second line of an error: the names of what was under way, outermost first.
pub struct Backtrace(pub Vec<String>);

/// How to put a run-time error right.
pub enum EvalAdvice {
    OnlyOutermost { name: String },
    NearName(String),
    FreeHeap,
    ShrinkStack,
    RestoreLink(LinkFailure),
    MakeTripOneForm(LinkFailure),
}

/// A line of the session's own.
pub enum SessionNotice {
    Greeting,
    Farewell,
    Interrupted,
    NoReply(LinkFailure),
    Note(BrickHint),
    Help(EvalAdvice),
}
