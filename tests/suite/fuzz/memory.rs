//! Generated code is freed with its script. Only Linux tells a process its size without more libraries.

use std::process::Command;

use rbsc::source::Source;
use rbsc::{bytecode, codegen};
use rbsc_runtime::Engine;

use crate::support::finish;

/// The number of programs to compile. The test measures only when this is set.
const PROGRAMS: &str = "RBSC_TEST_PROGRAMS";

/// Kibibytes in memory and of address space. Pages of the executable come and go, and do not count.
fn sizes() -> [i64; 2] {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    ["RssAnon:", "VmSize:"].map(|key| {
        let value = status.lines().find_map(|line| line.strip_prefix(key)).unwrap();
        value.trim_end_matches("kB").trim().parse().unwrap()
    })
}

#[test]
fn compiling_and_dropping_programs_leaves_memory_flat() {
    let Ok(programs) = std::env::var(PROGRAMS) else {
        // Other tests would disturb the figures, so this one runs again in a process of its own.
        let mut alone = Command::new(std::env::current_exe().unwrap());
        let finished = finish(alone.arg("leaves_memory_flat").env(PROGRAMS, "300"));
        return assert!(finished.stdout.contains("1 passed"), "{}", finished.stdout);
    };
    let compile = |number: u32| {
        let text = format!("mem[n] = n * {number}\nif check(FRONT) == EMPTY then step else turn RIGHT");
        drop(codegen::load(bytecode::compile(&Source::new("test.bas", text)).unwrap(), Engine::Jit).unwrap());
    };
    (0..30).for_each(compile);
    let before = sizes();
    (0..programs.parse().unwrap()).for_each(compile);
    let after = sizes();
    println!("KiB in memory and of address space: {before:?} before, {after:?} after {programs} programs");
    // A page lost for each of 300 programs would be 1,200 KiB.
    assert!(after[0] - before[0] < 600 && after[1] - before[1] < 600);
}
