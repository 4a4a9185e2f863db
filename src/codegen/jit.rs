//! Putting generated code into this process.

use std::sync::Mutex;

use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, ModuleResult, default_libcall_names};
use rbsc_runtime::abi::ThinkFn;
use rbsc_runtime::program::Program;
use rbsc_runtime::{MachineCode, NativeCode, Script};

use crate::codegen::{CodegenError, Cpu, Target, generate};

pub(super) fn load(program: Program) -> Result<Script, CodegenError> {
    let target = Target::host(Cpu::Native)?;
    let code = generate(&program, &target)?;
    let mut module = JITModule::new(JITBuilder::with_isa(target.isa.clone(), default_libcall_names()));
    let address = define(&mut module, &target, &code.bytes);
    let owner = Box::new(CodeOwner(Mutex::new(Some(module))));
    let address = address.map_err(CodegenError::new)?;
    // SAFETY: The address is that of the function generated from `program`, which has this signature.
    // It stays mapped until `owner` is dropped.
    let native = unsafe {
        NativeCode::new(std::mem::transmute::<*const u8, ThinkFn>(address), code.entry_points, owner)
    };
    Ok(Script::compiled(program, native))
}

#[expect(clippy::result_large_err, reason = "the error type is Cranelift's")]
fn define(module: &mut JITModule, target: &Target, bytes: &[u8]) -> ModuleResult<*const u8> {
    let function = module.declare_anonymous_function(&target.signature())?;
    module.define_function_bytes(function, MachineCode::ALIGNMENT, bytes, &[])?;
    module.finalize_definitions()?;
    Ok(module.get_finalized_function(function))
}

/// Frees a module's memory, which dropping the module alone does not. The lock only makes it `Sync`.
struct CodeOwner(Mutex<Option<JITModule>>);

impl Drop for CodeOwner {
    fn drop(&mut self) {
        if let Ok(Some(module)) = self.0.get_mut().map(Option::take) {
            // SAFETY: The owner is dropped with the last script that could call the code.
            unsafe { module.free_memory() }
        }
    }
}
