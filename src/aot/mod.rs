//! Ahead-of-time compilation: standalone executables, and object files for a host program.

mod elf;
mod executable;
mod object;

use rbsc_runtime::image::Image;

pub use executable::{Runner, RunnerError};
pub use object::object_file;

use crate::codegen::{self, CodegenError, Target};
use crate::scenario::Job;

/// Compiles every script of a job, and bundles the code with the scenario.
pub fn image(job: &Job, target: &Target) -> Result<Image, CodegenError> {
    let scripts =
        job.programs.iter().map(|program| Ok((program.clone(), codegen::generate(program, target)?)));
    Ok(Image { scene: job.scenario.scene.clone(), scripts: scripts.collect::<Result<_, _>>()? })
}
