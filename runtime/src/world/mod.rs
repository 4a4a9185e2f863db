//! The block world: its cells, the tables derived from them, and its running totals.

mod achievement;
mod audit;
mod cell;
mod census;
mod grid;
mod refresh;
mod shaft;
mod terrain;
mod views;

pub use achievement::Achievement;
pub use audit::{StaleEntry, Table};
pub use cell::Cell;
pub use grid::{CellIndex, Grid, MAX_CELLS, Point};
pub(crate) use grid::{Column, Move, Slope};
pub use shaft::{PART_REACH, STACK_REACH};
pub use terrain::Terrain;
pub(crate) use views::{Links, Views};
pub use views::{SensorTable, TargetKinds};

use crate::value::{Direction, Marker};
use census::Census;

const WAYS: [Direction; 4] = [Direction::North, Direction::East, Direction::South, Direction::West];

/// Something for each direction. Unlike `map` on an array, it is always inlined.
#[inline(always)]
fn each_way<T>(mut value: impl FnMut(Direction) -> T) -> [T; 4] {
    [value(WAYS[0]), value(WAYS[1]), value(WAYS[2]), value(WAYS[3])]
}

/// Why a world cannot be made or changed as asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WorldError {
    /// A side of the box is 0.
    #[error("a world needs at least one cell along x, y and z")]
    NoCells,
    /// The box is over [`MAX_CELLS`].
    #[error("a world of {} x {} x {} cells is over the limit of {MAX_CELLS} cells", .0[0], .0[1], .0[2])]
    TooLarge([u64; 3]),
    /// The system refused the memory.
    #[error("there is not enough memory for a world of this size")]
    OutOfMemory,
    /// The point is not in the box.
    #[error("{0} is outside the world")]
    Outside(Point),
    /// An empty stack, or a construction with no units or with all of them.
    #[error("the cell at {0} has an impossible number of units")]
    ImpossibleUnits(Point),
    /// A robot would be inside something, or in the air.
    #[error("a robot cannot stand at {0}")]
    NoFooting(Point),
    /// Two robots would share a cell.
    #[error("another robot already stands at {0}")]
    Occupied(Point),
    /// The swarm is at [`MAX_ROBOTS`](crate::MAX_ROBOTS).
    #[error("a world holds at most {} robots", crate::MAX_ROBOTS)]
    TooManyRobots,
}

/// A change that a search cache may have to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    /// The moves from a cell have changed.
    Moves(CellIndex),
    /// A cell faces other kinds of stack or part.
    Goals { spot: CellIndex, old: TargetKinds, new: TargetKinds },
    /// A marker came or went.
    Marker,
}

/// The cells that robots build in, with the funds earned so far.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) terrain: Terrain,
    pub(crate) views: Views,
    census: Census,
    /// The changes since searches last took note, oldest first.
    pub(crate) changes: Vec<Change>,
    /// Grows whenever a move appears or disappears. While it stands still, so do all best walks.
    pub(crate) moves_version: u64,
    pub(crate) achievement: Achievement,
}

impl World {
    /// A world with these cells, and no funds.
    pub fn new(terrain: Terrain) -> Result<Self, WorldError> {
        let (views, census) = (Views::new(&terrain)?, Census::of(&terrain));
        Ok(Self {
            terrain,
            views,
            census,
            changes: Vec::new(),
            moves_version: 0,
            achievement: Achievement::default(),
        })
    }

    /// The cells.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// What finished parts have earned.
    pub fn funds(&self) -> u64 {
        self.achievement.funds
    }

    /// What robots have built, scenery aside.
    pub fn achievement(&self) -> Achievement {
        self.achievement
    }

    /// The number of orders and constructions.
    pub fn unfinished_parts(&self) -> u64 {
        self.census.unfinished
    }

    /// The number of finished parts, those that the world began with included.
    pub fn built_parts(&self) -> u64 {
        self.census.built
    }

    /// Its shape, which turns points into cell indices and back.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.terrain.grid
    }

    /// Whether any stack or unfinished part of a wanted kind exists.
    pub fn has_any(&self, wanted: TargetKinds) -> bool {
        (0..)
            .zip(self.census.findable)
            .any(|(bit, count)| count > 0 && wanted.overlaps(TargetKinds(1 << bit)))
    }

    /// The kinds of stack and part that a robot in this cell could face.
    pub fn findable_at(&self, spot: CellIndex) -> TargetKinds {
        self.views.links(spot).goals
    }

    /// Whether a robot is in a cell.
    pub fn is_occupied(&self, spot: CellIndex) -> bool {
        self.views.is_occupied(spot)
    }

    /// The number of cells from which there is a move.
    pub fn walkable_cells(&self) -> u64 {
        self.views.walkable
    }

    /// Where a move in each direction leads: back to the cell, if it is blocked.
    pub fn neighbours(&self, spot: CellIndex) -> [CellIndex; 4] {
        self.moves_from(spot).map(|(_, next)| next)
    }

    pub(crate) fn marker_count(&self) -> usize {
        self.census.markers.len()
    }

    /// The markers of a kind, or of any, lowest first.
    pub(crate) fn markers_of(&self, kind: Option<Marker>) -> impl Iterator<Item = CellIndex> {
        self.census
            .markers
            .iter()
            .copied()
            .filter(move |&spot| kind.is_none() || self.terrain.at(spot).marker() == kind)
    }

    /// The move from a cell in each direction, with where it leads: back to the cell, if it is blocked.
    /// Moves are symmetric, so these are also the cells from which a move leads here.
    #[inline(always)]
    pub(crate) fn moves_from(&self, spot: CellIndex) -> [(Move, CellIndex); 4] {
        if self.views.moves[spot.index()] == Links::ALL_LEVEL {
            return each_way(|way| (Move::new(way, Slope::Level), self.grid().beside(spot, way)));
        }
        each_way(|way| {
            let step = self.views.move_from(spot, way);
            (step, self.grid().after(spot, step))
        })
    }

    /// The first move from a cell that passes a test, with where it leads.
    #[inline(always)]
    pub(crate) fn first_move(
        &self,
        spot: CellIndex,
        mut test: impl FnMut(Move, CellIndex) -> bool,
    ) -> Option<(Move, CellIndex)> {
        let grid = self.grid();
        // A branch lets the processor run ahead over open ground, without waiting for the table.
        if self.views.moves[spot.index()] == Links::ALL_LEVEL {
            for way in WAYS {
                let (step, next) = (Move::new(way, Slope::Level), grid.beside(spot, way));
                if test(step, next) {
                    return Some((step, next));
                }
            }
            return None;
        }
        for way in WAYS {
            let step = self.views.move_from(spot, way);
            if !step.is_blocked() && test(step, grid.after(spot, step)) {
                return Some((step, grid.after(spot, step)));
            }
        }
        None
    }

    /// Makes a move, unless it is blocked or a robot is there.
    #[inline]
    pub(crate) fn move_robot(&mut self, spot: &mut CellIndex, step: Move) -> bool {
        // A blocked move leads to the robot's own cell, which is occupied too.
        let next = self.grid().after(*spot, step);
        let is_moved = self.views.move_occupant(*spot, next);
        if is_moved {
            *spot = next;
        }
        is_moved
    }

    /// Changes a cell from outside, unless a robot would lose its footing.
    pub(crate) fn edit(&mut self, point: Point, cell: Cell) -> Result<(), WorldError> {
        let spot = self.terrain.place_for(point, cell)?;
        let upper = Point { z: point.z + 1, ..point };
        for (point, fits) in [(point, cell.is_passable()), (upper, cell.bears_robots())] {
            if !fits && self.grid().spot(point).is_some_and(|spot| self.views.is_occupied(spot)) {
                return Err(WorldError::NoFooting(point));
            }
        }
        self.set(spot, cell);
        Ok(())
    }

    /// Changes a cell, and all that is derived from it.
    pub(crate) fn set(&mut self, spot: CellIndex, cell: Cell) {
        let old = std::mem::replace(self.terrain.at_mut(spot), cell);
        self.census.count(spot, old, -1);
        self.census.count(spot, cell, 1);
        if old.marker() != cell.marker() {
            self.changes.push(Change::Marker);
        }
        self.views.refresh(&self.terrain, spot, old, &mut |change| {
            self.moves_version += u64::from(matches!(change, Change::Moves(_)));
            self.changes.push(change);
        });
    }
}
