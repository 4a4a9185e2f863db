//! A figure drawn once, to be stamped wherever it occurs.

use tiny_skia::{BlendMode, FillRule, LineJoin, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::figure::Figure;
use super::palette::{self, Color, SUN};
use super::solid::{self, Face, ModelPoint, Solid, SolidColor};

/// The height of a cell, relative to half the width of its diamond.
pub(super) const RISE: f32 = 1.22;
/// Below this scale, outlines would be all that one sees.
pub(super) const SMALLEST_DETAILED: f32 = 6.0;

/// The view from the south-east.
#[derive(Clone, Copy)]
pub(super) struct Projection {
    /// Half the width of a cell's diamond, in pixels.
    pub scale: f32,
    /// The height of a cell, in pixels.
    pub rise: f32,
}

impl Projection {
    /// The largest projection up to this scale that keeps cells on whole pixels, if they are that large.
    pub fn within(scale: f32) -> Self {
        if scale < 2.0 {
            return Self { scale, rise: scale * RISE };
        }
        let scale = (scale / 2.0).floor() * 2.0;
        Self { scale, rise: (scale * RISE).round() }
    }

    pub fn project(self, [x, y, z]: ModelPoint) -> [f32; 2] {
        [(x + y) * self.scale, (x - y) * self.scale / 2.0 - z * self.rise]
    }

    pub fn polygon(self, corners: impl IntoIterator<Item = ModelPoint>) -> Option<Path> {
        let mut path = PathBuilder::new();
        for [x, y] in corners.into_iter().map(|corner| self.project(corner)) {
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        path.close();
        path.finish()
    }

    fn sees(self, face: &Face) -> bool {
        let [x, y, z] = face.normal();
        x - y + z * self.scale / self.rise > 1e-3
    }
}

/// Where the shadow of a point falls.
pub(super) fn on_ground([x, y, z]: ModelPoint) -> ModelPoint {
    [x - z * SUN[0] / SUN[2], y - z * SUN[1] / SUN[2], 0.0]
}

pub(super) fn brush(color: Color, opacity: f32) -> tiny_skia::Paint<'static> {
    let mut paint = tiny_skia::Paint::default();
    paint.set_color_rgba8(color[0], color[1], color[2], (opacity * 255.0) as u8);
    paint
}

/// The pixels that a figure covers.
pub(super) struct Sprite {
    /// Each with its offset from the middle of the cell's floor, and its premultiplied colour.
    pub pixels: Vec<([i32; 2], [u8; 4])>,
}

impl Sprite {
    pub fn of(figure: Figure, projection: Projection) -> Self {
        Self::drawn(projection, |pixmap, projection, origin| draw(figure, pixmap, projection, origin))
    }

    pub fn shadow_of(figure: Figure, projection: Projection) -> Self {
        Self::drawn(projection, |pixmap, projection, origin| {
            let black = brush([0; 3], 1.0);
            for face in figure.solids().iter().flat_map(|solid| &solid.faces) {
                if let Some(path) = projection.polygon(face.corners.iter().copied().map(on_ground)) {
                    pixmap.fill_path(&path, &black, FillRule::Winding, origin, None);
                    pixmap.stroke_path(&path, &black, &line(1.0), origin, None);
                }
            }
        })
    }

    fn drawn(projection: Projection, draw: impl FnOnce(&mut Pixmap, Projection, Transform)) -> Self {
        // However large the world, each thing in it gets a speck.
        let projection = Projection::within(projection.scale.max(1.0));
        let reach = (projection.scale * 2.5) as i32 + 2;
        let mut pixmap = Pixmap::new(2 * reach as u32, 2 * reach as u32).expect("a sprite has pixels");
        draw(&mut pixmap, projection, Transform::from_translate(reach as f32, reach as f32));
        let offsets = (-reach..reach).flat_map(|y| (-reach..reach).map(move |x| [x, y]));
        let pixels = offsets.zip(pixmap.data().as_chunks::<4>().0.iter().copied());
        Self { pixels: pixels.filter(|(_, [.., alpha])| *alpha > 0).collect() }
    }
}

/// A square picture of some figures in one cell, as premultiplied RGBA.
pub fn icon(figures: impl IntoIterator<Item = Figure>, side: u32) -> Vec<u8> {
    let Some(mut pixmap) = Pixmap::new(side, side) else { return Vec::new() };
    let side = side as f32;
    for figure in figures {
        draw(
            figure,
            &mut pixmap,
            Projection::within(side * 0.46),
            Transform::from_translate(side / 2.0, side * 0.76),
        );
    }
    pixmap.take()
}

fn draw(figure: Figure, pixmap: &mut Pixmap, projection: Projection, origin: Transform) {
    let is_detailed = projection.scale >= SMALLEST_DETAILED;
    let (opacity, outline_opacity) =
        if figure.is_ghost { (palette::GHOST_OPACITY, palette::GHOST_OUTLINE_OPACITY) } else { (1.0, 1.0) };
    // Only the nearest face of a ghost shows.
    let replacing =
        |color, opacity| tiny_skia::Paint { blend_mode: BlendMode::Source, ..brush(color, opacity) };
    for solid in back_to_front(figure.solids()) {
        let color = match solid.paint {
            SolidColor::Tint(brightness) => palette::shaded(figure.color, brightness),
            SolidColor::Fixed(color) if is_detailed => color,
            SolidColor::Fixed(_) => figure.color,
        };
        for face in solid.faces.iter().filter(|face| projection.sees(face)) {
            let Some(path) = projection.polygon(face.corners.iter().copied()) else { continue };
            let color = palette::shaded(color, palette::brightness(face.normal()));
            pixmap.fill_path(&path, &replacing(color, opacity), FillRule::Winding, origin, None);
            // A face without an outline is stroked too, to close the seams that smoothing leaves.
            let edge = if face.has_outline && is_detailed {
                replacing(palette::shaded(color, palette::OUTLINE), outline_opacity)
            } else {
                replacing(color, opacity)
            };
            if projection.scale >= 2.0 {
                pixmap.stroke_path(&path, &edge, &line(1.01), origin, None);
            }
        }
    }
}

pub(super) fn line(width: f32) -> Stroke {
    Stroke { width, line_join: LineJoin::Round, ..Stroke::default() }
}

/// Orders solids so that none is drawn after one that hides it.
fn back_to_front(mut solids: Vec<Solid>) -> Vec<Solid> {
    const TOUCH: f32 = 1e-4;
    let is_beyond = |[far_low, far_high]: [ModelPoint; 2], [low, high]: [ModelPoint; 2]| {
        far_high[0] <= low[0] + TOUCH || far_low[1] >= high[1] - TOUCH || far_high[2] <= low[2] + TOUCH
    };
    let mut ordered = Vec::new();
    while !solids.is_empty() {
        let boxes: Vec<_> = solids.iter().map(|solid| solid::bounding_box([solid])).collect();
        let hides_none =
            |&this| !boxes.iter().any(|&other| is_beyond(other, this) && !is_beyond(this, other));
        ordered.push(solids.remove(boxes.iter().position(hides_none).unwrap_or(0)));
    }
    ordered
}
