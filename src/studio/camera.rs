//! A camera that circles a point of the world.

use std::ops::RangeInclusive;

use eframe::egui::{Pos2, Rect, Vec2, pos2};
use glam::camera::rh::proj::opengl;
use glam::camera::rh::view;
use glam::{BVec3, Mat4, Vec3, Vec4Swizzles as _};

/// The vertical field of view, in radians. A narrow one keeps cells of like size.
const FIELD_OF_VIEW: f32 = 0.5;
const PITCHES: RangeInclusive<f32> = 0.12..=1.55;
const RADIANS_PER_POINT: f32 = 0.007;
const NEAREST: f32 = 5.0;
/// Of a larger world, the first view shows this many cells along a side.
const WIDEST_FIRST_VIEW: f32 = 72.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    target: Vec3,
    /// Anticlockwise from the south.
    yaw: f32,
    pitch: f32,
    /// From the target, in a square view.
    distance: f32,
    world: Vec3,
}

/// A camera with the part of the screen that it fills.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraFrustum {
    pub matrix: Mat4,
    pub rect: Rect,
    eye: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    origin: Vec3,
    direction: Vec3,
}

impl Camera {
    /// Looks at the middle of a world from the south-east.
    pub fn new(size: [u32; 3]) -> Self {
        let world = Vec3::from(size.map(|side| side as f32));
        let shown = world.min(Vec3::splat(WIDEST_FIRST_VIEW));
        Self {
            target: ((world - 1.0) / 2.0).with_z(shown.z / 6.0),
            yaw: 0.6,
            pitch: 0.56,
            distance: (shown.length() * 0.5 / (FIELD_OF_VIEW / 2.0).tan()).max(NEAREST),
            world,
        }
    }

    pub fn orbit(&mut self, drag: Vec2) {
        self.yaw -= drag.x * RADIANS_PER_POINT;
        self.pitch = (self.pitch + drag.y * RADIANS_PER_POINT).clamp(*PITCHES.start(), *PITCHES.end());
    }

    /// Slides the ground along with the pointer.
    pub fn pan(&mut self, drag: Vec2, rect: Rect) {
        let cells_per_point = 2.0 * self.distance * (FIELD_OF_VIEW / 2.0).tan() / rect.size().min_elem();
        let right = Vec3::new(self.yaw.cos(), self.yaw.sin(), 0.0);
        let ahead = Vec3::Z.cross(right) / self.pitch.sin().max(0.3);
        self.look_at(self.target + (ahead * drag.y - right * drag.x) * cells_per_point);
    }

    /// Moves closer by a factor, keeping in place what the ray points at.
    pub fn zoom(&mut self, factor: f32, ray: Ray) {
        let distance = (self.distance / factor).clamp(NEAREST, 4.0 * self.world.length() + NEAREST);
        let pivot = ray.at_height(self.target.z).unwrap_or(self.target);
        self.look_at(pivot.lerp(self.target, distance / self.distance));
        self.distance = distance;
    }

    pub fn look_at(&mut self, target: Vec3) {
        self.target = target.clamp(Vec3::NEG_ONE, self.world);
    }

    pub fn frustum(&self, rect: Rect) -> CameraFrustum {
        let aspect = rect.width().max(1.0) / rect.height().max(1.0);
        let distance = self.distance / aspect.min(1.0);
        let level = self.pitch.cos();
        let eye = self.target
            + distance * Vec3::new(self.yaw.sin() * level, -self.yaw.cos() * level, self.pitch.sin());
        let projection =
            opengl::perspective(FIELD_OF_VIEW, aspect, distance / 20.0, distance + self.world.length() + 4.0);
        CameraFrustum { matrix: projection * view::look_at_mat4(eye, self.target, Vec3::Z), rect, eye }
    }

    /// Where north is on the screen.
    pub fn north(&self) -> Vec2 {
        Vec2::new(self.yaw.sin(), -self.yaw.cos())
    }
}

impl CameraFrustum {
    /// Where a place of the world is on the screen, if it is in view.
    pub fn project(&self, place: Vec3) -> Option<Pos2> {
        let clip = self.matrix * place.extend(1.0);
        let is_in_view = clip.xyz().abs().max_element() <= clip.w;
        is_in_view.then(|| {
            self.rect.lerp_inside(pos2(0.5 + clip.x / clip.w / 2.0, 0.5 - clip.y / clip.w / 2.0).to_vec2())
        })
    }

    pub fn ray(&self, pointer: Pos2) -> Ray {
        let offset = (pointer - self.rect.center()) / self.rect.size() * 2.0;
        let far = self.matrix.inverse().project_point3(Vec3::new(offset.x, -offset.y, 0.8));
        Ray { origin: self.eye, direction: (far - self.eye).normalize() }
    }

    pub fn distance_to(&self, place: Vec3) -> f32 {
        self.eye.distance(place)
    }

    /// How many points wide the nearest cell of a box looks, unless all of the box is out of view.
    pub fn cell_width_in(&self, low: Vec3, high: Vec3) -> Option<f32> {
        let corners = [0, 1, 2, 3, 4, 5, 6, 7].map(|bits| {
            self.matrix
                * Vec3::select(BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0), high, low).extend(1.0)
        });
        let is_past = |axis: usize, side: f32| corners.iter().all(|clip| clip[axis] * side > clip.w);
        let is_out = (0..3).any(|axis| is_past(axis, 1.0) || is_past(axis, -1.0));
        let height_seen = 2.0 * self.distance_to(self.eye.clamp(low, high)) * (FIELD_OF_VIEW / 2.0).tan();
        (!is_out).then(|| self.rect.height() / height_seen)
    }
}

impl Ray {
    pub fn at_height(self, z: f32) -> Option<Vec3> {
        let distance = (z - self.origin.z) / self.direction.z;
        (distance > 0.0 && distance.is_finite()).then(|| self.origin + distance * self.direction)
    }

    /// How far away the ray enters a box, and the normal of that face.
    pub fn enters(self, low: Vec3, high: Vec3) -> Option<(f32, Vec3)> {
        let (a, b) = ((low - self.origin) / self.direction, (high - self.origin) / self.direction);
        let (entries, exit) = (a.min(b), a.max(b).min_element());
        let axis = entries.max_position();
        (entries[axis].max(0.0) <= exit)
            .then(|| (entries[axis], -Vec3::AXES[axis] * self.direction[axis].signum()))
    }
}
