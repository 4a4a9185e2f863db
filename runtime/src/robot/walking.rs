//! `go`: taking a route, following it, and giving way to other robots.

use crate::navigation::{Goal, Searcher};
use crate::robot::{Failure, Outcome, Reply, Request, RobotMut, RouteUse};
use crate::value::{Direction, GoResult};
use crate::world::{Grid, Move, World};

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

    /// The move that a planned `go` tries. One that tries none is over, with this outcome.
    #[inline(always)]
    pub(super) fn begin_go(&mut self, grid: &Grid) -> Result<Move, Outcome> {
        match (self.body.route, self.nav.walk.first_move()) {
            (RouteUse::Walk, Some(step)) => Ok(step),
            (RouteUse::Sidestep, _) => Ok(self.nav.sidestep),
            _ => Err(self.go_without_route(grid)),
        }
    }

    fn go_without_route(&mut self, grid: &Grid) -> Outcome {
        if !self.nav.has_target() {
            self.body.go_result = GoResult::Failed;
            Outcome::Failed(Failure::NoTarget)
        } else if self.body.cell_index == self.nav.destination {
            self.face_target(grid);
            self.clear_target();
            self.body.go_result = GoResult::Arrived;
            Outcome::Arrived
        } else {
            self.give_up();
            Outcome::Failed(Failure::NoWalk)
        }
    }

    #[inline(always)]
    pub(super) fn finish_go(&mut self, request: &Request, tick: u64) {
        self.body.direction = request.step.direction();
        if request.reply != Reply::Moved {
            if request.reply == Reply::RobotInTheWay {
                self.note_jam(tick);
            }
            return self.give_up();
        }
        self.body.cell_index = request.cell;
        self.body.go_result = GoResult::Moved;
        if self.body.route == RouteUse::Walk {
            self.nav.walk.advance_to(request.cell);
        } else {
            self.body.route = RouteUse::None;
        }
        if request.cell == self.nav.destination {
            self.body.route = RouteUse::None;
            self.nav.jams = 0;
            self.nav.sidesteps = 0;
        }
    }

    #[inline]
    fn give_up(&mut self) {
        self.body.direction = self.body.direction.turned(1);
        self.body.go_result = GoResult::Failed;
        self.clear_target();
    }

    fn face_target(&mut self, grid: &Grid) {
        let foot = grid.foot(self.nav.target);
        let faces =
            |&&direction: &&Direction| grid.foot(grid.beside(self.body.cell_index, direction)) == foot;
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
