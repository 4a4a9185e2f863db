//! A robot's side of an action. It becomes a [`Request`] while robots think, and the robot takes in the reply
//! before it thinks again.

use std::hint::select_unpredictable;

use crate::program::Action;
use crate::robot::{Body, Reply, Request, RequestKind, RobotId, RobotMut};
use crate::world::{Grid, Move, Slope, World};

/// What a new request needs before it is sent. A swarm does each of these in a loop of its own, with few
/// branches for the processor to guess.
#[derive(Clone, Copy)]
pub(crate) enum Planning {
    Nothing,
    /// [`RobotMut::choose_cell`].
    Cell,
    /// [`RobotMut::give_way`], and if that fails a route.
    GivingWay,
    /// [`RobotMut::take_route`].
    Route,
}

impl Body {
    /// The request for an action, before it is planned.
    #[inline(always)]
    pub(crate) fn request(&self, robot: RobotId, action: Action) -> Request {
        let ahead = Move::new(self.direction, Slope::Level);
        Request {
            robot,
            cell: self.cell_index,
            load: [self.carrying, self.units],
            kind: RequestKind::of(action),
            step: select_unpredictable(action == Action::Go, self.route, ahead),
            chosen: None,
            reply: Reply::Other,
        }
    }

    #[inline(always)]
    pub(crate) fn finish_step(&mut self, request: &Request) {
        if request.reply == Reply::Moved {
            (self.cell_index, self.route) = (request.cell, Move::BLOCKED);
        }
    }
}

impl RobotMut<'_> {
    #[inline(always)]
    pub fn planning(&self, action: Action) -> Planning {
        let with_route = select_unpredictable(self.body.has_route(), Planning::Nothing, Planning::Route);
        let go = select_unpredictable(self.nav.sidesteps > 0, Planning::GivingWay, with_route);
        let other = select_unpredictable(action == Action::Step, Planning::Nothing, Planning::Cell);
        select_unpredictable(action == Action::Go, go, other)
    }

    /// Chooses the cell of a `get` or `put`.
    #[inline(always)]
    pub fn choose_cell(request: &mut Request, world: &World) {
        let ahead = request.ahead(world.grid());
        let rise = if request.kind == RequestKind::Get {
            world.tables.stack_rise(ahead)
        } else {
            world.tables.part_rise(ahead)
        };
        request.chosen = rise.map(|rise| rise as i8);
    }

    /// Takes in a request of the tick `tick` that has been carried out.
    #[inline(always)]
    pub fn finish(&mut self, request: &Request, tick: u64, grid: &Grid) {
        match request.kind {
            RequestKind::Walk | RequestKind::Sidestep => self.finish_move(request, tick),
            RequestKind::Step => self.body.finish_step(request),
            RequestKind::Get | RequestKind::Put => [self.body.carrying, self.body.units] = request.load,
            RequestKind::Arrival | RequestKind::NoTarget | RequestKind::NoWalk => {
                self.finish_without_move(request, grid)
            }
        }
    }
}
