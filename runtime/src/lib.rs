//! What a compiled R-BASIC program needs in order to run.

pub mod printable;
pub mod program;
pub mod value;
