//! The 3D view: moving the camera, pointing at things, and handing each frame to the GPU.

mod bubbles;
mod meshes;
mod offscreen;
mod overlay;
mod renderer;
mod shader;

use std::sync::Arc;

use eframe::egui::mutex::Mutex;
use eframe::egui::{self, Align2, FontId, PointerButton, Response, Sense, Ui};
use eframe::egui_glow::CallbackFn;
use glam::Vec3;
use rbsc_picture::palette::{self, Color};
use rbsc_picture::{Figure, Model};
use rbsc_runtime::Point;

use self::renderer::{RenderInput, Renderer};
use super::actions::ActionQueue;
use super::camera::{Camera, CameraFrustum};
use super::driver::{DriverSnapshot, PlaybackState, Speed};
use super::errors::RendererError;
use super::instances::Instance;
use super::speech::Speech;
use super::theme;
use super::tools::Toolbox;

const SELECTION: Color = [255, 244, 120];
const ZOOM_PER_POINT: f32 = 0.003;
/// A robot takes a tick to glide to its next cell, or this many seconds if that is less.
const LONGEST_GLIDE: f64 = 0.25;
/// Ticks that are shorter than this are over before a glide could be seen.
const SHORTEST_GLIDE: f64 = 0.03;

pub struct WorldPanel {
    camera: Camera,
    is_following: bool,
    /// The tick on show, and the time when it came.
    arrival: (u64, f64),
    frustum: Option<CameraFrustum>,
    /// Made when the view is first painted.
    renderer: Arc<Mutex<Option<Result<Renderer, RendererError>>>>,
}

impl WorldPanel {
    pub fn new(size: [u32; 3]) -> Self {
        Self {
            camera: Camera::new(size),
            is_following: false,
            arrival: (0, 0.0),
            frustum: None,
            renderer: Arc::default(),
        }
    }

    pub fn frame(&mut self, size: [u32; 3]) {
        self.camera = Camera::new(size);
        self.is_following = false;
    }

    /// Where the floor of a cell was in the last frame, if it was in view.
    #[cfg(test)]
    pub fn locate(&self, cell: Point) -> Option<egui::Pos2> {
        self.frustum?.project(super::instances::floor_of(cell) + Vec3::Z * 0.05)
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        snapshot: &DriverSnapshot,
        speed: Speed,
        speech: &Speech,
        tools: &mut Toolbox,
        actions: &mut ActionQueue,
    ) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let response = response.accessible_name("World");
        let world = &snapshot.world;
        let glide = self.glide(ui, snapshot, speed);
        self.steer(ui, &response);
        let feet = snapshot.selected_id().and_then(|robot| world.feet_of(robot, glide));
        if let Some(feet) = feet.filter(|_| self.is_following) {
            self.camera.look_at(feet);
        }
        let frustum = *self.frustum.insert(self.camera.frustum(response.rect));

        let pointer =
            response.hover_pos().or(response.interact_pointer_pos()).filter(|_| !response.dragged());
        let pick =
            pointer.and_then(|pointer| tools.pick(|accepts| world.pick(frustum.ray(pointer), accepts)));
        let is_extending = ui.input(|input| input.modifiers.shift);
        if response.clicked() {
            tools.use_at(pick, is_extending, snapshot, actions);
        }
        let mut overlays = selection_overlays(snapshot, feet);
        let preview = pick.into_iter().flat_map(|pick| tools.preview(pick, is_extending, world));
        overlays.extend(preview.map(|(point, figure)| (figure, Instance::new(point, figure))));

        let input = RenderInput { world: Arc::clone(world), frustum, glide, overlays };
        self.paint(&painter, input.clone());
        bubbles::paint(&painter, &input, speech, snapshot.selected_id());
        self.show_overlay(ui, response.rect, snapshot, pick, tools, actions);
    }

    /// How much of their last move the robots have still to go.
    fn glide(&mut self, ui: &Ui, snapshot: &DriverSnapshot, speed: Speed) -> f32 {
        let now = ui.input(|input| input.time);
        if self.arrival.0 != snapshot.world.tick {
            self.arrival = (snapshot.world.tick, now);
        }
        let speed = if snapshot.mode == PlaybackState::Running { speed } else { Speed::NORMAL };
        let seconds = speed.tick_length().as_secs_f64().min(LONGEST_GLIDE);
        let left = 1.0 - (now - self.arrival.1) / seconds;
        if !snapshot.world.has_motion || seconds < SHORTEST_GLIDE || left <= 0.0 {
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
            self.camera.zoom(zoom, self.camera.frustum(response.rect).ray(pointer));
        }
    }

    fn paint(&self, painter: &egui::Painter, input: RenderInput) {
        let rect = input.frustum.rect;
        if let Some(Err(error)) = &*self.renderer.lock() {
            let message = error.to_string();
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
                renderer.paint(&input, &info, painter);
            }
        });
        painter.add(egui::PaintCallback { rect, callback: Arc::new(callback) });
    }
}

/// A halo under the selected robot, dots along its route, and a cage around its target.
fn selection_overlays(snapshot: &DriverSnapshot, feet: Option<Vec3>) -> Vec<(Figure, Instance)> {
    let Some((_, state)) = &snapshot.selected else { return Vec::new() };
    let (halo, dot) = (Figure::new(Model::Halo, SELECTION), Figure::new(Model::Dot, palette::ROBOT));
    let route = state.navigation.route.iter().map(|&point| (point, dot));
    let target =
        state.navigation.target.map(|target| (target.cell, Figure::new(Model::Cage, SELECTION).ghost()));
    let shown = route.chain(target).filter(|(point, _)| point.z.cast_unsigned() < snapshot.world.storeys);
    let halo =
        feet.map(|feet| (halo, Instance { position: feet.into(), ..Instance::new(Point::default(), halo) }));
    shown.map(|(point, figure)| (figure, Instance::new(point, figure))).chain(halo).collect()
}
