//! An executable is a copy of the runner, a small program that comes with `rbsc`, with an image inside.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use rbsc_console::write_executable;
use rbsc_runtime::image::{Image, SECTION, STAMP};
use rbsc_runtime::image_locator::IS_ELF;

use super::elf;

/// Why there is no runner to build with.
#[derive(Debug, thiserror::Error)]
pub enum RunnerError {
    /// It is missing, or cannot be started.
    Unusable {
        /// Where it should be.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// It has another stamp than this `rbsc`.
    Mismatched(PathBuf),
}

/// The program that executables are made from.
pub struct RunnerBinary {
    bytes: Vec<u8>,
}

impl RunnerBinary {
    /// The runner in the folder of the running program.
    pub fn beside_this_program() -> Result<Self, RunnerError> {
        let name = PathBuf::from(format!("rbsc-runner{EXE_SUFFIX}"));
        match std::env::current_exe().and_then(fs::canonicalize) {
            Ok(program) => Self::open(&program.with_file_name(name)),
            Err(cause) => Err(RunnerError::Unusable { path: name, cause }),
        }
    }

    /// The runner at a path, if it was built from the same code as this library.
    pub fn open(path: &Path) -> Result<Self, RunnerError> {
        let unusable = |cause| RunnerError::Unusable { path: path.to_owned(), cause };
        // With no image inside, all that a runner does is say its stamp and its build.
        let answer = Command::new(path).output().map_err(unusable)?;
        if answer.stdout.trim_ascii() != format!("{STAMP} {}", env!("RBSC_RUNNER_BUILD")).as_bytes() {
            return Err(RunnerError::Mismatched(path.to_owned()));
        }
        Ok(Self { bytes: fs::read(path).map_err(unusable)? })
    }

    /// Writes an executable that runs an image, which must be for this machine.
    pub fn write_executable(self, image: &Image, path: &Path) -> io::Result<()> {
        write_executable(path, |out| embed(self.bytes, image.to_bytes(), out))
    }
}

fn embed(runner: Vec<u8>, image: Vec<u8>, out: &mut impl Write) -> io::Result<()> {
    if IS_ELF {
        out.write_all(&elf::with_image(runner, &image).map_err(io::Error::other)?)
    } else {
        embed_as_section(runner, image, out).map_err(io::Error::other)
    }
}

fn embed_as_section(runner: Vec<u8>, image: Vec<u8>, out: &mut impl Write) -> Result<(), libsui::Error> {
    if cfg!(windows) {
        libsui::PortableExecutable::from(&runner)?.write_resource(SECTION, image)?.build(out)
    } else {
        libsui::Macho::from(runner)?.write_section(SECTION, image)?.build_and_sign(out)
    }
}
