//! Asking for a file. It works without the desktop's help, and offers the desktop's own dialog too.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, TryRecvError};

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Align, Button, Frame, Key, Label, Layout, RichText, ScrollArea, TextEdit, Ui};
use rbsc_console::printable;

use super::answer::{DialogAnswer, buttons};
use crate::studio::actions::UserAction;
use crate::studio::errors::StudioWarning;
use crate::studio::file_purpose::FilePurpose;
use crate::studio::theme;

const LIST_HEIGHT: f32 = 190.0;
const ROW_HEIGHT: f32 = 22.0;

pub struct FileChooser {
    purpose: FilePurpose,
    folder: PathBuf,
    /// The folders and fitting files there, each with whether it is a file.
    entries: Vec<(bool, String)>,
    /// A name in the folder, or any path.
    name: String,
    wants_focus: bool,
    browse_gave_nothing: bool,
    /// The answer of the desktop's dialog, while that is open.
    browsing: Option<Receiver<Option<PathBuf>>>,
}

impl FileChooser {
    /// Starts beside a file, whose name it suggests for saving.
    pub fn new(purpose: FilePurpose, near: &Path) -> Self {
        let near = std::path::absolute(near).unwrap_or_default();
        let suggestion = near.with_extension(purpose.extension());
        let name = suggestion
            .file_name()
            .filter(|_| purpose.is_saving())
            .unwrap_or_default()
            .to_string_lossy()
            .into();
        let mut chooser = Self {
            purpose,
            folder: PathBuf::new(),
            entries: Vec::new(),
            name,
            wants_focus: true,
            browse_gave_nothing: false,
            browsing: None,
        };
        chooser.enter(near.parent().unwrap_or(&near).into());
        chooser
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<DialogAnswer> {
        self.take_browsed();
        ui.heading(self.purpose.title());
        ui.add(Label::new(RichText::new(printable(&self.folder.to_string_lossy())).weak()).truncate());
        let mut is_confirmed = self.show_entries(ui);
        let is_entered = ui.horizontal(|ui| self.show_name(ui)).inner;
        let path = self.path();
        let is_replacing = self.purpose.is_saving() && path.is_file();
        if is_replacing {
            ui.colored_label(theme::WARNING, StudioWarning::FileExists.to_string());
        } else if self.browse_gave_nothing {
            ui.weak(StudioWarning::NoDesktopDialog.to_string());
        }
        // Only the button replaces a file.
        is_confirmed = (is_confirmed || is_entered) && !is_replacing;
        buttons(ui, |ui| {
            let verb = if is_replacing {
                "Replace"
            } else if self.purpose.is_saving() {
                "Save"
            } else {
                "Open"
            };
            let has_name = !self.name.trim().is_empty();
            is_confirmed |= ui.add_enabled(has_name, theme::main_button(verb, theme::ACCENT)).clicked();
            if is_confirmed && has_name && path.is_dir() {
                self.name.clear();
                self.enter(path);
                return None;
            }
            (is_confirmed && has_name).then_some(DialogAnswer::Request(UserAction::File(self.purpose, path)))
        })
    }

    /// Gives whether a file was double-clicked.
    fn show_entries(&mut self, ui: &mut Ui) -> bool {
        let mut clicked = None;
        Frame::new().fill(theme::INSET_BACKGROUND).corner_radius(6).inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().button_padding.y = 2.0;
            ui.spacing_mut().interact_size.y = ROW_HEIGHT;
            let area = ScrollArea::vertical()
                .max_height(LIST_HEIGHT)
                .min_scrolled_height(LIST_HEIGHT)
                .auto_shrink(false);
            area.show_rows(ui, ROW_HEIGHT, self.entries.len(), |ui, rows| {
                ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                    for (is_file, name) in &self.entries[rows] {
                        let text = if *is_file {
                            RichText::new(printable(name))
                        } else {
                            RichText::new(printable(name) + "/").weak()
                        };
                        let response = ui.add(Button::selectable(*name == self.name, text).truncate());
                        if response.clicked() {
                            clicked = Some((*is_file, name.clone(), response.double_clicked()));
                        }
                    }
                });
            });
        });
        match clicked {
            Some((true, name, is_double)) => {
                self.name = name;
                return is_double;
            }
            Some((false, name, _)) if name == ".." => {
                self.enter(self.folder.parent().unwrap_or(&self.folder).into())
            }
            Some((false, name, _)) => self.enter(self.folder.join(name)),
            None => {}
        }
        false
    }

    /// Gives whether Enter was pressed.
    fn show_name(&mut self, ui: &mut Ui) -> bool {
        let field = TextEdit::singleline(&mut self.name).hint_text("File name or path").margin(5);
        let mut output = field.desired_width(ui.available_width() - 96.0).show(ui);
        let response = output.response.response.accessible_name("File name");
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            response.request_focus();
            output
                .state
                .cursor
                .set_char_range(Some(CCursorRange::two(CCursor::default(), output.galley.end())));
            output.state.store(ui.ctx(), response.id);
        }
        if ui.add_enabled(self.browsing.is_none(), Button::new("Browse…")).clicked() {
            self.browse(ui.ctx().clone());
        }
        response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }

    /// The name as typed or pasted, with the extension by which a saved file will be known again.
    fn path(&self) -> PathBuf {
        let path = self.folder.join(self.name.trim().trim_matches('"'));
        let may_differ = self.purpose == FilePurpose::SaveScript && path.extension().is_some();
        let is_complete =
            !self.purpose.is_saving() || self.purpose.fits(&path) || may_differ || path.is_dir();
        if is_complete { path } else { path.with_added_extension(self.purpose.extension()) }
    }

    fn enter(&mut self, folder: PathBuf) {
        let listed = std::fs::read_dir(&folder).into_iter().flatten().flatten().filter_map(|entry| {
            let (path, name) = (entry.path(), entry.file_name().into_string().ok()?);
            (!name.starts_with('.') && (path.is_dir() || self.purpose.fits(&path)))
                .then(|| (!path.is_dir(), name))
        });
        self.entries = folder.parent().map(|_| (false, "..".into())).into_iter().chain(listed).collect();
        self.entries.sort_by_cached_key(|(is_file, name)| (*is_file, name != "..", name.to_lowercase()));
        self.folder = folder;
        self.wants_focus = true;
    }

    /// On a thread, so that the window lives on if the desktop never answers.
    fn browse(&mut self, context: eframe::egui::Context) {
        let purpose = self.purpose;
        let (sender, receiver) = mpsc::channel();
        let dialog = rfd::FileDialog::new()
            .set_title(purpose.title())
            .set_directory(&self.folder)
            .set_file_name(&self.name);
        let dialog = dialog.add_filter(purpose.extension(), &[purpose.extension()]);
        self.browsing = Some(receiver);
        std::thread::spawn(move || {
            _ = sender.send(if purpose.is_saving() { dialog.save_file() } else { dialog.pick_file() });
            context.request_repaint();
        });
    }

    fn take_browsed(&mut self) {
        match self.browsing.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => return,
            Some(Ok(Some(path))) => self.name = path.to_string_lossy().into(),
            Some(_) => self.browse_gave_nothing = true,
        }
        self.browsing = None;
    }
}
