//! The tick loop: every robot thinks against the same world, then all act in order.

use rayon::prelude::*;

use crate::engine::abi::Intent;
use crate::engine::native::MAX_TICKS_AHEAD;
use crate::engine::{RobotBatch, ThinkContext, ThinkOutput, ThinkWork, Watcher, interpreter, native};
use crate::program::Action;
use crate::robot::{Body, Outcome, RobotId};
use crate::settings::Engine;
use crate::simulation::progress::ProgressFlags;
use crate::simulation::swarm::{RobotSpan, SwarmSlice};
use crate::simulation::{Simulation, Stop, Until};
use crate::world::World;

/// Small enough that a batch stays in the L1 cache between thinking and planning.
const BATCH_SIZE: usize = 128;

impl Simulation {
    /// Runs up to `ticks` ticks. Longer runs are faster, since nobody looks at the robots in between.
    pub fn run(&mut self, ticks: u64, until: Until) -> Stop {
        self.run_unless(ticks, until, || false)
    }

    /// As [`Self::run`], but it stops as soon as it can once `is_cancelled` holds.
    pub fn run_unless(&mut self, ticks: u64, until: Until, is_cancelled: fn() -> bool) -> Stop {
        self.refresh_awake_set();
        self.run_to(self.tick.saturating_add(ticks), until, is_cancelled, false)
    }

    /// Runs one tick by the interpreter, on one thread, and tells `watcher` about all that happens.
    /// Does nothing once every robot sleeps.
    pub fn tick_watched(&mut self, watcher: &mut (impl Watcher + ?Sized)) {
        self.refresh_awake_set();
        if self.awake_robots() > 0 {
            self.update_navigator();
            self.think_serially(0, |batch, context| interpreter::think(batch, context, watcher));
            self.act(1, watcher);
        }
    }

    /// Like [`Self::tick_watched`], but only one robot's thinking is watched. The others keep their engine.
    pub fn tick_watching(&mut self, robot: RobotId, watcher: &mut (impl Watcher + ?Sized)) {
        self.refresh_awake_set();
        if self.awake_robots() > 0 {
            self.update_navigator();
            let think = self.think_function();
            self.think_serially(0, |batch, context| {
                let index = robot.wrapping_sub(batch.first) as usize;
                let count = batch.bodies.len();
                if index >= count {
                    return think(batch, context);
                }
                think(&mut batch.sub_batch(0..index), context);
                interpreter::think(&mut batch.sub_batch(index..index + 1), context, watcher);
                think(&mut batch.sub_batch(index + 1..count), context);
            });
            self.act(1, watcher);
        }
    }

    fn think_function(&self) -> fn(&mut RobotBatch, &mut ThinkContext) {
        match self.settings.engine {
            Engine::Jit => native::think,
            Engine::Interp => |batch, context| interpreter::think(batch, context, &mut ()),
        }
    }

    fn run_to(&mut self, mut end: u64, until: Until, is_cancelled: fn() -> bool, is_in_pool: bool) -> Stop {
        loop {
            if is_cancelled() {
                // Robots that have run ahead are only back on time at the sync point.
                end = end.min(self.sync_tick.max(self.tick));
            }
            if let Some(stop) = self.stop(until) {
                return stop;
            } else if self.tick == end {
                return Stop::Ticks;
            }
            let ticks_ahead = self.ticks_unobserved(end, until) - 1;
            let follows_sync = ticks_ahead > 0 && self.tick + 1 >= self.sync_tick;
            let is_parallel = self.settings.threads.get() > 1
                && (self.settings.eager || self.threads.would_pay(follows_sync, self.awake_set.awake));
            // Moving into the pool for the rest of the run saves two hand-overs in every tick.
            if is_parallel
                && !is_in_pool
                && let Some(pool) = self.threads.pool(self.settings.threads.get())
            {
                return pool.install(|| self.run_to(end, until, is_cancelled, true));
            }
            self.update_navigator();
            let think = self.think_function();
            let outputs = if is_parallel && is_in_pool {
                self.think_in_parallel(ticks_ahead, think)
            } else {
                self.think_serially(ticks_ahead, think)
            };
            let work = self.act(outputs, &mut ());
            self.threads.note(follows_sync, self.awake_set.listed, &work);
            if work.is_out_of_sync {
                self.sync_tick = self.tick + ticks_ahead;
            }
            if let Some((robots, ticks)) = work.skipping
                && robots == self.awake_robots()
            {
                self.skip(ticks);
            }
        }
    }

    /// Passes ticks in which nothing can happen, since every awake robot has run their ops already.
    fn skip(&mut self, ticks: u64) {
        let mut everyone = self.swarm.all();
        for span in &self.awake_set.spans {
            native::skip_ticks(&mut everyone.batch(span), ticks);
        }
        self.tick += ticks;
    }

    /// How many ticks, from this one on, will certainly run. Robots may already have run up to
    /// the end of that stretch, so a later call must never give an earlier end.
    fn ticks_unobserved(&self, end: u64, until: Until) -> u64 {
        let builders = (self.awake_set.builders + self.piloted.len()) as u64;
        let until_built = match until {
            // A robot finishes one part a tick at most.
            Until::Built if builders > 0 => self.world.unfinished_parts().div_ceil(builders),
            _ => u64::MAX,
        };
        (end - self.tick).min(until_built).min(MAX_TICKS_AHEAD)
    }

    pub(super) fn update_navigator(&mut self) {
        self.navigator.update(&self.world, &self.world.changes, self.swarm.len());
        self.world.changes.clear();
    }

    /// Thinks on this thread. Gives the number of outputs filled.
    fn think_serially(
        &mut self,
        ticks_ahead: u64,
        mut think: impl FnMut(&mut RobotBatch, &mut ThinkContext),
    ) -> usize {
        self.prepare_outputs(1);
        let context = ThinkContext::new(
            self.navigator.searcher(&self.world, 0),
            &mut self.outputs[0],
            self.tick,
            ticks_ahead,
        );
        think_spans(self.swarm.all(), &self.awake_set.spans, context, &mut think);
        self.collect_events(0, None, ticks_ahead, &mut think);
        1
    }

    /// Thinks on all threads of the current pool. Gives the number of outputs filled.
    fn think_in_parallel(
        &mut self,
        ticks_ahead: u64,
        think: fn(&mut RobotBatch, &mut ThinkContext),
    ) -> usize {
        // With only piloted robots awake there is no chunk, but their actions need an output too.
        let output_count = self.awake_set.chunks.len().max(1);
        self.prepare_outputs(output_count);
        // A robot's next search often reuses its last, so searching robots stay with one thread's caches.
        let is_pinned = self.threads.is_searching;
        let chunks_per_task = if is_pinned {
            self.awake_set.chunks.len().div_ceil(self.settings.threads.get()).max(1)
        } else {
            1
        };
        let Self { world, navigator, swarm, awake_set, outputs, tick, .. } = self;
        let mut rest = swarm.all();
        let slices: Vec<_> =
            awake_set.chunks.iter().filter_map(|chunk| Some(rest.take_through(chunk.last()?))).collect();
        let tasks = (slices, &awake_set.chunks, outputs).into_par_iter().chunks(chunks_per_task).enumerate();
        tasks.with_max_len(1).for_each(|(index, chunks)| {
            let caches = if is_pinned { index } else { rayon::current_thread_index().unwrap_or(0) };
            for (slice, chunk, output) in chunks {
                let context =
                    ThinkContext::new(navigator.searcher(world, caches), output, *tick, ticks_ahead);
                think_spans(slice, chunk, context, think);
            }
        });
        for chunk in 0..self.awake_set.chunks.len() {
            self.collect_events(chunk, Some(chunk), ticks_ahead, think);
        }
        output_count
    }

    /// Passes an output's events on. Where thinking has paused for that, it goes on, with the robots of a
    /// chunk or with all. So even one tick's events take bounded memory, and none is lost.
    fn collect_events(
        &mut self,
        output: usize,
        chunk: Option<usize>,
        ticks_ahead: u64,
        mut think: impl FnMut(&mut RobotBatch, &mut ThinkContext),
    ) {
        while !self.outputs[output].log.events.is_empty() {
            self.log.append(&mut self.outputs[output].log);
            if self.log.is_long() {
                // One is left, so that `has_events` does not depend on where this falls.
                self.pass_events_on(self.log.events.len() - 1);
            }
            let output = &mut self.outputs[output];
            if output.paused_at.is_some() {
                let spans = chunk.map_or(&self.awake_set.spans, |chunk| &self.awake_set.chunks[chunk]);
                let context = ThinkContext::new(
                    self.navigator.searcher(&self.world, 0),
                    output,
                    self.tick,
                    ticks_ahead,
                );
                think_spans(self.swarm.all(), spans, context, &mut think);
            }
        }
    }

    fn prepare_outputs(&mut self, count: usize) {
        if self.outputs.len() < count {
            self.outputs.resize_with(count, ThinkOutput::default);
        }
        for output in &mut self.outputs[..count] {
            output.log.limit = self.log.limit.saturating_sub(self.log.events.len());
        }
    }

    /// Carries out what the first `outputs` outputs hold, and ends the tick.
    fn act(&mut self, outputs: usize, watcher: &mut (impl Watcher + ?Sized)) -> ThinkWork {
        if !self.piloted.is_empty() {
            self.add_piloted_actions(outputs);
        }
        let mut work = ThinkWork::default();
        let mut progress_flags = ProgressFlags::default();
        for output in &mut self.outputs[..outputs] {
            let mut intents = &output.intents[..];
            let mut chosen = output.chosen.drain(..);
            while let Some((&intent, later)) = intents.split_first() {
                let (robot, action) = (intent.robot(), intent.action());
                if action == Action::Step && watcher.is_blind() {
                    let rest = take_level_steps(
                        &mut self.world,
                        &mut self.swarm.bodies,
                        intents,
                        &mut progress_flags,
                    );
                    if rest.len() < intents.len() {
                        intents = rest;
                        continue;
                    }
                }
                let chosen = if chooses_cell(intent) { chosen.next().flatten() } else { None };
                let outcome = self.swarm.robot(robot).act(&mut self.world, action, chosen, self.tick);
                progress_flags.note(outcome);
                watcher.acted(robot, action, outcome);
                intents = later;
            }
            output.intents.clear();
            work.add(std::mem::take(&mut output.work));
        }
        if work.fell_asleep > 0 {
            self.awake_set.note_sleepers(work.fell_asleep, &self.swarm, self.settings.threads.get());
        }
        self.tick += 1;
        self.progress.note(progress_flags, self.tick);
        work
    }

    /// Plans the actions of piloted robots, and puts each in its place among the others.
    fn add_piloted_actions(&mut self, outputs: usize) {
        let mut searcher = self.navigator.searcher(&self.world, 0);
        for (&robot, action) in &mut self.piloted {
            let Some(intent) = action.take().map(|action| Intent::new(robot, action)) else { continue };
            let chosen = self.swarm.robot(robot).plan(&mut searcher, intent.action());
            let goes_on_past =
                |output: &ThinkOutput| output.intents.last().is_some_and(|&last| last > intent);
            let output = self.outputs[..outputs].iter().position(goes_on_past).unwrap_or(outputs - 1);
            let output = &mut self.outputs[output];
            let place = output.intents.partition_point(|&other| other < intent);
            if chooses_cell(intent) {
                let earlier = output.intents[..place].iter().filter(|&&other| chooses_cell(other)).count();
                output.chosen.insert(earlier, chosen);
            }
            output.intents.insert(place, intent);
        }
    }
}

/// Carries out the leading level `step`s, and gives the other intents. In a loop of their own they are short
/// enough for the processor to overlap the cache misses of many robots.
#[inline(never)]
fn take_level_steps<'a>(
    world: &mut World,
    bodies: &mut [Body],
    mut intents: &'a [Intent],
    progress_flags: &mut ProgressFlags,
) -> &'a [Intent] {
    let mut done = *progress_flags;
    while let [intent, later @ ..] = intents
        && intent.action() == Action::Step
        && let Some(has_moved) = bodies[intent.robot() as usize].step_if_level(world)
    {
        if has_moved {
            done.note(Outcome::Moved);
        }
        intents = later;
    }
    *progress_flags = done;
    intents
}

/// Runs the scripts of some robots, and then plans the actions that they choose.
///
/// It pauses when the output's log grows long, and the next call goes on from there.
fn think_spans(
    mut slice: SwarmSlice,
    spans: &[RobotSpan],
    mut context: ThinkContext,
    mut think: impl FnMut(&mut RobotBatch, &mut ThinkContext),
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
            if batch.script.needs_plans() {
                plan_actions(&mut slice, &mut context, planned);
            }
        }
    }
    context.finish();
}

/// Plans the context's intents from `first` on.
fn plan_actions(slice: &mut SwarmSlice, context: &mut ThinkContext, first: usize) {
    for &intent in &context.output.intents[first..] {
        let chosen = slice.robot(intent.robot()).plan(&mut context.searcher, intent.action());
        if chooses_cell(intent) {
            context.output.chosen.push(chosen);
        }
    }
}

fn chooses_cell(intent: Intent) -> bool {
    matches!(intent.action(), Action::Get | Action::Put)
}
