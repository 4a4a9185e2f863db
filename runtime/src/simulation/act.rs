//! The act phase on one thread: each request in turn, in the order of the robots.

use crate::engine::{ThinkOutput, Watcher};
use crate::program::Action;
use crate::robot::{Reply, Request};
use crate::simulation::Simulation;
use crate::simulation::mailbox::PREFETCH_DISTANCE;
use crate::simulation::progress::ProgressFlags;
use crate::world::WorldPart;

impl Simulation {
    /// Carries out the requests in the mailboxes, which are for a world in one band.
    pub(super) fn act_serially(&mut self, watcher: &mut (impl Watcher + ?Sized)) -> ProgressFlags {
        let (mut world, mut progress) = (self.world.whole(), ProgressFlags::default());
        for output in &mut self.outputs {
            prefetching(&mut output.mailbox.by_band[0], &mut world, |request, world| {
                carry_out(request, world, &mut progress, watcher)
            });
        }
        progress
    }

    /// Carries out the intents in the outputs, which are all `step`s. A step is so little work that posting
    /// and delivering it would double its cost.
    #[inline(never)]
    pub(super) fn step_directly(&mut self) -> ProgressFlags {
        let (world, bodies, mut progress) =
            (self.world.whole(), &mut self.swarm.bodies[..], ProgressFlags::default());
        for ThinkOutput { intents, work, .. } in self.outputs.iter_mut().map(|output| &mut output.thinking) {
            for intent in &*intents {
                let body = &mut bodies[intent.robot() as usize];
                let mut request = body.request(intent.robot(), Action::Step);
                request.try_move(&world);
                progress.note_move(request.reply == Reply::Moved);
                body.finish_step(&request);
            }
            work.actions += intents.len() as u64;
            intents.clear();
        }
        progress
    }
}

/// Does `work` on each request in turn. In a large world each would otherwise wait for memory.
#[inline(always)]
pub(super) fn prefetching<'r>(
    requests: &'r mut [Request],
    world: &mut WorldPart,
    mut work: impl FnMut(&'r mut Request, &mut WorldPart),
) {
    let mut requests = requests.iter_mut();
    while let Some(request) = requests.next() {
        requests.as_slice().get(PREFETCH_DISTANCE).inspect(|later| later.prefetch(world));
        work(request, world);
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
