//! The words of every error and warning. Nothing imports this module: it holds only `Display` and `From`.

mod fuzz;
mod scenario;
mod session;
mod shard;
mod sweep;
