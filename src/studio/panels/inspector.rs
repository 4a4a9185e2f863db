//! The right panel: all about the selected robot.

use eframe::egui::{
    Align, Button, CollapsingHeader, ComboBox, DragValue, Frame, Grid, Label, Layout, RichText, ScrollArea,
    Ui,
};
use indicatif::HumanCount;
use rbsc_console::printable;
use rbsc_picture::robot_figures;
use rbsc_runtime::value::{GoResult, Material, Part, PrintedValue};
use rbsc_runtime::{Placement, Point, RobotId, RobotState, ScriptState};

use super::key;
use crate::studio::actions::ActionQueue;
use crate::studio::driver::{DriverCommand, DriverSnapshot, WorldEdit};
use crate::studio::errors::StudioWarning;
use crate::studio::icons::{self, PlaybackIcon};
use crate::studio::theme;

const NAME_WIDTH: f32 = 96.0;
const LOG_HEIGHT: f32 = 116.0;

pub fn show(ui: &mut Ui, snapshot: &DriverSnapshot, actions: &mut ActionQueue) {
    heading(ui, snapshot, actions);
    ui.separator();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.spacing_mut().button_padding.y = 2.0;
        ui.spacing_mut().interact_size.y = 20.0;
        let Some((robot, state)) = &snapshot.selected else { return key::show(ui) };
        table(ui, "state", |ui| {
            state_rows(ui, state);
            assignment_rows(ui, *robot, state.placement, actions);
        });
        problems(ui, &state.script_state);
        section(ui, "Log", true, |ui| log(ui, &state.log));
        section(ui, "Variables", true, |ui| {
            variables(ui, &snapshot.script.program().variables, &state.script_state.variables)
        });
        section(ui, "mem", true, |ui| mem(ui, &state.script_state.mem));
        section(ui, "Key", false, key::show);
    });
}

fn heading(ui: &mut Ui, snapshot: &DriverSnapshot, actions: &mut ActionQueue) {
    ui.spacing_mut().interact_size.y = 28.0;
    ui.horizontal(|ui| {
        let last = snapshot.robots.saturating_sub(1);
        let mut chosen = snapshot.selected_id();
        if let Some((robot, state)) = &snapshot.selected {
            ui.add(icons::image(ui, robot_figures(state.placement.direction, None).collect(), 28.0));
            ui.heading("Robot");
            ui.add(DragValue::new(chosen.insert(*robot)).range(0..=last).speed(0.1))
                .accessible_name("Robot number");
        } else {
            ui.heading(format!("Robots: {}", HumanCount(snapshot.robots.into())));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (icon, name, step) in
                [(PlaybackIcon::Play, "Next robot", 1), (PlaybackIcon::Previous, "Previous robot", last)]
            {
                let button = ui
                    .add_enabled(snapshot.robots > 0, Button::new(icon.image(ui, theme::TEXT)))
                    .accessible_name(name);
                if button.on_hover_text(name).clicked() {
                    chosen = Some(chosen.map_or(0, |robot| (robot + step) % snapshot.robots));
                }
            }
        });
        if chosen != snapshot.selected_id() {
            actions.send(DriverCommand::Select(chosen));
        }
    });
}

fn state_rows(ui: &mut Ui, state: &RobotState) {
    let RobotState { placement, load, navigation, script_state, .. } = state;
    let place = |point: Option<Point>| point.map_or("none".into(), |point| point.to_string());
    row(ui, "state", if script_state.asleep { "asleep" } else { "awake" });
    row(ui, "pos", &placement.position.to_string());
    row(ui, "dir", placement.direction.name());
    row(
        ui,
        "carrying",
        &load.map_or("NONE".into(), |load| format!("{} × {}", load.units, load.material.name())),
    );
    row(ui, "target", &place(navigation.target.map(|target| target.cell)));
    row(ui, "dest", &place(navigation.target.map(|target| target.destination)));
    let go_result = match navigation.go_result {
        GoResult::Failed => "GO_FAILED",
        GoResult::None => "GO_NONE",
        GoResult::Moved => "GO_MOVED",
        GoResult::Arrived => "GO_ARRIVED",
    };
    row(ui, "go_result", go_result);
}

fn assignment_rows(ui: &mut Ui, robot: RobotId, placement: Placement, actions: &mut ActionQueue) {
    let material = choice_row(ui, "assigned_mat", placement.material, Material::ALL, |it| {
        it.map_or("NONE", Material::name)
    });
    let part =
        choice_row(ui, "assigned_part", placement.part, Part::ALL, |it| it.map_or("PART_NONE", Part::name));
    if (material, part) != (placement.material, placement.part) {
        actions.send(DriverCommand::Edit(WorldEdit::Assign(robot, material, part)));
    }
}

fn choice_row<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    mut chosen: Option<T>,
    all: &[T],
    text: fn(Option<T>) -> &'static str,
) -> Option<T> {
    let label = ui.weak(name);
    let menu =
        ComboBox::from_id_salt(name).width(116.0).selected_text(RichText::new(text(chosen)).monospace());
    let menu = menu.show_ui(ui, |ui| {
        for option in std::iter::once(None).chain(all.iter().copied().map(Some)) {
            ui.selectable_value(&mut chosen, option, RichText::new(text(option)).monospace());
        }
    });
    menu.response.labelled_by(label.id);
    ui.end_row();
    chosen
}

fn problems(ui: &mut Ui, script_state: &ScriptState) {
    ui.add_space(4.0);
    if let Some(error) = script_state.last_error {
        ui.weak(format!("Last error, of {}", HumanCount(script_state.errors)));
        ui.colored_label(theme::ERROR, error.to_string());
    }
    if script_state.overruns > 0 {
        ui.colored_label(
            theme::WARNING,
            StudioWarning::Overruns { count: script_state.overruns }.to_string(),
        );
    }
}

fn log(ui: &mut Ui, lines: &[String]) {
    Frame::new().fill(theme::INSET_BACKGROUND).corner_radius(6).inner_margin(6).show(ui, |ui| {
        let area = ScrollArea::vertical().max_height(LOG_HEIGHT).min_scrolled_height(LOG_HEIGHT);
        area.auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for line in lines {
                ui.add(Label::new(RichText::new(printable(line)).monospace()).wrap().selectable(true));
            }
            if lines.is_empty() {
                ui.weak("Nothing printed yet");
            }
        });
    });
}

fn variables(ui: &mut Ui, names: &[String], values: &[i32]) {
    if names.is_empty() {
        ui.weak("This program has none");
    }
    table(ui, "variables", |ui| {
        names.iter().zip(values).for_each(|(name, &value)| row(ui, name, &PrintedValue(value).to_string()))
    });
}

fn mem(ui: &mut Ui, values: &[i32]) {
    const COLUMNS: usize = 4;
    ui.spacing_mut().interact_size.y = 17.0;
    let width = ui.available_width() / (COLUMNS + 1) as f32 - 4.0;
    Grid::new("mem").spacing([4.0, 0.0]).min_col_width(width).max_col_width(width).show(ui, |ui| {
        for (values, first) in values.chunks(COLUMNS).zip((0..).step_by(COLUMNS)) {
            ui.label(RichText::new(format!("[{first}]")).monospace().weak());
            for (&value, index) in values.iter().zip(first..) {
                let text = RichText::new(PrintedValue(value).to_string()).monospace();
                let cell = Label::new(text.color(if value == 0 { theme::WEAK } else { theme::ACCENT }));
                let name = format!("mem[{index}] = {}", PrintedValue(value));
                ui.add(cell.truncate().show_tooltip_when_elided(false))
                    .accessible_name(&name)
                    .on_hover_text(name);
            }
            ui.end_row();
        }
    });
}

fn section(ui: &mut Ui, title: &str, is_open: bool, contents: impl FnOnce(&mut Ui)) {
    ui.add_space(4.0);
    CollapsingHeader::new(title).default_open(is_open).show_unindented(ui, contents);
}

fn table(ui: &mut Ui, name: &str, rows: impl FnOnce(&mut Ui)) {
    let widest = (ui.available_width() - NAME_WIDTH - 8.0).max(NAME_WIDTH);
    Grid::new(name).num_columns(2).min_col_width(NAME_WIDTH).max_col_width(widest).show(ui, rows);
}

fn row(ui: &mut Ui, name: &str, value: &str) {
    ui.add(Label::new(RichText::new(name).weak()).truncate());
    ui.add(Label::new(RichText::new(value).monospace()).truncate())
        .accessible_name(format!("{name}: {value}"));
    ui.end_row();
}
