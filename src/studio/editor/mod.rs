//! The program editor. It shows the selected robot's program, but never drops edits to do so.

mod analysis;
mod buffer;
mod text_area;

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use eframe::egui::{
    self, Align, Button, CentralPanel, Frame, Label, Layout, Panel, RichText, ScrollArea, Sense, Sides, Ui,
};
use indicatif::HumanCount;
use rbsc_console::{counted, printable};
use rbsc_runtime::program::Program;
use rbsc_runtime::program::limits::SOURCE_LENGTH;

use self::analysis::TextAnalysis;
use self::buffer::ScriptBuffer;
use super::actions::{APPLY_KEY, ActionQueue, UserAction};
use super::driver::{DriverCommand, DriverSnapshot, PlaybackState};
use super::errors::StudioWarning;
use super::theme;
use crate::source::Source;

/// The list of problems stops after this many.
const MOST_PROBLEMS: usize = 50;

/// What the text area is to scroll to.
#[derive(Clone, Copy)]
enum ScrollTarget {
    Line(u32),
    /// Also puts the cursor at this byte.
    Cursor(usize),
}

fn text_area_id() -> egui::Id {
    egui::Id::unique("program")
}

pub struct Editor {
    /// The script's name: usually the path of its file.
    pub name: String,
    buffer: ScriptBuffer,
    analysis: TextAnalysis,
    /// The program that the text was taken from, or last applied as.
    applied: String,
    /// The breakpoints that the simulation knows for each program, by its source.
    sent_breakpoints: HashMap<String, BTreeSet<u32>>,
    scroll_target: Option<ScrollTarget>,
    /// The line that was current in the last frame.
    current_line: Option<u32>,
    /// Whether Undo would bring back the text of another script.
    has_foreign_history: bool,
}

impl Editor {
    pub fn new(program: &Program) -> Self {
        Self {
            name: program.name.clone(),
            buffer: ScriptBuffer { text: program.source.clone(), ..ScriptBuffer::default() },
            analysis: TextAnalysis::of(&program.source),
            applied: program.source.clone(),
            sent_breakpoints: HashMap::new(),
            scroll_target: Some(ScrollTarget::Line(1)),
            current_line: None,
            has_foreign_history: true,
        }
    }

    pub fn text(&self) -> &str {
        &self.buffer.text
    }

    /// The last part of the script's name.
    pub fn title(&self) -> String {
        printable(&Path::new(&self.name).file_name().unwrap_or_default().to_string_lossy()).into()
    }

    /// Shows a program in place of the text.
    pub fn load(&mut self, program: &Program) {
        *self = Self { sent_breakpoints: std::mem::take(&mut self.sent_breakpoints), ..Self::new(program) };
        self.buffer.breakpoints = self.sent_breakpoints.get(&program.source).cloned().unwrap_or_default();
    }

    /// Shows another robot's program, unless the text has edits that are not applied.
    pub fn follow(&mut self, program: &Program) {
        if self.buffer.text == self.applied && program.source != self.applied {
            self.load(program);
        }
    }

    /// Replaces the text, without applying it.
    pub fn import(&mut self, source: &Source) {
        self.name = source.name.clone();
        self.buffer = ScriptBuffer { text: source.unix_text().into(), ..ScriptBuffer::default() };
        self.scroll_target = Some(ScrollTarget::Line(1));
        self.has_foreign_history = true;
    }

    /// The text as a program, which counts as applied from now on. With an error, the cursor goes there.
    pub fn compile(&mut self) -> Option<Program> {
        let compiled = crate::bytecode::compile(&Source::new(&self.name, &self.buffer.text));
        match &compiled {
            Ok(program) => self.applied = program.source.clone(),
            Err(error) => {
                self.scroll_target =
                    error.mistakes().first().map(|mistake| ScrollTarget::Cursor(mistake.span.start))
            }
        }
        compiled.ok()
    }

    /// The command that tells the simulation of new breakpoints, once their text is applied.
    pub fn breakpoint_update(&mut self) -> Option<DriverCommand> {
        let lines = &self.buffer.breakpoints;
        let is_known = self
            .sent_breakpoints
            .get(&self.applied)
            .map_or(lines.is_empty(), |sent_breakpoints| sent_breakpoints == lines);
        if is_known || self.buffer.text != self.applied {
            return None;
        }
        self.sent_breakpoints.insert(self.applied.clone(), lines.clone());
        Some(DriverCommand::Breakpoints(self.applied.clone(), lines.clone()))
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        snapshot: &DriverSnapshot,
        is_saved: bool,
        actions: &mut ActionQueue,
    ) {
        if std::mem::take(&mut self.has_foreign_history) {
            egui::text_edit::TextEditState::default().store(ui.ctx(), text_area_id());
        }
        let is_running = self.buffer.text == snapshot.script.program().source;
        let current_line = snapshot.current_line().filter(|_| is_running);
        let has_moved = self.current_line != current_line;
        self.current_line = current_line;
        if has_moved && snapshot.mode != PlaybackState::Running && snapshot.tick > snapshot.first_tick {
            self.scroll_target = current_line.map(ScrollTarget::Line).or(self.scroll_target);
        }
        self.analysis.update(&self.buffer.text);
        Panel::top("heading").frame(theme::panel_frame()).show(ui, |ui| {
            self.show_heading(ui, is_saved, is_running);
            self.show_buttons(ui, snapshot, is_running, actions);
        });
        Panel::bottom("problems").frame(theme::panel_frame()).show(ui, |ui| self.show_problems(ui));
        CentralPanel::no_frame()
            .frame(Frame::new().fill(theme::INSET_BACKGROUND))
            .show(ui, |ui| self.show_text_area(ui, current_line));
    }

    fn show_heading(&self, ui: &mut Ui, is_saved: bool, is_running: bool) {
        let title = Label::new(RichText::new(self.title()).heading()).truncate();
        Sides::new().shrink_left().show(
            ui,
            |ui| ui.add(title),
            |ui| {
                let state = match (is_running, is_saved) {
                    (true, true) => "",
                    (true, false) => "not saved",
                    (false, true) => "not applied",
                    (false, false) => "not applied, not saved",
                };
                ui.label(RichText::new(state).small().color(theme::ACCENT));
            },
        );
    }

    fn show_buttons(
        &self,
        ui: &mut Ui,
        snapshot: &DriverSnapshot,
        is_running: bool,
        actions: &mut ActionQueue,
    ) {
        ui.spacing_mut().interact_size.y = 26.0;
        ui.horizontal(|ui| {
            let is_sound = !self.analysis.has_errors();
            let selected = snapshot.selected_id();
            let all = if is_running {
                Button::new("Apply to all")
            } else {
                theme::main_button("Apply to all", theme::ACCENT)
            };
            let tip = format!("Start every robot on this program ({})", ui.ctx().format_shortcut(&APPLY_KEY));
            if ui
                .add_enabled(is_sound, all)
                .on_hover_text(tip)
                .on_disabled_hover_text(StudioWarning::ScriptHasErrors.to_string())
                .clicked()
            {
                actions.push(UserAction::Apply(None));
            }
            let one = Button::new(
                selected.map_or("Apply to one".into(), |robot| format!("Apply to robot {robot}")),
            );
            if ui.add_enabled(is_sound && selected.is_some(), one).clicked() {
                actions.push(UserAction::Apply(selected));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let tip = "Show the program that the robot is running";
                if !is_running && ui.button("Revert").on_hover_text(tip).clicked() {
                    actions.push(UserAction::Revert);
                }
            });
        });
    }

    fn show_problems(&mut self, ui: &mut Ui) {
        let problems = &self.analysis.problems;
        if !problems.is_empty() {
            ScrollArea::vertical()
                .max_height(120.0)
                .min_scrolled_height(120.0)
                .auto_shrink([false, true])
                .show(ui, |ui| {
                    for problem in problems.iter().take(MOST_PROBLEMS) {
                        let text =
                            format!("Line {}: {}", problem.line, printable(&problem.diagnostic.message));
                        let label =
                            Label::new(RichText::new(text).color(problem.color())).sense(Sense::click());
                        if ui.add(label).on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                            self.scroll_target = Some(ScrollTarget::Cursor(problem.span().start));
                        }
                        if let Some(hint) = &problem.diagnostic.hint {
                            ui.weak(printable(hint));
                        }
                    }
                });
        }
        let (state, color) = match problems.len() {
            _ if self.buffer.is_full => (StudioWarning::ScriptTooLong.to_string(), theme::ERROR),
            0 => ("No problems".into(), theme::GOOD),
            count => (counted(count as u64, "problem"), theme::WEAK),
        };
        let length = format!(
            "{} / {} bytes",
            HumanCount(self.analysis.length as u64),
            HumanCount(SOURCE_LENGTH as u64)
        );
        Sides::new().show(
            ui,
            |ui| ui.label(RichText::new(state).small().color(color)),
            |ui| ui.label(RichText::new(length).small().weak()),
        );
    }
}
