//! The text of the crate's errors.

use std::fmt;

use crate::error::PictureError;

impl fmt::Display for PictureError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Png(cause) => write!(f, "{cause}"),
            Self::Gif(cause) => write!(f, "{cause}"),
        }
    }
}
