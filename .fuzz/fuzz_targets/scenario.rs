//! Any bytes as a scenario: reading, messages, and making its world.

#![no_main]

use rbsc::bytecode;
use rbsc::diagnostic::Diagnostics;
use rbsc::scenario::Scenario;
use rbsc::source::Source;
use rbsc_runtime::{Engine, Script, Settings};

/// Larger worlds are valid, but slow to make.
const MAX_CELLS: u64 = 20_000;

fn open(bytes: &[u8]) -> Result<(), Diagnostics> {
    let scenario = Scenario::parse(Source::decode("fuzz.toml", bytes, None)?)?;
    let scene = &scenario.scene;
    if scene.size.into_iter().chain(scene.tile).map(u64::from).product::<u64>() <= MAX_CELLS {
        let script = Script::interpreted(bytecode::compile(&Source::new("fuzz.bas", "a = mem[0]"))?);
        let simulation =
            scenario.start(&vec![script; scenario.scripts.len()], Settings::new(Engine::Interp))?;
        rbsc_console::misses(&simulation, &scene.goal.checks);
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(errors) = open(bytes) {
        drop(errors.to_string());
    }
});
