//! Compiling a program for this process.

#![expect(unsafe_code, reason = "only the compiler can vouch for its code")]

use rbsc_runtime::Script;
use rbsc_runtime::program::Program;

use crate::codegen::{CodegenError, Cpu, Target, generate};

pub(super) fn load(program: Program) -> Result<Script, CodegenError> {
    let code = generate(&program, &Target::host(Cpu::Native)?)?;
    // SAFETY: The code has just been generated from this program, for this processor.
    unsafe { Script::compiled(program, &code) }.map_err(CodegenError::new)
}
