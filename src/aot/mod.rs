//! Ahead-of-time compilation: standalone executables, and object files for a host program.

mod elf;
mod executable;
mod object;

pub(crate) use elf::ElfError;
pub use executable::{RunnerBinary, RunnerError};
pub use object::object_file;
use rbsc_runtime::image::Image;

use crate::codegen::{self, CodegenError, TargetMachine};
use crate::scenario::Job;

/// Compiles every script of a job, and bundles the code with the scenario.
pub fn image(job: &Job, target: &TargetMachine) -> Result<Image, CodegenError> {
    let scripts =
        job.programs.iter().map(|program| Ok((program.clone(), codegen::generate(program, target)?)));
    Ok(Image { scene: job.scenario.scene.clone(), scripts: scripts.collect::<Result<_, _>>()? })
}
