//! What a compiled R-BASIC program needs in order to run.

pub mod program;
pub mod value;
