//! The convex solids that every model is put together from.

use std::f32::consts::TAU;

use super::palette::Color;

/// A place in a cell: x and y from -0.5 to 0.5, and z from 0 to 1.
pub type ModelPoint = [f32; 3];

/// How a solid gets its colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SolidColor {
    /// The colour of its figure, at this brightness.
    Tint(f32),
    /// Always this colour.
    Fixed(Color),
}

/// A flat, convex polygon.
#[derive(Clone, Debug)]
pub struct Face {
    /// Its corners, anticlockwise from outside.
    pub corners: Vec<ModelPoint>,
    /// Whether its edges are drawn. Those of a curved surface are not.
    pub has_outline: bool,
}

/// A convex body in one colour.
#[derive(Clone, Debug)]
pub struct Solid {
    /// Its surface.
    pub faces: Vec<Face>,
    /// Its colour.
    pub paint: SolidColor,
}

impl Face {
    /// The outward direction, of length 1.
    pub fn normal(&self) -> [f32; 3] {
        let mut sum = [0.0; 3];
        for (a, b) in self.corners.iter().zip(self.corners.iter().cycle().skip(1)) {
            for (axis, sum) in sum.iter_mut().enumerate() {
                let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
                *sum += a[u] * b[v] - a[v] * b[u];
            }
        }
        let length = sum.iter().map(|part| part * part).sum::<f32>().sqrt();
        sum.map(|part| part / length)
    }
}

impl Solid {
    /// The box between two corners.
    pub fn cuboid([x0, y0, z0]: ModelPoint, [x1, y1, z1]: ModelPoint) -> Self {
        Self::prism(&[[x0, y0], [x1, y0], [x1, y1], [x0, y1]], z0, z1)
    }

    /// A box in the middle of the cell that reaches `half` to each side.
    pub(crate) fn block(half: f32, bottom: f32, top: f32) -> Self {
        Self::cuboid([-half, -half, bottom], [half, half, top])
    }

    /// An anticlockwise outline, raised from one height to another.
    pub(crate) fn prism(outline: &[[f32; 2]], bottom: f32, top: f32) -> Self {
        Self::of_rings(&[bottom, top].map(|z| outline.iter().map(|&[x, y]| [x, y, z]).collect()), true)
    }

    /// A profile of radii and heights, from the bottom up, revolved about the middle of the cell.
    pub(crate) fn revolved(profile: &[(f32, f32)], sides: u8) -> Self {
        let ring = |&(radius, z): &(f32, f32)| {
            let angles = (0..sides).map(|side| (f32::from(side) + 0.5) * TAU / f32::from(sides));
            angles.map(|angle| [radius * angle.cos(), radius * angle.sin(), z]).collect()
        };
        Self::of_rings(&profile.iter().map(ring).collect::<Vec<_>>(), false)
    }

    /// The same solid in a shade of its figure's colour.
    #[must_use]
    pub(crate) fn tinted(self, brightness: f32) -> Self {
        Self { paint: SolidColor::Tint(brightness), ..self }
    }

    /// The same solid in a colour of its own.
    #[must_use]
    pub fn painted(self, color: Color) -> Self {
        Self { paint: SolidColor::Fixed(color), ..self }
    }

    /// The same solid with every corner moved.
    #[must_use]
    pub(crate) fn mapped(mut self, place: impl Fn(ModelPoint) -> ModelPoint) -> Self {
        for corner in self.faces.iter_mut().flat_map(|face| &mut face.corners) {
            *corner = place(*corner);
        }
        self
    }

    fn of_rings(rings: &[Vec<ModelPoint>], has_outline: bool) -> Self {
        let mut polygons =
            vec![rings[0].iter().rev().copied().collect::<Vec<_>>(), rings[rings.len() - 1].clone()];
        for (lower, upper) in rings.iter().zip(&rings[1..]) {
            let sides = (0..lower.len()).map(|side| (side, (side + 1) % lower.len()));
            polygons.extend(sides.map(|(a, b)| vec![lower[a], lower[b], upper[b], upper[a]]));
        }
        // A ring of radius 0 is a single point.
        polygons.iter_mut().for_each(Vec::dedup);
        let faces = polygons.into_iter().filter(|corners| corners.len() > 2);
        Self {
            faces: faces.map(|corners| Face { corners, has_outline }).collect(),
            paint: SolidColor::Tint(1.0),
        }
    }
}

/// The lowest and highest corner of the box around some solids.
pub fn bounding_box<'a>(solids: impl IntoIterator<Item = &'a Solid>) -> [ModelPoint; 2] {
    let corners = solids.into_iter().flat_map(|solid| &solid.faces).flat_map(|face| &face.corners);
    corners.fold([[f32::MAX; 3], [f32::MIN; 3]], |[low, high], corner| {
        [
            [0, 1, 2].map(|axis| low[axis].min(corner[axis])),
            [0, 1, 2].map(|axis| high[axis].max(corner[axis])),
        ]
    })
}
