//! The command line. Each subcommand has a file, with its `Args` and a `run` that gives an [`Outcome`].

mod advice;
mod build;
mod check;
mod completions;
mod engine;
mod fmt;
mod fuzz;
mod lsp;
mod pictures;
mod run;
#[cfg(feature = "studio")]
mod studio;
mod sweep;
mod watch;
mod xs;

use std::error::Error;
use std::io;
use std::path::Path;

use crate::diagnostic::Diagnostics;
use crate::script_file::ScriptFile;
use crate::source::Encoding;
use clap::{Parser, Subcommand};
use rbsc_console::{Status, fail_with, parse_arguments};

/// How a subcommand ends. Any error gives exit status 1, and [`Diagnostics`] are shown with their source.
type Outcome = Result<Status, Box<dyn Error>>;

/// Compiles R-BASIC to native code, and runs it on robots that build houses.
#[derive(Parser)]
#[command(name = "rbsc", version, after_help = run::EXAMPLES)]
#[command(
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    arg_required_else_help = true
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    run: run::Args,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Args),
    Fmt(fmt::Args),
    Fuzz(fuzz::Args),
    Sweep(sweep::Args),
    Lsp(lsp::Args),
    Build(build::Args),
    Xs(xs::Args),
    #[cfg(feature = "studio")]
    Studio(studio::Args),
    #[cfg(not(feature = "studio"))]
    #[command(hide = true)]
    Studio {
        #[arg(allow_hyphen_values = true)]
        _arguments: Vec<String>,
    },
    Completions(completions::Args),
}

/// Does what the arguments of the process ask.
pub fn main() -> Status {
    let cli: Cli = parse_arguments();
    let outcome = match cli.command {
        None => run::run(cli.run),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Fmt(args)) => fmt::run(args),
        Some(Command::Fuzz(args)) => fuzz::run(args),
        Some(Command::Sweep(args)) => sweep::run(args),
        Some(Command::Lsp(args)) => lsp::run(args),
        Some(Command::Build(args)) => build::run(args),
        Some(Command::Xs(args)) => xs::run(args),
        #[cfg(feature = "studio")]
        Some(Command::Studio(args)) => studio::run(args),
        #[cfg(not(feature = "studio"))]
        Some(Command::Studio { .. }) => {
            Err("this rbsc was built without the feature `studio`; try `--png`".into())
        }
        Some(Command::Completions(args)) => completions::run(args),
    };
    outcome.unwrap_or_else(report)
}

fn report(error: Box<dyn Error>) -> Status {
    if let Some(diagnostics) = error.downcast_ref::<Diagnostics>() {
        show(diagnostics);
        Status::BadInput
    } else if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        Status::Fine
    } else {
        fail_with(error)
    }
}

/// The file name that stands for standard input.
const PIPED: &str = "-";

/// Reads a script from a file or from standard input.
fn read_script(file: &Path, encoding: Option<&'static Encoding>) -> Result<ScriptFile, Diagnostics> {
    if file == PIPED {
        ScriptFile::read_stream("<stdin>", io::stdin(), encoding)
    } else {
        ScriptFile::read(file, encoding)
    }
}

/// Writes errors or warnings to standard error.
fn show(diagnostics: &Diagnostics) {
    rbsc_console::complain(format_args!("{diagnostics:#}\n"));
}
