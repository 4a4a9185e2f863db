//! What the journal says beside the prints, before it is worded.

use rbsc_runtime::RuntimeError;

/// What has gone wrong on a line.
#[derive(Clone, Copy)]
pub(crate) enum RobotFault {
    Error(RuntimeError),
    Overrun,
}

/// A remark of the journal's own.
pub(crate) enum JournalNote {
    /// Later prints of this line are left out.
    Folded { line: u32, reason: FoldReason },
    /// This many prints were left out in all.
    HiddenPrints(u64),
    /// What an overrun is, for the first one.
    Overrun,
}

/// Why the prints of a line are left out.
pub(crate) enum FoldReason {
    ManyLines,
    Restart,
    EndlessLoop,
    SameText,
}

/// One kind of fault on one line, and how often it has happened.
pub(crate) struct FaultTotal {
    pub fault: RobotFault,
    pub script: String,
    pub line: u32,
    pub times: u64,
}
