//! The run loop. It stops between batches of ticks to look at the clock, signals and the hooks.
//!
//! Only the length of a batch depends on the clock. Whatever can end a run limits the batch before it.

use std::io;
use std::time::{Duration, Instant};

use rbsc_runtime::scene::{DEFAULT_TICK_LIMIT, Objective};
use rbsc_runtime::{Simulation, Stop, Until};
use serde::{Deserialize, Serialize};

use crate::ending::Ending;
use crate::process::is_interrupted;
use crate::recurrence::Recurrence;
use crate::run::hook::{BatchLimit, Hook};
use crate::run::stuck_detector::StuckDetector;

/// Long batches run much faster than short ones, and one of this length still feels like no wait.
const BATCH_TIME: Duration = Duration::from_millis(50);

/// Later ticks can cost far more than the first ones, so a batch grows by this factor at most.
const MAX_GROWTH: f64 = 8.0;

/// The ticks for a batch that is to last about `wanted`, after one of `ticks` ticks that has taken `taken`.
pub fn next_stride(ticks: u64, taken: Duration, wanted: Duration) -> u64 {
    (ticks as f64 * wanted.div_duration_f64(taken).min(MAX_GROWTH)).max(1.0) as u64
}

/// What a user can say about the length of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunLimits {
    /// Exactly this many ticks, unless every robot sleeps sooner.
    pub ticks: Option<u64>,
    /// Otherwise the tick limit, in place of the scenario's.
    pub max_ticks: Option<u64>,
    /// The ticks without building after which a run with orders left ends.
    pub patience: Option<u64>,
}

/// When a run is to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunPlan {
    /// The tick count at which it ends, at the latest.
    pub last_tick: u64,
    /// What ends it sooner.
    pub until: Until,
    /// Whether that many ticks were asked for, and are not just a limit.
    pub is_exact: bool,
    /// The ticks without building after which it ends, if orders are left.
    pub patience: Option<u64>,
    /// Whether it ends once it is proved stuck.
    pub ends_when_stuck: bool,
}

impl RunPlan {
    /// The plan for a simulation from its present tick on.
    pub fn new(simulation: &Simulation, goal: &Objective, limits: RunLimits) -> Self {
        let (is_exact, stated_limit) = (limits.ticks.is_some(), limits.max_ticks.or(goal.tick_limit));
        let length = limits.ticks.or(stated_limit).unwrap_or(DEFAULT_TICK_LIMIT);
        let is_building = !is_exact && simulation.world().unfinished_parts() > 0;
        // What is expected at a stated limit, such as a count, may not hold any sooner.
        let is_test = stated_limit.is_some() && !goal.checks.is_empty();
        Self {
            last_tick: simulation.tick().saturating_add(length),
            until: if is_building { Until::Built } else { Until::Asleep },
            is_exact,
            patience: limits.patience,
            ends_when_stuck: !is_exact && !is_test,
        }
    }

    /// The ticks that may still pass without building, if that can end the run.
    fn patience_left(&self, simulation: &Simulation) -> Option<u64> {
        let patience = self.patience.filter(|_| simulation.world().unfinished_parts() > 0)?;
        Some(patience.saturating_sub(simulation.ticks_without_building()))
    }
}

/// Takes a simulation to the end of a plan.
pub struct RunLoop {
    plan: RunPlan,
    stuck_detector: Option<StuckDetector>,
}

impl RunLoop {
    /// The loop for a simulation that is about to start on a plan.
    pub fn new(simulation: &Simulation, plan: RunPlan) -> Self {
        Self { plan, stuck_detector: plan.ends_when_stuck.then(|| StuckDetector::new(simulation)) }
    }

    /// Runs to the end. It writes nothing, and leaves [`Hook::finish`] to the caller.
    ///
    /// After an error from a hook, it can be called again.
    pub fn run(&mut self, simulation: &mut Simulation, hooks: &mut [&mut dyn Hook]) -> io::Result<Ending> {
        let mut stride = 1;
        loop {
            simulation.flush_events();
            let (mut ending, mut ticks) = (self.ending(simulation), stride);
            for hook in hooks.iter_mut() {
                match hook.between(simulation)? {
                    BatchLimit::Any => {}
                    BatchLimit::AtMost(most) => ticks = ticks.min(most.max(1)),
                    BatchLimit::End(reason) => ending = ending.or(Some(reason)),
                }
            }
            if let Some(ending) = ending {
                return Ok(ending);
            }
            let ticks = ticks.min(self.ticks_before_an_ending(simulation));
            let started = Instant::now();
            self.run_batch(simulation, ticks, hooks)?;
            stride = next_stride(ticks, started.elapsed(), BATCH_TIME);
        }
    }

    /// The proof that the run is stuck, if one has been found.
    pub(crate) fn recurrence(&self) -> Option<Recurrence> {
        self.stuck_detector.as_ref()?.recurrence()
    }

    fn ending(&self, simulation: &Simulation) -> Option<Ending> {
        let is_at_last_tick = simulation.tick() == self.plan.last_tick;
        let is_stuck = self.stuck_detector.as_ref().is_some_and(|detector| detector.is_due(simulation));
        match simulation.stop(self.plan.until) {
            Some(Stop::Built) => Some(Ending::Built),
            Some(Stop::Asleep) => Some(Ending::Asleep),
            _ if is_at_last_tick && self.plan.is_exact => Some(Ending::Ticks),
            _ if is_stuck => Some(Ending::Stuck),
            _ if self.plan.patience_left(simulation) == Some(0) => Some(Ending::Stalled),
            _ if is_at_last_tick => Some(Ending::Limit),
            _ => is_interrupted().then_some(Ending::Interrupted),
        }
    }

    /// The ticks after which [`Self::ending`] must be asked again.
    fn ticks_before_an_ending(&mut self, simulation: &Simulation) -> u64 {
        let before_look = self.stuck_detector.as_mut().map(|detector| detector.look(simulation));
        let bounds = [before_look, self.plan.patience_left(simulation)];
        bounds.into_iter().flatten().fold(self.plan.last_tick - simulation.tick(), u64::min)
    }

    fn run_batch(
        &self,
        simulation: &mut Simulation,
        ticks: u64,
        hooks: &mut [&mut dyn Hook],
    ) -> io::Result<()> {
        for hook in hooks {
            if hook.run_batch(simulation, ticks, self.plan.until)? {
                return Ok(());
            }
        }
        simulation.run_unless(ticks, self.plan.until, is_interrupted);
        Ok(())
    }
}
