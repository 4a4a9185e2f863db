//! Rooms: the world is cut into cubes, and a room is a set of cells that are connected within one cube.
//! Each is surveyed when a search first enters it, and dropped when its moves change.

use crate::navigation::atlas::shape::{DOOR, KnownShape, Seat, Shape, Shapes};
use crate::navigation::atlas::twins::{Slab, Twins};
use crate::navigation::{SearchCounts, SearchEvent};
use crate::world::{CellIndex, Column, Move, Point, World};

/// The longest side that a cube may have.
pub(super) const MOST_SIDE: usize = 16;
/// At most half the cells of a cube are standing cells.
const SEAT_BITS: u32 = (MOST_SIDE.pow(3) / 2).ilog2();
/// The work of surveying one cell.
pub(super) const SURVEY_COST: u64 = 8;
/// The work of looking for a twin.
const SLAB_COST: u64 = 100;

/// The index of a room. A dropped room keeps its own, and 0 is no room's.
pub(super) type RoomId = u32;

/// A cell, as its room and its seat there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Place {
    pub room: RoomId,
    pub seat: Seat,
}

#[derive(Clone, Default)]
pub(super) struct Room {
    pub known: KnownShape,
    /// The cell of each seat. A dropped room has none.
    pub cells: Box<[CellIndex]>,
    /// The cell beyond each door.
    pub beyond: Box<[(CellIndex, Column)]>,
    /// The island that it was last found to be on, or 0.
    pub island: u32,
}

pub(super) struct Rooms {
    /// The side of a cube is 2 to this power.
    side_bits: u32,
    /// For each spot its packed [`Place`], or 0.
    places: Vec<u32>,
    rooms: Vec<Room>,
    room_bytes: usize,
    pub shapes: Shapes,
    twins: Twins,
}

impl Rooms {
    pub fn new(side_bits: u32) -> Self {
        Self {
            side_bits,
            places: Vec::new(),
            rooms: Vec::new(),
            room_bytes: 0,
            shapes: Shapes::default(),
            twins: Twins::default(),
        }
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.side_bits);
    }

    pub fn len(&self) -> usize {
        self.rooms.len()
    }

    pub fn bytes(&self) -> usize {
        self.room_bytes + self.shapes.bytes() + self.twins.bytes()
    }

    #[inline]
    pub fn room(&self, id: RoomId) -> &Room {
        &self.rooms[id as usize]
    }

    pub fn room_mut(&mut self, id: RoomId) -> &mut Room {
        &mut self.rooms[id as usize]
    }

    #[inline]
    pub fn room_and_shapes(&mut self, id: RoomId) -> (&Room, &mut Shapes) {
        (&self.rooms[id as usize], &mut self.shapes)
    }

    /// The place of a cell, if its room has been surveyed.
    #[inline]
    pub fn place(&self, spot: CellIndex) -> Option<Place> {
        let packed = *self.places.get(spot.index())?;
        (packed != 0)
            .then_some(Place { room: packed >> SEAT_BITS, seat: (packed % (1 << SEAT_BITS)) as Seat })
    }

    /// The place of a standing cell.
    #[inline]
    pub fn locate(
        &mut self,
        world: &World,
        spot: CellIndex,
        work: &mut u64,
        counts: &mut SearchCounts,
    ) -> Place {
        self.place(spot).unwrap_or_else(|| self.add_room_of(world, spot, work, counts))
    }

    /// Drops the room of a cell, and gives it back.
    pub fn drop_room_of(&mut self, spot: CellIndex) -> Option<Room> {
        let room = std::mem::take(self.room_mut(self.place(spot)?.room));
        for cell in &room.cells {
            self.places[cell.index()] = 0;
        }
        self.room_bytes -= room.bytes() - size_of::<Room>();
        Some(room)
    }

    #[cold]
    fn add_room_of(
        &mut self,
        world: &World,
        spot: CellIndex,
        work: &mut u64,
        counts: &mut SearchCounts,
    ) -> Place {
        if self.rooms.is_empty() {
            self.places = vec![0; world.grid().spot_count()];
            self.rooms.push(Room::default());
        }
        let id = self.rooms.len() as RoomId;
        let slab = Slab::around(world, spot, 1 << self.side_bits);
        let room = if let Some(room) = self.twins.copy(&slab, spot) {
            counts.note(SearchEvent::RoomCopy);
            *work += SLAB_COST + room.cells.len() as u64 / 2;
            self.assign_seats(id, room.cells.iter().copied());
            room
        } else {
            counts.note(SearchEvent::RoomSurvey);
            let room = self.survey(world, spot, id);
            *work += SLAB_COST + SURVEY_COST * room.cells.len() as u64;
            self.twins.keep(world, slab, &room);
            room
        };
        self.room_bytes += room.bytes();
        self.rooms.push(room);
        Place { room: id, seat: self.seat(spot) }
    }

    fn survey(&mut self, world: &World, spot: CellIndex, id: RoomId) -> Room {
        let mut cells = self.claim_cells(world, spot, id);
        // Seats go by columns, so that a hill has the shape of a plain.
        cells.sort_unstable_by_key(|&(_, point)| {
            [point.y, point.x, point.z]
                .iter()
                .fold(0, |key, &along| key * MOST_SIDE + along as usize % MOST_SIDE)
        });
        self.assign_seats(id, cells.iter().map(|&(cell, _)| cell));
        self.describe(world, &cells)
    }

    fn assign_seats(&mut self, id: RoomId, cells: impl Iterator<Item = CellIndex>) {
        for (place, cell) in (id << SEAT_BITS..).zip(cells) {
            self.places[cell.index()] = place;
        }
    }

    /// Finds the cells that are connected to `spot` within its cube, and marks them as room `id`'s.
    fn claim_cells(&mut self, world: &World, spot: CellIndex, id: RoomId) -> Vec<(CellIndex, Point)> {
        let mut cells = Vec::with_capacity(1 << (2 * self.side_bits));
        cells.push((spot, world.grid().point(spot)));
        self.places[spot.index()] = id << SEAT_BITS;
        let mut head = 0;
        while let Some(&(cell, point)) = cells.get(head) {
            for (step, next) in world.moves_from(cell) {
                if self.places[next.index()] == 0 && self.share_cube(point, step.apply(point)) {
                    self.places[next.index()] = id << SEAT_BITS;
                    cells.push((next, step.apply(point)));
                }
            }
            head += 1;
        }
        cells
    }

    fn describe(&mut self, world: &World, cells: &[(CellIndex, Point)]) -> Room {
        let mut shape = Shape { links: Vec::with_capacity(4 * cells.len()), doors: Vec::new() };
        let mut beyond = Vec::new();
        for &(cell, point) in cells {
            for (step, next) in world.moves_from(cell) {
                if self.share_room(cell, next) {
                    shape.links.push(self.seat(next));
                    continue;
                }
                let Point { x, y, .. } = step.apply(point);
                beyond.push((next, Column { x, y }));
                let [left, right] = [3, 1].map(|turn| self.door_beside(world, (cell, point), step, turn));
                shape
                    .doors
                    .extend([cell, left.unwrap_or(cell), right.unwrap_or(cell)].map(|it| self.seat(it)));
                shape.links.push(self.seat(cell) | DOOR);
            }
        }
        let cells = cells.iter().map(|&(cell, _)| cell).collect();
        Room { known: self.shapes.learn(shape), cells, beyond: beyond.into(), island: 0 }
    }

    /// The cell to one side of a door, if the two have doors into one room, and to neighbouring cells there.
    fn door_beside(
        &self,
        world: &World,
        (cell, point): (CellIndex, Point),
        out: Move,
        turn: u8,
    ) -> Option<CellIndex> {
        let (ahead, sideways) = (out.direction(), out.direction().turned(turn));
        let go = |spot, direction| {
            let step = world.views.move_from(spot, direction);
            (!step.is_blocked()).then(|| (step, world.grid().after(spot, step)))
        };
        let (_, neighbour) = go(cell, sideways)?;
        let (along, corner) = go(world.grid().after(cell, out), sideways)?;
        let is_square = self.share_room(cell, neighbour) && go(neighbour, ahead)?.1 == corner;
        (is_square && self.share_cube(out.apply(point), along.apply(out.apply(point)))).then_some(neighbour)
    }

    #[inline]
    fn share_cube(&self, a: Point, b: Point) -> bool {
        (a.x ^ b.x | a.y ^ b.y | a.z ^ b.z) >> self.side_bits == 0
    }

    #[inline]
    fn share_room(&self, a: CellIndex, b: CellIndex) -> bool {
        (self.places[a.index()] ^ self.places[b.index()]) >> SEAT_BITS == 0
    }

    #[inline]
    fn seat(&self, spot: CellIndex) -> Seat {
        (self.places[spot.index()] % (1 << SEAT_BITS)) as Seat
    }
}

impl Room {
    /// With its share of `places`.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + 2 * size_of_val(&*self.cells) + size_of_val(&*self.beyond)
    }
}
