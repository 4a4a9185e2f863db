//! The shape of a cluster, and the distances within it. Clusters of one shape share them, wherever they are.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::value::Direction;
use crate::world::{Move, Point};

/// The longest side that a cube may have.
pub(super) const MAX_SIDE: i32 = 16;
pub(super) const COLUMNS: usize = (MAX_SIDE * MAX_SIDE) as usize;

/// The height of a column in which a cluster has no cell.
pub(super) const ABSENT: u8 = u8::MAX;

/// A column of a cube, as `y * MAX_SIDE + x`. It names the cluster's cell there.
pub(super) type LocalIndex = u8;

#[inline]
pub(super) fn local_index(x: i32, y: i32) -> LocalIndex {
    (y * MAX_SIDE + x) as LocalIndex
}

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
    fn point(&self, local: LocalIndex) -> Point {
        let index = i32::from(local);
        Point::new(index % MAX_SIDE, index / MAX_SIDE, self.heights[usize::from(local)].into())
    }
}

/// A set of the cells of a cluster.
type CellSet = [u64; COLUMNS / 64];

/// A move out of a cluster.
struct Entrance {
    from: LocalIndex,
    /// The cells of the entrances on either side whose far cells are neighbours of this one's, or `from`.
    beside: [LocalIndex; 2],
    beyond: [i8; 3],
}

pub(super) struct Shape {
    pub outline: Outline,
    /// The cells with a move within the cluster to the north, and to the east.
    linked: [CellSet; 2],
    entrances: Vec<Entrance>,
    /// Whether a search has used a table since the last sweep.
    pub is_used: AtomicBool,
    /// For each cell, what a search that enters there needs. It is measured on demand.
    pub tables: [OnceLock<Box<IntraTable>>; COLUMNS],
}

/// What can be reached from one cell of a cluster.
pub(super) struct IntraTable {
    pub exits: Vec<Exit>,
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
        let (mut linked, mut entrances) = ([CellSet::default(); 2], Vec::new());
        for (from, &direction) in
            (0..=u8::MAX).flat_map(|from| Direction::ALL.iter().map(move |way| (from, way)))
        {
            let step = Move::in_entry(outline.moves[usize::from(from)], direction);
            if step.is_blocked() {
                continue;
            }
            let next = step.apply(outline.point(from));
            let is_in_cube = (0..side).contains(&next.x) && (0..side).contains(&next.y);
            if !is_in_cube || outline.point(local_index(next.x, next.y)) != next {
                let beside = if is_in_cube { [from; 2] } else { entrances_beside(&outline, from, direction) };
                entrances.push(Entrance { from, beside, beyond: <[i32; 3]>::from(next).map(|it| it as i8) });
            } else if let Some(cells) = linked.get_mut(direction as usize) {
                cells[usize::from(from / 64)] |= 1 << (from % 64);
            }
        }
        Self {
            outline,
            linked,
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

    /// Breadth-first search, a whole front at a time.
    pub fn measure(&self, from: LocalIndex) -> Box<IntraTable> {
        let (mut distances, mut radius) = ([u8::MAX; COLUMNS], 0);
        let mut front = CellSet::default();
        front[usize::from(from / 64)] = 1 << (from % 64);
        let mut seen = front;
        loop {
            for (word, mut cells) in front.into_iter().enumerate() {
                while cells != 0 {
                    distances[64 * word + cells.trailing_zeros() as usize] = radius;
                    cells &= cells - 1;
                }
            }
            let around = self.neighbours(front);
            front = std::array::from_fn(|word| around[word] & !seen[word]);
            seen = std::array::from_fn(|word| around[word] | seen[word]);
            if front == CellSet::default() {
                break;
            }
            radius += 1;
        }
        let distance = |local: LocalIndex| distances[usize::from(local)];
        // Through a nearer entrance and one move sideways is just as short.
        let is_nearest =
            |entrance: &&Entrance| entrance.beside.iter().all(|&it| distance(it) >= distance(entrance.from));
        let exit = |entrance: &Entrance| Exit { beyond: entrance.beyond, moves: distance(entrance.from) + 1 };
        let exits = self.entrances.iter().filter(is_nearest).map(exit).collect();
        Box::new(IntraTable { exits, radius, distances })
    }

    #[inline]
    fn neighbours(&self, cells: CellSet) -> CellSet {
        let [north, east] = &self.linked;
        std::array::from_fn(|word| {
            let from_south =
                word.checked_sub(1).map_or(0, |word| (cells[word] & north[word]) >> (64 - MAX_SIDE));
            let from_north = cells.get(word + 1).map_or(0, |cells| cells << (64 - MAX_SIDE));
            let northwards = (cells[word] & north[word]) << MAX_SIDE | from_south;
            let southwards = (cells[word] >> MAX_SIDE | from_north) & north[word];
            northwards | southwards | (cells[word] & east[word]) << 1 | cells[word] >> 1 & east[word]
        })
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
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.exits.capacity() * size_of::<Exit>()
    }
}
