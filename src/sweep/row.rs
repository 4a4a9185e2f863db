//! What is kept of a run.

use std::collections::BTreeMap;

use rbsc_console::Ending;
use rbsc_runtime::Simulation;
use rbsc_runtime::scene::Measure;

use super::digest::digest;
use super::error::{FailureText, RowError};

/// The result of a run, or why it has none.
pub type SweepRow = Result<RunMetrics, FailureText>;

/// Rows by the number of their run.
pub type SweepRows = BTreeMap<u32, SweepRow>;

/// Whether a run has no row yet. It is an error if it has a different one.
pub fn is_new(rows: &SweepRows, run: u32, row: &SweepRow) -> Result<bool, RowError> {
    match rows.get(&run) {
        Some(earlier) if earlier != row => Err(RowError::Conflicting),
        earlier => Ok(earlier.is_none()),
    }
}

/// The end of a run, in a few numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RunMetrics {
    pub(super) robots: u64,
    /// How it has ended.
    pub ending: Ending,
    /// A value for each of [`Measure::ALL`].
    pub(super) measures: Vec<u64>,
    /// How many of the scenario's expectations do not hold.
    pub missed: u64,
    pub(super) hash: String,
}

impl RunMetrics {
    pub(super) fn new(simulation: &Simulation, ending: Ending, missed: u64) -> Self {
        Self {
            robots: simulation.robot_count().into(),
            ending,
            measures: Measure::ALL.iter().map(|&measure| value_of(measure, simulation)).collect(),
            missed,
            hash: digest(|out| rbsc_console::write_json(simulation, Some(ending), out)),
        }
    }

    pub(super) fn measure(&self, measure: Measure) -> u64 {
        self.measures[measure as usize]
    }
}

/// Unlike `built` under `[expect]`, the column of that name leaves scenery out, so that runs are ranked by
/// their own work.
fn value_of(measure: Measure, simulation: &Simulation) -> u64 {
    match measure {
        Measure::Built => simulation.world().achievement().parts,
        _ => measure.of(simulation),
    }
}
