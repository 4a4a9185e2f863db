//! The tick loop: every robot thinks against the same world, then all act in order.

use rayon::prelude::*;

use crate::engine::abi::Intent;
use crate::engine::native::MAX_TICKS_AHEAD;
use crate::engine::{Desk, Output, Squad, Watcher, Work, interpreter, native};
use crate::program::Action;
use crate::robot::{Body, RobotId};
use crate::settings::Engine;
use crate::simulation::progress::Deeds;
use crate::simulation::swarm::{Slice, Span};
use crate::simulation::{Simulation, Stop, Until};
use crate::world::World;

/// So few robots are still in the nearest cache when their actions are planned.
const ROBOTS_AT_ONCE: usize = 128;

impl Simulation {
    /// Runs up to `ticks` ticks. Longer runs are faster, since nobody looks at the robots in between.
    pub fn run(&mut self, ticks: u64, until: Until) -> Stop {
        self.run_unless(ticks, until, || false)
    }

    /// As [`Self::run`], but it stops as soon as it can once `is_cancelled` holds.
    pub fn run_unless(&mut self, ticks: u64, until: Until, is_cancelled: fn() -> bool) -> Stop {
        self.call_roll();
        self.run_to(self.tick.saturating_add(ticks), until, is_cancelled, false)
    }

    /// Runs one tick by the interpreter, on one thread, and tells `watcher` about all that happens.
    /// Does nothing once every robot sleeps.
    pub fn tick_watched(&mut self, watcher: &mut (impl Watcher + ?Sized)) {
        self.call_roll();
        if self.awake_robots() > 0 {
            self.update_navigator();
            self.think_alone(0, |squad, desk| interpreter::think(squad, desk, watcher));
            self.act(1, watcher);
        }
    }

    /// Like [`Self::tick_watched`], but only one robot's thinking is watched. The others keep their engine.
    pub fn tick_watching(&mut self, robot: RobotId, watcher: &mut (impl Watcher + ?Sized)) {
        self.call_roll();
        if self.awake_robots() > 0 {
            self.update_navigator();
            let think = self.thinker();
            self.think_alone(0, |squad, desk| {
                let (index, count) = (robot.wrapping_sub(squad.first) as usize, squad.bodies.len());
                if index >= count {
                    return think(squad, desk);
                }
                think(&mut squad.part(0..index), desk);
                interpreter::think(&mut squad.part(index..index + 1), desk, watcher);
                think(&mut squad.part(index + 1..count), desk);
            });
            self.act(1, watcher);
        }
    }

    fn thinker(&self) -> fn(&mut Squad, &mut Desk) {
        match self.settings.engine {
            Engine::Jit => native::think,
            Engine::Interp => |squad, desk| interpreter::think(squad, desk, &mut ()),
        }
    }

    fn run_to(&mut self, mut end: u64, until: Until, is_cancelled: fn() -> bool, is_in_pool: bool) -> Stop {
        loop {
            if is_cancelled() {
                // Robots that have run ahead are only back on time at the horizon.
                end = end.min(self.horizon.max(self.tick));
            }
            if let Some(stop) = self.stop(until) {
                return stop;
            } else if self.tick == end {
                return Stop::Ticks;
            }
            let ticks_ahead = self.ticks_unobserved(end, until) - 1;
            let is_new_horizon = ticks_ahead > 0 && self.tick + 1 >= self.horizon;
            let is_shared = self.settings.threads.get() > 1
                && (self.settings.eager || self.threads.would_pay(is_new_horizon, self.roster.awake));
            // Moving into the pool for the rest of the run saves two hand-overs in every tick.
            if is_shared
                && !is_in_pool
                && let Some(pool) = self.threads.pool(self.settings.threads.get())
            {
                return pool.install(|| self.run_to(end, until, is_cancelled, true));
            }
            self.update_navigator();
            let think = self.thinker();
            let outputs = if is_shared && is_in_pool {
                self.think_shared(ticks_ahead, think)
            } else {
                self.think_alone(ticks_ahead, think)
            };
            let work = self.act(outputs, &mut ());
            self.threads.note(is_new_horizon, self.roster.listed, &work);
            if work.drifted {
                self.horizon = self.tick + ticks_ahead;
            }
            if let Some((robots, ticks)) = work.sitting_out
                && robots == self.awake_robots()
            {
                self.skip(ticks);
            }
        }
    }

    /// Passes ticks in which nothing can happen, since every awake robot has run their ops already.
    fn skip(&mut self, ticks: u64) {
        let mut everyone = self.swarm.all();
        for span in &self.roster.spans {
            native::sit_out(&mut everyone.squad(span), ticks);
        }
        self.tick += ticks;
    }

    /// How many ticks, from this one on, will certainly run. The end of that stretch never moves closer.
    fn ticks_unobserved(&self, end: u64, until: Until) -> u64 {
        let builders = (self.roster.builders + self.piloted.len()) as u64;
        let until_built = match until {
            // A robot finishes one part a tick at most.
            Until::Built if builders > 0 => self.world.unfinished_parts().div_ceil(builders),
            _ => u64::MAX,
        };
        (end - self.tick).min(until_built).min(MAX_TICKS_AHEAD)
    }

    pub(super) fn update_navigator(&mut self) {
        self.navigator.update(&self.world, &self.world.changes);
        self.world.changes.clear();
    }

    /// Thinks on this thread. Gives the number of outputs filled.
    fn think_alone(&mut self, ticks_ahead: u64, mut think: impl FnMut(&mut Squad, &mut Desk)) -> usize {
        self.open_outputs(1);
        let desk =
            Desk::new(self.navigator.searcher(&self.world, 0), &mut self.outputs[0], self.tick, ticks_ahead);
        think_spans(self.swarm.all(), &self.roster.spans, desk, &mut think);
        self.collect_events(0, None, ticks_ahead, &mut think);
        1
    }

    /// Thinks on all threads of the current pool. Gives the number of outputs filled.
    fn think_shared(&mut self, ticks_ahead: u64, think: fn(&mut Squad, &mut Desk)) -> usize {
        // With only piloted robots awake there is no shift, but their actions need an output too.
        let output_count = self.roster.shifts.len().max(1);
        self.open_outputs(output_count);
        // A robot's next search often reuses its last, so searching robots stay with one thread's caches.
        let is_pinned = self.threads.is_searching;
        let group =
            if is_pinned { self.roster.shifts.len().div_ceil(self.settings.threads.get()).max(1) } else { 1 };
        let Self { world, navigator, swarm, roster, outputs, tick, .. } = self;
        let mut rest = swarm.all();
        let slices: Vec<_> =
            roster.shifts.iter().filter_map(|shift| Some(rest.take_through(shift.last()?))).collect();
        let groups = (slices, &roster.shifts, outputs).into_par_iter().chunks(group).enumerate();
        groups.with_max_len(1).for_each(|(index, shifts)| {
            let caches = if is_pinned { index } else { rayon::current_thread_index().unwrap_or(0) };
            for (slice, shift, output) in shifts {
                let desk = Desk::new(navigator.searcher(world, caches), output, *tick, ticks_ahead);
                think_spans(slice, shift, desk, think);
            }
        });
        for shift in 0..self.roster.shifts.len() {
            self.collect_events(shift, Some(shift), ticks_ahead, think);
        }
        output_count
    }

    /// Passes an output's events on. Where thinking has paused for that, it goes on, with the robots of a
    /// shift or with all. So even one tick's events take bounded memory, and none is lost.
    fn collect_events(
        &mut self,
        output: usize,
        shift: Option<usize>,
        ticks_ahead: u64,
        mut think: impl FnMut(&mut Squad, &mut Desk),
    ) {
        while !self.outputs[output].log.events.is_empty() {
            self.log.append(&mut self.outputs[output].log);
            if self.log.is_long() {
                self.pass_events_on();
            }
            let output = &mut self.outputs[output];
            if output.paused_at.is_some() {
                let spans = shift.map_or(&self.roster.spans, |shift| &self.roster.shifts[shift]);
                let desk = Desk::new(self.navigator.searcher(&self.world, 0), output, self.tick, ticks_ahead);
                think_spans(self.swarm.all(), spans, desk, &mut think);
            }
        }
    }

    fn open_outputs(&mut self, count: usize) {
        if self.outputs.len() < count {
            self.outputs.resize_with(count, Output::default);
        }
        for output in &mut self.outputs[..count] {
            output.log.limit = self.log.limit.saturating_sub(self.log.events.len());
        }
    }

    /// Carries out what the first `outputs` outputs hold, and ends the tick.
    fn act(&mut self, outputs: usize, watcher: &mut (impl Watcher + ?Sized)) -> Work {
        if !self.piloted.is_empty() {
            self.add_piloted_actions(outputs);
        }
        let (mut work, mut deeds) = (Work::default(), Deeds::default());
        for output in &mut self.outputs[..outputs] {
            let (mut intents, mut chosen) = (&output.intents[..], output.chosen.drain(..));
            while let Some((&intent, later)) = intents.split_first() {
                let (robot, action) = (intent.robot(), intent.action());
                if action == Action::Step {
                    intents =
                        take_steps(&mut self.world, &mut self.swarm.bodies, intents, &mut deeds, watcher);
                    continue;
                }
                let chosen = if chooses_cell(intent) { chosen.next().flatten() } else { None };
                let outcome = self.swarm.robot(robot).act(&mut self.world, action, chosen, self.tick);
                deeds.note(outcome);
                watcher.acted(robot, action, outcome);
                intents = later;
            }
            output.intents.clear();
            work.add(std::mem::take(&mut output.work));
        }
        if work.fell_asleep > 0 {
            self.roster.note_sleepers(work.fell_asleep, &self.swarm, self.settings.threads.get());
        }
        self.tick += 1;
        self.progress.note(deeds, self.tick);
        work
    }

    /// Plans the actions of piloted robots, and puts each in its place among the others.
    fn add_piloted_actions(&mut self, outputs: usize) {
        let mut searcher = self.navigator.searcher(&self.world, 0);
        for (&robot, action) in &mut self.piloted {
            let Some(intent) = action.take().map(|action| Intent::new(robot, action)) else { continue };
            let chosen = self.swarm.robot(robot).plan(&mut searcher, intent.action());
            let goes_on_past = |output: &Output| output.intents.last().is_some_and(|&last| last > intent);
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

/// Carries out the leading `step`s, and gives the other intents. In a loop of their own they are short
/// enough for the processor to wait for many robots' cells at once.
#[inline(never)]
fn take_steps<'a>(
    world: &mut World,
    bodies: &mut [Body],
    mut intents: &'a [Intent],
    deeds: &mut Deeds,
    watcher: &mut (impl Watcher + ?Sized),
) -> &'a [Intent] {
    let mut done = *deeds;
    while let [intent, later @ ..] = intents
        && intent.action() == Action::Step
    {
        let outcome = bodies[intent.robot() as usize].step(world);
        done.note(outcome);
        watcher.acted(intent.robot(), Action::Step, outcome);
        intents = later;
    }
    *deeds = done;
    intents
}

/// Runs the scripts of some robots, and then the thinking half of the actions that they choose.
///
/// It pauses when the output's log grows long, and the next call goes on from there.
fn think_spans(
    mut slice: Slice,
    spans: &[Span],
    mut desk: Desk,
    mut think: impl FnMut(&mut Squad, &mut Desk),
) {
    let resumed_at = desk.output.paused_at.take().unwrap_or(0);
    for &Span { crew, ref robots } in spans {
        for first in (robots.start.max(resumed_at)..robots.end).step_by(ROBOTS_AT_ONCE) {
            if desk.output.log.is_long() {
                desk.output.paused_at = Some(first);
                return desk.close();
            }
            let planned = desk.output.intents.len();
            let mut squad =
                slice.squad(&Span { crew, robots: first..robots.end.min(first + ROBOTS_AT_ONCE) });
            think(&mut squad, &mut desk);
            if squad.script.needs_plans() {
                plan_actions(&mut slice, &mut desk, planned);
            }
        }
    }
    desk.close();
}

/// Plans the desk's intents from `first` on.
fn plan_actions(slice: &mut Slice, desk: &mut Desk, first: usize) {
    for &intent in &desk.output.intents[first..] {
        let chosen = slice.robot(intent.robot()).plan(&mut desk.searcher, intent.action());
        if chooses_cell(intent) {
            desk.output.chosen.push(chosen);
        }
    }
}

fn chooses_cell(intent: Intent) -> bool {
    matches!(intent.action(), Action::Get | Action::Put)
}
