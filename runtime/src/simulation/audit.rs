//! Checking what a simulation keeps up to date change by change.

use crate::simulation::Simulation;
use crate::simulation::swarm::Span;
use crate::world::{StaleEntry, Table, WorldError};

impl Simulation {
    /// Rebuilds the tables that sensors, searches and the tick loop read, and gives the first entry that
    /// differs from the one in use. There is none, unless rbsc has a fault.
    ///
    /// It takes as much time and memory as making the world did.
    pub fn first_stale_entry(&self) -> Result<Option<StaleEntry>, WorldError> {
        let occupied = self.swarm.bodies.iter().map(|body| body.spot);
        Ok(self.world.first_stale_entry(occupied)?.or_else(|| self.stale_roster()))
    }

    fn stale_roster(&self) -> Option<StaleEntry> {
        if self.is_roster_stale {
            // It is made afresh before it is used.
            return None;
        }
        let runs_script = |&robot: &usize| !self.glance(robot as u32).is_asleep;
        let awake = (0..self.swarm.len()).filter(runs_script).count() as u64;
        let visited = |spans: &[Span]| {
            spans.iter().flat_map(|span| span.robots.clone()).filter(runs_script).count() as u64
        };
        let visited_on_threads = self.roster.shifts.iter().map(|shift| visited(shift)).sum();
        StaleEntry::of_total(Table::AwakeRobots, self.roster.awake as u64, awake)
            .or_else(|| StaleEntry::of_total(Table::VisitedRobots, visited(&self.roster.spans), awake))
            .or_else(|| StaleEntry::of_total(Table::VisitedRobots, visited_on_threads, awake))
    }
}
