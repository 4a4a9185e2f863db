//! All bytecode that passes the verifier runs alike on both engines.

use rbsc_runtime::program::Op;
use rbsc_runtime::{Engine, Settings, Until};

use crate::fuzz::difference::first_difference;
use crate::fuzz::generate;
use crate::source::Source;
use crate::{bytecode, codegen};

/// Replaces an op by another of the program, or by a jump to anywhere.
fn mutate(ops: &mut [Op], random: &mut fastrand::Rng) {
    let target = random.u16(..=ops.len() as u16);
    ops[random.usize(..ops.len())] = match random.u8(..6) {
        0 => Op::Jump(target),
        1 => Op::JumpIfZero(target),
        2 => Op::Gosub(target),
        _ => ops[random.usize(..ops.len())],
    };
}

#[test]
fn bytecode_that_no_script_compiles_to_runs_alike_if_it_is_verified() {
    let cases = (0..).map(|seed| (seed, generate(seed, None)));
    let mut accepted = 0;
    for (seed, case) in
        cases.filter(|(_, case)| case.scripts.len() == 1 && case.scene.robots.len() < 12).take(80)
    {
        let mut program = bytecode::compile(&Source::new("test.bas", &case.scripts[0])).unwrap();
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..100 {
            let mut mutant = program.clone().into_unverified();
            mutate(&mut mutant.ops, &mut random);
            if let Ok(verified) = mutant.verify() {
                accepted += usize::from(verified != program);
                program = verified;
            }
        }
        let scripts = [codegen::load(program, Engine::Jit).unwrap()];
        let [reference, native] = [Engine::Interp, Engine::Jit].map(|engine| {
            let mut simulation = case.scene.start(&scripts, Settings::new(engine)).unwrap();
            simulation.run(20, Until::Asleep);
            simulation
        });
        assert_eq!(first_difference(&reference, &native), None, "seed {seed}");
    }
    assert!(accepted > 500, "only {accepted} changes passed the verifier");
}
