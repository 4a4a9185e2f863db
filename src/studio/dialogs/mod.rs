//! Questions that the window waits for.

mod chooser;

use std::path::{Path, PathBuf};

use eframe::egui::{self, Align, Frame, Id, Layout, Modal, RichText, Ui};

pub use chooser::{Chooser, Errand};

use super::actions::Action;
use super::theme;
use crate::script_file::UnwritableCharacter;

const WIDTH: f32 = 460.0;

pub enum Dialog {
    File(Chooser),
    Question(Box<Question>),
    /// Whether to save a script to this path as UTF-8, since its encoding lacks a character.
    Conversion(PathBuf, UnwritableCharacter),
    Error(String),
}

/// Whether to go on with an action that would lose something.
pub struct Question {
    pub loss: &'static str,
    pub action: Action,
    /// How to keep it, if there is a way.
    pub rescue: Option<Action>,
}

pub enum Answer {
    Cancel,
    /// Ask for this as if from a menu.
    Request(Action),
    /// Do it, whatever is lost.
    Insist(Action),
    SaveFirst {
        save: Action,
        then: Action,
    },
}

impl Dialog {
    pub fn show(&mut self, context: &egui::Context) -> Option<Answer> {
        let frame = Frame::popup(&context.global_style()).inner_margin(18).corner_radius(12);
        let modal = Modal::new(Id::unique(std::mem::discriminant(self))).frame(frame).show(context, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 10.0;
            match self {
                Self::File(chooser) => chooser.show(ui),
                Self::Question(question) => question.show(ui),
                Self::Conversion(path, cause) => show_conversion(ui, path, cause),
                Self::Error(message) => show_error(ui, message),
            }
        });
        let is_dismissed = modal.should_close();
        modal.inner.or(is_dismissed.then_some(Answer::Cancel))
    }
}

impl Question {
    fn show(&self, ui: &mut Ui) -> Option<Answer> {
        ui.heading("Discard your changes?");
        ui.label(self.loss);
        buttons(ui, |ui| {
            let save = self
                .rescue
                .clone()
                .filter(|_| ui.add(theme::main_button("Save first", theme::ACCENT)).clicked());
            let is_discarded = ui.button("Discard").clicked();
            save.map(|save| Answer::SaveFirst { save, then: self.action.clone() })
                .or(is_discarded.then(|| Answer::Insist(self.action.clone())))
        })
    }
}

fn show_conversion(ui: &mut Ui, path: &Path, cause: &UnwritableCharacter) -> Option<Answer> {
    ui.heading("Change the encoding?");
    ui.label(format!("{cause}. Replace that character, or save the whole script as UTF-8."));
    buttons(ui, |ui| {
        let is_agreed = ui.button("Save as UTF-8").clicked();
        is_agreed.then(|| Answer::Insist(Action::SaveScriptAsUtf8(path.to_owned())))
    })
}

fn show_error(ui: &mut Ui, message: &str) -> Option<Answer> {
    ui.heading(RichText::new("That did not work").color(theme::ERROR));
    egui::ScrollArea::both().max_height(320.0).show(ui, |ui| {
        ui.add(egui::Label::new(RichText::new(message).monospace()).wrap().selectable(true));
    });
    ui.allocate_ui_with_layout(egui::vec2(WIDTH, 0.0), Layout::right_to_left(Align::Min), |ui| {
        ui.button("Close").clicked().then_some(Answer::Cancel)
    })
    .inner
}

/// A row of buttons from the right, and then Cancel.
fn buttons(ui: &mut Ui, others: impl FnOnce(&mut Ui) -> Option<Answer>) -> Option<Answer> {
    let row = |ui: &mut Ui| others(ui).or(ui.button("Cancel").clicked().then_some(Answer::Cancel));
    ui.allocate_ui_with_layout(egui::vec2(WIDTH, 0.0), Layout::right_to_left(Align::Min), row).inner
}
