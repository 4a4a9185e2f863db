//! The shape of a cluster, and the distances within it. Clusters of one shape share them, wherever they are.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use smallvec::SmallVec;

use crate::navigation::hierarchy::cell_set::{
    COLUMNS, CellSet, LOCAL_OFFSETS, Links, LocalIndex, MAX_SIDE, local_index,
};
use crate::value::Direction;
use crate::world::{ALL_LEVEL, Move, Point};

/// The height of a column in which a cluster has no cell.
pub(super) const ABSENT: u8 = u8::MAX;

/// All that a cluster's distances and exits depend on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Outline {
    /// The height of each cell above the lowest, or [`ABSENT`].
    pub heights: [u8; COLUMNS],
    /// Each cell's entry in the world's table of moves.
    pub moves: [u8; COLUMNS],
    /// For each side of the cube, a bit for each place along it whose entrance leads to a neighbour of the
    /// cell that the next place's entrance leads to.
    pub joined: [u16; 4],
}

impl Outline {
    /// A cell, counted from the cluster's corner.
    #[inline]
    pub fn point(&self, local: LocalIndex) -> Point {
        let index = i32::from(local);
        Point::new(index % MAX_SIDE, index / MAX_SIDE, self.heights[usize::from(local)].into())
    }
}

/// A bit for each direction in which a move from a cell stays in its cluster.
#[derive(Clone, Copy)]
pub(super) struct InnerWays(u8);

impl InnerWays {
    #[inline(always)]
    pub fn is_inner(self, way: Direction) -> bool {
        self.0 >> way as u8 & 1 == 1
    }
}

/// A move out of a cluster.
struct ClusterEntrance {
    from: LocalIndex,
    /// The cells of the entrances on either side whose far cells are neighbours of this one's, or `from`.
    beside: [LocalIndex; 2],
    beyond: [i8; 3],
}

pub(super) struct Shape {
    pub outline: Outline,
    pub ways: [InnerWays; COLUMNS],
    links: Links,
    entrances: Vec<ClusterEntrance>,
    /// Whether a search has used a table since the last sweep.
    pub is_used: AtomicBool,
    /// For each cell, what a search that enters there needs. It is measured on demand.
    pub tables: [OnceLock<Box<IntraTable>>; COLUMNS],
}

/// What can be reached from one cell of a cluster.
pub(super) struct IntraTable {
    exits: SmallVec<[Exit; 8]>,
    /// Whether the first exit is the cell's only entrance, and so leads back to where a search has come from.
    has_way_back: bool,
    /// The greatest of the distances.
    pub radius: u8,
    pub distances: [u8; COLUMNS],
}

/// An entrance that is worth taking.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    /// The cell beyond it, counted from the cluster's corner.
    pub beyond: [i8; 3],
    pub moves: u8,
}

impl Shape {
    pub fn new(outline: Outline, side: i32) -> Self {
        let (mut ways, mut entrances) = ([0; COLUMNS], Vec::with_capacity(4 * side as usize));
        for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
            let from = local_index(x, y);
            let (moves, height) = (outline.moves[usize::from(from)], outline.heights[usize::from(from)]);
            let is_as_high = |offset: &u8| outline.heights[usize::from(from.wrapping_add(*offset))] == height;
            let is_inside = (1..side - 1).contains(&x) && (1..side - 1).contains(&y);
            if moves == ALL_LEVEL && is_inside && LOCAL_OFFSETS.iter().all(is_as_high) {
                ways[usize::from(from)] = 0b1111;
                continue;
            }
            for step in
                Direction::ALL.iter().map(|&way| Move::in_entry(moves, way)).filter(|step| !step.is_blocked())
            {
                let next = step.apply(Point::new(x, y, height.into()));
                let is_in_cube = (0..side).contains(&(next.x | next.y));
                if is_in_cube && outline.point(local_index(next.x, next.y)) == next {
                    ways[usize::from(from)] |= 1 << step.direction() as u8;
                } else {
                    let beside = if is_in_cube {
                        [from; 2]
                    } else {
                        entrances_beside(&outline, from, step.direction())
                    };
                    entrances.push(ClusterEntrance {
                        from,
                        beside,
                        beyond: <[i32; 3]>::from(next).map(|it| it as i8),
                    });
                }
            }
        }
        let [north, east] =
            [Direction::North, Direction::East].map(|way| CellSet::with_bit(&ways, way as u8));
        Self {
            outline,
            ways: ways.map(InnerWays),
            links: Links { north, east },
            entrances,
            is_used: AtomicBool::new(false),
            tables: [const { OnceLock::new() }; _],
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.entrances[..])
    }

    pub fn table_bytes(&self) -> usize {
        self.tables.iter().filter_map(OnceLock::get).map(|table| table.bytes()).sum()
    }

    /// It writes only once, since all threads read the shape.
    #[inline]
    pub fn note_use(&self) {
        if !self.is_used.load(Relaxed) {
            self.is_used.store(true, Relaxed);
        }
    }

    pub fn measure(&self, from: LocalIndex) -> Box<IntraTable> {
        let (mut distances, mut radius) = ([u8::MAX; COLUMNS], 0);
        for (distance, front) in (0..u8::MAX).zip(self.links.fronts(from)) {
            front.for_each(|local| distances[local] = distance);
            radius = distance;
        }
        let distance = |local: LocalIndex| distances[usize::from(local)];
        // Through a nearer entrance and one move sideways is just as short.
        let is_nearest = |entrance: &&ClusterEntrance| {
            entrance.beside.iter().all(|&it| distance(it) >= distance(entrance.from))
        };
        let exit =
            |entrance: &ClusterEntrance| Exit { beyond: entrance.beyond, moves: distance(entrance.from) + 1 };
        let mut exits: SmallVec<[Exit; 8]> = self.entrances.iter().filter(is_nearest).map(exit).collect();
        exits.sort_unstable_by_key(|exit| exit.moves);
        let has_way_back = exits.iter().filter(|exit| exit.moves == 1).count() == 1;
        Box::new(IntraTable { exits, has_way_back, radius, distances })
    }
}

/// Only entrances through a side of the cube stand in for each other. The move between their far cells is
/// then through no side, so it is never left out in turn.
fn entrances_beside(outline: &Outline, from: LocalIndex, direction: Direction) -> [LocalIndex; 2] {
    let Point { x, y, .. } = outline.point(from);
    let (place, stride) =
        if matches!(direction, Direction::North | Direction::South) { (x, 1) } else { (y, MAX_SIDE as u8) };
    let is_joined = |place: i32| place >= 0 && outline.joined[direction as usize] >> place & 1 == 1;
    [
        if is_joined(place - 1) { from - stride } else { from },
        if is_joined(place) { from + stride } else { from },
    ]
}

impl IntraTable {
    /// The exits that are worth taking for a search that starts at the cell, or that `has_entered` there.
    #[inline]
    pub fn exits(&self, has_entered: bool) -> &[Exit] {
        &self.exits[usize::from(has_entered & self.has_way_back)..]
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + usize::from(self.exits.spilled()) * self.exits.capacity() * size_of::<Exit>()
    }
}
