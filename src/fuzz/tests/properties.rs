//! Seeded properties of the engines, on random programs in random worlds.

use std::num::NonZeroUsize;

use rbsc_runtime::{Engine, Script, Settings, Until};

use crate::fuzz::difference::first_difference;
use crate::fuzz::lockstep::check;
use crate::fuzz::{Coverage, FuzzCase, generate};
use crate::source::Source;
use crate::{bytecode, codegen};

/// A seed's case, with no more work than a debug build does in a moment.
fn quick_case(seed: u64) -> FuzzCase {
    let mut case = generate(seed, None);
    case.scene.robots.truncate(40);
    case.plan.work_limit = case.plan.work_limit.map(|limit| limit.min(150_000));
    case
}

fn scripts_of(case: &FuzzCase) -> Vec<Script> {
    let programs = case.scripts.iter().map(|text| bytecode::compile(&Source::new("test.bas", text)).unwrap());
    programs.map(|program| codegen::load(program, Engine::Jit).unwrap()).collect()
}

#[test]
fn the_engines_agree_after_every_tick() {
    let mut coverage = Coverage::default();
    for seed in 0..300 {
        let case = quick_case(seed);
        if let Err(fault) = check(&case, &mut coverage) {
            panic!("seed {seed}: {fault}\n{}\n{:?}", case.scripts.join("\n"), case.plan);
        }
    }
    assert_eq!(coverage.missing(), [""; 0], "the generator has become too weak");
}

#[test]
fn results_never_depend_on_the_thread_count() {
    for (seed, case) in
        (1000..).map(|seed| (seed, quick_case(seed))).filter(|(_, case)| case.scene.robots.len() > 8).take(12)
    {
        let scripts = scripts_of(&case);
        let run = |engine, threads| {
            let settings = Settings { engine, threads: NonZeroUsize::new(threads).unwrap(), eager: true };
            let mut simulation = case.scene.start(&scripts, settings).unwrap();
            simulation.keep_events(10_000);
            simulation.run(40, Until::Asleep);
            (simulation.take_events(), simulation)
        };
        let (expected_events, expected) = run(Engine::Interp, 1);
        for (engine, threads) in [(Engine::Interp, 3), (Engine::Jit, 1), (Engine::Jit, 2), (Engine::Jit, 7)] {
            let (events, simulation) = run(engine, threads);
            assert_eq!(
                first_difference(&expected, &simulation),
                None,
                "seed {seed}, {engine:?} on {threads}"
            );
            assert_eq!(events, expected_events, "seed {seed}, {engine:?} on {threads}");
        }
    }
}

#[test]
fn a_seed_repeats_its_case() {
    assert_eq!(generate(7, None), generate(7, None));
    assert_ne!(generate(7, None), generate(8, None));
}

#[test]
fn every_generated_script_compiles() {
    for seed in 0..1500 {
        for text in generate(seed, None).scripts {
            if let Err(errors) = bytecode::compile(&Source::new("test.bas", text)) {
                panic!("seed {seed}: {errors}");
            }
        }
    }
}
