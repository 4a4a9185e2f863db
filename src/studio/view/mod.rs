//! The 3D view: moving the camera, pointing at things, and handing a shot to the GPU.

mod bubbles;
mod camera;
mod canvas;
mod meshes;
mod overlay;
mod renderer;
mod shader;
mod stage;

use std::sync::Arc;

use eframe::egui::mutex::Mutex;
use eframe::egui::{self, Align2, FontId, PointerButton, Pos2, Response, Sense, Ui};
use eframe::egui_glow::CallbackFn;
use glam::Vec3;
use rbsc_runtime::Point;

pub use stage::{Pick, Stage, Subject};

use super::actions::Actions;
use super::driver::{Mode, Snapshot, Speed};
use super::speech::Speech;
use super::theme;
use super::tools::Toolbox;
use camera::{Camera, Lens};
use rbsc_picture::figure::Figure;
use rbsc_picture::palette::{self, Color};
use rbsc_picture::shape::Shape;
use renderer::{Renderer, Shot};
use stage::{Instance, floor_of};

const SELECTION: Color = [255, 244, 120];
const ZOOM_PER_POINT: f32 = 0.003;
/// A robot takes a tick to glide to its next cell, or this many seconds if that is less.
const LONGEST_GLIDE: f64 = 0.25;
/// Ticks that are shorter than this are over before a glide could be seen.
const SHORTEST_GLIDE: f64 = 0.03;

pub struct View {
    camera: Camera,
    is_following: bool,
    /// The tick on show, and the time when it came.
    arrival: (u64, f64),
    lens: Option<Lens>,
    /// Made when the view is first painted.
    renderer: Arc<Mutex<Option<Result<Renderer, String>>>>,
}

impl View {
    pub fn new(size: [u32; 3]) -> Self {
        Self {
            camera: Camera::new(size),
            is_following: false,
            arrival: (0, 0.0),
            lens: None,
            renderer: Arc::default(),
        }
    }

    pub fn frame(&mut self, size: [u32; 3]) {
        (self.camera, self.is_following) = (Camera::new(size), false);
    }

    pub fn locate(&self, cell: Point) -> Option<Pos2> {
        self.lens?.project(floor_of(cell) + Vec3::Z * 0.05)
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        snapshot: &Snapshot,
        speed: Speed,
        speech: &Speech,
        tools: &mut Toolbox,
        actions: &mut Actions,
    ) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let response = response.accessible_name("World");
        let stage = &snapshot.stage;
        let glide = self.glide(ui, snapshot, speed);
        self.steer(ui, &response);
        let feet = snapshot.selected_id().and_then(|robot| stage.feet_of(robot, glide));
        if let Some(feet) = feet.filter(|_| self.is_following) {
            self.camera.look_at(feet);
        }
        let lens = *self.lens.insert(self.camera.lens(response.rect));

        let pointer =
            response.hover_pos().or(response.interact_pointer_pos()).filter(|_| !response.dragged());
        let pick = pointer.and_then(|pointer| tools.pick(|accepts| stage.pick(lens.ray(pointer), accepts)));
        let is_extending = ui.input(|input| input.modifiers.shift);
        if response.clicked() {
            tools.use_at(pick, is_extending, snapshot, actions);
        }
        let mut aids = selection_aids(snapshot, feet);
        let preview = pick.into_iter().flat_map(|pick| tools.preview(pick, is_extending, stage));
        aids.extend(preview.map(|(point, figure)| (figure, Instance::new(point, figure))));

        let shot = Shot { stage: Arc::clone(stage), lens, glide, aids };
        self.paint(&painter, shot.clone());
        bubbles::paint(&painter, &shot, speech, snapshot.selected_id());
        self.show_overlay(ui, response.rect, snapshot, pick, tools, actions);
    }

    /// How much of their last move the robots have still to go.
    fn glide(&mut self, ui: &Ui, snapshot: &Snapshot, speed: Speed) -> f32 {
        let now = ui.input(|input| input.time);
        if self.arrival.0 != snapshot.stage.tick {
            self.arrival = (snapshot.stage.tick, now);
        }
        let speed = if snapshot.mode == Mode::Running { speed } else { Speed::NORMAL };
        let seconds = speed.tick_length().as_secs_f64().min(LONGEST_GLIDE);
        let left = 1.0 - (now - self.arrival.1) / seconds;
        if !snapshot.stage.has_motion || seconds < SHORTEST_GLIDE || left <= 0.0 {
            return 0.0;
        }
        ui.ctx().request_repaint();
        left as f32
    }

    fn steer(&mut self, ui: &Ui, response: &Response) {
        let (is_shifted, zoom) = ui.input(|input| {
            (
                input.modifiers.shift,
                input.zoom_delta() * (input.smooth_scroll_delta().y * ZOOM_PER_POINT).exp(),
            )
        });
        if response.dragged_by(PointerButton::Primary) && !is_shifted {
            self.camera.orbit(response.drag_delta());
        } else if response.dragged() {
            self.camera.pan(response.drag_delta(), response.rect);
            self.is_following = false;
        }
        if let Some(pointer) = response.hover_pos().filter(|_| zoom != 1.0) {
            self.camera.zoom(zoom, self.camera.lens(response.rect).ray(pointer));
        }
    }

    fn paint(&self, painter: &egui::Painter, shot: Shot) {
        let rect = shot.lens.rect;
        if let Some(Err(reason)) = &*self.renderer.lock() {
            let message = format!("The world cannot be drawn: {reason}.");
            painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                message,
                FontId::proportional(14.0),
                theme::ERROR,
            );
            return;
        }
        let renderer = Arc::clone(&self.renderer);
        let callback = CallbackFn::new(move |info, painter| {
            if let Ok(renderer) = renderer.lock().get_or_insert_with(|| Renderer::new(painter.gl())) {
                renderer.paint(&shot, &info, painter);
            }
        });
        painter.add(egui::PaintCallback { rect, callback: Arc::new(callback) });
    }
}

/// A halo under the selected robot, dots along its route, and a cage around its target.
fn selection_aids(snapshot: &Snapshot, feet: Option<Vec3>) -> Vec<(Figure, Instance)> {
    let Some((_, state)) = &snapshot.selected else { return Vec::new() };
    let (halo, dot) = (Figure::new(Shape::Halo, SELECTION), Figure::new(Shape::Dot, palette::ROBOT));
    let route = state.navigation.route.iter().map(|&point| (point, dot));
    let target =
        state.navigation.target.map(|target| (target.cell, Figure::new(Shape::Cage, SELECTION).ghost()));
    let shown = route.chain(target).filter(|(point, _)| point.z.cast_unsigned() < snapshot.stage.storeys);
    let halo =
        feet.map(|feet| (halo, Instance { position: feet.into(), ..Instance::new(Point::default(), halo) }));
    shown.map(|(point, figure)| (figure, Instance::new(point, figure))).chain(halo).collect()
}
