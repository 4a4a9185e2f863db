//! The bottom bar: the tick, a slider over all ticks so far, and how the run stands.

use eframe::egui::{Color32, Label, RichText, Sides, Slider, Ui};
use indicatif::HumanCount;
use rbsc_console::counted;
use rbsc_runtime::Stop;

use crate::studio::actions::ActionQueue;
use crate::studio::driver::{DriverCommand, DriverSnapshot, PlaybackState};
use crate::studio::{tap, theme};

/// A `notice` takes the place of the run's state.
pub fn show(
    ui: &mut Ui,
    snapshot: &DriverSnapshot,
    notice: Option<(&str, Color32)>,
    actions: &mut ActionQueue,
) {
    let mut tick = snapshot.seeking.unwrap_or(snapshot.tick);
    let (state, color) = notice.map_or_else(|| state(snapshot), |(text, color)| (text.into(), color));
    let heading = RichText::new(format!("Tick {}", HumanCount(tick))).size(16.0);
    Sides::new().shrink_right().show(
        ui,
        |ui| ui.label(heading),
        |ui| ui.add(Label::new(RichText::new(state).color(color)).truncate()),
    );
    ui.spacing_mut().slider_width = ui.available_width();
    let slider =
        Slider::new(&mut tick, snapshot.first_tick..=snapshot.last_tick.max(snapshot.first_tick + 1))
            .show_value(false)
            .smart_aim(false);
    let ticks = snapshot.last_tick - snapshot.first_tick;
    let slider = ui.add_enabled(ticks > 0, slider).accessible_name("Timeline");
    let tapped =
        tap::on_slider(&slider).map(|part| snapshot.first_tick + (part * ticks as f64).round() as u64);
    if let Some(tick) = tapped.or(slider.changed().then_some(tick)) {
        actions.send(DriverCommand::Seek(tick));
    }
}

fn state(snapshot: &DriverSnapshot) -> (String, Color32) {
    let (mut text, mut color) = match snapshot.mode {
        _ if snapshot.seeking.is_some() => ("Replaying…".into(), theme::WEAK),
        PlaybackState::Running => ("Running".into(), theme::GOOD),
        PlaybackState::Paused if snapshot.last_tick == snapshot.first_tick => {
            ("Ready: press Run".into(), theme::WEAK)
        }
        PlaybackState::Paused => ("Paused".into(), theme::WEAK),
        PlaybackState::Stopped(hit) => {
            (format!("Breakpoint: robot {} reached line {}", hit.robot, hit.line), theme::ACCENT)
        }
        PlaybackState::Finished(Stop::Built) => ("Every order is built".into(), theme::GOOD),
        PlaybackState::Finished(_) => ("Every robot sleeps".into(), theme::WEAK),
    };
    for (count, noun) in [(snapshot.totals.errors, "error"), (snapshot.totals.overruns, "overrun")] {
        if count > 0 {
            text += &format!("  ·  {}", counted(count, noun));
            color = theme::WARNING;
        }
    }
    (text, color)
}
