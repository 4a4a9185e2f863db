//! Questions that the window waits for.

mod answer;
mod chooser;

use std::path::{Path, PathBuf};

use eframe::egui::{self, Align, Frame, Id, Layout, Modal, RichText, Ui};

pub use self::answer::DialogAnswer;
use self::answer::{WIDTH, buttons};
pub use self::chooser::FileChooser;
use super::actions::UserAction;
use super::errors::{StudioError, StudioWarning, UnsavedWork};
use super::theme;
use crate::script_file::UnwritableCharacter;

pub enum Dialog {
    File(FileChooser),
    Question(Box<DiscardQuestion>),
    /// Whether to save a script to this path as UTF-8, since its encoding lacks a character.
    Conversion(PathBuf, UnwritableCharacter),
    Error(Box<StudioError>),
}

/// Whether to go on with an action that would lose something.
pub struct DiscardQuestion {
    pub loss: UnsavedWork,
    pub action: UserAction,
    /// How to keep it, if there is a way.
    pub save_action: Option<UserAction>,
}

impl Dialog {
    pub fn show(&mut self, context: &egui::Context) -> Option<DialogAnswer> {
        let frame = Frame::popup(&context.global_style()).inner_margin(18).corner_radius(12);
        let modal = Modal::new(Id::unique(std::mem::discriminant(self))).frame(frame).show(context, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 10.0;
            match self {
                Self::File(chooser) => chooser.show(ui),
                Self::Question(question) => question.show(ui),
                Self::Conversion(path, cause) => show_conversion(ui, path, cause),
                Self::Error(error) => show_error(ui, error),
            }
        });
        if modal.should_close() && modal.inner.is_none() { Some(DialogAnswer::Cancel) } else { modal.inner }
    }
}

impl DiscardQuestion {
    fn show(&self, ui: &mut Ui) -> Option<DialogAnswer> {
        ui.heading("Discard your changes?");
        ui.label(self.loss.to_string());
        buttons(ui, |ui| {
            let mut answer = None;
            if let Some(save) = &self.save_action
                && ui.add(theme::main_button("Save first", theme::ACCENT)).clicked()
            {
                answer = Some(DialogAnswer::SaveFirst { save: save.clone(), then: self.action.clone() });
            }
            if ui.button("Discard").clicked() {
                answer.get_or_insert_with(|| DialogAnswer::Insist(self.action.clone()));
            }
            answer
        })
    }
}

fn show_conversion(ui: &mut Ui, path: &Path, cause: &UnwritableCharacter) -> Option<DialogAnswer> {
    ui.heading("Change the encoding?");
    ui.label(StudioWarning::Unencodable(cause).to_string());
    buttons(ui, |ui| {
        let is_agreed = ui.button("Save as UTF-8").clicked();
        is_agreed.then(|| DialogAnswer::Insist(UserAction::SaveScriptAsUtf8(path.to_owned())))
    })
}

fn show_error(ui: &mut Ui, error: &StudioError) -> Option<DialogAnswer> {
    ui.heading(RichText::new("That did not work").color(theme::ERROR));
    egui::ScrollArea::both().max_height(320.0).show(ui, |ui| {
        ui.add(egui::Label::new(RichText::new(error.to_string()).monospace()).wrap().selectable(true));
    });
    ui.allocate_ui_with_layout(egui::vec2(WIDTH, 0.0), Layout::right_to_left(Align::Min), |ui| {
        ui.button("Close").clicked().then_some(DialogAnswer::Cancel)
    })
    .inner
}
