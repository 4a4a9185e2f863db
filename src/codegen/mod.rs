//! Code generation with Cranelift. The JIT, executables and object files all use the same machine code.

mod blocks;
mod compile;
mod error;
mod insts;
mod jit;
mod loop_state;
mod memory;
mod robot;
mod robot_loop;
mod script_loops;
mod target;

pub use compile::{assembly, clif, generate};
pub use error::CodegenError;
pub use jit::load;
pub use target::{Cpu, TargetMachine};
