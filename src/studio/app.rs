//! The studio as a whole: its state, and the layout of one frame.

use eframe::egui::{self, CentralPanel, Color32, Key, Modifiers, Panel, Ui, ViewportCommand};
use rbsc_console::printable;

use super::actions::{APPLY_KEY, ActionQueue, BACK_KEY, RUN_KEY, SAVE_KEY, TICK_KEY, UserAction};
use super::dialogs::Dialog;
use super::driver::{CommandOutcome, Driver, DriverCommand, DriverSnapshot, Project, Speed};
use super::editor::Editor;
use super::errors::StudioWarning;
use super::file_purpose::FilePurpose;
use super::panels::{inspector, timeline, toolbar};
use super::speech::Speech;
use super::storage::Storage;
use super::theme;
use super::tools::Toolbox;
use super::view::WorldPanel;

const NOTICE_SECONDS: f64 = 4.0;

/// The whole window. It needs only a [`Ui`], so it also runs without a display.
pub struct Studio {
    pub(super) driver: Driver,
    pub(super) snapshot: DriverSnapshot,
    pub(super) speed: Speed,
    pub(super) editor: Editor,
    pub(super) storage: Storage,
    pub(super) dialog: Option<Dialog>,
    /// What the user was about to do when they chose to save first.
    pub(super) after_saving: Option<UserAction>,
    pub(super) is_closing: bool,
    notice: Option<Notice>,
    speech: Speech,
    tools: Toolbox,
    pub(super) view: WorldPanel,
    title: String,
}

/// A line in the bottom bar that goes away by itself.
struct Notice {
    text: String,
    color: Color32,
    /// Set when it is first shown.
    ends_at: Option<f64>,
}

impl Studio {
    /// A studio that shows a project, paused.
    pub fn new(project: Project) -> Self {
        let (driver, snapshot) = Driver::start(project);
        Self {
            driver,
            speed: Speed::NORMAL,
            editor: Editor::new(snapshot.script.program()),
            storage: Storage::default(),
            dialog: None,
            after_saving: None,
            is_closing: false,
            notice: None,
            speech: Speech::default(),
            tools: Toolbox::default(),
            view: WorldPanel::new(snapshot.world.size),
            title: String::new(),
            snapshot,
        }
    }

    /// Shows one frame, and acts on its input.
    pub fn show(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        self.handle_events(&context);
        let mut actions = ActionQueue::default();
        if self.dialog.is_none() {
            self.read_input(&context, &mut actions);
        }
        self.show_panels(ui, &mut actions);
        if let Some(answer) = self.dialog.as_mut().and_then(|dialog| dialog.show(&context)) {
            self.dialog = None;
            self.take_answer(answer);
            context.request_repaint();
        }
        self.send_breakpoints();
        for action in actions.0 {
            self.request(action);
            context.request_repaint();
        }
        self.update_title(&context);
    }

    /// Whether the window shows the outcome of all that it was asked to do, a run aside.
    pub fn is_up_to_date(&self) -> bool {
        self.driver.has_answered(&self.snapshot)
    }

    /// Handles the driver's updates and a request to close. A hidden window, which gets no frames, needs this too.
    pub(super) fn handle_events(&mut self, context: &egui::Context) {
        self.apply_update(context);
        if context.input(|input| input.viewport().close_requested()) && !self.is_closing {
            self.request(UserAction::Quit);
            if !self.is_closing {
                context.send_viewport_cmd(ViewportCommand::CancelClose);
                context.send_viewport_cmd(ViewportCommand::Minimized(false));
            }
        } else if self.is_closing {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    pub(super) fn send_breakpoints(&mut self) {
        if let Some(command) = self.editor.breakpoint_update() {
            self.driver.send(command);
        }
    }

    pub(super) fn announce(&mut self, text: &str, color: Color32) {
        self.notice = Some(Notice { text: printable(text).into(), color, ends_at: None });
    }

    fn apply_update(&mut self, context: &egui::Context) {
        let update = self.driver.take_update(context);
        if let Some(snapshot) = update.snapshot {
            if snapshot.mode != self.snapshot.mode {
                self.notice = None;
            }
            self.snapshot = snapshot;
        }
        for outcome in update.outcomes {
            self.handle_outcome(outcome);
        }
        if self.is_up_to_date() && self.has_copy_of_text() {
            self.editor.follow(self.snapshot.script.program());
        }
        let now = context.input(|input| input.time);
        self.speech.update(now, self.snapshot.mode.is_paused(), update.speech_update);
        if let Some(notice) = &mut self.notice {
            let ends_at = *notice.ends_at.get_or_insert(now + NOTICE_SECONDS);
            if ends_at <= now {
                self.notice = None;
            }
        }
        let notice_left = self.notice.as_ref().and_then(|notice| Some(notice.ends_at? - now));
        for seconds in [self.speech.seconds_to_change(), notice_left].into_iter().flatten() {
            context.request_repaint_after_secs(seconds as f32);
        }
    }

    /// Whether the editor's text is also on disk, in a robot or further along the timeline.
    fn has_copy_of_text(&self) -> bool {
        let text = self.editor.text();
        self.storage.holds(text)
            || self.snapshot.scripts.iter().any(|script| script.program().source == text)
            || self.snapshot.has_edits_ahead
    }

    fn handle_outcome(&mut self, outcome: CommandOutcome) {
        match outcome {
            CommandOutcome::Opened(origin) => {
                self.view.frame(self.snapshot.world.size);
                self.tools = Toolbox::default();
                self.editor = Editor::new(self.snapshot.script.program());
                self.storage = Storage::new(&origin);
                if let Some(draft) = &origin.draft {
                    self.editor.import(draft);
                    self.storage.note_script(draft);
                }
            }
            CommandOutcome::Saved(path, scripts) => {
                self.storage.note_world(&path, &scripts);
                self.finish_saving(&path);
            }
            CommandOutcome::Failed(error) => self.fail(error),
            CommandOutcome::Refused(cause) => {
                let warning = StudioWarning::EditRefused(&cause).to_string();
                self.announce(&theme::capitalised(&warning), theme::WARNING);
            }
        }
    }

    fn read_input(&self, context: &egui::Context, actions: &mut ActionQueue) {
        let has_focus = context.memory(|memory| memory.focused().is_some());
        context.input_mut(|input| {
            let run_or_pause = || UserAction::Send(toolbar::run_or_pause(&self.snapshot));
            let shortcuts = [
                (RUN_KEY, run_or_pause()),
                (BACK_KEY, UserAction::Send(DriverCommand::TickBack)),
                (TICK_KEY, UserAction::Send(DriverCommand::Tick)),
                (APPLY_KEY, UserAction::Apply(None)),
                (SAVE_KEY, UserAction::SaveScript),
            ];
            actions.0.extend(
                shortcuts
                    .into_iter()
                    .filter(|(key, _)| input.consume_shortcut(key))
                    .map(|(_, action)| action),
            );
            if !has_focus && input.consume_key(Modifiers::NONE, Key::Space) {
                actions.push(run_or_pause());
            }
            if let Some(file) = input.raw.dropped_files.first() {
                actions.push(UserAction::File(FilePurpose::to_read(file.path()), file.path().into()));
            }
        });
    }

    fn show_panels(&mut self, ui: &mut Ui, actions: &mut ActionQueue) {
        let snapshot = &self.snapshot;
        let frame = theme::panel_frame();
        Panel::top("toolbar").frame(frame).show(ui, |ui| toolbar::show(ui, snapshot, self.speed, actions));
        let is_saved = self.storage.holds(self.editor.text());
        let widest = ui.available_width() * 0.45;
        Panel::left("editor")
            .frame(egui::Frame::NONE)
            .default_size(430.0)
            .size_range(330.0..=widest.max(330.0))
            .show(ui, |ui| {
                self.editor.show(ui, snapshot, is_saved, actions);
            });
        Panel::right("inspector").frame(frame).default_size(256.0).size_range(256.0..=400.0).show(ui, |ui| {
            inspector::show(ui, snapshot, actions);
        });
        let notice = self.notice.as_ref().map(|notice| (notice.text.as_str(), notice.color));
        Panel::bottom("timeline").frame(frame).show(ui, |ui| timeline::show(ui, snapshot, notice, actions));
        CentralPanel::no_frame().show(ui, |ui| {
            self.view.show(ui, snapshot, self.speed, &self.speech, &mut self.tools, actions);
        });
    }

    fn update_title(&mut self, context: &egui::Context) {
        let mark = if self.unsaved_work().is_some() { "*" } else { "" };
        let title = format!("{mark}{} – rbsc studio", self.storage.title());
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}
