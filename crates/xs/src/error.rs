//! The errors that the crate's callers get. Those of an XS program are shown by its session.

use std::io;

/// Why a session cannot start.
#[derive(Debug, thiserror::Error)]
pub enum XsStartError {
    /// The system gives no thread with a large enough stack.
    Thread(#[source] io::Error),
    /// The terminal cannot be set up for editing.
    LineEditor(#[source] rustyline::error::ReadlineError),
}

/// Why the picture or the sound of a session cannot be encoded.
#[derive(Debug, thiserror::Error)]
pub enum RecordingError {
    /// The PNG encoder has failed.
    Png(#[source] png::EncodingError),
    /// The WAV encoder has failed.
    Wav(#[source] hound::Error),
}
