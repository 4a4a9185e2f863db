//! Why no native code could be made.

use std::io;

use cranelift_codegen::isa::LookupError;
use cranelift_codegen::settings::SetError;
use cranelift_module::ModuleError;
use target_lexicon::Triple;

/// Why no native code could be made.
#[derive(Debug, thiserror::Error)]
pub enum CodegenError {
    /// Cranelift cannot generate code for this machine.
    UnsupportedHost {
        /// Why, in Cranelift's words.
        reason: &'static str,
    },
    /// Generated code cannot share the runtime's layouts on this target.
    UnsupportedTarget(Triple),
    /// Cranelift has no backend for the target.
    NoBackend(LookupError),
    /// Cranelift refuses a setting.
    Setting(SetError),
    /// Cranelift refuses the target's flags, or fails on the function.
    Cranelift(cranelift_codegen::CodegenError),
    /// The code for this target has relocations.
    NeedsLinking(Triple),
    /// The system refuses executable memory.
    ExecutableMemory(io::Error),
    /// An object file for this target cannot take the code or the image.
    ObjectContent(Triple, Box<ModuleError>),
    /// An object file cannot be written in this target's format.
    ObjectFormat(Triple, cranelift_object::object::write::Error),
}
