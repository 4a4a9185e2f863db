//! When to look for a proof that a run is stuck.

use rbsc_runtime::Simulation;

use crate::recurrence::Recurrence;

/// The ticks without building after which a run is first examined.
const FIRST_WAIT: u64 = 256;

/// Copying this many cells takes about as long as one robot-tick. A vast world is examined later.
const CELLS_PER_ROBOT_TICK: u64 = 1000;

pub(super) struct StuckDetector {
    /// The ticks without building after which the run is next examined.
    wait: u64,
    /// A proof, and the tick by which the run will have done all that it ever does.
    proof: Option<(Recurrence, u64)>,
}

impl StuckDetector {
    pub fn new(simulation: &Simulation) -> Self {
        let (cells, robots) = (simulation.world().grid().cell_count(), simulation.awake_robots().max(1));
        Self { wait: FIRST_WAIT.max((cells / robots) as u64 / CELLS_PER_ROBOT_TICK), proof: None }
    }

    /// Examines the run if it has long built nothing. Gives the ticks until the next look, or until its end.
    pub fn look(&mut self, simulation: &Simulation) -> u64 {
        let (tick, idle_ticks) = (simulation.tick(), simulation.ticks_without_building());
        if self.proof.is_none() && idle_ticks >= self.wait {
            self.proof = Recurrence::find(simulation, idle_ticks).map(|proof| (proof, tick + proof.ticks));
            // Each look waits twice as long as the last, so that a healthy run pays for few.
            self.wait = idle_ticks.saturating_mul(2);
        }
        match self.proof {
            Some((_, last_tick)) => last_tick - tick,
            None => self.wait - idle_ticks,
        }
    }

    /// Whether the run is stuck, and has shown all that it will ever show.
    pub fn is_due(&self, simulation: &Simulation) -> bool {
        self.proof.is_some_and(|(_, last_tick)| simulation.tick() == last_tick)
    }

    pub fn recurrence(&self) -> Option<Recurrence> {
        self.proof.map(|(recurrence, _)| recurrence)
    }
}
