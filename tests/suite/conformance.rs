//! Every conformance case that runs gives its expected state.

use std::num::NonZeroUsize;

use rbsc::scenario::{Input, Job};
use rbsc_runtime::{Engine, Settings, Until};

use crate::support::{Case, final_state, rbsc, state_of};

fn assert_all_pass(state: impl Fn(&Case) -> serde_json::Value) {
    let faults: Vec<_> = Case::all().filter_map(|case| case.fault(&state(&case))).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn assert_all_pass_as_commands(engine: &str) {
    assert_all_pass(|case| {
        final_state(rbsc().arg(&case.scenario).args(["--engine", engine, "--ticks", &case.ticks.to_string()]))
    });
}

#[test]
fn on_the_interpreter() {
    assert_all_pass_as_commands("interp");
}

#[test]
fn as_native_code() {
    assert_all_pass_as_commands("jit");
}

#[test]
fn in_one_batch_on_several_threads_with_every_cache() {
    let settings = Settings { engine: Engine::Jit, threads: NonZeroUsize::new(3).unwrap(), eager: true };
    assert_all_pass(|case| {
        let mut simulation = Job::open(&case.scenario, &Input::default()).unwrap().start(settings).unwrap();
        simulation.run(case.ticks, Until::Asleep);
        state_of(&simulation)
    });
}
