//! `go`: taking a route, following it, and giving way to other robots.

use std::hint::select_unpredictable;

use crate::navigation::{Goal, Searcher};
use crate::robot::{Request, RequestKind, RobotMut};
use crate::value::{Direction, GoResult};
use crate::world::{Grid, Move, World};

const MAX_JAMS: u8 = 8;

impl RobotMut<'_> {
    /// Whether its next `go` starts by looking for a sidestep.
    #[inline(always)]
    pub(super) fn is_giving_way(&self) -> bool {
        (self.nav.sidesteps > 0) & self.nav.has_target() & (self.body.cell_index != self.nav.destination)
    }

    /// Takes a single free move as the whole route, and tells whether there is one.
    #[inline(always)]
    pub fn give_way(&mut self, request: &mut Request, world: &World) -> bool {
        self.nav.sidesteps -= 1;
        // A blocked move leads to the robot's own cell, which is occupied too.
        let moves = world.tables.moves.get(request.cell);
        let is_free = |way: u8| {
            let step = Move::in_entry(moves, Direction::from_quarters(way));
            u8::from(!world.is_occupied(world.grid().after(request.cell, step))) << way
        };
        let free_ways = is_free(0) | is_free(1) | is_free(2) | is_free(3);
        // With none free, this is a whole number of turns.
        let quarters = (free_ways | free_ways << 4).rotate_right(self.nav.way as u32).trailing_zeros();
        self.nav.way = self.nav.way.turned(quarters as u8);
        request.step =
            select_unpredictable(free_ways != 0, Move::in_entry(moves, self.nav.way), request.step);
        request.kind = select_unpredictable(free_ways != 0, RequestKind::Sidestep, request.kind);
        free_ways != 0
    }

    /// Gives it a route, unless it has one or needs none, and then takes the next move.
    #[inline(always)]
    pub fn take_route(&mut self, request: &mut Request, searcher: &mut Searcher) {
        let destination = self.nav.destination;
        if !self.nav.has_target() {
            request.kind = RequestKind::NoTarget;
        } else if request.cell == destination {
            request.kind = RequestKind::Arrival;
        } else if self.body.has_route
            || searcher.best_walk(request.cell, Goal::At(destination), &mut self.nav.walk).is_some()
        {
            self.body.has_route = true;
            self.take_next_move(request);
        } else {
            request.kind = RequestKind::NoWalk;
        }
    }

    #[inline(always)]
    pub fn take_next_move(&self, request: &mut Request) {
        request.step = self.nav.walk.first_move().expect("a route ends with its last move");
    }

    /// Follows a `go` that has moved.
    #[inline(always)]
    pub fn go_on(&mut self, request: &Request) {
        self.body.go_result = GoResult::Moved;
        self.nav.walk.advance_if(request.kind == RequestKind::Walk, request.cell);
        if request.cell == self.nav.destination {
            self.body.has_route = false;
            self.nav.jams = 0;
            self.nav.sidesteps = 0;
        }
    }

    /// Draws the sidesteps from a hash, so that two robots that meet do not mirror each other.
    #[inline(always)]
    pub fn note_jam(&mut self, tick: u64) {
        let mixed = (tick as u32).wrapping_mul(0x9E37_79B1).wrapping_add(self.id.wrapping_mul(0x85EB_CA6B));
        let hash = (mixed ^ mixed >> 15).wrapping_mul(0x2C1B_3C6D) >> 16;
        let nav = &mut *self.nav;
        nav.jams = (nav.jams + 1).min(MAX_JAMS);
        nav.way = Direction::from_quarters(hash as u8);
        nav.sidesteps = (hash / 4 % u32::from(nav.jams)) as u8;
    }

    /// Follows a `go` that has not moved.
    #[inline(always)]
    pub fn end_walk(&mut self, request: &Request, grid: &Grid) {
        self.body.go_result = GoResult::Failed;
        match request.kind {
            RequestKind::NoTarget => {}
            RequestKind::Arrival => {
                self.face_target(grid);
                self.body.go_result = GoResult::Arrived;
            }
            _ => self.body.direction = self.body.direction.turned(1),
        }
        self.clear_target();
    }

    fn face_target(&mut self, grid: &Grid) {
        let foot = grid.foot(self.nav.target);
        let faces =
            |&&direction: &&Direction| grid.foot(grid.beside(self.body.cell_index, direction)) == foot;
        self.body.direction = Direction::ALL.iter().find(faces).copied().unwrap_or(self.body.direction);
    }
}
