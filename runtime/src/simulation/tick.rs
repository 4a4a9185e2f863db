//! The tick loop: every robot thinks against the same world, then all act in order.

use std::ops::ControlFlow;

use crate::engine::native::MAX_TICKS_AHEAD;
use crate::engine::{RobotBatch, ThinkContext, ThinkWork, Watcher, interpreter, native};
use crate::parallel;
use crate::robot::RobotId;
use crate::settings::Engine;
use crate::simulation::chunk_output::ChunkOutput;
use crate::simulation::progress::ProgressFlags;
use crate::simulation::swarm::SwarmSlice;
use crate::simulation::think::Think;
use crate::simulation::threads::{NextTick, TickCost};
use crate::simulation::{Simulation, Stop, Until};
use crate::world::Bands;

/// The bands are cut afresh after this many ticks, by the places of this many robots.
const TICKS_PER_CUT: u64 = 64;
const ROBOTS_PER_CUT: usize = 512;

/// A narrower band would put off too many of its requests.
const MIN_BAND_ROWS: u32 = 16;

/// What ends the run under way.
struct Run {
    end: u64,
    until: Until,
    is_cancelled: fn() -> bool,
}

impl Simulation {
    /// Runs up to `ticks` ticks. Longer runs are faster, since nobody looks at the robots in between.
    pub fn run(&mut self, ticks: u64, until: Until) -> Stop {
        self.run_unless(ticks, until, || false)
    }

    /// As [`Self::run`], but it stops as soon as it can once `is_cancelled` holds.
    pub fn run_unless(&mut self, ticks: u64, until: Until, is_cancelled: fn() -> bool) -> Stop {
        self.refresh_awake_set();
        let mut run = Run { end: self.tick.saturating_add(ticks), until, is_cancelled };
        let mut progress = self.run_in_pool(1, &mut run);
        loop {
            let threads = match progress {
                ControlFlow::Break(stop) => return stop,
                ControlFlow::Continue(threads) => threads,
            };
            // Staying in a pool from tick to tick saves two hand-overs in every phase.
            progress = match self.threads.pool(threads) {
                Some(pool) => pool.install(|| self.run_in_pool(threads, &mut run)),
                None => self.run_in_pool(1, &mut run),
            };
        }
    }

    /// Runs one tick by the interpreter, on one thread, and tells `watcher` about all that happens.
    /// Does nothing once every robot sleeps.
    pub fn tick_watched(&mut self, watcher: &mut (impl Watcher + ?Sized)) {
        self.tick_for(watcher, |batch, context, watcher| interpreter::think(batch, context, watcher));
    }

    /// Like [`Self::tick_watched`], but only one robot's thinking is watched. The others keep their engine.
    pub fn tick_watching(&mut self, robot: RobotId, watcher: &mut (impl Watcher + ?Sized)) {
        let think = self.think_function();
        self.tick_for(watcher, |batch, context, watcher| {
            let index = robot.wrapping_sub(batch.first) as usize;
            let count = batch.bodies.len();
            if index >= count {
                return think(batch, context);
            }
            think(&mut batch.sub_batch(0..index), context);
            interpreter::think(&mut batch.sub_batch(index..index + 1), context, watcher);
            think(&mut batch.sub_batch(index + 1..count), context);
        });
    }

    fn tick_for<W: Watcher + ?Sized>(
        &mut self,
        watcher: &mut W,
        think: impl Fn(&mut RobotBatch, &mut ThinkContext, &mut W),
    ) {
        self.refresh_awake_set();
        if self.awake_robots() > 0 {
            self.tick_serially(0, watcher, think);
            self.deliver_replies(false);
        }
    }

    fn think_function(&self) -> Think {
        match self.settings.engine {
            Engine::Jit => native::think,
            Engine::Interp => |batch, context| interpreter::think(batch, context, &mut ()),
        }
    }

    /// Runs ticks in the current pool of `pool_size` threads, or in none if that is 1. Unless the run ends, it
    /// gives the size of the pool to go on in.
    fn run_in_pool(&mut self, pool_size: usize, run: &mut Run) -> ControlFlow<Stop, usize> {
        loop {
            if (run.is_cancelled)() {
                // Robots that have run ahead are only back on time at the sync point.
                run.end = run.end.min(self.sync_tick.max(self.tick));
            }
            if let Some(stop) = self.stop(run.until).or((self.tick == run.end).then_some(Stop::Ticks)) {
                self.deliver_replies(pool_size > 1);
                return ControlFlow::Break(stop);
            }
            let ticks_ahead = self.ticks_unobserved(run.end, run.until) - 1;
            let follows_sync = ticks_ahead > 0 && self.tick + 1 >= self.sync_tick;
            // Threads that are awake already have no waking to make up for.
            let ticks_to_pay = if pool_size > 1 { u64::MAX } else { run.end - self.tick };
            let work = match self.threads_for(follows_sync, ticks_to_pay) {
                1 => {
                    let think = self.think_function();
                    self.tick_serially(ticks_ahead, &mut (), |batch, context, _| think(batch, context))
                }
                threads if threads == pool_size => self.tick_in_parallel(ticks_ahead, threads),
                threads => return ControlFlow::Continue(threads),
            };
            let changes = self.world.ledger.changes.len();
            self.threads
                .note(follows_sync, TickCost::new(self.awake_set.listed, &work, changes, self.only_steps()));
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

    #[inline]
    fn threads_for(&self, follows_sync: bool, ticks_to_pay: u64) -> usize {
        let most = self.threads.most(self.settings.threads.get());
        if most == 1 {
            return most;
        } else if self.settings.eager {
            // Tests must reach the changes from one number to another too.
            return [most, most, 1, most, 2][(self.tick / 8 % 5) as usize];
        }
        let (robots, last_threads) = (self.awake_set.awake, self.awake_set.threads);
        self.threads.threads_for(&NextTick { follows_sync, robots, ticks_to_pay, last_threads }, most)
    }

    /// Like the next, it leaves the robots' replies in the mailboxes.
    fn tick_serially<W: Watcher + ?Sized>(
        &mut self,
        ticks_ahead: u64,
        watcher: &mut W,
        think: impl Fn(&mut RobotBatch, &mut ThinkContext, &mut W),
    ) -> ThinkWork {
        self.cut_chunks_for(1);
        self.bands = Bands::default();
        self.steps_directly = self.only_steps() && watcher.is_blind();
        self.update_navigator();
        self.think_serially(ticks_ahead, |batch, context| think(batch, context, watcher));
        self.post_piloted_actions();
        let progress = if self.steps_directly { self.step_directly() } else { self.act_serially(watcher) };
        self.end_tick(progress)
    }

    fn tick_in_parallel(&mut self, ticks_ahead: u64, threads: usize) -> ThinkWork {
        self.cut_chunks_for(threads);
        self.steps_directly = false;
        if self.tick >= self.next_cut_at {
            self.cut_bands(threads);
        }
        self.navigator.update(&mut self.world, self.swarm.len(), &self.bands);
        self.think_in_parallel(ticks_ahead, self.think_function());
        self.post_piloted_actions();
        let progress = if self.bands.len() == 1 { self.act_serially(&mut ()) } else { self.act_in_bands() };
        self.end_tick(progress)
    }

    /// Cuts the chunks afresh if the number of threads has changed. One thread is quickest with large ones.
    #[inline]
    fn cut_chunks_for(&mut self, threads: usize) {
        if self.awake_set.threads != threads {
            self.deliver_replies(false);
            self.awake_set.cut_for(threads);
            self.next_cut_at = 0;
            self.fit_outputs_to_chunks();
        }
    }

    fn only_steps(&self) -> bool {
        !self.awake_set.needs_plans && self.piloted.is_empty()
    }

    fn cut_bands(&mut self, threads: usize) {
        let awake = self.awake_set.spans().flat_map(|span| &self.swarm.bodies[span.robots.clone()]);
        // An odd stride keeps in step with few patterns of tiles.
        let sample = awake.step_by((self.awake_set.listed / ROBOTS_PER_CUT) | 1).map(|body| body.cell_index);
        let (count, min_rows) =
            if self.settings.eager { (threads, 1) } else { (self.threads.bands_for(threads), MIN_BAND_ROWS) };
        self.bands = Bands::sharing(self.world.grid(), sample, count, min_rows);
        self.next_cut_at = self.tick + TICKS_PER_CUT;
    }

    /// Lets every robot take in the reply to its last request, if it has not yet.
    fn deliver_replies(&mut self, is_in_pool: bool) {
        let grid = self.world.grid();
        let tasks = self.swarm.all().split(&self.awake_set.chunks).zip(&mut self.outputs);
        let deliver = |(mut robots, output): (SwarmSlice, &mut ChunkOutput)| {
            output.mailbox.deliver(robots.robots(), grid)
        };
        if is_in_pool {
            parallel::for_each(tasks.collect(), |task, _| deliver(task))
        } else {
            tasks.for_each(deliver)
        }
    }

    #[inline]
    fn end_tick(&mut self, progress: ProgressFlags) -> ThinkWork {
        let mut work = ThinkWork::default();
        self.outputs.iter_mut().for_each(|output| work.add(std::mem::take(&mut output.thinking.work)));
        if self.awake_set.note_sleepers(work.fell_asleep) {
            // A reply finds its robot through the chunks.
            self.deliver_replies(false);
            self.awake_set.drop_sleepers(&self.swarm);
            self.fit_outputs_to_chunks();
        }
        self.tick += 1;
        self.progress.note(progress, self.tick);
        work
    }

    /// Passes ticks in which nothing can happen, since every awake robot has run their ops already.
    fn skip(&mut self, ticks: u64) {
        let mut everyone = self.swarm.all();
        for span in self.awake_set.spans() {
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
        self.navigator.update(&mut self.world, self.swarm.len(), &Bands::default());
    }
}
