//! The option `--engine`.

use rbsc_runtime::Engine;

#[derive(Clone, Copy, clap::Args)]
pub struct EngineOption {
    /// What runs the scripts; both give the same results
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    engine: EngineName,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum EngineName {
    /// Native code, with the tuned searches.
    #[default]
    Jit,
    /// The reference interpreter, with plain breadth-first search.
    Interp,
}

impl EngineOption {
    pub fn chosen(self) -> Engine {
        match self.engine {
            EngineName::Jit => Engine::Jit,
            EngineName::Interp => Engine::Interp,
        }
    }
}
