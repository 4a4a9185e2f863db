//! Prints, errors and overruns as lines for a person, with repeats folded so that they never flood.
//!
//! It is given every event, and folds each statement on its own. So what is shown depends on the run alone.

use std::fmt::Write;
use std::mem::{Discriminant, discriminant};

use anstyle::{AnsiColor, Style};
use indicatif::HumanCount;
use rbsc_runtime::{Event, EventKind, RobotId, RuntimeError, Simulation};
use rustc_hash::FxHashMap;

use crate::printable::printable;
use crate::report::journal_message::{FaultTotal, FoldReason, JournalNote, RobotFault};
use crate::report::loops::Repetition;
use crate::report::tick_events::{MergedEvent, OpKey, TickEvents};
use crate::script_index::ScriptIndex;

/// A robot that runs one `print` again within this many ticks is doing so in a streak.
const STREAK_GAP: u64 = 8;
/// The characters of a source line that are quoted.
const QUOTED: usize = 100;

/// How many lines of one `print` are shown.
struct Allowance {
    same_text_in_streak: u32,
    in_streak: u32,
    in_run: u32,
}

const IF_END_CAN_FOLLOW: Allowance = Allowance { same_text_in_streak: 20, in_streak: u32::MAX, in_run: 2000 };
const IF_ENDLESS: Allowance = Allowance { same_text_in_streak: 3, in_streak: 40, in_run: 500 };

const DIM: Style = Style::new().dimmed();
const NOTE: Style = AnsiColor::Cyan.on_default().bold();
const INDENT: &str = "             ";

/// Turns the events of a run into coloured text.
pub(crate) struct Journal {
    scripts: ScriptIndex,
    shows_every_print: bool,
    open_tick: TickEvents,
    prints: FxHashMap<OpKey, PrintStatement>,
    /// In the order in which they first happened.
    faults: Vec<FaultTotal>,
    fault_indices: FxHashMap<FaultKey, usize>,
    hidden_prints: u64,
    /// The lines that are yet to be shown.
    pub text: String,
}

/// What is known about one `print` in a script.
struct PrintStatement {
    repetition: Repetition,
    lines: u32,
    is_explained: bool,
    streaks: FxHashMap<RobotId, Streak>,
}

#[derive(Default)]
struct Streak {
    tick: u64,
    text: String,
    length: u32,
    same_texts: u32,
}

/// Why a print is left out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Excess {
    InStreak,
    InRun,
}

/// A script's index, a line, and a kind of error or none for an overrun.
type FaultKey = (usize, u32, Option<Discriminant<RuntimeError>>);

impl Journal {
    /// A journal that folds repeated prints, or shows each one.
    pub fn new(simulation: &Simulation, shows_every_print: bool) -> Self {
        Self {
            scripts: ScriptIndex::of(simulation),
            shows_every_print,
            open_tick: TickEvents::default(),
            prints: FxHashMap::default(),
            faults: Vec::new(),
            fault_indices: FxHashMap::default(),
            hidden_prints: 0,
            text: String::new(),
        }
    }

    /// Takes the next event of the run. Its line may wait for the rest of its tick.
    pub fn add(&mut self, event: &Event) {
        if self.open_tick.tick().is_some_and(|tick| tick != event.tick) {
            self.close_tick();
        }
        let op = (self.scripts.index(event.robot), event.pc);
        if self.count_if_known(event, op) {
            return;
        }
        if self.shows_every_print {
            self.show(&MergedEvent::new(event, op));
        } else {
            self.open_tick.add(event, op);
        }
    }

    /// Writes the lines of the latest tick, all of whose events have been added.
    pub fn close_tick(&mut self) {
        for entry in self.open_tick.take() {
            self.show(&entry);
        }
    }

    /// Writes a remark among the lines.
    pub fn note(&mut self, text: &str) {
        let text = text.replace('\n', &format!("\n{INDENT}"));
        _ = writeln!(self.text, "{NOTE}{:<width$}{NOTE:#}{text}", "note:", width = INDENT.len());
    }

    /// A line for each error that has happened more than once.
    pub fn error_totals(&self) -> String {
        let repeated = self.faults.iter().filter(|fault| fault.times > 1);
        repeated.map(|total| format!("{total}\n")).collect()
    }

    /// A line on the prints that were left out, if any were.
    pub fn hidden_prints_note(&self) -> String {
        if self.hidden_prints == 0 {
            return String::new();
        }
        format!("{NOTE}note{NOTE:#}: {}\n", JournalNote::HiddenPrints(self.hidden_prints))
    }

    /// Counts an event that can get no line any more. That is nearly all of a flood, so it copies nothing.
    fn count_if_known(&mut self, event: &Event, op: OpKey) -> bool {
        let times = u64::from(event.count);
        if let EventKind::Print(_) = event.kind {
            let is_closed = self.prints.get(&op).is_some_and(PrintStatement::is_closed);
            self.hidden_prints += if is_closed { times } else { 0 };
            return is_closed;
        }
        self.count_fault(self.fault_key(&event.kind, op), times)
    }

    fn show(&mut self, entry: &MergedEvent) {
        match &entry.event.kind {
            EventKind::Print(text) if self.shows_every_print => {
                (0..entry.times).for_each(|_| self.line(entry, &printable(text)));
            }
            EventKind::Print(text) => self.print(entry, text),
            EventKind::Error(error) => self.fault(entry, RobotFault::Error(*error)),
            EventKind::Overrun => self.fault(entry, RobotFault::Overrun),
        }
    }

    fn print(&mut self, entry: &MergedEvent, text: &str) {
        let (event, program) = (&entry.event, self.scripts.program_at(entry.op.0));
        let statement = self.prints.entry(entry.op).or_insert_with(|| PrintStatement {
            repetition: Repetition::of(program, event.pc),
            lines: 0,
            is_explained: false,
            streaks: FxHashMap::default(),
        });
        let admitted = if entry.is_surplus { Err(Excess::InRun) } else { statement.admit(event, text) };
        let Err(excess) = admitted else {
            let repeats = if entry.times == entry.robots {
                String::new()
            } else {
                let in_all = if entry.robots > 1 { " in all" } else { "" };
                format!("  {DIM}({} times{in_all}){DIM:#}", HumanCount(entry.times))
            };
            return self.line(entry, &format!("{}{repeats}", printable(text)));
        };
        self.hidden_prints += entry.times;
        if !std::mem::replace(&mut statement.is_explained, true) {
            let reason = match statement.repetition {
                _ if excess == Excess::InRun => FoldReason::ManyLines,
                Repetition { is_by_restart: true, .. } => FoldReason::Restart,
                Repetition { is_endless: true, .. } => FoldReason::EndlessLoop,
                _ => FoldReason::SameText,
            };
            self.note(&JournalNote::Folded { line: program.line_of(event.pc), reason }.to_string());
            self.quote(entry);
        }
    }

    fn fault_key(&self, kind: &EventKind, (script, pc): OpKey) -> FaultKey {
        let error = if let EventKind::Error(error) = kind { Some(discriminant(error)) } else { None };
        (script, self.scripts.program_at(script).line_of(pc), error)
    }

    /// Counts a fault, and tells whether it has been shown.
    fn count_fault(&mut self, key: FaultKey, times: u64) -> bool {
        let Some(&index) = self.fault_indices.get(&key) else { return false };
        // A robot reports only its first overrun, so only errors can be counted.
        if let (_, _, Some(_)) = key {
            self.faults[index].times += times;
        }
        true
    }

    fn fault(&mut self, entry: &MergedEvent, fault: RobotFault) {
        let key @ (script, line, error) = self.fault_key(&entry.event.kind, entry.op);
        if self.count_fault(key, entry.times) {
            return;
        }
        self.line(entry, &fault.to_string());
        self.quote(entry);
        let is_first_overrun =
            error.is_none() && self.fault_indices.keys().all(|(_, _, error)| error.is_some());
        if is_first_overrun {
            _ = writeln!(self.text, "{INDENT}{}", JournalNote::Overrun);
        }
        let script = self.scripts.program_at(script).name.clone();
        self.fault_indices.insert(key, self.faults.len());
        self.faults.push(FaultTotal { fault, script, line, times: 0 });
        self.count_fault(key, entry.times);
    }

    fn line(&mut self, entry: &MergedEvent, text: &str) {
        let Event { tick, robot, .. } = entry.event;
        let others = (entry.robots > 1).then(|| format!(" and {} more", HumanCount(entry.robots - 1)));
        let others = others.unwrap_or_default();
        _ = writeln!(self.text, "{DIM}tick {tick:<6}  robot {robot}{others}:{DIM:#} {text}");
    }

    fn quote(&mut self, entry: &MergedEvent) {
        let program = self.scripts.program_at(entry.op.0);
        let line = program.line_of(entry.event.pc);
        let source: String =
            program.source_line(line).trim().replace('\t', " ").chars().take(QUOTED).collect();
        let (name, source) = (printable(&program.name), printable(&source));
        _ = writeln!(self.text, "{INDENT}{DIM}{name}:{line} |{DIM:#} {source}");
    }
}

impl PrintStatement {
    fn allowance(&self) -> Allowance {
        if self.repetition.is_endless { IF_ENDLESS } else { IF_END_CAN_FOLLOW }
    }

    /// Whether it will show nothing more, not even a note.
    fn is_closed(&self) -> bool {
        self.is_explained && self.lines == self.allowance().in_run
    }

    /// Counts a print that is to be shown.
    fn admit(&mut self, event: &Event, text: &str) -> Result<(), Excess> {
        let allowance = self.allowance();
        if self.lines == allowance.in_run {
            return Err(Excess::InRun);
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
        if streak.same_texts > allowance.same_text_in_streak || streak.length == allowance.in_streak {
            return Err(Excess::InStreak);
        }
        streak.length += 1;
        self.lines += 1;
        Ok(())
    }
}
