//! Random states of a script, which no run need ever reach but an edited session may hold.

use rbsc_runtime::ScriptState;
use rbsc_runtime::abi::Layout;
use rbsc_runtime::program::limits::MEM;
use rbsc_runtime::program::{Op, Pc, Program, Type};

use crate::fuzz::generate::CaseRng;
use crate::fuzz::generate::expression::EDGE_VALUES;

/// Any state of `program` that a session may hold.
pub(in crate::fuzz) fn forge(seed: u64, program: &Program) -> ScriptState {
    let rng = &mut CaseRng::new(seed);
    let pc = rng.below(program.ops.len() as u32) as Pc;
    let returns: Vec<Pc> = Op::return_sites(&program.ops).collect();
    let capacity = Layout::of(program).call_capacity as u32;
    let open_calls = if rng.percent(50) { capacity } else { rng.below(capacity + 1) };
    let mut values = |count| (0..count).map(|_| rng.pick(&EDGE_VALUES)).collect();
    ScriptState {
        pc,
        variables: values(program.variables.len()),
        mem: values(MEM),
        numbers: values(program.depth_at(pc, Type::Number)),
        texts: vec!["forged".into(); program.depth_at(pc, Type::Text)],
        calls: (0..open_calls).map(|_| rng.pick(&returns)).collect(),
        overruns: u64::from(rng.below(2)).max((program.depth_at(pc, Type::Number) > 0).into()),
        ..ScriptState::default()
    }
}
