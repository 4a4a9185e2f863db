//! Taking a program through the IR and Cranelift.

use cranelift_codegen::Context;
use cranelift_codegen::control::ControlPlane;
use rbsc_runtime::MachineCode;
use rbsc_runtime::abi::EntryPoint;
use rbsc_runtime::program::Program;

use crate::codegen::{CodegenError, TargetMachine, robot_loop};
use crate::ir;

/// Compiles a program to position-independent code that needs no linking.
pub fn generate(program: &Program, target: &TargetMachine) -> Result<MachineCode, CodegenError> {
    let function = ir::lower(program);
    let mut context = translate(&function, target);
    let code = compile(&mut context, target)?;
    if !code.buffer.relocs().is_empty() {
        return Err(CodegenError::NeedsLinking(target.triple().clone()));
    }
    let entry_points = function.numbered_entries().map(|(number, entry)| EntryPoint {
        pc: function[entry.block].position.pc,
        entry: number,
        need: entry.need as u16,
    });
    Ok(MachineCode { bytes: code.code_buffer().to_vec(), entry_points: entry_points.collect() })
}

/// The Cranelift IR of a program, before Cranelift optimises it.
pub fn clif(program: &Program, target: &TargetMachine) -> String {
    translate(&ir::lower(program), target).func.to_string()
}

/// The assembly of a program.
pub fn assembly(program: &Program, target: &TargetMachine) -> Result<String, CodegenError> {
    let mut context = translate(&ir::lower(program), target);
    context.set_disasm(true);
    Ok(compile(&mut context, target)?.vcode.clone().unwrap_or_default())
}

fn translate(function: &ir::Function, target: &TargetMachine) -> Context {
    Context::for_function(robot_loop::translate(function, target))
}

fn compile<'a>(
    context: &'a mut Context,
    target: &TargetMachine,
) -> Result<&'a cranelift_codegen::CompiledCode, CodegenError> {
    context
        .compile(&*target.isa, &mut ControlPlane::default())
        .map_err(|error| CodegenError::Cranelift(error.inner))
}
