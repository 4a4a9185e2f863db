//! `go`: taking a route, following it, and giving way to other robots.

use crate::navigation::{Goal, Searcher};
use crate::robot::{Failure, Outcome, RobotMut, RouteUse};
use crate::value::{Direction, GoResult};
use crate::world::{Grid, World};

const MAX_JAMS: u8 = 8;

impl RobotMut<'_> {
    /// Plans `go`. Afterwards a robot that has somewhere to go and a way there holds a route.
    #[inline(always)]
    pub(super) fn plan_go(&mut self, searcher: &mut Searcher) {
        if self.body.route != RouteUse::Walk || self.nav.sidesteps > 0 {
            self.choose_route(searcher);
        }
    }

    fn choose_route(&mut self, searcher: &mut Searcher) {
        let world = searcher.world;
        let here = self.body.cell_index;
        if !self.nav.has_target() || here == self.nav.destination || self.give_way(world) {
            return;
        }
        let goal = Goal::At(self.nav.destination);
        if self.body.route == RouteUse::None && searcher.best_walk(here, goal, &mut self.nav.walk).is_some() {
            self.body.route = RouteUse::Walk;
        }
    }

    /// Carries out `go`.
    #[inline(always)]
    pub(super) fn go(&mut self, world: &mut World, tick: u64) -> Outcome {
        let outcome = self.follow_route(world, tick);
        self.body.go_result = match outcome {
            Outcome::Moved => GoResult::Moved,
            Outcome::Arrived => GoResult::Arrived,
            _ => GoResult::Failed,
        };
        if self.body.go_result != GoResult::Moved {
            self.clear_target();
        }
        outcome
    }

    #[inline(always)]
    fn follow_route(&mut self, world: &mut World, tick: u64) -> Outcome {
        if !self.nav.has_target() {
            return Outcome::Failed(Failure::NoTarget);
        }
        if self.body.cell_index == self.nav.destination {
            self.face_target(world.grid());
            return Outcome::Arrived;
        }
        let next_move = match self.body.route {
            RouteUse::Walk => self.nav.walk.first_move(),
            RouteUse::Sidestep => Some(self.nav.sidestep),
            RouteUse::None => None,
        };
        let Some(step) = next_move else { return self.give_up(Failure::NoWalk) };
        self.body.direction = step.direction();
        let still_there = world.tables.move_from(self.body.cell_index, step.direction()) == step;
        if !(still_there && world.move_robot(&mut self.body.cell_index, step)) {
            let next = world.grid().after(self.body.cell_index, step);
            if !world.tables.is_occupied(next) {
                return self.give_up(Failure::RouteCut);
            }
            self.note_jam(tick);
            return self.give_up(Failure::RobotInTheWay(world.grid().point(next)));
        }
        if self.body.route == RouteUse::Walk {
            self.nav.walk.advance_to(self.body.cell_index);
        }
        if self.body.route == RouteUse::Sidestep || self.nav.walk.len() == 0 {
            self.body.route = RouteUse::None;
        }
        if self.body.cell_index == self.nav.destination {
            self.nav.jams = 0;
            self.nav.sidesteps = 0;
        }
        Outcome::Moved
    }

    fn give_up(&mut self, failure: Failure) -> Outcome {
        self.body.direction = self.body.direction.turned(1);
        Outcome::Failed(failure)
    }

    fn face_target(&mut self, grid: &Grid) {
        let column = self.nav.target.0 % grid.layer;
        let faces =
            |&&direction: &&Direction| grid.beside(self.body.cell_index, direction).0 % grid.layer == column;
        self.body.direction = Direction::ALL.iter().find(faces).copied().unwrap_or(self.body.direction);
    }

    /// Takes a single free move as the whole route, while sidesteps are due.
    #[inline]
    fn give_way(&mut self, world: &World) -> bool {
        if self.nav.sidesteps == 0 {
            return false;
        }
        self.nav.sidesteps -= 1;
        let here = self.body.cell_index;
        let free_move = (0..4)
            .map(|quarters| world.tables.move_from(here, self.nav.way.turned(quarters)))
            .find(|&step| !step.is_blocked() && !world.tables.is_occupied(world.grid().after(here, step)));
        if let Some(step) = free_move {
            self.nav.way = step.direction();
            self.nav.sidestep = step;
            self.body.route = RouteUse::Sidestep;
        }
        free_move.is_some()
    }

    /// Draws the sidesteps from a hash, so that two robots that meet do not mirror each other.
    fn note_jam(&mut self, tick: u64) {
        let mixed = (tick as u32).wrapping_mul(0x9E37_79B1).wrapping_add(self.id.wrapping_mul(0x85EB_CA6B));
        let hash = (mixed ^ mixed >> 15).wrapping_mul(0x2C1B_3C6D) >> 16;
        let nav = &mut *self.nav;
        nav.jams = (nav.jams + 1).min(MAX_JAMS);
        nav.way = Direction::from_quarters(hash as u8);
        nav.sidesteps = (hash / 4 % u32::from(nav.jams)) as u8;
    }
}
