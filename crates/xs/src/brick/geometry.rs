//! Points and segments on the floor, in centimetres.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FloorPoint {
    pub x: f64,
    pub y: f64,
}

impl FloorPoint {
    /// This offset, turned anticlockwise by an angle in radians.
    pub fn turned(self, angle: f64) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self { x: self.x * cos - self.y * sin, y: self.x * sin + self.y * cos }
    }

    /// The direction of this offset, in degrees anticlockwise from the x axis, from -180 to 180.
    pub fn bearing(self) -> f64 {
        self.y.atan2(self.x).to_degrees()
    }

    pub fn distance(self, other: Self) -> f64 {
        (self - other).dot(self - other).sqrt()
    }

    fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The point of a segment that is nearest to this one.
    pub fn nearest_on(self, [start, end]: [Self; 2]) -> Self {
        let along = end - start;
        let share = (self - start).dot(along) / along.dot(along).max(f64::MIN_POSITIVE);
        start + along * share.clamp(0.0, 1.0)
    }

    pub fn distance_to(self, segment: [Self; 2]) -> f64 {
        self.distance(self.nearest_on(segment))
    }
}

impl Add for FloorPoint {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for FloorPoint {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f64> for FloorPoint {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

/// The segments that join points in turn, and the last to the first if `closed`.
pub fn segments(points: &[FloorPoint], closed: bool) -> impl Iterator<Item = [FloorPoint; 2]> {
    let ends = points.iter().skip(1).chain(points.first().filter(|_| closed));
    points.iter().zip(ends).map(|(&start, &end)| [start, end])
}
