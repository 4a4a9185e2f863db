//! Why a text names no shard.

use std::fmt;

use crate::shard::InvalidShard;

impl fmt::Display for InvalidShard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("write it as I/N, with I from 1 to N, such as 2/8")
    }
}
