//! The default output: what robots say as they say it, a progress bar, and at the end a map and a summary.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anstream::ColorChoice;
use indicatif::{HumanCount, ProgressBar};

use crate::console::summary::Summary;
use crate::report::{Journal, Map};
use crate::run::{Course, Ending, Hook, Pace, RunOptions, bar_style};
use crate::simulation::{Simulation, Until};

/// The events that one batch can keep, unless every print is wanted.
const EVENT_LIMIT: usize = 1 << 18;
/// A robot that starts to print in each tick fills only a small part of that in so many ticks.
const LONGEST_BATCH: u64 = 4096;
/// A shorter run gets no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

pub(super) struct Narrator {
    course: Course,
    journal: Journal,
    event_limit: usize,
    has_spoken: bool,
    is_muted: bool,
    may_show_bar: bool,
    bar: Option<ProgressBar>,
    first: Moment,
    /// When the latest batch began.
    last: Moment,
    /// The work and time of the batches, without the printing between them.
    robot_ticks: u64,
    busy: Duration,
}

#[derive(Clone, Copy)]
struct Moment {
    time: Instant,
    tick: u64,
    awake: u64,
    unfinished: u64,
}

impl Moment {
    fn of(simulation: &Simulation) -> Self {
        let (awake, unfinished) = (simulation.awake_robots() as u64, simulation.world().unfinished_parts());
        Self { time: Instant::now(), tick: simulation.tick(), awake, unfinished }
    }
}

impl Narrator {
    pub fn new(
        simulation: &mut Simulation,
        course: Course,
        options: &RunOptions,
        may_show_bar: bool,
    ) -> Self {
        let event_limit = if options.all_prints { usize::MAX } else { EVENT_LIMIT };
        simulation.keep_events(event_limit);
        let now = Moment::of(simulation);
        Self {
            course,
            journal: Journal::new(options.all_prints),
            event_limit,
            has_spoken: false,
            is_muted: false,
            may_show_bar,
            bar: None,
            first: now,
            last: now,
            robot_ticks: 0,
            busy: Duration::ZERO,
        }
    }

    fn say(&mut self, text: &str) -> io::Result<()> {
        if text.is_empty() || self.is_muted {
            return Ok(());
        }
        self.has_spoken = true;
        let write = || {
            let mut out = anstream::stdout();
            // Left to the stream, each piece between two stripped colours would cost a write of its own.
            if out.current_choice() == ColorChoice::Never {
                io::stdout().write_all(anstream::adapter::strip_str(text).to_string().as_bytes())
            } else {
                out.write_all(text.as_bytes())
            }
        };
        self.bar.as_ref().map_or_else(write, |bar| bar.suspend(write))
    }

    /// The bar draws on standard error, and only if that is a terminal.
    fn show_progress(&mut self, now: Moment) {
        if !self.may_show_bar || now.time - self.first.time < PATIENCE {
            return;
        }
        let (first, tick) = (self.first, HumanCount(now.tick));
        let (done, all, message) = if self.course.until == Until::Built {
            let message = format!("tick {tick}, {} parts to go", HumanCount(now.unfinished));
            (first.unfinished.saturating_sub(now.unfinished), first.unfinished, message)
        } else {
            let message = format!("tick {tick} of {}", HumanCount(self.course.last_tick));
            (now.tick - first.tick, self.course.last_tick - first.tick, message)
        };
        let bar = self.bar.get_or_insert_with(|| {
            ProgressBar::new(all)
                .with_style(bar_style("{wide_bar:.green/dim} {percent:>3}%  {msg}  (Ctrl-C stops)"))
        });
        bar.set_position(done);
        bar.set_message(message);
    }
}

impl Hook for Narrator {
    fn between(&mut self, simulation: &mut Simulation) -> io::Result<Pace> {
        let now = Moment::of(simulation);
        let ticks = now.tick - self.last.tick;
        if ticks > 0 {
            // A robot that fell asleep within the batch is counted for one tick of it.
            self.robot_ticks += self.last.awake + now.awake * (ticks - 1);
            self.busy += now.time - self.last.time;
        }
        let events = simulation.take_events();
        let lines = self.journal.lines(simulation, &events, events.len() >= self.event_limit);
        self.say(&lines)?;
        self.show_progress(now);
        self.last = Moment { time: Instant::now(), ..now };
        // At the latest rate, the next batch fills a quarter of the limit at most.
        let fitting = (ticks * EVENT_LIMIT as u64 / 4).checked_div(events.len() as u64);
        Ok(Pace::AtMost(fitting.unwrap_or(u64::MAX).min(LONGEST_BATCH)))
    }

    fn mute(&mut self) {
        self.is_muted = true;
    }

    fn finish(&mut self, simulation: &Simulation, ending: Ending) -> io::Result<()> {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
        let closing = self.journal.closing_lines();
        // After Ctrl-C, the terminal's own `^C` is on the line.
        let gap = if self.has_spoken || ending == Ending::Interrupted { "\n" } else { "" };
        let closing_gap = if closing.is_empty() { "" } else { "\n" };
        let speed =
            (self.robot_ticks > 0).then(|| self.robot_ticks as f64 / self.busy.as_secs_f64().max(1e-9));
        let summary = Summary { simulation, ending, speed };
        self.say(&format!("{gap}{closing}{closing_gap}{}\n\n{summary}", Map::new(simulation)))
    }
}
