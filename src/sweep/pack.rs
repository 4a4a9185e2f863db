//! A sweep as one piece of JSON, for a machine that has none of its files.

use std::io::{self, BufReader, Read, Write};

use rbsc_console::printable_json;
use rbsc_runtime::Engine;
use serde::{Deserialize, Serialize};

use super::{SweepError, SweepPlan};

/// Room for several scenarios of the largest size.
const MAX_BYTES: u64 = 512 << 20;

/// A plan, and the work that is left of it.
#[derive(Debug, Serialize, Deserialize)]
pub struct PackedSweep {
    /// The inputs and settings.
    pub plan: SweepPlan,
    /// What is to run the scripts.
    pub engine: Engine,
    /// The runs to do, in order.
    pub runs: Vec<u32>,
}

impl PackedSweep {
    /// Writes it as one line.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        out.write_all(printable_json(self).as_bytes())?;
        writeln!(out)
    }

    /// Reads and checks what [`PackedSweep::write`] has written.
    pub fn read(input: impl Read) -> Result<Self, SweepError> {
        let mut input = BufReader::new(input.take(MAX_BYTES));
        let pack: Self =
            serde_json::from_reader(&mut input).map_err(|error| match input.get_ref().limit() {
                0 => SweepError::PackTooLarge { limit: MAX_BYTES },
                _ => SweepError::MalformedPack(error),
            })?;
        pack.plan.check()?;
        let all = pack.plan.runs();
        if pack.runs.is_sorted_by(|a, b| a < b) && pack.runs.iter().all(|run| all.contains(run)) {
            Ok(pack)
        } else {
            Err(SweepError::PackHasForeignRuns)
        }
    }
}
