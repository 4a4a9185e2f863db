//! The command line. Each subcommand has a module, with its options and a function `run`.

mod advice;
mod build;
mod check;
mod completions;
mod engine;
mod fmt;
mod fuzz;
mod lsp;
mod pictures;
mod result;
mod run;
mod script_input;
#[cfg(feature = "studio")]
mod studio;
mod sweep;
mod watch;
mod xs;

use clap::{CommandFactory, Parser, Subcommand};
use rbsc_console::{Status, parse_arguments};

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
    command: Option<CliCommand>,

    #[command(flatten)]
    run: run::RunArgs,
}

#[derive(Subcommand)]
enum CliCommand {
    Check(check::CheckArgs),
    Fmt(fmt::FmtArgs),
    Fuzz(fuzz::FuzzArgs),
    Sweep(sweep::SweepArgs),
    Lsp(lsp::LspArgs),
    Build(build::BuildArgs),
    Xs(xs::XsArgs),
    #[cfg(feature = "studio")]
    Studio(studio::StudioArgs),
    #[cfg(not(feature = "studio"))]
    #[command(hide = true)]
    Studio {
        #[arg(allow_hyphen_values = true)]
        _arguments: Vec<String>,
    },
    Completions(completions::CompletionsArgs),
}

/// Does what the arguments of the process ask.
pub fn main() -> Status {
    let cli: Cli = parse_arguments();
    let outcome = match cli.command {
        None => run::run(cli.run, Cli::command),
        Some(CliCommand::Check(args)) => check::run(args),
        Some(CliCommand::Fmt(args)) => fmt::run(args),
        Some(CliCommand::Fuzz(args)) => fuzz::run(args),
        Some(CliCommand::Sweep(args)) => sweep::run(args),
        Some(CliCommand::Lsp(args)) => lsp::run(args),
        Some(CliCommand::Build(args)) => build::run(args),
        Some(CliCommand::Xs(args)) => xs::run(args),
        #[cfg(feature = "studio")]
        Some(CliCommand::Studio(args)) => studio::run(args),
        #[cfg(not(feature = "studio"))]
        Some(CliCommand::Studio { .. }) => {
            Err("this rbsc was built without the feature `studio`; try `--png`".into())
        }
        Some(CliCommand::Completions(args)) => completions::run(args, Cli::command()),
    };
    outcome.unwrap_or_else(result::report)
}
