//! The default output: what robots say as they say it, a progress bar, and at the end a map and a summary.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar};
use rbsc_runtime::{SharedListener, Simulation, Until};

use crate::display::journal_writer::JournalWriter;
use crate::display::summary::RunSummary;
use crate::ending::Ending;
use crate::options::RunOptions;
use crate::process::bar_style;
use crate::report::{Journal, Map};
use crate::run::{BatchLimit, Hook, RunPlan};

/// Lines and the bar are brought up to date at least once in so many ticks.
const LONGEST_BATCH: u64 = 4096;
/// A shorter run gets no progress bar.
const BAR_DELAY: Duration = Duration::from_millis(500);
/// The ticks without building after which the bar says so.
const IDLE_TICKS_FOR_BAR: u64 = 256;
/// The same for the first note. Each later one waits ten times as long.
const IDLE_TICKS_FOR_NOTE: u64 = 1000;

pub(crate) struct RunDisplay {
    plan: RunPlan,
    /// The simulation shares it, in order to pass a flood of events on at once.
    writer: Arc<Mutex<JournalWriter>>,
    may_show_bar: bool,
    /// The ticks without building after which the next note is due, if the run is waiting for builders.
    idle_ticks_for_note: Option<u64>,
    first: RunSample,
    /// When the latest batch began.
    last: RunSample,
    /// The work and time of the batches, without the printing between them.
    robot_ticks: u64,
    busy: Duration,
}

#[derive(Clone, Copy)]
struct RunSample {
    time: Instant,
    tick: u64,
    awake: u64,
    unfinished: u64,
}

impl RunSample {
    fn of(simulation: &Simulation) -> Self {
        let (awake, unfinished) = (simulation.awake_robots() as u64, simulation.world().unfinished_parts());
        Self { time: Instant::now(), tick: simulation.tick(), awake, unfinished }
    }
}

impl RunDisplay {
    pub fn new(simulation: &mut Simulation, plan: RunPlan, options: &RunOptions, may_show_bar: bool) -> Self {
        let mut writer = JournalWriter::new(Journal::new(simulation, options.all_prints));
        writer.waits_for_flush = options.inspect.trace.is_some();
        let writer = Arc::new(Mutex::new(writer));
        simulation.set_listener(writer.clone());
        let waits_for_builders = plan.until == Until::Built && simulation.has_builders();
        let now = RunSample::of(simulation);
        Self {
            plan,
            writer,
            may_show_bar,
            idle_ticks_for_note: waits_for_builders.then_some(IDLE_TICKS_FOR_NOTE),
            first: now,
            last: now,
            robot_ticks: 0,
            busy: Duration::ZERO,
        }
    }

    /// Where events go that come after the end.
    pub fn last_words_listener(&mut self) -> SharedListener {
        self.writer().begin_last_words();
        self.writer.clone()
    }

    /// Shows the remaining lines, the map and the summary.
    pub fn sum_up(&mut self, simulation: &Simulation, ending: Ending) -> io::Result<()> {
        let mut writer = self.writer();
        if let Some(bar) = writer.bar.take() {
            bar.finish_and_clear();
        }
        writer.flush()?;
        let closing = writer.closing_lines();
        // After Ctrl-C, the terminal's own `^C` is on the line.
        let gap = if writer.has_lines || ending == Ending::Interrupted { "\n" } else { "" };
        let closing_gap = if closing.is_empty() { "" } else { "\n" };
        let speed =
            (self.robot_ticks > 0).then(|| self.robot_ticks as f64 / self.busy.as_secs_f64().max(1e-9));
        let summary = RunSummary { simulation, ending, speed };
        writer.journal.text = format!("{gap}{closing}{closing_gap}{}\n\n{summary}", Map::new(simulation));
        writer.flush()
    }

    fn writer(&self) -> MutexGuard<'_, JournalWriter> {
        self.writer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Says so if nothing has been built for long. Gives the ticks until that may next be due.
    fn note_idleness(&mut self, simulation: &Simulation) -> Option<u64> {
        let (idle_ticks, mut due_at) = (simulation.ticks_without_building(), self.idle_ticks_for_note?);
        let goes_on = simulation.tick() < self.plan.last_tick
            && self.plan.patience != Some(idle_ticks)
            && simulation.stop(self.plan.until).is_none();
        if idle_ticks >= due_at && goes_on {
            let (now, since) = (simulation.tick(), simulation.progress().built);
            let mut note = format!("at tick {now}, nothing has been built since tick {since}.");
            if self.plan.patience.is_none() {
                note += &format!(
                    " The tick limit is {}.\n\
                     Ctrl-C ends the run with a report, and `--patience N` does so after N such ticks.",
                    self.plan.last_tick
                );
            }
            let journal = &mut self.writer().journal;
            journal.close_tick();
            journal.note(&note);
            due_at = idle_ticks.saturating_mul(10);
        }
        self.idle_ticks_for_note = Some(due_at);
        Some(due_at.saturating_sub(idle_ticks))
    }

    /// The bar draws on standard error, and only if that is a terminal.
    fn show_progress(&self, simulation: &Simulation, now: RunSample) {
        if !self.may_show_bar || now.time - self.first.time < BAR_DELAY {
            return;
        }
        let (first, tick) = (self.first, HumanCount(now.tick));
        let (done, all, message) = if self.plan.until == Until::Built {
            let mut message = format!("tick {tick}, {} parts to go", HumanCount(now.unfinished));
            if simulation.ticks_without_building() >= IDLE_TICKS_FOR_BAR {
                message =
                    format!("tick {tick}, nothing built since {}", HumanCount(simulation.progress().built));
            }
            (first.unfinished.saturating_sub(now.unfinished), first.unfinished, message)
        } else {
            let message = format!("tick {tick} of {}", HumanCount(self.plan.last_tick));
            (now.tick - first.tick, self.plan.last_tick - first.tick, message)
        };
        let mut writer = self.writer();
        let bar = writer.bar.get_or_insert_with(|| {
            ProgressBar::new(all)
                .with_style(bar_style("{wide_bar:.green/dim} {percent:>3}%  {msg}  (Ctrl-C stops)"))
        });
        bar.set_position(done);
        bar.set_message(message);
    }
}

impl Hook for RunDisplay {
    fn between(&mut self, simulation: &Simulation) -> io::Result<BatchLimit> {
        let now = RunSample::of(simulation);
        let ticks = now.tick - self.last.tick;
        if ticks > 0 {
            // A robot that fell asleep within the batch is counted for one tick of it.
            self.robot_ticks += self.last.awake + now.awake * (ticks - 1);
            self.busy += now.time - self.last.time;
        }
        let before_note = self.note_idleness(simulation);
        let written = self.writer().flush();
        self.show_progress(simulation, now);
        self.last = RunSample { time: Instant::now(), ..now };
        written.map(|()| BatchLimit::AtMost(before_note.unwrap_or(u64::MAX).min(LONGEST_BATCH)))
    }

    fn mute(&mut self) {
        self.writer().is_muted = true;
    }
}
