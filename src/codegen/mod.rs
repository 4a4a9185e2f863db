//! Native code for a program.

use rbsc_runtime::program::Program;
use rbsc_runtime::{Engine, Script};

/// Why no native code could be made.
#[derive(Debug, thiserror::Error)]
#[error("cannot generate native code: {0}")]
pub struct CodegenError(String);

/// Makes a program ready to run on an engine.
pub fn load(program: Program, _engine: Engine) -> Result<Script, CodegenError> {
    Ok(Script::interpreted(program))
}
