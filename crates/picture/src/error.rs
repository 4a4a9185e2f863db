//! The crate's error.

use std::io;

/// Why a picture cannot be encoded.
#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    /// The PNG encoder has failed.
    Png(#[source] png::EncodingError),
    /// The GIF encoder has failed.
    Gif(#[source] gif::EncodingError),
}

/// For callers that encode a picture while they write its file.
impl From<PictureError> for io::Error {
    fn from(error: PictureError) -> Self {
        Self::other(error)
    }
}
