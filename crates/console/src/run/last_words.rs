//! The ticks after the last order, in which scripts say their last words and expectations may come true.

use rbsc_runtime::program::Op;
use rbsc_runtime::scene::{Check, Measure};
use rbsc_runtime::{SharedListener, Simulation, Until};

use crate::ending::Ending;
use crate::expectations::{MissedCheck, verify};
use crate::process::is_interrupted;

/// How many there are, at most.
const TICKS: u64 = 200;

/// A run has been interrupted before its expectations could be judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Unchecked;

/// Lets the scripts say their last words to `listener`, if the run has ended with its last order. Gives
/// each check that has held neither at the end, nor in any of those ticks.
///
/// They run on a copy, so the final state stays that of the last order.
pub fn conclude(
    simulation: &Simulation,
    ending: Ending,
    checks: &[Check],
    listener: Option<SharedListener>,
) -> Result<Vec<MissedCheck>, Unchecked> {
    if ending == Ending::Interrupted && !checks.is_empty() {
        return Err(Unchecked);
    }
    let mut misses: Vec<_> =
        checks.iter().filter_map(|check| Some((check, verify(simulation, check).err()?))).collect();
    let listener = listener.filter(|_| can_print(simulation));
    let can_matter = |misses: &[(&Check, MissedCheck)]| listener.is_some() || may_come_true(misses);
    if ending == Ending::Built && simulation.awake_robots() > 0 && can_matter(&misses) {
        let mut copy = simulation.scratch_copy();
        listener.iter().for_each(|listener| copy.set_listener(listener.clone()));
        let last_tick = copy.tick() + TICKS;
        while copy.tick() < last_tick && copy.awake_robots() > 0 && can_matter(&misses) && !is_interrupted() {
            copy.run(1, Until::Asleep);
            misses.retain(|(check, _)| is_final(check) || verify(&copy, check).is_err());
        }
        let is_still_awaited = |check: &Check| matches!(check, Check::Printed(..)) && copy.awake_robots() > 0;
        for (check, missed) in misses.iter_mut().filter(|(check, _)| !is_final(check)) {
            if let Some(latest) =
                verify(&copy, check).err().filter(|latest| latest != missed || is_still_awaited(check))
            {
                let ticks = copy.tick() - simulation.tick();
                *missed = MissedCheck::AfterLastOrder { missed: Box::new(latest), ticks };
            }
        }
        copy.flush_events();
        if is_interrupted() && may_come_true(&misses) {
            return Err(Unchecked);
        }
    }
    Ok(misses.into_iter().map(|(_, missed)| missed).collect())
}

fn can_print(simulation: &Simulation) -> bool {
    let (scripts, _) = simulation.distinct_scripts();
    scripts.iter().flat_map(|script| &script.program().ops).any(|op| matches!(op, Op::Print(_)))
}

fn may_come_true(misses: &[(&Check, MissedCheck)]) -> bool {
    misses.iter().any(|(check, _)| !is_final(check))
}

/// The length of the run is the tick of its last order, however long the scripts go on.
fn is_final(check: &Check) -> bool {
    matches!(check, Check::Total(Measure::Ticks, _))
}
