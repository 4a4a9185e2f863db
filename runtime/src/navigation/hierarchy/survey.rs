//! Finding the cells of a new cluster.

use crate::navigation::hierarchy::cell_set::{COLUMNS, CellSet, Links, MAX_SIDE, local_index};
use crate::navigation::hierarchy::cluster::{ClusterList, find};
use crate::navigation::hierarchy::shape::{ABSENT, Outline};
use crate::value::Direction;
use crate::world::{ALL_LEVEL, Move, Point, World};

/// A cluster ends this many moves from its first cell, so that each distance within it fits a byte.
const MAX_RADIUS: u8 = 127;

/// The outline and the corner of a new cluster for a standing cell, beside the `others` of its cube.
pub(super) fn survey(world: &World, seed: Point, side: i32, others: &ClusterList) -> (Outline, Point) {
    let cube = Point::from(<[i32; 3]>::from(seed).map(|along| along - along % side));
    let mut outline = Outline { heights: [ABSENT; COLUMNS], moves: [0; COLUMNS], joined: [0; 4] };
    let corner = if fill_level_ground(&mut outline, world, seed, (cube, side), others) {
        Point { z: seed.z, ..cube }
    } else {
        flood_fill(&mut outline, world, seed, (cube, side), others);
        let lowest = outline.heights.into_iter().min().unwrap_or_default();
        outline.heights =
            outline.heights.map(|height| if height == ABSENT { ABSENT } else { height - lowest });
        Point { z: cube.z + i32::from(lowest), ..cube }
    };
    for &direction in Direction::ALL {
        outline.joined[direction as usize] = joined_entrances(&outline, world, (corner, side), direction);
    }
    (outline, corner)
}

/// The quick way, for a layer of the cube that has no slope. Tells whether it has served.
fn fill_level_ground(
    outline: &mut Outline,
    world: &World,
    seed: Point,
    (cube, side): (Point, i32),
    others: &ClusterList,
) -> bool {
    let (grid, mut moves) = (world.grid(), [0; COLUMNS]);
    let width = side.min(grid.size[0] as i32 - cube.x) as usize;
    let row_starts = (cube.y..cube.y + side).map_while(|y| grid.cell_index(Point::new(cube.x, y, seed.z)));
    for (row, first) in moves.chunks_mut(MAX_SIDE as usize).zip(row_starts) {
        world.tables.moves.copy_to(first, &mut row[..width]);
    }
    if moves.iter().fold(0, |all, one| all | one) & !ALL_LEVEL != 0 {
        return false;
    }
    // Moves out of the cube are no links. In a level move's two bits, the lower one is set.
    let mut inner = moves;
    for along in 0..side {
        inner[usize::from(local_index(along, side - 1))] &= !(1 << (2 * Direction::North as u8));
        inner[usize::from(local_index(side - 1, along))] &= !(1 << (2 * Direction::East as u8));
    }
    let [north, east] =
        [Direction::North, Direction::East].map(|way| CellSet::with_bit(&inner, 2 * way as u8));
    let links = Links { north, east };
    let mut fronts = links.fronts(local_index(seed.x - cube.x, seed.y - cube.y));
    let cells = fronts.by_ref().take(MAX_RADIUS.into()).fold(CellSet::default(), CellSet::union);
    let mut is_free = fronts.next().is_none();
    if others.get().is_some() {
        // An older cluster may have some of the cells: those that a neighbour, since dropped, could not take.
        let point = |local: i32| Point::new(cube.x + local % MAX_SIDE, cube.y + local / MAX_SIDE, seed.z);
        cells.for_each(|local| is_free &= find(others, point(local as i32)).is_none());
    }
    if is_free {
        cells.for_each(|local| (outline.heights[local], outline.moves[local]) = (0, moves[local]));
    }
    is_free
}

/// Gives heights above the bottom of the cube.
fn flood_fill(
    outline: &mut Outline,
    world: &World,
    seed: Point,
    (cube, side): (Point, i32),
    others: &ClusterList,
) {
    let mut claim = |point: Point, cell| {
        let [x, y, z] = [point.x - cube.x, point.y - cube.y, point.z - cube.z];
        let local = usize::from(local_index(x, y));
        let is_free = (0..side).contains(&(x | y | z))
            && outline.heights[local] == ABSENT
            && find(others, point).is_none();
        if is_free {
            (outline.heights[local], outline.moves[local]) = (z as u8, world.tables.moves.get(cell));
        }
        is_free
    };
    let mut queue = Vec::with_capacity(COLUMNS);
    queue.extend(world.grid().cell_index(seed).filter(|&cell| claim(seed, cell)).map(|cell| (seed, cell, 0)));
    let mut head = 0;
    while let Some(&(point, cell, radius @ ..MAX_RADIUS)) = queue.get(head) {
        for (step, next) in world.moves_from(cell) {
            if next != cell && claim(step.apply(point), next) {
                queue.push((step.apply(point), next, radius + 1));
            }
        }
        head += 1;
    }
}

/// One entry of [`Outline::joined`].
fn joined_entrances(
    outline: &Outline,
    world: &World,
    (corner, side): (Point, i32),
    direction: Direction,
) -> u16 {
    let edge = if matches!(direction, Direction::North | Direction::East) { side - 1 } else { 0 };
    let along = if matches!(direction, Direction::North | Direction::South) {
        Direction::East
    } else {
        Direction::North
    };
    let beyond = |place: i32| {
        let (x, y) = if along == Direction::East { (place, edge) } else { (edge, place) };
        let local = usize::from(local_index(x, y));
        let step = Some(Move::in_entry(outline.moves[local], direction)).filter(|step| !step.is_blocked())?;
        let point = Point::new(corner.x + x, corner.y + y, corner.z + i32::from(outline.heights[local]));
        world.grid().cell_index(step.apply(point))
    };
    let (mut joined, mut sideways) = (0, None);
    for (place, cell) in (0..side).map(beyond).enumerate() {
        joined |= u16::from(cell.is_some() && cell == sideways) << place;
        sideways = cell.map(|cell| world.grid().after(cell, world.tables.move_from(cell, along)));
    }
    joined >> 1
}

const _: () = assert!(MAX_SIDE as u32 <= u16::BITS);
