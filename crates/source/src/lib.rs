//! The text files that people write, scripts, scenarios and XS programs alike: reading and decoding them,
//! and showing what is wrong in them.
//!
//! | Module | Its job |
//! |---|---|
//! | [`source`] | A named text, with its spans, lines and encodings. |
//! | [`reading`] | From a file or a stream to a source, within a size limit. |
//! | [`diagnostic`] | Worded errors and warnings, and how a terminal shows them. |
//! | [`look_alikes`] | Characters that an input method types in place of ASCII ones. |
//! | [`toml_slips`] | Typing mistakes that a TOML parser's messages do not explain. |
//!
//! The text of this crate's own errors and hints is all in its private module `wording`.

pub mod diagnostic;
pub mod look_alikes;
pub mod reading;
pub mod source;
#[cfg(test)]
mod tests;
pub mod toml_slips;
mod wording;
