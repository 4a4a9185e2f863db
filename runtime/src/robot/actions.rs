//! A robot's side of an action. It is planned while robots think, and then becomes a [`Request`]. The robot
//! takes in the reply before it thinks again.

use crate::navigation::Searcher;
use crate::program::Action;
use crate::robot::{Body, Outcome, Reply, Request, RobotId, RobotMut, RouteUse};
use crate::world::{Grid, Move, Slope};

impl Body {
    /// The request for an action the way that the robot faces.
    #[inline(always)]
    pub(crate) fn request(&self, robot: RobotId, action: Action) -> Request {
        let step = Move::new(self.direction, Slope::Level);
        Request { robot, cell: self.cell_index, load: None, action, step, chosen: None, reply: Reply::Other }
    }

    #[inline(always)]
    pub(crate) fn finish_step(&mut self, request: &Request) {
        if request.reply == Reply::Moved {
            self.cell_index = request.cell;
            self.route = RouteUse::None;
        }
    }
}

impl RobotMut<'_> {
    /// Does what an action does in the think phase: `go` takes its route, and `get` and `put` choose their cell.
    #[inline(always)]
    pub fn plan(&mut self, searcher: &mut Searcher, action: Action) {
        let world = searcher.world;
        let ahead =
            || world.terrain.column_view(world.grid().beside(self.body.cell_index, self.body.direction));
        match action {
            Action::Step => {}
            Action::Go => self.plan_go(searcher),
            Action::Get => self.nav.chosen = ahead().facing_stack().map(|rise| rise as i8),
            Action::Put => self.nav.chosen = ahead().facing_part().map(|rise| rise as i8),
        }
    }

    /// What a planned action asks of the world. One that asks nothing is over, with this outcome.
    #[inline(always)]
    pub fn request(&mut self, grid: &Grid, action: Action) -> Result<Request, Outcome> {
        let request = self.body.request(self.id, action);
        match action {
            Action::Step => Ok(request),
            Action::Go => Ok(Request { step: self.begin_go(grid)?, ..request }),
            Action::Get | Action::Put => {
                Ok(Request { load: self.body.load(), chosen: self.nav.chosen, ..request })
            }
        }
    }

    /// Takes in a request of the tick `tick` that has been carried out.
    #[inline(always)]
    pub fn finish(&mut self, request: &Request, tick: u64) {
        match request.action {
            Action::Step => self.body.finish_step(request),
            Action::Go => self.finish_go(request, tick),
            Action::Get | Action::Put => self.body.set_load(request.load),
        }
    }
}
