//! Why an image or a session cannot be loaded.

use std::fmt::{self, Display, Formatter};

use crate::image::{ImageError, STAMP};
use crate::session::{MAX_BYTES, Malformation, SessionError, VERSION};

impl Display for ImageError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::OtherRuntime(stamp) => write!(
                f,
                "this program was built by rbsc {stamp}, but its runtime is {STAMP}: build it again"
            ),
            Self::Damaged => write!(f, "this program is damaged: build it again"),
            Self::Memory(cause) => write!(f, "cannot load the program's native code: {cause}"),
        }
    }
}

impl Display for SessionError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotASession => write!(f, "this is not a saved session"),
            Self::Version(version) => {
                write!(
                    f,
                    "the session has format version {version}, and this rbsc reads versions 1 to {VERSION}"
                )?;
                if *version > VERSION {
                    write!(f, ": a newer rbsc is needed")?;
                }
                Ok(())
            }
            Self::Truncated => write!(f, "the session is cut short: the end of the file is missing"),
            Self::Checksum => {
                write!(f, "the session has been edited or damaged: its checksum does not match")
            }
            Self::TooLarge => write!(f, "the session is over the limit of {} GiB", MAX_BYTES >> 30),
            Self::Malformed(how) => write!(f, "the session is malformed: {how}"),
            Self::World(cause) => write!(f, "the session's world cannot be loaded: {cause}"),
            Self::Robot(cause) => write!(f, "the session is malformed: {cause}"),
        }
    }
}

impl Display for Malformation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::UnreadableRecord => "a record cannot be read",
            Self::TickOutOfRange => "no run reaches its tick",
            Self::PartsOutOfRange => "no run builds that many parts",
            Self::NoSuchScript => "a robot has no script",
            Self::TrailingBytes => "something follows the last robot",
        })
    }
}
