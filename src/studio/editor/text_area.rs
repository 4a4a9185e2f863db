//! The text area, with its margin of line numbers and breakpoints.

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::text_edit::TextEditOutput;
use eframe::egui::{
    Align2, Frame, Margin, Rangef, Rect, Role, ScrollArea, Sense, Shape, TextBuffer, TextEdit, Ui,
    WidgetInfo, pos2, vec2,
};

use super::analysis::FONT;
use super::{Editor, ScrollTarget, text_area_id};
use crate::studio::theme;

const GUTTER: i8 = 52;

impl Editor {
    pub(super) fn show_text_area(&mut self, ui: &mut Ui, current_line: Option<u32>) {
        let height = ui.available_height();
        ScrollArea::vertical().id_salt("page").auto_shrink(false).show(ui, |ui| {
            let highlight = ui.painter().add(Shape::Noop);
            let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
                self.analysis.update(text.as_str());
                let mut job = self.analysis.job.clone();
                job.wrap.max_width = width;
                ui.fonts_mut(|fonts| fonts.layout_job(job))
            };
            let margin = Margin { left: 0, right: 8, top: 8, bottom: 8 };
            let field = TextEdit::multiline(&mut self.buffer)
                .id(text_area_id())
                .code_editor()
                .frame(Frame::new().inner_margin(margin))
                .desired_width(f32::INFINITY)
                .min_size(vec2(0.0, height - 1.0))
                .layouter(&mut layouter);
            let left = ui.max_rect().left();
            let output = Frame::new()
                .inner_margin(Margin { left: GUTTER, ..Margin::ZERO })
                .show(ui, |ui| field.show(ui))
                .inner;
            output.response.response.clone().accessible_name("Program");

            let lines = line_heights(&output);
            let band = |line: u32| {
                Some(Rect::from_x_y_ranges(ui.max_rect().x_range(), *lines.get(line as usize - 1)?))
            };
            if let Some(band) = current_line.and_then(band) {
                ui.painter().set(highlight, Shape::rect_filled(band, 0, theme::ACCENT.gamma_multiply(0.2)));
            }
            let target = match self.scroll_target.take() {
                Some(ScrollTarget::Line(line)) => band(line),
                Some(ScrollTarget::Cursor(offset)) => Some(self.place_cursor(ui, output, offset)),
                None => None,
            };
            if let Some(target) = target {
                ui.scroll_to_rect(target.expand2(vec2(0.0, 40.0)), None);
            }
            for (&heights, line) in
                lines.iter().zip(1..).filter(|(heights, _)| heights.intersects(ui.clip_rect().y_range()))
            {
                self.show_gutter(
                    ui,
                    Rect::from_x_y_ranges(left..=left + f32::from(GUTTER), heights),
                    line,
                    current_line,
                );
            }
        });
    }

    fn place_cursor(&self, ui: &Ui, mut output: TextEditOutput, offset: usize) -> Rect {
        let text = &self.buffer.text;
        let cursor = CCursor::new(text[..text.floor_char_boundary(offset)].chars().count());
        output.state.cursor.set_char_range(Some(CCursorRange::one(cursor)));
        output.state.store(ui.ctx(), text_area_id());
        ui.memory_mut(|memory| memory.request_focus(text_area_id()));
        output.galley.pos_from_cursor(cursor).translate(output.galley_pos.to_vec2())
    }

    fn show_gutter(&mut self, ui: &Ui, rect: Rect, line: u32, current_line: Option<u32>) {
        let response = ui.interact(rect, text_area_id().with(line), Sense::CLICK);
        let is_set = self.buffer.breakpoints.contains(&line);
        response.widget_info(|| {
            WidgetInfo::selected(Role::CheckBox, true, is_set, format!("Breakpoint on line {line}"))
        });
        if response.clicked() && !self.buffer.breakpoints.remove(&line) {
            self.buffer.breakpoints.insert(line);
        }
        let dot = pos2(rect.left() + 11.0, rect.top() + 9.5);
        if is_set {
            ui.painter().circle_filled(dot, 5.0, theme::ERROR);
        } else if response.hovered() {
            ui.painter().circle_filled(dot, 5.0, theme::ERROR.gamma_multiply(0.35));
        }
        response.on_hover_text("Click to stop when a robot reaches this line");
        let color = match self.analysis.problems.iter().find(|problem| problem.line == line) {
            Some(problem) => problem.color(),
            None if current_line == Some(line) => theme::ACCENT,
            None => theme::WEAK.gamma_multiply(0.6),
        };
        ui.painter().text(rect.right_top() + vec2(-10.0, 2.0), Align2::RIGHT_TOP, line, FONT, color);
    }
}

/// From where to where on the screen each line reaches. A long one takes several rows.
fn line_heights(output: &TextEditOutput) -> Vec<Rangef> {
    let lines = output.galley.rows.split_inclusive(|row| row.ends_with_newline);
    let top = output.galley_pos.y;
    lines.map(|rows| Rangef::new(top + rows[0].min_y(), top + rows[rows.len() - 1].max_y())).collect()
}
