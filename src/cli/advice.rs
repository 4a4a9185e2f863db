//! What to write in place of a command line that is neither a subcommand nor one file to run.

use std::path::{Path, PathBuf};

use rbsc_console::Misuse;

use crate::diagnostic::nearest;
use crate::scenario::is_scenario;

/// Checks the words that were taken for files. `definition` is slow, so it is called only after a mistake.
pub fn check_words(
    first: &Path,
    others: &[PathBuf],
    definition: fn() -> clap::Command,
) -> Result<(), Misuse> {
    if others.is_empty() && first.exists() {
        return Ok(());
    }
    let cli = definition();
    let subcommands = || cli.get_subcommands().map(clap::Command::get_name);
    let word = first.to_string_lossy();
    let rest = others.iter().map(|other| other.to_string_lossy()).collect::<Vec<_>>().join(" ");
    let files = if others.is_empty() { "FILE" } else { &rest };
    Err(Misuse(match (nearest(&word, subcommands()), others) {
        _ if word == "run" => format!("a run needs no subcommand: write `rbsc {files}`"),
        (Some(name), _) if name == word => {
            format!("a subcommand comes before its options: write `rbsc {name} {files}`")
        }
        (Some(name), _) => format!("there is no subcommand `{word}`: did you mean `rbsc {name} {files}`?"),
        (None, []) => return Ok(()),
        (None, [second]) if subcommands().any(|name| second == name) => {
            format!("a subcommand comes first: write `rbsc {rest} {word}`")
        }
        (None, _) if !first.exists() && first.extension().is_none() => {
            format!("`{word}` is neither a file nor a subcommand: `rbsc --help` lists the subcommands")
        }
        (None, [second]) if is_scenario(first) != is_scenario(second) => {
            let (script, world) = if is_scenario(first) { (&*rest, &*word) } else { (&*word, &*rest) };
            format!("a script's world is an option: write `rbsc {script} --world {world}`")
        }
        (None, _) => format!("a run takes one file: to compare several, write `rbsc sweep {word} {rest}`"),
    }))
}
