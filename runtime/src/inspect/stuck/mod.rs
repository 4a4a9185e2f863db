//! Noticing that a run is stuck, and saying why.
//!
//! The run itself is never touched. A copy of it is watched for a while ([`probe`]), each robot's
//! conduct there is judged ([`conduct`]), and the copy is run far ahead to see whether the robots get
//! going again ([`verdict`]). Every limit counts ticks or ops, never time, so the tick at which a stuck run
//! ends is the same on every machine, engine and number of threads.

mod conduct;
mod findings;
mod gate;
mod miss;
mod orders;
mod phrases;
mod probe;
mod report;
mod site;
mod traits;
mod verdict;

use std::io;

pub(super) use miss::Miss;

use crate::inspect::outlet::Outlet;
use crate::run::{Ending, Hook, Pace, RunOptions};
use crate::scene::Goal;
use crate::simulation::Simulation;
use verdict::{Extent, Stall};

/// The ticks without building after which a run is first examined.
const PATIENCE: u64 = 256;

/// Copying this many cells takes about as long as one robot-tick. A vast world is examined less often.
const CELLS_PER_ROBOT_TICK: u64 = 1000;

/// A run that was stopped within this many ticks of changing the world is not examined.
const GRACE: u64 = 4;

/// Why a run that has ended this way is not finished, unless it is finished or healthy.
///
/// The simulation is left as it is.
pub fn explain(simulation: &Simulation, ending: Ending) -> Option<String> {
    let is_quiet = simulation.tick() - simulation.progress().built >= GRACE;
    let stall = match ending {
        Ending::Built | Ending::Interrupted => return None,
        Ending::Stuck | Ending::Ticks | Ending::Limit if is_quiet => Stall::of(simulation, Extent::Builders),
        _ => None,
    };
    match (stall, ending) {
        (Some(stall), _) => Some(report::stuck(simulation, &stall)),
        (None, Ending::Asleep | Ending::Limit) => report::unfinished(simulation),
        (None, _) => None,
    }
}

/// Ends a run that is stuck, unless its length is fixed, and reports on one that is unfinished.
pub struct Sentry {
    /// The tick at which to look again. There is none if the run must not end early.
    next_look: Option<u64>,
    has_orders: bool,
    /// Where the report goes, if one is wanted.
    outlet: Option<Outlet>,
    stall: Option<Stall>,
}

impl Sentry {
    /// The sentry of a run that is about to start.
    pub fn new(simulation: &Simulation, goal: &Goal, options: &RunOptions) -> Self {
        // What a scenario expects at its own tick limit may not hold any sooner.
        let is_fixed = options.ticks.is_some() || goal.tick_limit.is_some() && !goal.checks.is_empty();
        let is_wanted = options.ticks.is_none() || options.is_for_a_person();
        Self {
            next_look: (!is_fixed).then(|| simulation.tick()),
            has_orders: simulation.world().unfinished_parts() > 0,
            outlet: is_wanted.then(|| Outlet::for_reports(options)),
            stall: None,
        }
    }

    fn is_job_done(&self, simulation: &Simulation) -> bool {
        self.has_orders && simulation.world().unfinished_parts() == 0
    }

    /// Examines the run if it has long built nothing. Gives the ticks until the next look.
    fn look(&mut self, simulation: &Simulation) -> u64 {
        let cells = simulation.world().grid().spot_count() as u64;
        let patience = PATIENCE.max(cells / CELLS_PER_ROBOT_TICK / simulation.awake_robots().max(1) as u64);
        let quiet = simulation.tick() - simulation.progress().built;
        if quiet < patience {
            return patience - quiet;
        }
        self.stall = Stall::of(simulation, Extent::Everyone);
        // Each look waits twice as long as the last, so that a healthy run pays for few.
        quiet
    }
}

impl Hook for Sentry {
    fn between(&mut self, simulation: &mut Simulation) -> io::Result<Pace> {
        let (tick, Some(mut next_look)) = (simulation.tick(), self.next_look) else { return Ok(Pace::Any) };
        if tick >= next_look {
            next_look = tick.saturating_add(self.look(simulation));
            self.next_look = Some(next_look);
        }
        Ok(if self.stall.is_some() { Pace::End(Ending::Stuck) } else { Pace::AtMost(next_look - tick) })
    }

    fn finish(&mut self, simulation: &Simulation, ending: Ending) -> io::Result<()> {
        let Some(outlet) = self.outlet.filter(|_| !self.is_job_done(simulation)) else { return Ok(()) };
        let text = match &self.stall {
            Some(stall) => Some(report::stuck(simulation, stall)),
            None => explain(simulation, ending),
        };
        let is_remarkable = outlet == Outlet::Stdout && matches!(ending, Ending::Asleep | Ending::Limit);
        let text = text.or_else(|| report::not_for_building(simulation).filter(|_| is_remarkable));
        text.map_or(Ok(()), |text| outlet.report(&text))
    }
}
