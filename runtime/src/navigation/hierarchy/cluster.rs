//! The world is cut into cubes. A cluster is a set of cells that are connected within one cube, with at most
//! one in each column. So it is a flat map, on hills too, and each storey is a cluster of its own.

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, OnceLock};

use crate::navigation::hierarchy::shape::{
    ABSENT, COLUMNS, LocalIndex, MAX_SIDE, Outline, Shape, local_index,
};
use crate::value::Direction;
use crate::world::{ALL_LEVEL, CellIndex, Move, Point, World};

/// A cluster ends this many moves from its first cell, so that each distance within it fits a byte.
const MAX_RADIUS: u8 = 127;

/// The clusters of one cube, as a list that threads add to without waiting for its readers.
pub(super) type ClusterList = OnceLock<Box<Cluster>>;

pub(super) struct Cluster {
    pub shape: Arc<Shape>,
    /// The south-western column of its cube, at the height of its lowest cell.
    pub corner: Point,
    /// The hierarchy's epoch when it was built.
    pub built_at: u64,
    /// The component that it was last found to be in, or 0.
    pub component: AtomicU64,
    pub next: ClusterList,
}

impl Cluster {
    /// The index of a point of its cube.
    #[inline]
    pub fn local_index(&self, point: Point) -> LocalIndex {
        local_index(point.x - self.corner.x, point.y - self.corner.y)
    }

    /// Whether it has a point of its cube.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        i32::from(self.shape.outline.heights[usize::from(self.local_index(point))]) == point.z - self.corner.z
    }
}

/// The cluster of a list that has a point.
#[inline]
pub(super) fn find(mut list: &ClusterList, point: Point) -> Option<&Cluster> {
    loop {
        let cluster = list.get()?;
        if cluster.contains(point) {
            return Some(cluster);
        }
        list = &cluster.next;
    }
}

/// Takes the cluster that has a point out of a list.
pub(super) fn remove(mut list: &mut ClusterList, point: Point) -> Option<Box<Cluster>> {
    while !list.get()?.contains(point) {
        list = &mut list.get_mut()?.next;
    }
    let mut cluster = list.take()?;
    *list = std::mem::take(&mut cluster.next);
    Some(cluster)
}

/// The outline and the corner of a new cluster for a standing cell, beside the `others` of its cube.
pub(super) fn survey(world: &World, seed: Point, side: i32, others: &ClusterList) -> (Outline, Point) {
    let cube = Point::from(<[i32; 3]>::from(seed).map(|along| along - along % side));
    let mut outline = Outline { heights: [ABSENT; COLUMNS], moves: [0; COLUMNS], joined: [0; 4] };
    let corner = if others.get().is_none() && is_open_ground(world, Point { z: seed.z, ..cube }, side) {
        for row in (0..side).map(|y| usize::from(local_index(0, y))) {
            outline.heights[row..][..side as usize].fill(0);
            outline.moves[row..][..side as usize].fill(ALL_LEVEL);
        }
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

fn is_open_ground(world: &World, corner: Point, side: i32) -> bool {
    // A row that leaves the world meets its border first.
    let is_open = |first: CellIndex| (0..side).all(|x| world.tables.moves.get(first.offset(x)) == ALL_LEVEL);
    (corner.y..corner.y + side).all(|y| world.grid().cell_index(Point { y, ..corner }).is_some_and(is_open))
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
    let is_joined = |&place: &i32| {
        let cells = beyond(place).zip(beyond(place + 1));
        cells
            .is_some_and(|(cell, next)| world.grid().after(cell, world.tables.move_from(cell, along)) == next)
    };
    (0..side - 1).filter(is_joined).map(|place| 1 << place).sum()
}

const _: () = assert!(MAX_SIDE as u32 <= u16::BITS);
