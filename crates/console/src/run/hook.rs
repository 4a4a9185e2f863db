//! How other features take part in a run.

use std::io;

use rbsc_runtime::{Simulation, Until};

use crate::ending::Ending;

/// What a hook allows the next batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BatchLimit {
    /// Any length.
    Any,
    /// No more ticks than this, but always one.
    AtMost(u64),
    /// There is to be none.
    End(Ending),
}

/// Something that follows a run: a trace, a film, a save at the end.
///
/// An error's message is shown as it is, so it should name its file or stream.
pub trait Hook {
    /// Called before the first batch of ticks, and after each one.
    fn between(&mut self, _simulation: &Simulation) -> io::Result<BatchLimit> {
        Ok(BatchLimit::Any)
    }

    /// Runs from 1 to `ticks` ticks in the loop's place and gives `true`, or leaves them and gives `false`.
    fn run_batch(&mut self, _simulation: &mut Simulation, _ticks: u64, _until: Until) -> io::Result<bool> {
        Ok(false)
    }

    /// Called once the run has ended.
    fn finish(&mut self, _simulation: &Simulation) -> io::Result<()> {
        Ok(())
    }

    /// Called once a stream has failed or lost its reader. It is to show nothing more of the ticks.
    fn mute(&mut self) {}

    /// Whether it makes a file of the run, which is then finished even if nobody reads the output.
    fn writes_file(&self) -> bool {
        false
    }

    /// Whether it writes to the terminal during the run, which a progress bar would disturb.
    fn uses_terminal(&self) -> bool {
        false
    }
}
