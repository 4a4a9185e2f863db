//! The act phase on one thread: each request in turn, in the order of the robots.

use crate::engine::Watcher;
use crate::robot::{Reply, Request};
use crate::simulation::Simulation;
use crate::simulation::progress::ProgressFlags;
use crate::world::WorldPart;

impl Simulation {
    /// Carries out the requests in the mailboxes, which are for a world in one band.
    pub(super) fn act_serially(&mut self, watcher: &mut (impl Watcher + ?Sized)) -> ProgressFlags {
        let (mut world, mut progress) = (self.world.whole(), ProgressFlags::default());
        for output in &mut self.outputs {
            for request in &mut output.mailbox.by_band[0] {
                carry_out(request, &mut world, &mut progress, watcher);
            }
        }
        progress
    }
}

#[inline(always)]
pub(super) fn carry_out(
    request: &mut Request,
    world: &mut WorldPart,
    progress: &mut ProgressFlags,
    watcher: &mut (impl Watcher + ?Sized),
) {
    let outcome = if request.kind.handles_material() {
        let outcome = request.handle_material(world);
        progress.note(outcome);
        outcome
    } else {
        request.try_move(world);
        progress.note_move(request.reply == Reply::Moved);
        if watcher.is_blind() {
            return;
        }
        request.outcome_of_move(world.grid)
    };
    watcher.acted(request.robot, request.kind.action(), outcome);
}
