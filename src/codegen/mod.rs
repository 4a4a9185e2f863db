//! Code generation with Cranelift. The JIT, executables and object files all use the same machine code.

mod blocks;
mod insts;
mod jit;
mod memory;
mod robot;
mod robot_loop;
mod target;

use cranelift_codegen::Context;
use cranelift_codegen::control::ControlPlane;
use rbsc_runtime::abi::{EntryPoint, Header};
use rbsc_runtime::program::Program;
use rbsc_runtime::{Engine, MachineCode, Script};

pub use target::{Cpu, Target};

use crate::ir;

/// Why no native code could be made.
#[derive(Debug, thiserror::Error)]
#[error("cannot generate native code: {0}")]
pub struct CodegenError(String);

impl CodegenError {
    pub(crate) fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// Makes a program ready to run on an engine. For the JIT that compiles it for this processor.
pub fn load(program: Program, engine: Engine) -> Result<Script, CodegenError> {
    match engine {
        Engine::Jit => jit::load(program),
        Engine::Interp => Ok(Script::interpreted(program)),
    }
}

/// Compiles a program to position-independent code that needs no linking.
pub fn generate(program: &Program, target: &Target) -> Result<MachineCode, CodegenError> {
    let function = ir::lower(program);
    let mut context = translate(&function, target);
    let code = compile(&mut context, target)?;
    if !code.buffer.relocs().is_empty() {
        return Err(CodegenError::new(format!("the code for {} would need linking", target.triple())));
    }
    let entry_points = function.entries.iter().zip(Header::FIRST_ENTRY..).map(|(entry, number)| EntryPoint {
        pc: function[entry.block].place.pc,
        entry: number,
        need: entry.need as u16,
    });
    Ok(MachineCode { bytes: code.code_buffer().to_vec(), entry_points: entry_points.collect() })
}

/// The Cranelift IR of a program, before Cranelift optimises it.
pub fn clif(program: &Program, target: &Target) -> String {
    translate(&ir::lower(program), target).func.to_string()
}

/// The assembly of a program.
pub fn assembly(program: &Program, target: &Target) -> Result<String, CodegenError> {
    let mut context = translate(&ir::lower(program), target);
    context.set_disasm(true);
    Ok(compile(&mut context, target)?.vcode.clone().unwrap_or_default())
}

fn translate(function: &ir::Function, target: &Target) -> Context {
    Context::for_function(robot_loop::translate(function, target))
}

fn compile<'a>(
    context: &'a mut Context,
    target: &Target,
) -> Result<&'a cranelift_codegen::CompiledCode, CodegenError> {
    context
        .compile(&*target.isa, &mut ControlPlane::default())
        .map_err(|error| CodegenError::new(error.inner))
}
