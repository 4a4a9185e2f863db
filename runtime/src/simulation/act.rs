//! The act phase on one thread: each action in turn, in the order of the robots.

use crate::engine::Watcher;
use crate::engine::abi::Intent;
use crate::program::Action;
use crate::robot::Body;
use crate::simulation::Simulation;
use crate::simulation::progress::ProgressFlags;
use crate::world::WorldPart;

impl Simulation {
    /// Carries out the intents of the first output, and the actions of piloted robots.
    pub(super) fn act_serially(&mut self, watcher: &mut (impl Watcher + ?Sized)) -> ProgressFlags {
        if !self.piloted.is_empty() {
            let piloted = self.plan_piloted_actions();
            self.outputs[0].intents.extend(piloted);
            self.outputs[0].intents.sort();
        }
        let (mut world, mut progress) = (self.world.whole(), ProgressFlags::default());
        let mut intents = &self.outputs[0].intents[..];
        while let Some((&intent, later)) = intents.split_first() {
            let (id, action) = (intent.robot(), intent.action());
            if action == Action::Step && watcher.is_blind() {
                intents = take_steps(&mut world, &mut self.swarm.bodies, intents, &mut progress);
                continue;
            }
            let mut robot = self.swarm.robot(id);
            let outcome = match robot.request(world.grid, action) {
                Ok(mut request) => {
                    let outcome = request.carry_out(&mut world);
                    robot.finish(&request, self.tick);
                    outcome
                }
                Err(outcome) => outcome,
            };
            progress.note(outcome);
            watcher.acted(id, action, outcome);
            intents = later;
        }
        self.outputs[0].intents.clear();
        progress
    }
}

/// Carries out the leading `step`s, and gives the other intents. In a loop of their own they are short enough
/// for the processor to overlap the cache misses of many robots.
#[inline(never)]
fn take_steps<'a>(
    world: &mut WorldPart,
    bodies: &mut [Body],
    mut intents: &'a [Intent],
    progress: &mut ProgressFlags,
) -> &'a [Intent] {
    let mut done = *progress;
    while let [intent, later @ ..] = intents
        && intent.action() == Action::Step
    {
        let body = &mut bodies[intent.robot() as usize];
        let mut request = body.request(intent.robot(), Action::Step);
        done.note(request.carry_out(world));
        body.finish_step(&request);
        intents = later;
    }
    *progress = done;
    intents
}
