//! Prints, errors and overruns as lines for a person, with repeats folded so that they never flood.

use std::collections::HashMap;
use std::fmt::Write;
use std::mem::{Discriminant, discriminant};

use anstyle::{AnsiColor, Style};
use indicatif::HumanCount;

use crate::engine::{Event, EventKind};
use crate::printable::printable;
use crate::program::limits::BUDGET;
use crate::program::{Pc, Program};
use crate::report::counted;
use crate::report::loops::Repetition;
use crate::robot::{RobotId, RuntimeError};
use crate::simulation::Simulation;

/// When more robots than this report in one tick, those that say the same share a line.
const CROWD: usize = 8;
/// A robot that runs one `print` again within this many ticks is doing so in a streak.
const STREAK_GAP: u64 = 8;
/// The lines of a streak that are shown, where an `end` can follow and where none can.
const SAME_TEXTS: [u32; 2] = [20, 3];
const ANY_TEXTS: [u32; 2] = [u32::MAX, 40];
/// The lines that one `print` gets in a run, likewise.
const LINES: [u32; 2] = [2000, 500];
/// The characters of a source line that are quoted.
const QUOTED: usize = 100;

const DIM: Style = Style::new().dimmed();
const ERROR: Style = AnsiColor::BrightRed.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const NOTE: Style = AnsiColor::Cyan.on_default().bold();
const INDENT: &str = "             ";

/// Turns the events of a run into coloured text.
#[derive(Default)]
pub struct Journal {
    shows_every_print: bool,
    prints: HashMap<(ScriptKey, Pc), Statement>,
    /// In the order in which they first happened.
    faults: Vec<Fault>,
    fault_indices: HashMap<(ScriptKey, u32, Option<Discriminant<RuntimeError>>), usize>,
    hidden_prints: u64,
    has_gaps: bool,
    text: String,
}

/// Tells the programs of a run apart.
type ScriptKey = *const Program;

/// An event, and how many robots from its own on had the same one.
struct Entry<'a> {
    event: &'a Event,
    program: &'a Program,
    robots: u64,
    times: u64,
}

/// What is known about one `print` in a script.
struct Statement {
    repetition: Repetition,
    lines: u32,
    is_explained: bool,
    streaks: HashMap<RobotId, Streak>,
}

#[derive(Default)]
struct Streak {
    tick: u64,
    text: String,
    length: u32,
    same_texts: u32,
}

/// One kind of error on one line.
struct Fault {
    label: String,
    times: u64,
}

impl Journal {
    /// A journal that folds repeated prints, or shows each one.
    pub fn new(shows_every_print: bool) -> Self {
        Self { shows_every_print, ..Self::default() }
    }

    /// The lines for some events, which are in order. `is_cut` says that later ones were dropped.
    pub fn lines(&mut self, simulation: &Simulation, events: &[Event], is_cut: bool) -> String {
        for tick in events.chunk_by(|a, b| a.tick == b.tick) {
            let is_crowded = tick.chunk_by(|a, b| a.robot == b.robot).nth(CROWD).is_some();
            for entry in entries(simulation, tick, is_crowded && !self.shows_every_print) {
                match &entry.event.kind {
                    EventKind::Print(text) => self.print(&entry, text),
                    EventKind::Error(error) => self.fault(&entry, Some(error)),
                    EventKind::Overrun => self.fault(&entry, None),
                }
            }
        }
        if is_cut && !std::mem::replace(&mut self.has_gaps, true) {
            self.note("more is happening than can be listed, so the lines and counts here have gaps");
        }
        std::mem::take(&mut self.text)
    }

    /// The lines that say how much was folded.
    pub fn closing_lines(&mut self) -> String {
        let about = if self.has_gaps { "at least " } else { "" };
        for Fault { label, times } in self.faults.iter().filter(|fault| fault.times > 1) {
            _ = writeln!(self.text, "{label}, {about}{}", counted(*times, "time"));
        }
        if self.hidden_prints > 0 {
            let prints = counted(self.hidden_prints, "print");
            _ = writeln!(
                self.text,
                "{NOTE}note{NOTE:#}: left out {about}{prints}; `--all-prints` shows every one"
            );
        }
        std::mem::take(&mut self.text)
    }

    fn print(&mut self, entry: &Entry, text: &str) {
        if self.shows_every_print {
            return (0..entry.times).for_each(|_| self.line(entry, &printable(text)));
        }
        let Entry { event, program, .. } = *entry;
        let statement = self.prints.entry((program, event.pc)).or_insert_with(|| Statement {
            repetition: Repetition::of(program, event.pc),
            lines: 0,
            is_explained: false,
            streaks: HashMap::new(),
        });
        let Err(is_streak) = statement.admit(event, text) else {
            let repeats = (event.count > 1).then(|| format!("  {DIM}({} times){DIM:#}", event.count));
            return self.line(entry, &format!("{}{}", printable(text), repeats.unwrap_or_default()));
        };
        self.hidden_prints += entry.times;
        if !std::mem::replace(&mut statement.is_explained, true) {
            let line = program.line_of(event.pc);
            let why = match statement.repetition {
                _ if !is_streak => "has printed many lines, so its later ones are left out".to_owned(),
                Repetition { is_by_restart: true, .. } => format!(
                    "repeats because a script starts over after its last line.\n{INDENT}Finish the script with `end` to run it once."
                ),
                Repetition { is_endless: true, .. } => format!(
                    "repeats because it is in a loop that no `end` follows.\n{INDENT}Its repeats are left out."
                ),
                _ => "is in a loop and keeps printing the same; its repeats are left out".to_owned(),
            };
            self.note(&format!("line {line} {why}"));
            self.quote(entry);
        }
    }

    fn fault(&mut self, entry: &Entry, error: Option<&RuntimeError>) {
        let Entry { event, program, .. } = *entry;
        let line = program.line_of(event.pc);
        // A robot reports only its first overrun, so only errors can be counted.
        let times = if error.is_some() { entry.times } else { 0 };
        let index =
            *self.fault_indices.entry((program, line, error.map(discriminant))).or_insert(self.faults.len());
        if let Some(fault) = self.faults.get_mut(index) {
            fault.times += times;
            return;
        }
        let message = match error {
            Some(error) => format!("{ERROR}error{ERROR:#}: {error}"),
            None => format!("{WARNING}warning{WARNING:#}: Instruction limit reached ({BUDGET})"),
        };
        self.line(entry, &message);
        self.quote(entry);
        if error.is_none() && self.fault_indices.keys().filter(|key| key.2.is_none()).count() == 1 {
            _ = writeln!(
                self.text,
                "{INDENT}It ran {BUDGET} ops with no action, and goes on in the next tick."
            );
        }
        self.faults.push(Fault { label: format!("{message} at {}:{line}", printable(&program.name)), times });
    }

    fn line(&mut self, entry: &Entry, text: &str) {
        let Event { tick, robot, .. } = entry.event;
        let others = (entry.robots > 1).then(|| format!(" and {} more", HumanCount(entry.robots - 1)));
        _ = writeln!(
            self.text,
            "{DIM}tick {tick:<6}  robot {robot}{}:{DIM:#} {text}",
            others.unwrap_or_default()
        );
    }

    fn note(&mut self, text: &str) {
        _ = writeln!(self.text, "{NOTE}{:<width$}{NOTE:#}{text}", "note:", width = INDENT.len());
    }

    fn quote(&mut self, &Entry { event, program, .. }: &Entry) {
        let line = program.line_of(event.pc);
        let source: String =
            program.source_line(line).trim().replace('\t', " ").chars().take(QUOTED).collect();
        let (name, source) = (printable(&program.name), printable(&source));
        _ = writeln!(self.text, "{INDENT}{DIM}{name}:{line} |{DIM:#} {source}");
    }
}

impl Statement {
    /// Counts a print that is to be shown. The error says whether a streak is what stops it.
    fn admit(&mut self, event: &Event, text: &str) -> Result<(), bool> {
        let kind = usize::from(self.repetition.is_endless);
        if self.lines == LINES[kind] {
            return Err(false);
        }
        let streak = self.streaks.entry(event.robot).or_default();
        if event.tick - streak.tick > STREAK_GAP {
            (streak.length, streak.same_texts) = (0, 0);
        }
        if streak.text != text {
            streak.same_texts = 0;
            text.clone_into(&mut streak.text);
        }
        (streak.tick, streak.same_texts) = (event.tick, streak.same_texts.saturating_add(1));
        if streak.same_texts > SAME_TEXTS[kind] || streak.length == ANY_TEXTS[kind] {
            return Err(true);
        }
        streak.length += 1;
        self.lines += 1;
        Ok(())
    }
}

/// The events of one tick. With `merge`, later robots' copies of an event join the first.
fn entries<'a>(simulation: &'a Simulation, events: &'a [Event], merge: bool) -> Vec<Entry<'a>> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut known: HashMap<(ScriptKey, Pc, &EventKind), (usize, RobotId)> = HashMap::new();
    for event in events {
        let (program, times) = (simulation.script(event.robot).program(), u64::from(event.count));
        if merge {
            let (index, last_robot) =
                known.entry((program, event.pc, &event.kind)).or_insert((entries.len(), event.robot));
            if let Some(entry) = entries.get_mut(*index) {
                entry.robots += u64::from(std::mem::replace(last_robot, event.robot) != event.robot);
                entry.times += times;
                continue;
            }
        }
        entries.push(Entry { event, program, robots: 1, times });
    }
    entries
}
