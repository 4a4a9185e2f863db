//! The `rbsc` command.

fn main() {}
