//! `rbsc lsp`.

use std::io::{self, IsTerminal};

use rbsc_console::Status;

use super::result::CommandResult;

/// Serve an editor: diagnostics, completion, hover, rename and formatting
#[derive(clap::Args)]
#[command(after_help = "Example, in Neovim's init.lua:
  vim.filetype.add({ extension = { bas = 'rbasic' } })
  vim.lsp.config('rbsc', { cmd = { 'rbsc', 'lsp' }, filetypes = { 'rbasic' } })
  vim.lsp.enable('rbsc')")]
pub struct LspArgs {
    /// Changes nothing: standard input and output are the only transport, but some editors pass this
    #[arg(long = "stdio")]
    _stdio: bool,
}

pub fn run(_: LspArgs) -> CommandResult {
    if io::stdin().is_terminal() {
        rbsc_console::complain(
            "This command is for an editor to start; see `rbsc lsp --help`. Ctrl-C ends it.",
        );
    }
    // The protocol asks for status 1 if the editor leaves without a `shutdown` request.
    let was_shut_down = crate::lsp::serve(io::stdin().lock(), io::stdout().lock())?;
    Ok(if was_shut_down { Status::Fine } else { Status::BadInput })
}
