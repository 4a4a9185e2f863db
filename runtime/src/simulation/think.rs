//! The think phase: every awake robot runs its script against the same world, and plans its action.

use crate::engine::{RobotBatch, ThinkContext, ThinkOutput};
use crate::parallel;
use crate::simulation::Simulation;
use crate::simulation::mailbox::Mailbox;
use crate::simulation::swarm::{RobotSpan, SwarmSlice};
use crate::world::Bands;

/// Small enough that a batch stays in the L1 cache between thinking and planning.
const BATCH_SIZE: usize = 128;

/// Runs the scripts of a batch.
pub(super) type Think = fn(&mut RobotBatch, &mut ThinkContext);

impl Simulation {
    /// Thinks on this thread, and leaves all intents in the first output.
    pub(super) fn think_serially(
        &mut self,
        ticks_ahead: u64,
        mut think: impl FnMut(&mut RobotBatch, &mut ThinkContext),
    ) {
        self.prepare_outputs(1);
        let searcher = self.navigator.searcher(&self.world, 0);
        let context = ThinkContext::new(searcher, &mut self.outputs[0], self.tick, ticks_ahead);
        think_spans(self.swarm.all(), &self.awake_set.spans, context, &mut think, None);
        self.collect_events(None, ticks_ahead, &mut think);
    }

    /// Thinks on all threads of the current pool, and leaves each chunk's requests in its mailbox.
    ///
    /// Each chunk first takes in the replies of the last tick, so that its robots pass through the cache once.
    pub(super) fn think_in_parallel(&mut self, ticks_ahead: u64, think: Think) {
        self.prepare_outputs(self.awake_set.chunks.len());
        self.mailboxes.resize_with(self.awake_set.chunks.len(), Mailbox::default);
        let Self { world, navigator, swarm, awake_set, outputs, mailboxes, bands, tick, .. } = self;
        let tasks =
            swarm.slices(&awake_set.chunks).zip(&awake_set.chunks).zip(outputs.iter_mut().zip(mailboxes));
        parallel::for_each(tasks.collect(), |((mut slice, chunk), (output, mailbox)), thread| {
            mailbox.deliver(&mut slice);
            mailbox.open(*tick, bands);
            let context = ThinkContext::new(navigator.searcher(world, thread), output, *tick, ticks_ahead);
            think_spans(slice, chunk, context, think, Some((mailbox, bands)));
        });
        for chunk in 0..self.awake_set.chunks.len() {
            self.collect_events(Some(chunk), ticks_ahead, think);
        }
    }

    /// Passes on the events of a chunk, or of all robots. Where thinking has paused for that, it goes on. So
    /// even one tick's events take bounded memory, and none is lost.
    fn collect_events(
        &mut self,
        chunk: Option<usize>,
        ticks_ahead: u64,
        mut think: impl FnMut(&mut RobotBatch, &mut ThinkContext),
    ) {
        let output = chunk.unwrap_or(0);
        while !self.outputs[output].log.events.is_empty() {
            self.log.append(&mut self.outputs[output].log);
            if self.log.is_long() {
                // One is left, so that `has_events` does not depend on where this falls.
                self.pass_events_on(self.log.events.len() - 1);
            }
            let output = &mut self.outputs[output];
            if output.paused_at.is_some() {
                let spans = chunk.map_or(&self.awake_set.spans, |chunk| &self.awake_set.chunks[chunk]);
                let mailbox = chunk.map(|chunk| (&mut self.mailboxes[chunk], &self.bands));
                let context = ThinkContext::new(
                    self.navigator.searcher(&self.world, 0),
                    output,
                    self.tick,
                    ticks_ahead,
                );
                think_spans(self.swarm.all(), spans, context, &mut think, mailbox);
            }
        }
    }

    fn prepare_outputs(&mut self, count: usize) {
        if self.outputs.len() < count {
            self.outputs.resize_with(count, ThinkOutput::default);
        }
        let limit = self.log.limit.saturating_sub(self.log.events.len());
        // A write would take each output out of the cache of the thread that fills it.
        for output in self.outputs[..count].iter_mut().filter(|output| output.log.limit != limit) {
            output.log.limit = limit;
        }
    }
}

/// Runs the scripts of some robots, and then plans the actions that they choose. With a mailbox, those become
/// requests at once.
///
/// It pauses when the output's log grows long, and the next call goes on from there.
fn think_spans(
    mut slice: SwarmSlice,
    spans: &[RobotSpan],
    mut context: ThinkContext,
    mut think: impl FnMut(&mut RobotBatch, &mut ThinkContext),
    mut mailbox: Option<(&mut Mailbox, &Bands)>,
) {
    let resumed_at = context.output.paused_at.take().unwrap_or(0);
    for &RobotSpan { group, ref robots } in spans {
        for first in (robots.start.max(resumed_at)..robots.end).step_by(BATCH_SIZE) {
            if context.output.log.is_long() {
                context.output.paused_at = Some(first);
                return context.finish();
            }
            let planned = context.output.intents.len();
            let mut batch =
                slice.batch(&RobotSpan { group, robots: first..robots.end.min(first + BATCH_SIZE) });
            think(&mut batch, &mut context);
            let needs_plans = batch.script.needs_plans();
            let ThinkContext { searcher, output, .. } = &mut context;
            output.work.actions += (output.intents.len() - planned) as u64;
            match &mut mailbox {
                Some((mailbox, bands)) => mailbox.post(&mut slice, output.intents.drain(..), searcher, bands),
                None if needs_plans => {
                    for intent in &output.intents[planned..] {
                        slice.robot(intent.robot()).plan(searcher, intent.action());
                    }
                }
                None => {}
            }
        }
    }
    context.finish();
}
