//! Checking what a simulation keeps up to date change by change.

use crate::navigation::{Goal, Navigator, Route};
use crate::robot::RouteUse;
use crate::settings::{Engine, Settings};
use crate::simulation::Simulation;
use crate::simulation::swarm::Span;
use crate::world::{StaleEntry, Table, WorldError};

impl Simulation {
    /// Rebuilds the tables that sensors, searches and the tick loop read, and gives the first entry that
    /// differs from the one in use. There is none, unless rbsc has a fault.
    ///
    /// It takes as much time and memory as making the world did, and a plain search for each robot
    /// that has searched and not yet set out.
    pub fn first_stale_entry(&self) -> Result<Option<StaleEntry>, WorldError> {
        let occupied = self.swarm.bodies.iter().map(|body| body.spot);
        let in_world = self.world.first_stale_entry(occupied)?;
        Ok(in_world.or_else(|| self.stale_route()).or_else(|| self.stale_roster()))
    }

    /// On either engine, `go` takes the walk of an earlier search unless the world's moves have changed.
    fn stale_route(&self) -> Option<StaleEntry> {
        let navigator = Navigator::new(Settings::new(Engine::Interp));
        let (mut searcher, mut best) = (navigator.searcher(&self.world, 0), Route::new());
        for (body, course) in self.swarm.bodies.iter().zip(&self.swarm.courses) {
            if body.route != RouteUse::Offered || course.offered_at != self.world.moves_version {
                continue;
            }
            let end = searcher.best_walk(body.spot, Goal::At(course.destination), &mut best);
            if end.is_none() || best != course.route {
                return Some(self.world.stale_cell(Table::OfferedRoute, body.spot, 1, 0));
            }
        }
        None
    }

    fn stale_roster(&self) -> Option<StaleEntry> {
        if self.is_roster_stale {
            // It is made afresh before it is used.
            return None;
        }
        let runs_script = |&robot: &usize| self.robot_view(robot as u32).runs_script;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::{Op, UnverifiedProgram};
    use crate::{Cell, Placement, Point, Script, Terrain, Until, World};

    /// One robot, in the corner of an empty yard, whose script does nothing.
    fn simulation() -> Simulation {
        let program = UnverifiedProgram { ops: vec![Op::Jump(0)], lines: vec![1], ..Default::default() };
        let world = World::new(Terrain::new([3, 3, 1]).unwrap()).unwrap();
        let mut simulation = Simulation::new(world, Settings::new(Engine::Interp));
        simulation.add_robot(Placement::default(), &Script::interpreted(program.verify().unwrap())).unwrap();
        simulation.run(1, Until::Asleep);
        simulation
    }

    fn stale_table(simulation: &Simulation) -> Option<Table> {
        simulation.first_stale_entry().unwrap().map(|entry| entry.table)
    }

    #[test]
    fn a_route_that_outlives_a_change_is_found() {
        let mut simulation = simulation();
        assert!(simulation.pilot(0).move_to(Point::new(2, 2, 0)));
        assert_eq!(stale_table(&simulation), None);
        let version = simulation.world.moves_version;
        simulation.set_cell(Point::new(0, 1, 0), Cell::Ground).unwrap();
        assert_eq!(stale_table(&simulation), None);
        simulation.world.moves_version = version;
        assert_eq!(stale_table(&simulation), Some(Table::OfferedRoute));
    }

    #[test]
    fn a_robot_that_ticks_pass_over_is_found() {
        let mut simulation = simulation();
        assert_eq!(stale_table(&simulation), None);
        simulation.roster.shifts.clear();
        assert_eq!(stale_table(&simulation), Some(Table::VisitedRobots));
        simulation.roster.awake = 0;
        assert_eq!(stale_table(&simulation), Some(Table::AwakeRobots));
    }
}
