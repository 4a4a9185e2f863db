//! The controls that float over the world.

use eframe::egui::{
    self, Align, Align2, FontId, Layout, Rect, RichText, Sense, Shape, Slider, Stroke, Ui, UiBuilder, vec2,
};
use rbsc_runtime::Cell;

use super::WorldPanel;
use crate::studio::actions::ActionQueue;
use crate::studio::driver::{DriverCommand, DriverSnapshot};
use crate::studio::instances::{Pick, PickTarget};
use crate::studio::tools::Toolbox;
use crate::studio::{tap, theme};

const MARGIN: f32 = 10.0;
const SIDE_CARD_WIDTH: f32 = 70.0;

impl WorldPanel {
    pub(super) fn show_overlay(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        snapshot: &DriverSnapshot,
        pick: Option<Pick>,
        tools: &mut Toolbox,
        actions: &mut ActionQueue,
    ) {
        let inner = rect.shrink(MARGIN);
        let (rest, side) = inner.split_left_right_at_x(inner.right() - SIDE_CARD_WIDTH);
        card(ui, "tools", rest, |ui| tools.show(ui));
        card(ui, "camera", side, |ui| ui.vertical_centered(|ui| self.camera_controls(ui, snapshot, actions)));

        let painter = ui.painter_at(rect);
        let note = |corner: Align2, text: String| {
            let text = painter.layout_no_wrap(text, FontId::proportional(13.0), theme::INK);
            let place = corner.align_size_within_rect(text.size(), inner.shrink(2.0));
            painter.rect_filled(place.expand2(vec2(7.0, 4.0)), 6, theme::SKY.gamma_multiply(0.85));
            painter.galley(place.min, text, theme::INK);
        };
        note(
            Align2::LEFT_BOTTOM,
            format!("{}\nDrag to orbit  ·  Right-drag to pan  ·  Scroll to zoom", tools.hint()),
        );
        if let Some(pick) = pick {
            note(Align2::RIGHT_BOTTOM, format!("{}\n{}", describe(pick.subject), pick.point));
        }
    }

    fn camera_controls(&mut self, ui: &mut Ui, snapshot: &DriverSnapshot, actions: &mut ActionQueue) {
        let world = &snapshot.world;
        ui.spacing_mut().button_padding.x = 4.0;
        ui.spacing_mut().slider_width = 110.0;
        self.compass(ui);
        let label = ui.label(RichText::new("Storeys").small().weak());
        let mut storeys = world.storeys;
        let slider = Slider::new(&mut storeys, 1..=world.size[2]).vertical().show_value(false);
        let width = ui.spacing().interact_size.y;
        let slider = ui.allocate_ui(vec2(width, 0.0), |ui| ui.add(slider)).inner.labelled_by(label.id);
        let slider = slider.on_hover_text("Hide everything above a storey");
        let tapped =
            tap::on_slider(&slider).map(|part| 1 + (part * f64::from(world.size[2] - 1)).round() as u32);
        if let Some(storeys) = tapped.or(slider.changed().then_some(storeys)) {
            actions.send(DriverCommand::Storeys(storeys));
        }
        ui.label(format!("{} / {}", world.storeys, world.size[2]));
        ui.separator();
        ui.toggle_value(&mut self.is_following, "Follow")
            .on_hover_text("Keep the selected robot in the middle");
        if ui.selectable_label(false, "Home").on_hover_text("Go back to the first view").clicked() {
            self.frame(world.size);
        }
    }

    fn compass(&self, ui: &mut Ui) {
        let (rect, _) = ui.allocate_exact_size(vec2(44.0, 44.0), Sense::hover());
        let centre = rect.center();
        let north = self.camera.north();
        let painter = ui.painter();
        for (way, color) in [(north, theme::ACCENT), (-north, theme::WEAK)] {
            let needle = vec![centre + way * 11.0, centre - way.rot90() * 4.0, centre + way.rot90() * 4.0];
            painter.add(Shape::convex_polygon(needle, color, Stroke::NONE));
        }
        painter.text(
            centre + north * 18.0,
            Align2::CENTER_CENTER,
            "N",
            FontId::proportional(11.0),
            theme::TEXT,
        );
    }
}

/// A small panel in the top left of `room`, which keeps clicks from the world under it.
fn card<T>(ui: &mut Ui, name: &str, room: Rect, contents: impl FnOnce(&mut Ui) -> T) {
    let builder = UiBuilder::new()
        .id_salt(name)
        .max_rect(room)
        .layout(Layout::top_down(Align::Min))
        .sense(Sense::CLICK | Sense::DRAG);
    ui.scope_builder(builder, |ui| {
        egui::Frame::new().fill(theme::PANEL).corner_radius(10).inner_margin(6).show(ui, contents)
    });
}

fn describe(subject: PickTarget) -> String {
    match subject {
        PickTarget::Robot(robot) => format!("Robot {robot}"),
        PickTarget::Cell(Cell::Empty) => "Empty".into(),
        PickTarget::Cell(Cell::Ground) => "Ground".into(),
        PickTarget::Cell(Cell::Marker(marker)) => marker.name().into(),
        PickTarget::Cell(Cell::Stack(material, units)) => format!("{units} × {}", material.name()),
        PickTarget::Cell(Cell::Order(part)) => format!("{} order", part.name()),
        PickTarget::Cell(Cell::Construction(part, material, units)) => {
            format!("{} of {}, {units} of {} units", part.name(), material.name(), part.units())
        }
        PickTarget::Cell(Cell::Built(part, material)) => format!("{} of {}", part.name(), material.name()),
    }
}
