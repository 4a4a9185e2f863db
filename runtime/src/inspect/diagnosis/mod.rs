//! Saying why a run has ended unfinished. Nothing here decides how a run ends.
//!
//! A copy of the run is watched for some more ticks ([`probe`]), which shows what holds each robot up
//! ([`findings`], [`jams`]). A [`survey`] of the world shows what stands in the way whatever the scripts do.

mod barriers;
mod findings;
mod gate;
mod jams;
mod miss;
mod observation;
mod orders;
mod phrases;
mod probe;
mod report;
mod survey;

pub(super) use miss::Miss;

use crate::program::{Action, Op};
use crate::recurrence::Recurrence;
use crate::scene::Ending;
use crate::simulation::Simulation;
use probe::Probe;

/// A run that has built within this many ticks of its end was at work, and is not examined.
const GRACE: u64 = 4;

/// The ticks that a copy is watched for, and the ticks without building that call for an explanation.
const WATCHED_TICKS: u64 = 256;

/// Why a run is unfinished, unless it is finished or nothing is amiss.
///
/// `recurrence` is the proof that it is stuck, if the run has found one.
pub(crate) fn explain(
    simulation: &Simulation,
    ending: Ending,
    recurrence: Option<Recurrence>,
) -> Option<String> {
    let has_orders = simulation.world().unfinished_parts() > 0;
    let is_building = has_orders && simulation.has_builders();
    let has_built_all = !has_orders && simulation.world().achievement().parts > 0;
    let idle_ticks = simulation.ticks_without_building();
    let is_idle = idle_ticks >= WATCHED_TICKS || ending == Ending::Stalled;
    match ending {
        Ending::Built => return None,
        Ending::Asleep => return is_building.then(|| report::asleep(simulation)),
        Ending::Stuck | Ending::Stalled => {}
        Ending::Ticks if has_built_all || idle_ticks < GRACE => return None,
        _ if idle_ticks < GRACE => return is_building.then(report::still_at_work),
        _ if !can_be_held_up(simulation) => return None,
        _ => {}
    }
    if let Some(recurrence) =
        recurrence.or_else(|| Recurrence::find(simulation, idle_ticks.max(WATCHED_TICKS)))
    {
        return Some(report::stuck(simulation, &Probe::watch_whole(simulation, recurrence.ticks)));
    } else if ending == Ending::Ticks && !is_idle {
        return None;
    }
    let probe = Probe::watch(simulation, WATCHED_TICKS);
    let text =
        if probe.builds_at.is_some() && !is_idle { None } else { report::unfinished(simulation, &probe) };
    text.or_else(|| (is_building && ending != Ending::Ticks).then(report::still_at_work))
}

/// A remark on scripts that were never meant to build, such as a first one on the built-in site.
pub(crate) fn no_script_builds(simulation: &Simulation) -> Option<String> {
    (simulation.world().unfinished_parts() > 0 && !simulation.has_builders())
        .then(|| "No script has a `put`, so the orders stay unbuilt.\n".to_owned())
}

/// Robots that only compute fail at nothing, and those that only step are well as long as they move.
fn can_be_held_up(simulation: &Simulation) -> bool {
    let is_walking = simulation.tick() - simulation.progress().moved < GRACE;
    let can_fail = |op: &Op| match op {
        Op::Act(Action::Step) => !is_walking,
        _ => matches!(op, Op::Act(_) | Op::Search(_)),
    };
    simulation.distinct_scripts().0.iter().flat_map(|script| &script.program().ops).any(can_fail)
}
