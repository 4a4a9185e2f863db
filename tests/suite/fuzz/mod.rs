//! The fuzzer, and the properties that share its generator.

mod command;
#[cfg(target_os = "linux")]
mod memory;
mod properties;
mod shrinking;
mod small;
