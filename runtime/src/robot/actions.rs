//! A robot's side of an action. It becomes a [`Request`] while robots think, and the robot takes in the reply
//! before it thinks again.
//!
//! Both steps have a part for every request, which also tells what else it needs. So a swarm can do each of the
//! other parts in a loop of its own, with no branch that the processor would have to guess.

use std::hint::select_unpredictable;

use crate::program::Action;
use crate::robot::{Body, Reply, Request, RequestKind, RobotId, RobotMut};
use crate::world::{Move, Slope, World};

/// What a new request needs before it is sent.
#[derive(Clone, Copy)]
pub(crate) enum Planning {
    Nothing,
    /// [`RobotMut::choose_cell`].
    Cell,
    /// [`RobotMut::give_way`], and if that fails a route.
    GivingWay,
    /// [`RobotMut::take_route`], and then its next move.
    Route,
    /// [`RobotMut::take_next_move`].
    NextMove,
}

/// What a robot has left to do with a reply.
#[derive(Clone, Copy)]
pub(crate) enum Finishing {
    Nothing,
    /// [`RobotMut::go_on`].
    Moved,
    /// [`RobotMut::note_jam`], and then to end its walk.
    Jammed,
    /// [`RobotMut::end_walk`].
    Ended,
}

impl Body {
    /// The request for an action, before it is planned.
    #[inline(always)]
    pub(crate) fn request(&self, robot: RobotId, action: Action) -> Request {
        Request {
            robot,
            cell: self.cell_index,
            load: [self.carrying, self.units],
            kind: RequestKind::of(action),
            step: Move::new(self.direction, Slope::Level),
            chosen: None,
            reply: Reply::Other,
        }
    }

    #[inline(always)]
    pub(crate) fn take_reply(&mut self, request: &Request) -> Finishing {
        let has_moved = request.reply == Reply::Moved;
        self.cell_index = request.cell;
        self.direction = request.step.direction();
        [self.carrying, self.units] = request.load;
        self.has_route &= !has_moved | (request.kind == RequestKind::Walk);
        let after_go = [Finishing::Moved, Finishing::Jammed, Finishing::Ended][request.reply as usize];
        select_unpredictable(request.kind.is_go(), after_go, Finishing::Nothing)
    }
}

impl RobotMut<'_> {
    #[inline(always)]
    pub fn planning(&self, action: Action) -> Planning {
        let with_route = select_unpredictable(self.body.has_route, Planning::NextMove, Planning::Route);
        let go = select_unpredictable(self.is_giving_way(), Planning::GivingWay, with_route);
        let other = select_unpredictable(action == Action::Step, Planning::Nothing, Planning::Cell);
        select_unpredictable(action == Action::Go, go, other)
    }

    /// Chooses the cell of a `get` or `put`.
    #[inline(always)]
    pub fn choose_cell(&self, request: &mut Request, world: &World) {
        let ahead = world.terrain.column_view(request.ahead(world.grid()));
        let rise = if request.kind == RequestKind::Get { ahead.facing_stack() } else { ahead.facing_part() };
        request.chosen = rise.map(|rise| rise as i8);
    }
}
