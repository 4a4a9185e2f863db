//! `rbsc fmt`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rbsc_console::{Status, printable};

use super::result::{CommandResult, report};
use super::script_input::{STDIN_PATH, read_script};
use crate::format::format;
use crate::source::{Encoding, encoding_named};

/// Lay scripts out in the standard style, keeping their comments, encoding and line ends
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  rbsc fmt builder.bas\n  rbsc fmt --check builder.bas courier.bas")]
pub struct FmtArgs {
    /// The scripts to rewrite; `-` formats standard input to standard output
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Write nothing; name the files that would change, and exit with status 1 if there are any
    #[arg(long)]
    check: bool,

    /// The encoding of files without a byte order mark, such as cp932 [default: detected]
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    encoding: Option<&'static Encoding>,
}

pub fn run(args: FmtArgs) -> CommandResult {
    let mut status = Status::Fine;
    for file in &args.files {
        if format_file(file, &args).unwrap_or_else(report) != Status::Fine {
            status = Status::BadInput;
        }
    }
    Ok(status)
}

fn format_file(file: &Path, args: &FmtArgs) -> CommandResult {
    let script = read_script(file, args.encoding)?;
    let source = script.source();
    let formatted = format(source)?.text;
    let has_changed = formatted != source.text;
    if args.check && has_changed {
        rbsc_console::unless_closed(writeln!(io::stdout(), "{} is not formatted", printable(&source.name)))?;
        return Ok(Status::BadInput);
    }
    if file == STDIN_PATH && !args.check {
        rbsc_console::write_stdout(&script.rewrite(&formatted)?)?;
    } else if has_changed {
        let bytes = script.rewrite(&formatted)?;
        rbsc_console::write_atomically(file, |out| out.write_all(&bytes))?;
    }
    Ok(Status::Fine)
}
