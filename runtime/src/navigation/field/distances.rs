//! The distance from every cell to the nearest one that faces something wanted.
//!
//! The shortest walks from a cell are those on which the distance falls with every move. Taking the
//! first such direction each time therefore gives the best walk.

use crate::navigation::{GaveUp, Walk};
use crate::world::{CellIndex, TargetKinds, World};

/// The nearness of an acceptable cell. It is one less for each move away, and 0 where no walk leads,
/// so the system need not back the pages that nobody can stand in.
const AT_GOAL: u16 = u16::MAX;
/// A repair takes this many changed cells at a time, so that what it erases is still in the cache to refill.
const BATCH: usize = 128;

pub(in crate::navigation) struct DistanceField {
    wanted: TargetKinds,
    nearness: Vec<u16>,
    /// Whether some walk has been too long to count, so that 0 no longer proves that there is none.
    has_overflowed: bool,
}

impl DistanceField {
    pub fn new(world: &World, wanted: TargetKinds) -> Self {
        let mut distances =
            Self { wanted, nearness: vec![0; world.grid().cell_count()], has_overflowed: false };
        distances.spread(world, world.tables.cells_facing(wanted).map(|cell| (AT_GOAL, cell)).collect());
        distances
    }

    /// Makes `walk` the best walk, as [`Walk::descend`] does, unless there is none.
    #[inline]
    pub fn best_walk(
        &self,
        world: &World,
        from: CellIndex,
        (walk, is_best): (&mut Walk, bool),
    ) -> Result<Option<usize>, GaveUp> {
        match self.nearness[from.index()] {
            0 if self.has_overflowed => Err(GaveUp),
            0 => Ok(None),
            nearness => Ok(walk.descend(
                world.grid(),
                (from, usize::from(AT_GOAL - nearness)),
                is_best,
                |cell, left| {
                    world.first_move(cell, |_, next| self.nearness[next.index()] == AT_GOAL - left as u16)
                },
            )),
        }
    }

    /// Follows changes to the links of the `changed` cells, and gives the work that it took.
    /// Gives up once it has erased about `limit` cells, and is then of no more use.
    pub fn repair(&mut self, world: &World, changed: &[CellIndex], limit: usize) -> Result<usize, GaveUp> {
        changed.chunks(BATCH).try_fold(0, |work, batch| {
            Ok(work + self.repair_batch(world, batch, limit.saturating_sub(work / 3))?)
        })
    }

    /// First it erases every distance that no neighbour supports any more. All others are then lengths of
    /// real walks, and too long only near an erased or changed cell. Spreading from there makes them exact.
    /// What rests on a change of a later batch is put right in that one.
    fn repair_batch(&mut self, world: &World, changed: &[CellIndex], limit: usize) -> Result<usize, GaveUp> {
        let mut sources = self.erase_unsupported(world, changed, limit)?;
        let work = changed.len() + 2 * sources.len();
        for (implied, cell) in &mut sources {
            *implied = self.implied_by_neighbours(world, *cell);
        }
        let changed = changed.iter().map(|&cell| (self.implied_nearness(world, cell), cell));
        sources.extend(changed.filter(|&(implied, cell)| implied > self.nearness[cell.index()]));
        sources.sort_unstable_by_key(|&(implied, _)| std::cmp::Reverse(implied));
        sources.truncate(sources.partition_point(|&(implied, _)| implied > 0));
        Ok(work + self.spread(world, sources))
    }

    /// Gives the erased cells, with the nearness that they had.
    fn erase_unsupported(
        &mut self,
        world: &World,
        changed: &[CellIndex],
        limit: usize,
    ) -> Result<Vec<(u16, CellIndex)>, GaveUp> {
        let mut erased = Vec::with_capacity(16 * changed.len());
        for &cell in changed {
            if self.nearness[cell.index()] > self.implied_nearness(world, cell) {
                erased.push((std::mem::take(&mut self.nearness[cell.index()]), cell));
            }
        }
        for head in 0..limit {
            let Some(&(was, cell)) = erased.get(head) else { return Ok(erased) };
            for (_, next) in world.moves_from(cell) {
                let nearness = self.nearness[next.index()];
                if (1..was).contains(&nearness) && nearness > self.implied_by_neighbours(world, next) {
                    erased.push((std::mem::take(&mut self.nearness[next.index()]), next));
                }
            }
        }
        Err(GaveUp)
    }

    /// The nearness that a cell's goals and neighbours give it.
    fn implied_nearness(&self, world: &World, cell: CellIndex) -> u16 {
        let is_goal = world.tables.links(cell).goals.overlaps(self.wanted);
        if is_goal { AT_GOAL } else { self.implied_by_neighbours(world, cell) }
    }

    /// A blocked move makes a cell its own neighbour, but one that never supports it.
    #[inline(always)]
    fn implied_by_neighbours(&self, world: &World, cell: CellIndex) -> u16 {
        let around = world.moves_from(cell).into_iter().map(|(_, next)| self.nearness[next.index()]);
        around.fold(0, u16::max).saturating_sub(1)
    }

    /// Raises each source to its nearness, and the cells around it to match, breadth first. The sources
    /// come nearest first. Gives the number of cells raised.
    fn spread(&mut self, world: &World, sources: Vec<(u16, CellIndex)>) -> usize {
        let mut sources = sources.into_iter().peekable();
        let (mut front, mut next_front) = (Vec::new(), Vec::new());
        let mut raised = 0;
        while let Some(&(mut nearness, _)) = sources.peek() {
            loop {
                while let Some((_, cell)) = sources.next_if(|&(implied, _)| implied == nearness) {
                    self.raise(cell, nearness, &mut front);
                }
                if front.is_empty() {
                    break;
                }
                raised += front.len();
                nearness -= 1;
                self.has_overflowed |= nearness == 0;
                for cell in front.drain(..) {
                    for (_, next) in world.moves_from(cell) {
                        self.raise(next, nearness, &mut next_front);
                    }
                }
                std::mem::swap(&mut front, &mut next_front);
            }
        }
        raised
    }

    #[inline(always)]
    fn raise(&mut self, cell: CellIndex, implied: u16, front: &mut Vec<CellIndex>) {
        let nearness = &mut self.nearness[cell.index()];
        if *nearness < implied {
            *nearness = implied;
            front.push(cell);
        }
    }
}
