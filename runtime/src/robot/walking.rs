//! `go`: taking a route, following it, and giving way to other robots.

use crate::navigation::{Goal, Searcher};
use crate::robot::{Failure, Outcome, Robot, RouteUse};
use crate::value::{Direction, GoResult};
use crate::world::{Grid, World};

const MAX_JAMS: u8 = 8;

impl Robot<'_> {
    /// The thinking half of `go`. Afterwards a robot that has somewhere to go and a way there holds a route.
    #[inline(always)]
    pub(super) fn plan_go(&mut self, searcher: &mut Searcher) {
        if self.body.route != RouteUse::Held || self.course.sidesteps > 0 {
            self.choose_route(searcher);
        }
    }

    fn choose_route(&mut self, searcher: &mut Searcher) {
        let (world, here) = (searcher.world, self.body.spot);
        if !self.course.has_target() || here == self.course.destination || self.give_way(world) {
            return;
        }
        let has_route = match self.body.route {
            RouteUse::Held => true,
            RouteUse::Offered if self.course.offered_at == world.moves_version => true,
            _ => {
                searcher.best_walk(here, Goal::At(self.course.destination), &mut self.course.route).is_some()
            }
        };
        self.body.route = if has_route { RouteUse::Held } else { RouteUse::Stale };
    }

    /// The acting half of `go`.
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
        if !self.course.has_target() {
            return Outcome::Failed(Failure::NoTarget);
        }
        if self.body.spot == self.course.destination {
            self.face_target(world.grid());
            return Outcome::Arrived;
        }
        let next_move = if self.body.route == RouteUse::Held { self.course.route.pop() } else { None };
        let Some(step) = next_move else { return self.give_up(Failure::NoWalk) };
        self.body.direction = step.direction();
        let still_there = world.views.move_from(self.body.spot, step.direction()) == step;
        if !(still_there && world.move_robot(&mut self.body.spot, step)) {
            let next = world.grid().after(self.body.spot, step);
            if !world.views.is_occupied(next) {
                return self.give_up(Failure::RouteCut);
            }
            self.note_jam(tick);
            return self.give_up(Failure::RobotInTheWay(world.grid().point(next)));
        }
        if self.course.route.is_empty() {
            self.body.route = RouteUse::Stale;
        }
        if self.body.spot == self.course.destination {
            (self.course.jams, self.course.sidesteps) = (0, 0);
        }
        Outcome::Moved
    }

    fn give_up(&mut self, failure: Failure) -> Outcome {
        self.body.direction = self.body.direction.turned(1);
        Outcome::Failed(failure)
    }

    fn face_target(&mut self, grid: &Grid) {
        let column = self.course.target.0 % grid.layer;
        let faces =
            |&&direction: &&Direction| grid.beside(self.body.spot, direction).0 % grid.layer == column;
        self.body.direction = Direction::ALL.iter().find(faces).copied().unwrap_or(self.body.direction);
    }

    /// Takes a single free move as the whole route, while sidesteps are due.
    #[inline]
    fn give_way(&mut self, world: &World) -> bool {
        if self.course.sidesteps == 0 {
            return false;
        }
        self.course.sidesteps -= 1;
        let here = self.body.spot;
        let free_move = (0..4)
            .map(|quarters| world.views.move_from(here, self.course.way.turned(quarters)))
            .find(|&step| !step.is_blocked() && !world.views.is_occupied(world.grid().after(here, step)));
        if let Some(step) = free_move {
            self.course.way = step.direction();
            self.course.route.clear();
            self.course.route.push(step);
            self.body.route = RouteUse::Held;
        }
        free_move.is_some()
    }

    /// Draws the sidesteps from a hash, so that two robots that meet do not mirror each other.
    fn note_jam(&mut self, tick: u64) {
        let mixed = (tick as u32).wrapping_mul(0x9E37_79B1).wrapping_add(self.id.wrapping_mul(0x85EB_CA6B));
        let hash = (mixed ^ mixed >> 15).wrapping_mul(0x2C1B_3C6D) >> 16;
        let course = &mut *self.course;
        course.jams = (course.jams + 1).min(MAX_JAMS);
        course.way = Direction::from_quarters(hash as u8);
        course.sidesteps = (hash / 4 % u32::from(course.jams)) as u8;
    }
}
