//! Which models, in which colours, stand for the cells and robots of a world.

use rbsc_runtime::value::{Direction, Part};
use rbsc_runtime::{Cell, Load, Point, Terrain};

use super::model::{MAX_CRATES, Model};
use super::palette::{self, Color};
use super::solid::Solid;

/// The [`Figure::quarters`] of a whole model.
pub const WHOLE: u8 = 4;
/// The width of a part that is being built, so that it stays inside its ghost.
pub const UNFINISHED_WIDTH: f32 = 0.96;

/// A model as it appears in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Figure {
    /// Its geometry.
    pub model: Model,
    /// The colour of its tinted solids.
    pub color: Color,
    /// The way that it faces.
    pub direction: Direction,
    /// How many quarters of its height it has reached.
    pub quarters: u8,
    /// Whether it is translucent, and casts no shadow.
    pub is_ghost: bool,
}

impl Figure {
    /// A whole, opaque model that faces north.
    pub const fn new(model: Model, color: Color) -> Self {
        Self { model, color, direction: Direction::North, quarters: WHOLE, is_ghost: false }
    }

    /// The same figure, translucent.
    #[must_use]
    pub const fn ghost(self) -> Self {
        Self { is_ghost: true, ..self }
    }

    /// Its solids, turned and scaled.
    pub(crate) fn solids(self) -> Vec<Solid> {
        let width = if self.quarters == WHOLE { 1.0 } else { UNFINISHED_WIDTH };
        let height = f32::from(self.quarters) / f32::from(WHOLE);
        let place = |[x, y, z]: [f32; 3]| {
            let [x, y] = (0..self.direction as u8).fold([x, y], |[x, y], _| [y, -x]);
            [x * width, y * width, z * height]
        };
        self.model.solids().into_iter().map(|solid| solid.mapped(place)).collect()
    }
}

/// The figures of all cells in the lowest `storeys` layers, but for ground that is buried on every side.
pub fn terrain_figures(terrain: &Terrain, storeys: u32) -> impl Iterator<Item = (Point, Cell, Figure)> {
    let is_shown = move |point: Point| point.z.cast_unsigned() < storeys;
    let is_buried = move |point: Point| {
        let around = Direction::ALL.iter().map(|&direction| beside(point, direction, 0));
        around
            .chain([Point { z: point.z + 1, ..point }])
            .all(|near| is_shown(near) && terrain.get(near) == Some(Cell::Ground))
    };
    terrain
        .contents()
        .take_while(move |&(point, _)| is_shown(point))
        .filter(move |&(point, cell)| cell != Cell::Ground || !is_buried(point))
        .flat_map(|(point, cell)| {
            cell_figures(cell, point, |near| terrain.get(near)).map(move |it| (point, cell, it))
        })
}

/// The figures of one cell. Walls and stairs line up with what `cell_at` finds around them.
pub fn cell_figures(
    cell: Cell,
    point: Point,
    cell_at: impl Fn(Point) -> Option<Cell>,
) -> impl Iterator<Item = Figure> {
    let near = |direction, rise| cell_at(beside(point, direction, rise)).and_then(part_in);
    let ordered = |part| of_part(part, palette::order(part), near).ghost();
    let (first, second) = match cell {
        Cell::Empty => (None, None),
        Cell::Ground => (Some(Figure::new(Model::Ground, palette::GRASS)), None),
        Cell::Marker(marker) => (Some(Figure::new(Model::Marker(marker), palette::marker(marker))), None),
        Cell::Stack(material, units) => {
            (Some(Figure::new(Model::Stack(crates(units)), palette::material(material))), None)
        }
        Cell::Order(part) => (Some(ordered(part)), None),
        Cell::Construction(part, material, units) => {
            let whole = of_part(part, palette::material(material), near);
            (Some(Figure { quarters: WHOLE * units / part.units(), ..whole }), Some(ordered(part)))
        }
        Cell::Built(part, material) => (Some(of_part(part, palette::material(material), near)), None),
    };
    first.into_iter().chain(second)
}

/// A robot, and then its load.
pub fn robot_figures(direction: Direction, load: Option<Load>) -> impl Iterator<Item = Figure> {
    let load = load.map(|load| Figure::new(Model::Load(load.units), palette::material(load.material)));
    std::iter::once(Figure::new(Model::Robot, palette::ROBOT))
        .chain(load)
        .map(move |figure| Figure { direction, ..figure })
}

/// One crate for each of the first eight units, and then one more for each doubling.
fn crates(units: u16) -> u8 {
    if units <= 8 { units as u8 } else { (units.ilog2() as u8 + 6).min(MAX_CRATES) }
}

fn of_part(part: Part, color: Color, near: impl Fn(Direction, i32) -> Option<Part>) -> Figure {
    match part {
        Part::Pillar => Figure::new(Model::Pillar, color),
        Part::Floor => Figure::new(Model::Floor, color),
        Part::Wall => Figure::new(Model::Wall(wall_joins(near)), color),
        Part::Stair => Figure { direction: way_up(near), ..Figure::new(Model::Stair, color) },
    }
}

fn wall_joins(near: impl Fn(Direction, i32) -> Option<Part>) -> u8 {
    const NORTH_SOUTH: u8 = 0b0101;
    const EAST_WEST: u8 = 0b1010;
    let joined =
        Direction::ALL.iter().filter(|&&way| matches!(near(way, 0), Some(Part::Wall | Part::Pillar)));
    match joined.fold(0, |joins, &way| joins | 1 << way as u8) {
        joins if joins & NORTH_SOUTH == 0 => EAST_WEST,
        joins if joins & EAST_WEST == 0 => NORTH_SOUTH,
        corner => corner,
    }
}

fn way_up(near: impl Fn(Direction, i32) -> Option<Part>) -> Direction {
    let towards = |part, rise| Direction::ALL.iter().copied().find(|&way| near(way, rise) == Some(part));
    towards(Part::Stair, 1)
        .or_else(|| towards(Part::Stair, -1).map(|down| down.turned(2)))
        .or_else(|| towards(Part::Floor, 1))
        .or_else(|| towards(Part::Floor, 0))
        .unwrap_or_default()
}

fn part_in(cell: Cell) -> Option<Part> {
    if let Cell::Built(part, _) = cell { Some(part) } else { cell.unfinished() }
}

fn beside(point: Point, direction: Direction, rise: i32) -> Point {
    let [x, y] = [[0, 1], [1, 0], [0, -1], [-1, 0]][direction as usize];
    Point::new(point.x + x, point.y + y, point.z + rise)
}
