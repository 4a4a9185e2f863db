//! The text of the errors and warnings, in a file for each area. Nothing imports it.

#[cfg(feature = "studio")]
mod studio;
