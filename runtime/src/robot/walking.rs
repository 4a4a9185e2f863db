//! `go`: taking a route, following it, and giving way to other robots.

use std::hint::select_unpredictable;

use crate::navigation::{Goal, Searcher};
use crate::robot::{NavState, Reply, Request, RequestKind, RobotMut};
use crate::value::{Direction, GoResult};
use crate::world::{Grid, Move, World};

const MAX_JAMS: u8 = 8;

impl RobotMut<'_> {
    /// While sidesteps are due, takes a single free move as the whole route. Tells whether it has.
    #[inline(always)]
    pub fn give_way(&mut self, request: &mut Request, world: &World) -> bool {
        if !self.nav.has_target() || request.cell == self.nav.destination {
            return false;
        }
        self.nav.sidesteps -= 1;
        let (moves, free_ways) = (world.tables.moves.get(request.cell), world.free_ways(request.cell));
        // With none free, this is a whole number of turns.
        let quarters = ((free_ways | free_ways << 4) >> self.nav.way as u8).trailing_zeros();
        self.nav.way = self.nav.way.turned(quarters as u8);
        request.step =
            select_unpredictable(free_ways != 0, Move::in_entry(moves, self.nav.way), request.step);
        request.kind = select_unpredictable(free_ways != 0, RequestKind::Sidestep, RequestKind::Walk);
        free_ways != 0
    }

    /// Gives it a route, unless it has one or needs none.
    #[inline(always)]
    pub fn take_route(&mut self, request: &mut Request, searcher: &mut Searcher) {
        let NavState { destination, ref mut walk, .. } = *self.nav;
        if destination == NavState::NOWHERE {
            request.kind = RequestKind::NoTarget;
        } else if request.cell == destination {
            request.kind = RequestKind::Arrival;
        } else if self.body.has_route()
            || searcher.best_walk(request.cell, Goal::At(destination), walk).is_some()
        {
            self.body.route = walk.first_move();
            request.step = self.body.route;
        } else {
            request.kind = RequestKind::NoWalk;
        }
    }

    /// Follows a `go` that has tried a move.
    #[inline(always)]
    pub(super) fn finish_move(&mut self, request: &Request, tick: u64) {
        self.body.direction = request.step.direction();
        if request.reply != Reply::Moved {
            if request.reply == Reply::RobotInTheWay {
                self.note_jam(tick);
            }
            return self.give_up();
        }
        let is_on_walk = request.kind == RequestKind::Walk;
        self.body.cell_index = request.cell;
        self.body.go_result = GoResult::Moved;
        self.nav.walk.advance_if(is_on_walk, request.cell);
        self.body.route = select_unpredictable(is_on_walk, self.nav.walk.first_move(), Move::BLOCKED);
        if request.cell == self.nav.destination {
            self.nav.jams = 0;
            self.nav.sidesteps = 0;
        }
    }

    pub(super) fn finish_without_move(&mut self, request: &Request, grid: &Grid) {
        match request.kind {
            RequestKind::Arrival => {
                self.face_target(grid);
                self.clear_target();
                self.body.go_result = GoResult::Arrived;
            }
            RequestKind::NoTarget => self.body.go_result = GoResult::Failed,
            _ => self.give_up(),
        }
    }

    /// Draws the sidesteps from a hash, so that two robots that meet do not mirror each other.
    #[inline(always)]
    fn note_jam(&mut self, tick: u64) {
        let mixed = (tick as u32).wrapping_mul(0x9E37_79B1).wrapping_add(self.id.wrapping_mul(0x85EB_CA6B));
        let hash = (mixed ^ mixed >> 15).wrapping_mul(0x2C1B_3C6D) >> 16;
        let nav = &mut *self.nav;
        nav.jams = (nav.jams + 1).min(MAX_JAMS);
        nav.way = Direction::from_quarters(hash as u8);
        nav.sidesteps = (hash / 4 % u32::from(nav.jams)) as u8;
    }

    #[inline(always)]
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
}
