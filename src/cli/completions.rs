//! `rbsc completions`.

use std::io::{self, Write};

use clap_complete::Shell;
use rbsc_console::Status;

use super::result::CommandResult;

/// Print a script that lets a shell complete rbsc's commands and options
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rbsc completions bash > ~/.local/share/bash-completion/completions/rbsc")]
pub struct CompletionsArgs {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: CompletionsArgs, mut definition: clap::Command) -> CommandResult {
    // The generator panics if it cannot write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut definition, "rbsc", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Fine)
}
