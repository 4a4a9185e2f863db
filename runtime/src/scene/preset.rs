//! The values that robots start with.

use serde::{Deserialize, Serialize};

/// A starting value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preset {
    /// What holds it.
    pub slot: Slot,
    /// The value.
    pub value: i32,
}

/// Where a robot keeps a value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Slot {
    /// The variable of this name, in lower case, if the script has one.
    Variable(String),
    /// A place of `mem`.
    Mem(u8),
}

impl std::fmt::Display for Slot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Variable(name) => f.write_str(name),
            Self::Mem(index) => write!(f, "mem[{index}]"),
        }
    }
}
