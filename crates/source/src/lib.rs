//! The text files that people write, scripts, scenarios and XS programs alike: reading and decoding them,
//! and showing what is wrong in them.

pub mod diagnostic;
pub mod look_alikes;
pub mod reading;
pub mod source;
pub mod toml_slips;
