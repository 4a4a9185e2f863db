//! A chart: the distances to one goal, written down only where the shortest walks enter a room.
//!
//! Each such entry is a beacon. The charted distance of a cell is the least, over the beacons of its
//! room, of the beacon's distance and the way from there within the room. That is the length of a real
//! walk, so it is never too short.
//!
//! Beacons are set by A* search from the goal towards the robot, the chart's origin. Call a cell's true
//! distance plus its distance in columns from the origin its estimate. Estimates never fall along a
//! shortest walk from the goal, so once the search has passed a bound, every cell with an estimate
//! within the bound is charted exactly. If the robot's own cell is, so is every cell of every shortest
//! walk, and taking the first direction in which the distance falls gives the best walk.

use crate::navigation::atlas::rooms::{Place, RoomId, Rooms};
use crate::navigation::atlas::shape::{DOOR, Seat};
use crate::navigation::{GaveUp, Route, SearchCounts};
use crate::world::{CellIndex, Column, Move, World};

/// The work of taking one entry through the queue.
const ENTRY_COST: u64 = 3;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Beacon {
    room: RoomId,
    distance: u32,
    /// Where its distances to the seats of the room begin.
    within: u32,
    /// The room's previous beacon.
    previous: u32,
}

impl Beacon {
    #[inline]
    fn distance_to(&self, seat: Seat, rooms: &Rooms) -> u32 {
        self.distance + u32::from(rooms.shapes.distances[self.within as usize + usize::from(seat)])
    }
}

#[derive(Clone, Default)]
pub(super) struct Chart {
    /// The acceptable cells.
    pub ends: Vec<CellIndex>,
    origin: Column,
    /// Cells with an estimate up to this are charted exactly. `NONE` if all are.
    bound: u32,
    /// How far the bound was pushed beyond the origin's distance.
    pub margin: u32,
    /// The number of cells in its rooms.
    pub area: u64,
    beacons: Vec<Beacon>,
    /// The walk that it last gave, and the cells of that walk by their distance.
    walk: Vec<Move>,
    trail: Vec<CellIndex>,
}

impl Chart {
    /// The rooms that it depends on, some of them more than once.
    pub fn rooms(&self) -> impl Iterator<Item = RoomId> {
        self.beacons.iter().map(|beacon| beacon.room)
    }

    pub fn is_complete(&self) -> bool {
        self.bound == NONE
    }

    /// Whether a distance that it gives for a cell in this column is exact. `None` stands for no walk.
    pub fn vouches_for(&self, distance: Option<u32>, column: Column) -> bool {
        self.is_complete() || distance.is_some_and(|it| it + column.distance(self.origin) <= self.bound)
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.beacons[..])
            + size_of_val(&self.ends[..])
            + size_of_val(&self.walk[..])
            + size_of_val(&self.trail[..])
    }
}

/// What a chart is to be drawn for.
pub(super) struct Commission<'a> {
    pub ends: &'a [CellIndex],
    /// The robot's cell. Without one, the chart covers all that can be reached.
    pub origin: Option<CellIndex>,
    pub margin: u32,
    /// The search gives up when the work passes this.
    pub work_limit: u64,
    /// The same for the memory of the rooms.
    pub byte_limit: usize,
}

/// The working memory for drawing a chart, and for reading the one that was last drawn or laid out.
#[derive(Default)]
pub(super) struct Table {
    /// For each room its newest beacon. Leftovers of other charts point to another room's, or to none.
    newest: Vec<u32>,
    /// The cells that wait to be entered, with their distances, by estimate. All estimates are even, or
    /// all odd, so a bucket is two apart from the next.
    buckets: Vec<Vec<(CellIndex, u32)>>,
    /// The beacons that the walk under way may lead to.
    leading: Vec<Beacon>,
}

impl Table {
    pub fn draw(
        &mut self,
        chart: &mut Chart,
        commission: &Commission,
        (world, rooms): (&World, &mut Rooms),
        work: &mut u64,
        counts: &mut SearchCounts,
    ) -> Result<(), GaveUp> {
        let &Commission { ends, margin, work_limit, byte_limit, .. } = commission;
        let grid = world.grid();
        let origin = grid.column(commission.origin.unwrap_or(ends[0]));
        let robot = commission.origin.map(|spot| rooms.locate(world, spot, work, counts));
        chart.beacons.clear();
        ends.clone_into(&mut chart.ends);
        (chart.origin, chart.bound, chart.margin, chart.area) = (origin, NONE, margin, 0);

        let estimate_of = |end| grid.column(end).distance(origin);
        let least = ends.iter().copied().map(estimate_of).min().unwrap_or_default();
        let mut queue = Queue { buckets: &mut self.buckets, least, used: 0, current: 0, taken: 0 };
        for &end in ends {
            queue.push(end, 0, estimate_of(end));
        }
        while let Some((spot, distance)) = queue.pop(chart.bound) {
            *work += ENTRY_COST;
            let place = rooms.locate(world, spot, work, counts);
            let previous = newest_of(&self.newest, chart, place.room);
            if beacons_from(chart, previous).any(|beacon| beacon.distance_to(place.seat, rooms) <= distance) {
                continue;
            } else if *work > work_limit || rooms.bytes() > byte_limit {
                return Err(GaveUp);
            }
            let (room, shapes) = rooms.room_and_shapes(place.room);
            let reach = shapes.reach(&room.known, place.seat, work);
            for exit in &shapes.exits[reach.exits.start as usize..reach.exits.end as usize] {
                let ((next, column), distance) =
                    (room.beyond[usize::from(exit.door)], distance + u32::from(exit.moves));
                queue.push(next, distance, distance + column.distance(origin));
            }
            chart.area += if previous == NONE { room.cells.len() as u64 } else { 0 };
            let beacon = Beacon { room: place.room, distance, within: reach.distances, previous };
            if let Some(robot) = robot.filter(|robot| robot.room == place.room) {
                chart.bound = chart.bound.min(beacon.distance_to(robot.seat, rooms) + margin);
            }
            if self.newest.len() < rooms.len() {
                self.newest.resize(rooms.len(), NONE);
            }
            self.newest[place.room as usize] = chart.beacons.len() as u32;
            chart.beacons.push(beacon);
        }
        if queue.is_empty() {
            chart.bound = NONE;
        }
        Ok(())
    }

    /// Gets ready to read a chart that was drawn earlier.
    pub fn lay_out(&mut self, chart: &Chart, work: &mut u64) {
        for (index, room) in (0..).zip(chart.rooms()) {
            self.newest[room as usize] = index;
        }
        *work += chart.beacons.len() as u64 / 2;
    }

    /// The charted distance of a cell.
    #[inline(never)]
    pub fn distance(&self, chart: &Chart, rooms: &Rooms, spot: CellIndex) -> Option<u32> {
        let place = rooms.place(spot)?;
        self.beacons_of(chart, place.room).map(|beacon| beacon.distance_to(place.seat, rooms)).min()
    }

    /// Makes `route` the best walk from a cell that is charted exactly, `length` moves from the goal.
    /// Gives its end.
    pub fn walk(
        &mut self,
        chart: &mut Chart,
        (world, rooms): (&World, &Rooms),
        from: CellIndex,
        length: u32,
        route: &mut Route,
    ) -> CellIndex {
        let (mut walk, mut trail) = (std::mem::take(&mut chart.walk), std::mem::take(&mut chart.trail));
        walk.resize(length as usize, Move::BLOCKED);
        trail.resize(length as usize + 1, CellIndex(NONE));
        let (mut spot, mut left) = (from, length);
        // The rest of a best walk is a best walk, so one that meets the last one goes on as that did.
        while left > 0 && trail[left as usize] != spot {
            let Place { room, mut seat } = rooms.place(spot).expect("a charted cell is in a room");
            // A beacon that gives too long a way for the first cell in the room does so for the later ones.
            let beacons = beacons_from(chart, newest_of(&self.newest, chart, room));
            self.leading.clear();
            self.leading.extend(beacons.filter(|beacon| beacon.distance_to(seat, rooms) == left));
            let (links, (first, others)) =
                (rooms.room(room).known.shape.links(), (self.leading[0], &self.leading[1..]));
            while left > 0 && seat & DOOR == 0 {
                trail[left as usize] = spot;
                left -= 1;
                let links = &links[usize::from(seat)];
                let leads = |beacon: &Beacon, link| beacon.distance_to(link, rooms) == left;
                let is_closer = |step: Move, next| match links[step.direction() as usize] {
                    link if link & DOOR != 0 => self.distance(chart, rooms, next) == Some(left),
                    link => leads(&first, link) || others.iter().any(|other| leads(other, link)),
                };
                let (step, next) = world.first_move(spot, is_closer).expect("a shortest walk is charted");
                (walk[left as usize], spot, seat) = (step, next, links[step.direction() as usize]);
            }
        }
        trail[left as usize] = spot;
        route.clear();
        route.extend_from_slice(&walk);
        (chart.walk, chart.trail) = (walk, trail);
        chart.trail[0]
    }

    #[inline]
    fn beacons_of<'a>(&self, chart: &'a Chart, room: RoomId) -> impl Iterator<Item = &'a Beacon> {
        beacons_from(chart, newest_of(&self.newest, chart, room))
    }
}

#[inline]
fn newest_of(newest: &[u32], chart: &Chart, room: RoomId) -> u32 {
    let index = newest.get(room as usize).copied().unwrap_or(NONE);
    if chart.beacons.get(index as usize).is_some_and(|beacon| beacon.room == room) { index } else { NONE }
}

/// A beacon, and the earlier ones of its room.
#[inline]
fn beacons_from(chart: &Chart, mut index: u32) -> impl Iterator<Item = &Beacon> {
    std::iter::from_fn(move || chart.beacons.get(index as usize).inspect(|beacon| index = beacon.previous))
}

/// Gives entries by rising estimate, and those of one estimate in the order in which they came.
struct Queue<'a> {
    buckets: &'a mut Vec<Vec<(CellIndex, u32)>>,
    /// The estimate of the first bucket.
    least: u32,
    used: usize,
    current: usize,
    /// How many entries of the current bucket have been given.
    taken: usize,
}

impl Queue<'_> {
    #[inline]
    fn push(&mut self, spot: CellIndex, distance: u32, estimate: u32) {
        let bucket = (estimate - self.least) as usize / 2;
        if bucket >= self.buckets.len() {
            self.buckets.resize_with(bucket + 1, Vec::new);
        }
        self.used = self.used.max(bucket + 1);
        self.buckets[bucket].push((spot, distance));
    }

    /// The next entry, unless its estimate is over `bound`.
    #[inline]
    fn pop(&mut self, bound: u32) -> Option<(CellIndex, u32)> {
        while !self.is_empty() && self.least + 2 * self.current as u32 <= bound {
            if let Some(&entry) = self.buckets[self.current].get(self.taken) {
                self.taken += 1;
                return Some(entry);
            }
            (self.current, self.taken) = (self.current + 1, 0);
        }
        None
    }

    fn is_empty(&self) -> bool {
        self.current == self.used
    }
}

impl Drop for Queue<'_> {
    fn drop(&mut self) {
        self.buckets[..self.used].iter_mut().for_each(Vec::clear);
    }
}
