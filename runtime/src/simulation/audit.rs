//! Checking what a simulation keeps up to date change by change.

use crate::navigation::{Goal, Navigator, Walk};
use crate::robot::NavState;
use crate::settings::{Engine, Settings};
use crate::simulation::Simulation;
use crate::world::{DerivedData, StaleEntry, WorldError};

impl Simulation {
    /// Rebuilds the tables that sensors, searches and the tick loop read, and gives the first entry that
    /// differs from the one in use. There is none, unless rbsc has a fault.
    ///
    /// It takes as much time and memory as making the world did, and a plain search for each robot
    /// that has searched and not yet set out.
    pub fn first_stale_entry(&self) -> Result<Option<StaleEntry>, WorldError> {
        let occupied = self.swarm.bodies.iter().map(|body| body.cell_index);
        let in_world = self.world.first_stale_entry(occupied)?;
        Ok(in_world.or_else(|| self.stale_route()).or_else(|| self.stale_awake_set()))
    }

    /// On either engine, `go` takes the walk of an earlier search unless the world has changed.
    fn stale_route(&self) -> Option<StaleEntry> {
        if self.world.ledger.changes.iter().any(|change| change.may_alter_walks()) {
            return None;
        }
        let plain = Navigator::new(Settings::new(Engine::Interp));
        let (mut searcher, own) = (plain.searcher(&self.world, 0), self.navigator.searcher(&self.world, 0));
        for (body, NavState { walk, destination, .. }) in self.swarm.bodies.iter().zip(&self.swarm.nav_states)
        {
            if body.has_route() || walk.start() != body.cell_index || !own.is_walk_to(*destination, walk) {
                continue;
            }
            let mut best = Walk::default();
            let end = searcher.best_walk(body.cell_index, Goal::At(*destination), &mut best);
            if end.is_none() || !best.moves().eq(walk.moves()) {
                return Some(StaleEntry::of_route(self.world.grid().point(body.cell_index)));
            }
        }
        None
    }

    fn stale_awake_set(&self) -> Option<StaleEntry> {
        if self.is_awake_set_stale {
            // It is made afresh before it is used.
            return None;
        }
        let runs_script = |&robot: &usize| self.robot_view(robot as u32).runs_script;
        let awake = (0..self.swarm.len()).filter(runs_script).count() as u64;
        let visited =
            self.awake_set.spans().flat_map(|span| span.robots.clone()).filter(runs_script).count() as u64;
        StaleEntry::of_total(DerivedData::AwakeRobots, self.awake_set.awake as u64, awake)
            .or_else(|| StaleEntry::of_total(DerivedData::VisitedRobots, visited, awake))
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

    fn complaint(simulation: &Simulation) -> Option<String> {
        simulation.first_stale_entry().unwrap().map(|entry| entry.to_string())
    }

    #[test]
    fn a_route_that_outlives_a_change_is_found() {
        let mut simulation = simulation();
        assert!(simulation.pilot(0).move_to(Point::new(2, 2, 0)));
        assert_eq!(complaint(&simulation), None);
        simulation.set_cell(Point::new(0, 1, 0), Cell::Ground).unwrap();
        assert_eq!(complaint(&simulation), None);
        simulation.world.ledger.changes.clear();
        assert_eq!(
            complaint(&simulation),
            Some("offered_route at (0, 0, 0) is no longer the best walk".into())
        );
    }

    #[test]
    fn a_robot_that_ticks_pass_over_is_found() {
        let mut simulation = simulation();
        assert_eq!(complaint(&simulation), None);
        simulation.awake_set.chunks.clear();
        assert_eq!(complaint(&simulation), Some("visited_robots holds 0, and a rebuild gives 1".into()));
        simulation.awake_set.awake = 0;
        assert_eq!(complaint(&simulation), Some("awake_robots holds 0, and a rebuild gives 1".into()));
    }
}
