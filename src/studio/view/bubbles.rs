//! Speech over the robots' heads. It is painted over the world and is no widget, so clicks go through it.

use eframe::egui::text::LayoutJob;
use eframe::egui::{Align2, Color32, FontId, Painter, Pos2, Shape, Stroke, pos2, vec2};
use glam::Vec3;
use rbsc_console::printable;
use rbsc_picture::ROBOT_HEIGHT;
use rbsc_runtime::RobotId;

use super::renderer::RenderInput;
use crate::studio::speech::Speech;
use crate::studio::theme::ACCENT;

const ROWS: usize = 2;
const WIDTH: f32 = 230.0;
/// More than fit in two rows, so that a long line is cut short without being laid out in full.
const MOST_CHARACTERS: usize = 200;
/// Of a crowd, only the nearest are shown. This many already cover the view.
const MOST_BUBBLES: usize = 200;
const BACKGROUND: Color32 = Color32::from_rgba_premultiplied(12, 15, 22, 205);

pub fn paint(painter: &Painter, input: &RenderInput, speech: &Speech, selected: Option<RobotId>) {
    let mut bubbles: Vec<_> = speech
        .lines()
        .filter_map(|(robot, line)| {
            let feet = input.world.feet_of(robot, input.glide)?;
            let body = input.frustum.project(feet + Vec3::Z * ROBOT_HEIGHT / 2.0)?;
            let tip = input.frustum.project(feet + Vec3::Z * (ROBOT_HEIGHT + 0.4)).unwrap_or(body);
            let distance = if Some(robot) == selected { 0.0 } else { input.frustum.distance_to(feet) };
            Some((distance, robot, tip, line))
        })
        .collect();
    bubbles.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    for &(_, robot, tip, line) in bubbles.iter().take(MOST_BUBBLES).rev() {
        paint_one(painter, tip, line, Some(robot) == selected);
    }
}

fn paint_one(painter: &Painter, tip: Pos2, line: &str, is_selected: bool) {
    const TAIL: f32 = 6.0;
    let text = printable(line).chars().take(MOST_CHARACTERS).collect();
    let mut job = LayoutJob::simple(text, FontId::proportional(14.0), Color32::WHITE, WIDTH);
    job.wrap.max_rows = ROWS;
    let galley = painter.layout_job(job);
    let padding = vec2(8.0, 4.0);
    let size = galley.size() + 2.0 * padding;
    // At the edge of the view it moves aside to stay whole.
    let room = painter.clip_rect().shrink2(size / 2.0).x_range();
    let foot = pos2(tip.x.max(room.min).min(room.max), tip.y - TAIL);
    let rect = Align2::CENTER_BOTTOM.anchor_size(foot, size);
    painter.rect_filled(rect, 7.0, BACKGROUND);
    let tail = vec![tip, tip + vec2(-TAIL, -TAIL), tip + vec2(TAIL, -TAIL)];
    painter.add(Shape::convex_polygon(tail, if is_selected { ACCENT } else { BACKGROUND }, Stroke::NONE));
    painter.galley(rect.min + padding, galley, Color32::WHITE);
}
