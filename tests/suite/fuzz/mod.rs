//! `rbsc fuzz`, and the memory of generated code.

mod command;
#[cfg(target_os = "linux")]
mod memory;
