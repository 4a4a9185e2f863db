//! Random worlds: flat yards, fences, ramps and storeys, with things to fetch and build.

use std::ops::RangeInclusive;

use rbsc_runtime::scene::{Region, Team};
use rbsc_runtime::value::{Direction, Marker, Material, Part};
use rbsc_runtime::{Cell, Point, Terrain};

use crate::fuzz::generate::CaseRng;

pub(super) fn terrain(rng: &mut CaseRng, side: &RangeInclusive<u32>) -> Terrain {
    let size = [rng.within(side), rng.within(side), rng.pick(&[1, 2, 2, 3, 4, 6])];
    let mut terrain = Terrain::new(size.map(u64::from)).expect("the profiles' sizes are within the limits");
    let mut weights = rng.skew([10, 10, 4, 6, 3, 3, 3, 3, 2]);
    let is_flat = rng.percent(40);
    if is_flat {
        weights[4..].fill(0);
    }
    let (area, longest) = (size[0] * size[1], size[0].max(size[1]));
    let mut generator = TerrainGenerator { terrain: &mut terrain, rng, is_flat };
    for _ in 0..generator.rng.within(&(1..=3 + area.isqrt() * 2)) {
        let mut corner = generator.rng.point(size);
        corner.z *= i32::from(generator.rng.percent(20));
        generator.feature(&weights, corner, longest);
    }
    // A site with hardly any orders gets finished.
    if rng.percent(25) {
        let mut orders: Vec<_> = terrain.contents().filter(|(_, cell)| cell.unfinished().is_some()).collect();
        orders
            .drain(orders.len().min(rng.pick(&[1, 1, 3]))..)
            .for_each(|(point, _)| _ = terrain.set(point, Cell::Empty));
    }
    // There is always room for a robot.
    let start = Point { z: 0, ..rng.point(size) };
    _ = terrain.set(start, Cell::Empty);
    terrain
}

struct TerrainGenerator<'a> {
    terrain: &'a mut Terrain,
    rng: &'a mut CaseRng,
    /// Whether nothing can be climbed, now or once it is built.
    is_flat: bool,
}

impl TerrainGenerator<'_> {
    fn feature(&mut self, weights: &[u32], corner: Point, longest: u32) {
        let material = self.rng.pick(Material::ALL);
        let parts = if self.is_flat { &[Part::Pillar, Part::Wall] } else { Part::ALL };
        let mut extent = |most: u32| [1 + self.rng.below(most), 1 + self.rng.below(most)];
        let ([width, depth], [long, wide]) = (extent(3), extent(2 + longest / 3));
        match self.rng.weighted(weights) {
            0 => {
                let (stack, height) = (stack(self.rng), self.rng.pick(&[1, 1, 1, 2]));
                self.fill(corner, [width.min(2), 1, height], stack);
            }
            1 => {
                let (order, height) = (Cell::Order(self.rng.pick(parts)), self.rng.pick(&[1, 1, 2, 5]));
                self.fill(corner, [width, depth, height], order);
            }
            2 => {
                for _ in 0..self.rng.pick(&[1, 1, 4, longest]) {
                    let point = Point { z: corner.z, ..self.rng.point(self.terrain.size()) };
                    _ = self.terrain.set(point, Cell::Marker(self.rng.pick(Marker::ALL)));
                }
            }
            3 => {
                let length = 1 + self.rng.below(longest);
                let size = self.rng.pick(&[[length, 1, 1], [1, length, 1]]);
                self.fill(corner, size, Cell::Built(Part::Wall, material));
            }
            4 => self.fill(corner, [long, wide, 1], Cell::Ground),
            5 => self.stairs(corner, Cell::Built(Part::Stair, material), [long, wide]),
            6 => self.stairs(corner, Cell::Ground, [width, depth]),
            7 => self.tower(corner),
            _ => {
                for _ in 0..longest {
                    let point = self.rng.point(self.terrain.size());
                    let cell = cell(self.rng);
                    _ = self.terrain.set(point, cell);
                }
            }
        }
    }

    /// A flight of stairs, and a floor with something on it at the top.
    fn stairs(&mut self, mut point: Point, step: Cell, [width, depth]: [u32; 2]) {
        let (east, north) = self.rng.pick(&[(1, 0), (0, 1), (-1, 0), (0, -1)]);
        for _ in 0..self.rng.below(self.terrain.size()[2]) {
            _ = self.terrain.set(point, step);
            point = Point::new(point.x + east, point.y + north, point.z + 1);
        }
        self.fill(point, [width, depth, 1], Cell::Built(Part::Floor, Material::Light));
        let Point { x, y, .. } = self.rng.point([width, depth, 1]);
        _ = self.terrain.set(Point::new(point.x + x, point.y + y, point.z + 1), cell(self.rng));
    }

    /// A column of stacks and orders, which hide each other, beside a step from which others are in reach.
    fn tower(&mut self, foot: Point) {
        for z in foot.z..self.terrain.size()[2] as i32 {
            let order = Cell::Order(self.rng.pick(Part::ALL));
            _ = self
                .terrain
                .set(Point { z, ..foot }, if self.rng.percent(60) { stack(self.rng) } else { order });
        }
        _ = self.terrain.set(Point { x: foot.x + 1, ..foot }, Cell::Ground);
    }

    /// Fills as much of a box as lies inside the world.
    fn fill(&mut self, corner: Point, size: [u32; 3], cell: Cell) {
        for Point { x, y, z } in points(size) {
            _ = self.terrain.set(Point::new(corner.x + x, corner.y + y, corner.z + z), cell);
        }
    }
}

/// Anything that a scenario can put in a cell.
pub(super) fn cell(rng: &mut CaseRng) -> Cell {
    match rng.below(6) {
        0 => Cell::Empty,
        1 => Cell::Ground,
        2 => Cell::Marker(rng.pick(Marker::ALL)),
        3 => stack(rng),
        4 => Cell::Order(rng.pick(Part::ALL)),
        _ => Cell::Built(rng.pick(Part::ALL), rng.pick(Material::ALL)),
    }
}

fn stack(rng: &mut CaseRng) -> Cell {
    Cell::Stack(rng.pick(Material::ALL), rng.pick(&[1, 1, 2, 4, 9, 1000]))
}

/// Up to `count` robots, in groups of consecutive ones that share a script.
pub(super) fn robots(rng: &mut CaseRng, terrain: &Terrain, count: u32, scripts: usize) -> Vec<Team> {
    let mut places: Vec<_> =
        points(terrain.size()).filter(|&point| terrain.is_standing_cell(point)).collect();
    rng.shuffle(&mut places);
    places.truncate((count as usize).min(places.len().div_ceil(2)));
    let group_size = 1 + rng.below(places.len().div_ceil(scripts) as u32) as usize;
    let robots = places.into_iter().enumerate().map(|(index, position)| Team {
        region: Region::point(position),
        script: index / group_size % scripts,
        direction: rng.pick(Direction::ALL),
        material: rng.percent(60).then(|| rng.pick(Material::ALL)),
        part: rng.percent(60).then(|| rng.pick(Part::ALL)),
        presets: Vec::new(),
    });
    robots.collect()
}

fn points(size: [u32; 3]) -> impl Iterator<Item = Point> {
    let [width, depth, height] = size.map(u32::cast_signed);
    (0..height).flat_map(move |z| (0..depth).flat_map(move |y| (0..width).map(move |x| Point::new(x, y, z))))
}
