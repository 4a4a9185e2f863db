//! The think phase: every awake robot runs its script against the same world, and plans its action.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::engine::{EventLog, RobotBatch, ThinkContext};
use crate::navigation::Navigator;
use crate::parallel;
use crate::simulation::Simulation;
use crate::simulation::chunk_output::ChunkOutput;
use crate::simulation::swarm::{RobotSpan, SwarmSlice};
use crate::world::{Bands, World};

/// Small enough that a batch stays in the L1 cache between thinking and planning.
const BATCH_SIZE: usize = 128;

/// Runs the scripts of a batch.
pub(super) type Think = fn(&mut RobotBatch, &mut ThinkContext);

/// What all chunks think with.
struct ThinkPhase<'a> {
    world: &'a World,
    navigator: &'a Navigator,
    /// None if the actions are not to be posted.
    bands: Option<&'a Bands>,
    tick: u64,
    ticks_ahead: u64,
    /// The most events that a chunk keeps, and those that all have kept so far.
    event_limit: usize,
    events: AtomicUsize,
}

impl Simulation {
    /// Thinks on this thread, for a world in one band.
    pub(super) fn think_serially(
        &mut self,
        ticks_ahead: u64,
        mut think: impl FnMut(&mut RobotBatch, &mut ThinkContext),
    ) {
        for chunk in 0..self.outputs.len() {
            let (phase, mut robots, chunks, outputs) = self.think_phase(ticks_ahead);
            phase.begin(&mut robots, &mut outputs[chunk]);
            phase.think(robots, (&chunks[chunk], &mut outputs[chunk]), 0, &mut think);
            self.collect_events(chunk, ticks_ahead, &mut think);
        }
    }

    /// Thinks on all threads of the current pool.
    pub(super) fn think_in_parallel(&mut self, ticks_ahead: u64, think: Think) {
        let (phase, robots, chunks, outputs) = self.think_phase(ticks_ahead);
        let tasks = robots.split(chunks).zip(chunks).zip(outputs);
        parallel::for_each(tasks.collect(), |((mut robots, chunk), output), thread| {
            phase.begin(&mut robots, output);
            phase.think(robots, (chunk, output), thread, think);
        });
        if phase.events.into_inner() > 0 {
            (0..self.outputs.len()).for_each(|chunk| self.collect_events(chunk, ticks_ahead, think));
        }
    }

    /// Passes on the events of a chunk. Where thinking has paused for that, it goes on. So even one tick's events
    /// take bounded memory, and none is lost.
    #[inline]
    fn collect_events(
        &mut self,
        chunk: usize,
        ticks_ahead: u64,
        mut think: impl FnMut(&mut RobotBatch, &mut ThinkContext),
    ) {
        loop {
            if !self.outputs[chunk].thinking.log.events.is_empty() {
                self.log.append(&mut self.outputs[chunk].thinking.log);
                if self.log.events.len() >= EventLog::LONG {
                    // One is left, so that `has_events` does not depend on where this falls.
                    self.pass_events_on(self.log.events.len() - 1);
                }
            }
            if self.outputs[chunk].paused_at.is_none() {
                return;
            }
            let (phase, robots, chunks, outputs) = self.think_phase(ticks_ahead);
            phase.think(robots, (&chunks[chunk], &mut outputs[chunk]), 0, &mut think);
        }
    }

    #[inline]
    fn think_phase(
        &mut self,
        ticks_ahead: u64,
    ) -> (ThinkPhase<'_>, SwarmSlice<'_>, &[Vec<RobotSpan>], &mut [ChunkOutput]) {
        let Self { world, navigator, swarm, awake_set, outputs, bands, log, tick, .. } = self;
        let bands = Some(&*bands).filter(|_| !self.steps_directly);
        let event_limit = log.limit.saturating_sub(log.events.len());
        let phase = ThinkPhase {
            world,
            navigator,
            bands,
            tick: *tick,
            ticks_ahead,
            event_limit,
            events: AtomicUsize::new(0),
        };
        (phase, swarm.all(), &awake_set.chunks, outputs)
    }
}

impl ThinkPhase<'_> {
    /// Robots take in the replies of the last tick only now, so that they pass through the cache once.
    #[inline]
    fn begin(&self, robots: &mut SwarmSlice, output: &mut ChunkOutput) {
        output.mailbox.deliver(robots.robots(), self.world.grid());
        self.bands.inspect(|bands| output.mailbox.open(self.tick, bands));
    }

    /// Runs the scripts of a chunk, and posts the actions that they choose.
    ///
    /// It pauses when many events wait, and the next call goes on from there.
    fn think(
        &self,
        mut robots: SwarmSlice,
        (chunk, output): (&[RobotSpan], &mut ChunkOutput),
        thread: usize,
        mut think: impl FnMut(&mut RobotBatch, &mut ThinkContext),
    ) {
        let ChunkOutput { thinking, mailbox, paused_at } = output;
        thinking.log.limit = self.event_limit;
        let mut context = ThinkContext::new(
            self.navigator.searcher(self.world, thread),
            thinking,
            self.tick,
            self.ticks_ahead,
        );
        let resumed_at = paused_at.take().unwrap_or(0);
        for &RobotSpan { group, robots: ref span } in chunk {
            for first in (span.start.max(resumed_at)..span.end).step_by(BATCH_SIZE) {
                if self.events.load(Relaxed) >= EventLog::LONG {
                    *paused_at = Some(first);
                    return context.finish();
                }
                let events_before = context.output.log.events.len();
                let mut batch =
                    robots.batch(&RobotSpan { group, robots: first..span.end.min(first + BATCH_SIZE) });
                think(&mut batch, &mut context);
                let ThinkContext { searcher, output, .. } = &mut context;
                if let Some(bands) = self.bands
                    && !output.intents.is_empty()
                {
                    let searcher = batch.script.needs_plans().then_some(searcher);
                    mailbox.post(robots.robots(), &output.intents, searcher, (self.world.grid(), bands));
                    output.work.actions += output.intents.len() as u64;
                    output.intents.clear();
                }
                if output.log.events.len() > events_before {
                    self.events.fetch_add(output.log.events.len() - events_before, Relaxed);
                }
            }
        }
        context.finish();
    }
}
