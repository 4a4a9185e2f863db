//! Renders draw lists: the ground, the shadows on it, and then the figures from back to front.

use std::collections::HashMap;

use rbsc_runtime::Point;
use tiny_skia::{FillRule, Mask, Pixmap, Transform};

use super::draw_list::DrawList;
use super::figure::Figure;
use super::palette::{self, Color};
use super::solid::ModelPoint;
use super::sprite::{Projection, RISE, SMALLEST_DETAILED, Sprite, brush, line, on_ground};

/// The largest scale, so that a tiny world is not blown up.
const LARGEST_SCALE: f32 = 48.0;
/// The free pixels around the site.
const MARGIN: f32 = 20.0;
/// Ground further than this many cells from everything is left out.
const SURROUNDINGS: i32 = 16;
/// The depth of the soil that the site lies on.
const SOIL_DEPTH: f32 = 0.6;

/// Renders the frames of one run, all with the same framing.
pub(super) struct IsometricRenderer {
    projection: Projection,
    /// Where the middle of the floor of the cell (0, 0, 0) is.
    origin: [f32; 2],
    /// The sky and the ground.
    backdrop: Pixmap,
    /// Where shadows can fall.
    grass: Mask,
    sprites: HashMap<Figure, Sprite>,
    shadows: HashMap<Figure, Sprite>,
}

impl IsometricRenderer {
    /// Fits all the draw lists in a picture that is at most this large.
    pub fn new(draw_lists: &[&DrawList], [width, height]: [u32; 2]) -> Self {
        let points = || draw_lists.iter().flat_map(|draw_list| &draw_list.figures).map(|&(point, _)| point);
        let ground =
            GroundExtent::around(points(), draw_lists.first().map_or([1; 3], |draw_list| draw_list.size));
        let unit = Projection { scale: 1.0, rise: RISE };
        let [left, right] = [[ground.west, ground.south, 0.0], [ground.east, ground.north, 0.0]]
            .map(|it| unit.project(it)[0]);
        let bottom = unit.project([ground.east, ground.south, -SOIL_DEPTH])[1];
        let top = points()
            .map(|point| unit.project(corner(point))[1] - 2.0)
            .fold(unit.project([ground.west, ground.north, 0.0])[1], f32::min);

        let room = [width, height].map(|side| side as f32 - 2.0 * MARGIN);
        let projection =
            Projection::within((room[0] / (right - left)).min(room[1] / (bottom - top)).min(LARGEST_SCALE));
        let size = [right - left, bottom - top].map(|side| (side * projection.scale + 2.0 * MARGIN) as u32);
        let mut renderer = Self {
            projection,
            origin: [left, top].map(|edge| (MARGIN - edge * projection.scale).round()),
            backdrop: Pixmap::new(size[0], size[1]).expect("the margin has pixels"),
            grass: Mask::new(size[0], size[1]).expect("the margin has pixels"),
            sprites: HashMap::new(),
            shadows: HashMap::new(),
        };
        renderer.draw_backdrop(&ground);
        renderer
    }

    pub fn draw(&mut self, draw_list: &DrawList) -> Pixmap {
        let mut picture = self.backdrop.clone();
        let size = [picture.width(), picture.height()];
        let projection = self.projection;
        let solid_pixels = picture.data_mut().as_chunks_mut().0;
        if projection.scale >= 2.0 {
            self.draw_shadows(draw_list, solid_pixels, size);
        }
        // Ghosts get a layer of their own, where the nearest replaces the others: piled up they would be opaque.
        let mut ghost_pixels = vec![[0; 4]; solid_pixels.len()];
        for run in draw_list.figures.chunk_by(|(_, a), (_, b)| a == b) {
            let figure = run[0].1;
            let sprite = self.sprites.entry(figure).or_insert_with(|| Sprite::of(figure, projection));
            for &(point, _) in run {
                for (index, color) in
                    placed_pixels(sprite, place(projection, self.origin, corner(point)), size)
                {
                    if figure.is_ghost {
                        let cover = (f32::from(color[3]) / palette::GHOST_OPACITY) as u8;
                        ghost_pixels[index] = blend(color, ghost_pixels[index], cover);
                    } else {
                        solid_pixels[index] = blend(color, solid_pixels[index], color[3]);
                        ghost_pixels[index] = blend([0; 4], ghost_pixels[index], color[3]);
                    }
                }
            }
        }
        for (pixel, ghost) in solid_pixels.iter_mut().zip(ghost_pixels).filter(|(_, ghost)| ghost[3] > 0) {
            *pixel = blend(ghost, *pixel, ghost[3]);
        }
        picture
    }

    fn draw_shadows(&mut self, draw_list: &DrawList, picture: &mut [[u8; 4]], size: [u32; 2]) {
        let projection = self.projection;
        let mut shade = vec![0u8; picture.len()];
        for &(point, figure) in draw_list.figures.iter().filter(|(_, figure)| !figure.is_ghost) {
            let sprite = self.shadows.entry(figure).or_insert_with(|| Sprite::shadow_of(figure, projection));
            let at = place(projection, self.origin, on_ground(corner(point)));
            for (index, [.., cover]) in placed_pixels(sprite, at, size) {
                shade[index] = shade[index].saturating_add(cover).min(self.grass.data()[index]);
            }
        }
        for (pixel, shade) in picture.iter_mut().zip(shade).filter(|&(_, shade)| shade > 0) {
            let darkness = (f32::from(shade) * (1.0 - palette::SHADOW)) as u8;
            *pixel = blend([0, 0, 0, darkness], *pixel, darkness);
        }
    }

    fn draw_backdrop(&mut self, ground: &GroundExtent) {
        let [red, green, blue] = palette::SKY;
        self.backdrop.fill(tiny_skia::Color::from_rgba8(red, green, blue, 255));
        let [south_west, south_east, north_east, _] = ground.outline();
        let below = |[x, y, _]: ModelPoint| [x, y, -SOIL_DEPTH];
        for (a, b, normal) in
            [(south_west, south_east, [0.0, -1.0, 0.0]), (south_east, north_east, [1.0, 0.0, 0.0])]
        {
            self.fill(
                [a, b, below(b), below(a)],
                palette::shaded(palette::SOIL, palette::brightness(normal)),
            );
        }
        self.fill(ground.outline(), palette::GRASS);
        if let Some(grass) = self.projection.polygon(ground.outline()) {
            self.grass.fill_path(&grass, FillRule::Winding, true, self.transform());
        }
        if self.projection.scale < SMALLEST_DETAILED {
            return;
        }
        let between = |from: f32, to: f32| (1..(to - from) as u32).map(move |cells| from + cells as f32);
        let columns =
            between(ground.west, ground.east).map(|x| [[x, ground.south, 0.0], [x, ground.north, 0.0]]);
        let rows =
            between(ground.south, ground.north).map(|y| [[ground.west, y, 0.0], [ground.east, y, 0.0]]);
        let paint = brush(palette::shaded(palette::GRASS, palette::GRID), 1.0);
        let transform = self.transform();
        for path in columns.chain(rows).filter_map(|ends| self.projection.polygon(ends)) {
            self.backdrop.stroke_path(&path, &paint, &line(1.01), transform, None);
        }
    }

    fn fill(&mut self, corners: [ModelPoint; 4], color: Color) {
        if let Some(path) = self.projection.polygon(corners) {
            self.backdrop.fill_path(&path, &brush(color, 1.0), FillRule::Winding, self.transform(), None);
        }
    }

    fn transform(&self) -> Transform {
        Transform::from_translate(self.origin[0], self.origin[1])
    }
}

/// The edges of the ground that is drawn.
struct GroundExtent {
    west: f32,
    east: f32,
    south: f32,
    north: f32,
}

impl GroundExtent {
    fn around(points: impl Iterator<Item = Point>, size: [u32; 3]) -> Self {
        let [west, east, south, north] = points
            .map(|Point { x, y, .. }| [x, x, y, y])
            .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1]), a[2].min(b[2]), a[3].max(b[3])])
            .unwrap_or_default();
        let low = |edge: i32| (edge - SURROUNDINGS).max(0) as f32 - 0.5;
        let high = |edge: i32, cells: u32| (edge + SURROUNDINGS).min(cells as i32 - 1) as f32 + 0.5;
        Self { west: low(west), east: high(east, size[0]), south: low(south), north: high(north, size[1]) }
    }

    fn outline(&self) -> [ModelPoint; 4] {
        let &Self { west, east, south, north } = self;
        [[west, south, 0.0], [east, south, 0.0], [east, north, 0.0], [west, north, 0.0]]
    }
}

fn corner(point: Point) -> ModelPoint {
    [point.x as f32, point.y as f32, point.z as f32]
}

fn place(projection: Projection, origin: [f32; 2], corner: ModelPoint) -> [i32; 2] {
    let [x, y] = projection.project(corner);
    [(x + origin[0] + 0.5) as i32, (y + origin[1] + 0.5) as i32]
}

/// The index and colour of each pixel of a sprite that falls inside the picture.
fn placed_pixels(
    sprite: &Sprite,
    at: [i32; 2],
    [width, height]: [u32; 2],
) -> impl Iterator<Item = (usize, [u8; 4])> {
    sprite.pixels.iter().filter_map(move |&([x, y], color)| {
        let (x, y) = ((at[0] + x).cast_unsigned(), (at[1] + y).cast_unsigned());
        (x < width && y < height).then(|| ((y * width + x) as usize, color))
    })
}

/// A premultiplied colour over another, of which it hides `cover` parts in 255.
fn blend(over: [u8; 4], under: [u8; 4], cover: u8) -> [u8; 4] {
    if cover == u8::MAX {
        return over;
    }
    let kept = |channel: u8| ((u16::from(channel) * u16::from(u8::MAX - cover) + 127) / 255) as u8;
    std::array::from_fn(|channel| over[channel].saturating_add(kept(under[channel])))
}
