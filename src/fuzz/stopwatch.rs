//! Time that stands still while the process is stopped, as by Ctrl-Z.
//!
//! The system's clocks go on meanwhile, and would make a paused case look like one that hangs.

use std::sync::Once;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;
use std::time::Duration;

const INTERVAL: Duration = Duration::from_millis(50);

/// The intervals that a thread has slept through. A pause of any length is a single one.
static INTERVALS: AtomicU32 = AtomicU32::new(0);

/// Measures how long the process has run, to within a twentieth of a second or so.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch {
    start: u32,
}

impl Stopwatch {
    /// One that starts now.
    pub fn start() -> Self {
        static COUNTER: Once = Once::new();
        COUNTER.call_once(|| {
            thread::spawn(|| {
                loop {
                    thread::sleep(INTERVAL);
                    INTERVALS.fetch_add(1, Ordering::Relaxed);
                }
            });
        });
        Self { start: INTERVALS.load(Ordering::Relaxed) }
    }

    /// The time since it started, without pauses.
    pub fn elapsed(self) -> Duration {
        INTERVAL * INTERVALS.load(Ordering::Relaxed).wrapping_sub(self.start)
    }
}
