//! The ticks after the last order, in which scripts say their last words and expectations may come true.

use std::sync::PoisonError;

use crate::report::{counted, miss};
use crate::run::Ending;
use crate::run::is_interrupted;
use rbsc_runtime::SharedListener;
use rbsc_runtime::Simulation;
use rbsc_runtime::Until;
use rbsc_runtime::program::Op;
use rbsc_runtime::scene::Check;
use rbsc_runtime::scene::Measure;

/// How many there are, at most.
const TICKS: u64 = 200;

/// A run has been interrupted before its expectations could be judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("The run was cut short, so what the scenario expects is not checked.")]
pub struct Unchecked;

/// Lets the scripts say their last words to `listener`, if the run has ended with its last order. Gives a
/// sentence for each check that has held neither at the end, nor in any of those ticks.
///
/// They run on a copy, so the final state stays that of the last order.
pub fn conclude(
    simulation: &Simulation,
    ending: Ending,
    checks: &[Check],
    listener: Option<SharedListener>,
) -> Result<Vec<String>, Unchecked> {
    if ending == Ending::Interrupted && !checks.is_empty() {
        return Err(Unchecked);
    }
    let mut misses: Vec<_> =
        checks.iter().filter_map(|check| Some((check, miss(simulation, check)?))).collect();
    let listener = listener.filter(|_| can_print(simulation));
    let can_matter = |misses: &[(&Check, String)]| listener.is_some() || may_come_true(misses);
    if ending == Ending::Built && simulation.awake_robots() > 0 && can_matter(&misses) {
        let mut copy = simulation.scratch_copy();
        listener.iter().for_each(|listener| copy.set_listener(listener.clone()));
        let last_tick = copy.tick() + TICKS;
        while copy.tick() < last_tick && copy.awake_robots() > 0 && can_matter(&misses) && !is_interrupted() {
            copy.run(1, Until::Asleep);
            misses.retain(|(check, _)| is_final(check) || miss(&copy, check).is_some());
        }
        for (check, sentence) in misses.iter_mut().filter(|(check, _)| !is_final(check)) {
            if let Some(latest) = miss(&copy, check).filter(|latest| latest != sentence) {
                let later = counted(copy.tick() - simulation.tick(), "tick");
                *sentence = format!("{latest}, {later} after the last order");
            }
        }
        if let Some(listener) = &listener {
            listener.lock().unwrap_or_else(PoisonError::into_inner).receive(&copy.take_events());
        }
        if is_interrupted() && may_come_true(&misses) {
            return Err(Unchecked);
        }
    }
    Ok(misses.into_iter().map(|(_, sentence)| sentence).collect())
}

fn can_print(simulation: &Simulation) -> bool {
    let (scripts, _) = simulation.distinct_scripts();
    scripts.iter().flat_map(|script| &script.program().ops).any(|op| matches!(op, Op::Print(_)))
}

fn may_come_true(misses: &[(&Check, String)]) -> bool {
    misses.iter().any(|(check, _)| !is_final(check))
}

/// The length of the run is the tick of its last order, however long the scripts go on.
fn is_final(check: &Check) -> bool {
    matches!(check, Check::Total(Measure::Ticks, _))
}
