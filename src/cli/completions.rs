//! `rbsc completions`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;
use rbsc_console::Status;

use super::{Cli, Outcome};

/// Print a script that lets a shell complete rbsc's commands and options
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rbsc completions bash > ~/.local/share/bash-completion/completions/rbsc")]
pub struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: Args) -> Outcome {
    // The generator panics if it cannot write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "rbsc", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Fine)
}
