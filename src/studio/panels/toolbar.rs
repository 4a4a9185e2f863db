//! The top bar: files, running, speed, funds and progress.

use eframe::egui::{Align, Button, Color32, Layout, ProgressBar, RichText, Ui, vec2};
use indicatif::HumanCount;

use crate::studio::actions::{Action, Actions, BACK_KEY, RUN_KEY, SAVE_KEY, TICK_KEY};
use crate::studio::dialogs::Errand;
use crate::studio::driver::{Command, Mode, Snapshot, Speed};
use crate::studio::icons::{self, Sign};
use crate::studio::theme;

const SPEEDS: [(&str, Speed); 7] = [
    ("¼×", Speed::Times(0.25)),
    ("1×", Speed::NORMAL),
    ("2×", Speed::Times(2.0)),
    ("4×", Speed::Times(4.0)),
    ("16×", Speed::Times(16.0)),
    ("64×", Speed::Times(64.0)),
    ("Max", Speed::Full),
];

pub fn show(ui: &mut Ui, snapshot: &Snapshot, speed: Speed, actions: &mut Actions) {
    ui.spacing_mut().interact_size.y = 28.0;
    ui.horizontal(|ui| {
        ui.add(icons::image(ui, icons::mascot(), 28.0));
        ui.menu_button("File", |ui| file_menu(ui, actions));
        ui.separator();
        transport(ui, snapshot, actions);
        ui.separator();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            ui.spacing_mut().button_padding.x = 8.0;
            for (name, option) in SPEEDS {
                if ui.selectable_label(speed == option, name).on_hover_text("Speed").clicked() {
                    actions.send(Command::Speed(option));
                }
            }
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| score(ui, snapshot));
    });
}

/// What the Run button, which turns into Pause, does now.
pub fn run_or_pause(snapshot: &Snapshot) -> Command {
    if snapshot.mode == Mode::Running { Command::Pause } else { Command::Run }
}

fn file_menu(ui: &mut Ui, actions: &mut Actions) {
    ui.spacing_mut().button_padding = vec2(10.0, 3.0);
    ui.set_min_width(190.0);
    let mut item = |ui: &mut Ui, button: Button, action| {
        if ui.add(button).clicked() {
            actions.push(action);
        }
    };
    let choice = |errand: Errand| Button::new(format!("{}…", errand.title()));
    for errand in [Errand::OpenScenario, Errand::LoadSession, Errand::ImportScript] {
        item(ui, choice(errand), Action::Choose(errand));
    }
    ui.separator();
    item(
        ui,
        Button::new("Save script").shortcut_text(ui.ctx().format_shortcut(&SAVE_KEY)),
        Action::SaveScript,
    );
    for errand in [Errand::SaveScript, Errand::SaveSession, Errand::SaveScenario] {
        item(ui, choice(errand), Action::Choose(errand));
    }
    ui.separator();
    item(ui, Button::new("Quit"), Action::Quit);
}

fn transport(ui: &mut Ui, snapshot: &Snapshot, actions: &mut Actions) {
    let [run_key, back_key, tick_key] =
        [RUN_KEY, BACK_KEY, TICK_KEY].map(|key| ui.ctx().format_shortcut(&key));
    let (name, sign, fill) = match snapshot.mode {
        Mode::Running => ("Pause", Sign::Pause, theme::WARNING),
        _ => ("Run", Sign::Play, theme::GOOD),
    };
    let label = (sign.image(ui, Color32::BLACK), RichText::new(name).color(Color32::BLACK));
    if ui.add(Button::new(label).fill(fill).min_size(vec2(78.0, 0.0))).on_hover_text(run_key).clicked() {
        actions.send(run_or_pause(snapshot));
    }
    for (sign, name, tip, command) in [
        (Sign::StepBack, "Back", format!("Go back one tick ({back_key})"), Command::TickBack),
        (Sign::Step, "Tick", format!("Run one tick ({tick_key})"), Command::Tick),
        (Sign::Rewind, "Reset", "Start again, with the programs as they are now".into(), Command::Reset),
    ] {
        let is_enabled = snapshot.tick > snapshot.first_tick || !matches!(command, Command::TickBack);
        if ui
            .add_enabled(is_enabled, Button::new((sign.image(ui, theme::TEXT), name)))
            .on_hover_text(tip)
            .clicked()
        {
            actions.send(command);
        }
    }
}

/// From right to left.
fn score(ui: &mut Ui, snapshot: &Snapshot) {
    ui.label(RichText::new(format!("Funds {}", HumanCount(snapshot.funds))).size(17.0).color(theme::WARNING));
    let parts = snapshot.built + snapshot.unfinished;
    if parts > 0 {
        ui.add_space(12.0);
        let bar = ProgressBar::new(snapshot.built as f32 / parts as f32).fill(theme::GOOD);
        ui.add(bar.desired_width((ui.available_width() - 170.0).clamp(20.0, 150.0)).desired_height(8.0));
        ui.label(format!("{} of {} built", HumanCount(snapshot.built), HumanCount(parts)));
    }
}
