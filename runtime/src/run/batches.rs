//! The run loop. It stops between batches of ticks to look at the clock, Ctrl-C and the hooks.

use std::io;
use std::time::{Duration, Instant};

use crate::run::{Hook, Pace, is_interrupted, unless_closed};
use crate::scene::{DEFAULT_TICK_LIMIT, Goal};
use crate::simulation::{Simulation, Stop, Until};

/// Long batches run much faster than short ones, and one of this length still feels like no wait.
const BATCH_TIME: Duration = Duration::from_millis(50);

/// Later ticks can cost far more than the first ones, so a batch grows by this factor at most.
const MAX_GROWTH: f64 = 8.0;

/// The ticks for a batch that is to last about `wanted`, after one of `ticks` ticks that has taken `taken`.
pub fn next_stride(ticks: u64, taken: Duration, wanted: Duration) -> u64 {
    (ticks as f64 * wanted.div_duration_f64(taken).min(MAX_GROWTH)).max(1.0) as u64
}

/// Why a run has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Ending {
    /// The last order is built.
    Built,
    /// Every robot sleeps.
    Asleep,
    /// The ticks that were asked for have run.
    Ticks,
    /// It has reached the scenario's tick limit, or the default one.
    Limit,
    /// Nothing is progressing.
    Stuck,
    /// Ctrl-C was pressed, or the reader of the output has gone.
    Interrupted,
}

impl Ending {
    /// Its name in lower case.
    pub fn word(self) -> &'static str {
        self.into()
    }
}

/// When a run is to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Course {
    /// The tick count at which it ends, at the latest.
    pub last_tick: u64,
    /// What ends it sooner.
    pub until: Until,
    /// Whether that many ticks were asked for, and are not just a limit.
    pub is_exact: bool,
}

impl Course {
    /// A run of exactly `ticks` more ticks, or else one until the orders are built or the limit is reached.
    pub fn new(simulation: &Simulation, goal: &Goal, ticks: Option<u64>) -> Self {
        let length = ticks.or(goal.tick_limit).unwrap_or(DEFAULT_TICK_LIMIT);
        let is_building = ticks.is_none() && simulation.world().unfinished_parts() > 0;
        Self {
            last_tick: simulation.tick().saturating_add(length),
            until: if is_building { Until::Built } else { Until::Asleep },
            is_exact: ticks.is_some(),
        }
    }

    /// Runs a simulation to the end. It writes nothing, and leaves [`Hook::finish`] to the caller.
    pub fn run(self, simulation: &mut Simulation, hooks: &mut [&mut dyn Hook]) -> io::Result<Ending> {
        self.run_batches(simulation, hooks)
            .or_else(|error| unless_closed(Err(error)).map(|()| Ending::Interrupted))
    }

    fn run_batches(self, simulation: &mut Simulation, hooks: &mut [&mut dyn Hook]) -> io::Result<Ending> {
        let mut stride = 1;
        loop {
            let mut ending = self.ending(simulation);
            let mut ticks = stride.min(self.last_tick - simulation.tick());
            for hook in hooks.iter_mut() {
                match hook.between(simulation)? {
                    Pace::Any => {}
                    Pace::AtMost(most) => ticks = ticks.min(most.max(1)),
                    Pace::End(reason) => ending = ending.or(Some(reason)),
                }
            }
            if let Some(ending) = ending {
                return Ok(ending);
            }
            let started = Instant::now();
            self.run_batch(simulation, ticks, hooks)?;
            stride = next_stride(ticks, started.elapsed(), BATCH_TIME);
        }
    }

    fn run_batch(
        self,
        simulation: &mut Simulation,
        ticks: u64,
        hooks: &mut [&mut dyn Hook],
    ) -> io::Result<()> {
        for hook in hooks {
            if hook.run_batch(simulation, ticks, self.until)? {
                return Ok(());
            }
        }
        simulation.run(ticks, self.until);
        Ok(())
    }

    fn ending(self, simulation: &mut Simulation) -> Option<Ending> {
        match simulation.run(0, self.until) {
            Stop::Built => Some(Ending::Built),
            Stop::Asleep => Some(Ending::Asleep),
            Stop::Ticks if simulation.tick() < self.last_tick => {
                is_interrupted().then_some(Ending::Interrupted)
            }
            Stop::Ticks if self.is_exact => Some(Ending::Ticks),
            Stop::Ticks => Some(Ending::Limit),
        }
    }
}
