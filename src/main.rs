//! The `rbsc` command.

fn main() -> std::process::ExitCode {
    rbsc::cli::main().into()
}
