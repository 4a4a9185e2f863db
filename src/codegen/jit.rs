//! Compiling a program for this process.

#![expect(unsafe_code, reason = "only the compiler can vouch for its code")]

use rbsc_runtime::program::Program;
use rbsc_runtime::{Engine, Script};

use crate::codegen::{CodegenError, Cpu, TargetMachine, generate};

/// Makes a program ready to run on an engine. For the JIT that compiles it for this processor.
pub fn load(program: Program, engine: Engine) -> Result<Script, CodegenError> {
    match engine {
        Engine::Jit => compile_for_host(program),
        Engine::Interp => Ok(Script::interpreted(program)),
    }
}

fn compile_for_host(program: Program) -> Result<Script, CodegenError> {
    let code = generate(&program, &TargetMachine::host(Cpu::Native)?)?;
    // SAFETY: The code has just been generated from this program, for this processor.
    unsafe { Script::compiled(program, &code) }.map_err(CodegenError::ExecutableMemory)
}
