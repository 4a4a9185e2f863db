//! `--watch`: the map, redrawn in place as the run goes on.

use std::io::{self, Write as _};
use std::time::{Duration, Instant};

use anstream::AutoStream;
use indicatif::HumanCount;
use rbsc_console::{BatchLimit, Hook, Map, Stream};
use rbsc_runtime::Simulation;
use terminal_size::{Height, terminal_size_of};

const FRAME_TIME: Duration = Duration::from_millis(60);
/// After each stretch of this many ticks, a frame covers one tick more. Even a long run thus ends soon.
const TICKS_PER_SPEEDUP: u64 = 120;
/// Lines that are too long are cut, so that each takes one row.
const STOP_WRAPPING: &str = "\x1b[?7l";
const RESUME_WRAPPING: &str = "\x1b[?7h";

pub struct WatchHook {
    first_tick: u64,
    next_tick: u64,
    last_frame_at: Instant,
}

impl WatchHook {
    pub fn new(simulation: &Simulation) -> Self {
        Self { first_tick: simulation.tick(), next_tick: simulation.tick(), last_frame_at: Instant::now() }
    }

    fn show(&mut self, frame: &str) -> io::Result<()> {
        let mut out = Stream::Stdout;
        let mut styled = AutoStream::new(Vec::new(), AutoStream::choice(&io::stdout()));
        let Some((_, Height(height))) = terminal_size_of(io::stdout()) else {
            // A file or a pipe gets one frame after another.
            writeln!(styled, "{frame}\n")?;
            return out.write_all(&styled.into_inner());
        };
        let lines: Vec<_> = frame.lines().take(usize::from(height.max(2) - 1)).collect();
        writeln!(styled, "{}", lines.join("\n"))?;
        out.write_all(
            &[STOP_WRAPPING.as_bytes(), &styled.into_inner(), RESUME_WRAPPING.as_bytes()].concat(),
        )?;
        out.flush()?;
        std::thread::sleep(FRAME_TIME.saturating_sub(self.last_frame_at.elapsed()));
        self.last_frame_at = Instant::now();
        // Without a line end this stays in the buffer, and wipes the frame just before whatever is written next.
        // The top row is wiped apart, as some terminals keep a whole screen that is wiped in their history.
        write!(out, "\r\x1b[{}A\x1b[2K\x1b[B\x1b[J\x1b[A", lines.len())
    }
}

impl Hook for WatchHook {
    fn between(&mut self, simulation: &Simulation) -> io::Result<BatchLimit> {
        let tick = simulation.tick();
        let world = simulation.world();
        if tick >= self.next_tick {
            let [ticks, built, unfinished, funds] =
                [tick, world.achievement().parts, world.unfinished_parts(), world.funds()].map(HumanCount);
            let map = Map::new(simulation);
            let frame = format!("Tick {ticks}: {built} built, {unfinished} to build, funds {funds}\n{map}");
            self.show(&frame)?;
            self.next_tick = tick.saturating_add(1 + (tick - self.first_tick) / TICKS_PER_SPEEDUP);
        }
        Ok(BatchLimit::AtMost(self.next_tick.saturating_sub(tick)))
    }

    fn mute(&mut self) {
        self.next_tick = u64::MAX;
    }

    fn uses_terminal(&self) -> bool {
        true
    }
}
