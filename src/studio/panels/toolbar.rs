//! The top bar: files, running, speed, funds and progress.

use eframe::egui::{Align, Button, Color32, Layout, ProgressBar, RichText, Ui, vec2};
use indicatif::HumanCount;

use crate::studio::actions::{ActionQueue, BACK_KEY, RUN_KEY, SAVE_KEY, TICK_KEY, UserAction};
use crate::studio::driver::{DriverCommand, DriverSnapshot, PlaybackState, Speed};
use crate::studio::file_purpose::FilePurpose;
use crate::studio::icons::{self, PlaybackIcon};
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

pub fn show(ui: &mut Ui, snapshot: &DriverSnapshot, speed: Speed, actions: &mut ActionQueue) {
    ui.spacing_mut().interact_size.y = 28.0;
    ui.horizontal(|ui| {
        ui.add(icons::image(ui, icons::logo(), 28.0));
        ui.menu_button("File", |ui| file_menu(ui, actions));
        ui.separator();
        playback_controls(ui, snapshot, actions);
        ui.separator();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            ui.spacing_mut().button_padding.x = 8.0;
            for (name, option) in SPEEDS {
                if ui.selectable_label(speed == option, name).on_hover_text("Speed").clicked() {
                    actions.send(DriverCommand::Speed(option));
                }
            }
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| score(ui, snapshot));
    });
}

/// What the Run button, which turns into Pause, does now.
pub fn run_or_pause(snapshot: &DriverSnapshot) -> DriverCommand {
    if snapshot.mode == PlaybackState::Running { DriverCommand::Pause } else { DriverCommand::Run }
}

fn file_menu(ui: &mut Ui, actions: &mut ActionQueue) {
    ui.spacing_mut().button_padding = vec2(10.0, 3.0);
    ui.set_min_width(190.0);
    let mut item = |ui: &mut Ui, button: Button, action| {
        if ui.add(button).clicked() {
            actions.push(action);
        }
    };
    let choice = |purpose: FilePurpose| Button::new(format!("{}…", purpose.title()));
    for purpose in [FilePurpose::OpenScenario, FilePurpose::LoadSession, FilePurpose::ImportScript] {
        item(ui, choice(purpose), UserAction::Choose(purpose));
    }
    ui.separator();
    item(
        ui,
        Button::new("Save script").shortcut_text(ui.ctx().format_shortcut(&SAVE_KEY)),
        UserAction::SaveScript,
    );
    for purpose in [FilePurpose::SaveScript, FilePurpose::SaveSession, FilePurpose::SaveScenario] {
        item(ui, choice(purpose), UserAction::Choose(purpose));
    }
    ui.separator();
    item(ui, Button::new("Quit"), UserAction::Quit);
}

fn playback_controls(ui: &mut Ui, snapshot: &DriverSnapshot, actions: &mut ActionQueue) {
    let [run_key, back_key, tick_key] =
        [RUN_KEY, BACK_KEY, TICK_KEY].map(|key| ui.ctx().format_shortcut(&key));
    let (name, icon, fill) = match snapshot.mode {
        PlaybackState::Running => ("Pause", PlaybackIcon::Pause, theme::WARNING),
        _ => ("Run", PlaybackIcon::Play, theme::GOOD),
    };
    let label = (icon.image(ui, Color32::BLACK), RichText::new(name).color(Color32::BLACK));
    if ui.add(Button::new(label).fill(fill).min_size(vec2(78.0, 0.0))).on_hover_text(run_key).clicked() {
        actions.send(run_or_pause(snapshot));
    }
    for (icon, name, tip, command) in [
        (PlaybackIcon::StepBack, "Back", format!("Go back one tick ({back_key})"), DriverCommand::TickBack),
        (PlaybackIcon::Step, "Tick", format!("Run one tick ({tick_key})"), DriverCommand::Tick),
        (
            PlaybackIcon::Rewind,
            "Reset",
            "Start again, with the programs as they are now".into(),
            DriverCommand::Reset,
        ),
    ] {
        let is_enabled = snapshot.tick > snapshot.first_tick || !matches!(command, DriverCommand::TickBack);
        if ui
            .add_enabled(is_enabled, Button::new((icon.image(ui, theme::TEXT), name)))
            .on_hover_text(tip)
            .clicked()
        {
            actions.send(command);
        }
    }
}

/// From right to left.
fn score(ui: &mut Ui, snapshot: &DriverSnapshot) {
    ui.label(RichText::new(format!("Funds {}", HumanCount(snapshot.funds))).size(17.0).color(theme::WARNING));
    let parts = snapshot.built + snapshot.unfinished;
    if parts > 0 {
        ui.add_space(12.0);
        let bar = ProgressBar::new(snapshot.built as f32 / parts as f32).fill(theme::GOOD);
        ui.add(bar.desired_width((ui.available_width() - 170.0).clamp(20.0, 150.0)).desired_height(8.0));
        ui.label(format!("{} of {} built", HumanCount(snapshot.built), HumanCount(parts)));
    }
}
