//! `rbsc build` and `--emit`: compiling without running.

use std::env::consts::EXE_EXTENSION;
use std::io::Write;
use std::path::{Path, PathBuf};

use rbsc_console::{OutputGuard, Status, printable, write_atomically, write_stdout};
use rbsc_runtime::image::Image;
use rbsc_runtime::program::Program;
use rbsc_runtime::{Engine, Settings};
use target_lexicon::{BinaryFormat, Triple};

use super::result::{CommandResult, show};
use crate::aot::{self, RunnerBinary};
use crate::codegen::{self, CodegenError, Cpu, TargetMachine};
use crate::scenario::{Input, Job};
use crate::{bytecode, ir};

/// Make a standalone executable that holds the scripts' native code and the world
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rbsc build house.bas -o house            Then ./house runs it, with no rbsc around
  rbsc build town.toml --cpu native        Tune the code to this processor
  rbsc build house.bas --emit obj --target aarch64-apple-darwin")]
pub struct BuildArgs {
    /// A script (.bas), or a scenario (.toml) that names its scripts
    file: PathBuf,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    options: BuildOptions,
}

/// What to make, for which machine, and where to put it.
#[derive(clap::Args)]
#[command(next_help_heading = "Compiling")]
pub struct BuildOptions {
    /// Show a stage of the compiler, or write an object file, instead
    #[arg(long, value_name = "STAGE", ignore_case = true)]
    pub emit: Option<EmitStage>,

    /// The file to write [default: named after FILE; listings go to standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The processors that the code runs on [default: any]
    #[arg(long, ignore_case = true, conflicts_with = "target")]
    cpu: Option<Cpu>,

    /// Emit for another system, such as x86_64-pc-windows-msvc or riscv64gc-unknown-linux-gnu
    #[arg(long, value_name = "TRIPLE", requires = "emit", value_parser = parse_target)]
    target: Option<TargetMachine>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum EmitStage {
    /// The ops that the budget counts
    Bytecode,
    /// Blocks with their guards and budget checks
    Ir,
    /// What Cranelift is given
    Clif,
    /// Machine instructions
    Asm,
    /// An object file, to link into a host program
    Obj,
}

fn parse_target(triple: &str) -> Result<TargetMachine, String> {
    let triple = triple.trim().to_ascii_lowercase().parse::<Triple>().map_err(|error| error.to_string())?;
    TargetMachine::foreign(triple).map_err(|error| error.to_string())
}

pub fn run(args: BuildArgs) -> CommandResult {
    make(&args.file, &args.input, args.options)
}

pub fn make(file: &Path, input: &Input, options: BuildOptions) -> CommandResult {
    let job = Job::open(file, input)?;
    job.warnings().for_each(|warnings| show(&warnings));
    let target = options.target.map_or_else(|| TargetMachine::host(options.cpu.unwrap_or_default()), Ok)?;
    let mut guard = OutputGuard::new(job.paths());
    let output = options.output.as_deref();
    if let Some(path) = output {
        guard.admit(path)?;
    }
    let mut output_path = |extension| match output {
        Some(path) => Ok(path.to_owned()),
        None => {
            let path = default_name(file, extension);
            guard.admit(&path).map(|()| path)
        }
    };
    match options.emit {
        None => {
            let path = output_path(EXE_EXTENSION)?;
            RunnerBinary::beside_this_program()?.write_executable(&checked_image(&job, &target)?, &path)?;
        }
        Some(EmitStage::Obj) => {
            let extension = if target.triple().binary_format == BinaryFormat::Coff { "obj" } else { "o" };
            let path = output_path(extension)?;
            let object = aot::object_file(checked_image(&job, &target)?, &target)?;
            write_atomically(&path, |out| out.write_all(&object))?;
        }
        Some(EmitStage::Bytecode) => list(&job, output, |program| Ok(bytecode::listing(program)))?,
        Some(EmitStage::Ir) => list(&job, output, |program| Ok(ir::lower(program).to_string()))?,
        Some(EmitStage::Clif) => list(&job, output, |program| Ok(codegen::clif(program, &target)))?,
        Some(EmitStage::Asm) => list(&job, output, |program| codegen::assembly(program, &target))?,
    }
    Ok(Status::Fine)
}

/// Starts the scenario once, since only here can a fault in it be shown with its line.
fn checked_image(job: &Job, target: &TargetMachine) -> Result<Image, Box<dyn std::error::Error>> {
    job.start(Settings::new(Engine::Interp))?;
    Ok(aot::image(job, target)?)
}

fn list(
    job: &Job,
    output: Option<&Path>,
    listing: impl Fn(&Program) -> Result<String, CodegenError>,
) -> Result<(), Box<dyn std::error::Error>> {
    let mut text = String::new();
    for program in &job.programs {
        if job.programs.len() > 1 {
            text += &format!("; ---- {}\n", printable(&program.name));
        }
        text += &listing(program)?;
    }
    Ok(match output {
        Some(path) => write_atomically(path, |out| out.write_all(text.as_bytes())),
        None => write_stdout(text.as_bytes()),
    }?)
}

/// The input's name with another extension, in the current folder.
fn default_name(input: &Path, extension: &str) -> PathBuf {
    let name = Path::new(input.file_name().unwrap_or_default());
    let output = name.with_extension(extension);
    if output == name { name.with_added_extension("out") } else { output }
}
