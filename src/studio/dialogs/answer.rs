//! How a dialog ends, and the buttons that end it.

use eframe::egui::{self, Align, Layout, Ui};

use crate::studio::actions::UserAction;

pub const WIDTH: f32 = 460.0;

pub enum DialogAnswer {
    Cancel,
    /// Ask for this as if from a menu.
    Request(UserAction),
    /// Do it, whatever is lost.
    Insist(UserAction),
    SaveFirst {
        save: UserAction,
        then: UserAction,
    },
}

/// A row of buttons from the right, and then Cancel.
pub fn buttons(ui: &mut Ui, others: impl FnOnce(&mut Ui) -> Option<DialogAnswer>) -> Option<DialogAnswer> {
    let row = |ui: &mut Ui| {
        let answer = others(ui);
        let is_cancelled = ui.button("Cancel").clicked();
        if answer.is_none() && is_cancelled { Some(DialogAnswer::Cancel) } else { answer }
    };
    ui.allocate_ui_with_layout(egui::vec2(WIDTH, 0.0), Layout::right_to_left(Align::Min), row).inner
}
