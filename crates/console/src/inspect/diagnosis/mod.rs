//! Saying why a run has ended unfinished. Nothing here decides how a run ends.
//!
//! A copy of the run is watched for some more ticks ([`lookahead`]), which shows what holds each robot up
//! ([`findings`], [`jams`]). A [`survey`] of the world shows what stands in the way whatever the scripts do.
//! The result is a [`Diagnosis`], which is data. Its sentences are in `wording/diagnosis`.

pub(crate) mod blocking_branch;
pub(crate) mod brevity;
pub(crate) mod explanation;
mod findings;
pub(crate) mod jams;
mod lookahead;
mod observation;
pub(crate) mod orders;
pub(crate) mod report;
mod search_failure;
mod survey;

use lookahead::Lookahead;
use observation::Observation;
use rbsc_runtime::Simulation;
use rbsc_runtime::program::{Action, Op};
pub(crate) use report::Diagnosis;
pub(crate) use search_failure::{SearchFailure, wanted_by};
pub(crate) use survey::{Sample, Withheld};

use crate::ending::Ending;
use crate::recurrence::Recurrence;

/// A run that has built within this many ticks of its end was at work, and is not examined.
const GRACE: u64 = 4;

/// The ticks that a copy is watched for, and the ticks without building that call for an explanation.
const WATCHED_TICKS: u64 = 256;

/// Watching more robots than this takes a time that a benchmark would notice.
const FEW_ROBOTS: usize = 256;

/// Why a run is unfinished, unless it is finished or nothing is amiss.
///
/// `recurrence` is the proof that it is stuck, if the run has found one.
pub(crate) fn explain(
    simulation: &Simulation,
    ending: Ending,
    recurrence: Option<Recurrence>,
) -> Option<Diagnosis> {
    let has_orders = simulation.world().unfinished_parts() > 0;
    let is_building = has_orders && simulation.has_builders();
    let has_built_all = !has_orders && simulation.world().achievement().parts > 0;
    let idle_ticks = simulation.ticks_without_building();
    let is_idle = idle_ticks >= WATCHED_TICKS || ending == Ending::Stalled;
    let was_at_work = idle_ticks < GRACE && simulation.progress().has_built();
    match ending {
        Ending::Built => return None,
        Ending::Asleep => return is_building.then(|| report::asleep(simulation)),
        Ending::Stuck | Ending::Stalled => {}
        Ending::Ticks
            if has_built_all || idle_ticks < GRACE || is_healthy_traffic(simulation, is_building) =>
        {
            return None;
        }
        _ if was_at_work => return is_building.then_some(Diagnosis::StillAtWork),
        _ if !any_op(simulation, |op| matches!(op, Op::Act(_) | Op::Search(_))) => return None,
        _ => {}
    }
    let recurrence = recurrence.or_else(|| Recurrence::find(simulation, idle_ticks.max(WATCHED_TICKS)));
    if let Some(recurrence) = recurrence {
        return Some(report::stuck(simulation, &Lookahead::watch_whole(simulation, recurrence.ticks)));
    }
    let lookahead = Lookahead::watch(simulation, WATCHED_TICKS);
    let is_healthy = lookahead.builds_at.is_some() && !is_idle;
    if ending == Ending::Ticks {
        let is_amiss = is_idle || lookahead.observations.iter().any(Observation::is_held_up);
        return (is_amiss && !is_healthy).then(|| report::unfinished(simulation, &lookahead))?;
    }
    if is_healthy { Some(Diagnosis::StillAtWork) } else { report::unfinished(simulation, &lookahead) }
}

/// A remark on scripts that were never meant to build, such as a first one on the built-in site.
pub(crate) fn no_script_builds(simulation: &Simulation) -> Option<Diagnosis> {
    (simulation.world().unfinished_parts() > 0 && !simulation.has_builders())
        .then_some(Diagnosis::NoScriptBuilds)
}

/// Whether robots are on the move, and not worth examining: `step` is all that could fail, or they are a
/// swarm with nothing to build.
fn is_healthy_traffic(simulation: &Simulation, is_building: bool) -> bool {
    let can_fail = |op: &Op| matches!(op, Op::Act(Action::Go | Action::Get | Action::Put) | Op::Search(_));
    let is_swarm = !is_building && simulation.awake_robots() > FEW_ROBOTS;
    simulation.tick() - simulation.progress().moved < GRACE && (is_swarm || !any_op(simulation, can_fail))
}

fn any_op(simulation: &Simulation, test: impl Fn(&Op) -> bool) -> bool {
    simulation.distinct_scripts().0.iter().flat_map(|script| &script.program().ops).any(test)
}
