//! The shapes of rooms, and the distances within them. Rooms of one shape share these.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

/// The index of a cell within its room.
pub(super) type Seat = u16;

/// Set in a link whose move leaves the room.
pub(super) const DOOR: u16 = 1 << 15;

/// The moves of a room, whatever its place and the heights of its cells.
#[derive(Default, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    /// For each seat and direction, where the move leads. Blocked moves and doors name the seat itself.
    pub links: Vec<Seat>,
    /// For each door, its seat and those of the doors on its left and right, if they lead to cells beside
    /// the one that it leads to. Its own seat stands for a missing one.
    pub doors: Vec<Seat>,
}

impl Shape {
    #[inline]
    pub fn links(&self) -> &[[Seat; 4]] {
        self.links.as_chunks().0
    }
}

/// What can be reached from one seat of a shape.
#[derive(Clone)]
pub(super) struct Reach {
    /// Where the distances to all seats begin in [`Shapes::distances`].
    pub distances: u32,
    /// Its part of [`Shapes::exits`].
    pub exits: Range<u32>,
}

/// A door that is worth taking, with the number of moves to the cell beyond it.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub door: u16,
    pub moves: u16,
}

/// A shape that [`Shapes`] knows.
#[derive(Clone, Default)]
pub(super) struct KnownShape {
    pub shape: Arc<Shape>,
    /// Where its seats begin in [`Shapes::reaches`].
    first_reach: u32,
}

#[derive(Default)]
pub(super) struct Shapes {
    first_reaches: FxHashMap<Arc<Shape>, u32>,
    /// One for each seat of each shape, measured when it is first asked for.
    reaches: Vec<Option<Reach>>,
    pub distances: Vec<u16>,
    pub exits: Vec<Exit>,
}

impl Shapes {
    pub fn learn(&mut self, shape: Shape) -> KnownShape {
        let entry = self.first_reaches.entry(Arc::new(shape));
        let shape = Arc::clone(entry.key());
        let first_reach = *entry.or_insert_with(|| {
            let first = self.reaches.len();
            self.reaches.resize(first + shape.links().len(), None);
            first as u32
        });
        KnownShape { shape, first_reach }
    }

    pub fn bytes(&self) -> usize {
        let per_seat = size_of::<Option<Reach>>() + size_of::<[Seat; 4]>();
        self.reaches.len() * per_seat + size_of_val(&self.distances[..]) + size_of_val(&self.exits[..])
    }

    #[inline]
    pub fn reach(&mut self, known: &KnownShape, from: Seat, work: &mut u64) -> Reach {
        let index = known.first_reach as usize + usize::from(from);
        if let Some(reach) = &self.reaches[index] {
            return reach.clone();
        }
        *work += known.shape.links().len() as u64;
        let reach = self.measure(&known.shape, from);
        self.reaches[index].insert(reach).clone()
    }

    fn measure(&mut self, shape: &Shape, from: Seat) -> Reach {
        let (first_distance, first_exit) = (self.distances.len(), self.exits.len());
        self.distances.resize(first_distance + shape.links().len(), u16::MAX);
        let distances = &mut self.distances[first_distance..];
        flood(shape.links(), from, distances);
        for (door, seats) in (0..).zip(shape.doors.as_chunks().0) {
            let [own, left, right] = seats.map(|seat| distances[usize::from(seat)]);
            // Through a nearer door and one move sideways is just as short.
            if own <= left.min(right) {
                self.exits.push(Exit { door, moves: own + 1 });
            }
        }
        Reach { distances: first_distance as u32, exits: first_exit as u32..self.exits.len() as u32 }
    }
}

fn flood(links: &[[Seat; 4]], from: Seat, distances: &mut [u16]) {
    let mut queue = Vec::with_capacity(links.len());
    queue.push(from);
    distances[usize::from(from)] = 0;
    for head in 0..links.len() {
        let seat = usize::from(queue[head]);
        for next in links[seat].map(|link| link & !DOOR) {
            if distances[usize::from(next)] == u16::MAX {
                distances[usize::from(next)] = distances[seat] + 1;
                queue.push(next);
            }
        }
    }
}
