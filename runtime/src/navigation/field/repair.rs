//! Bringing a distance field up to date, in one band of the world.
//!
//! First every cell that no neighbour supports any more is lowered: by one move if a neighbour is as near as it
//! was, which is the usual case when the next goal is beside the lost one, and otherwise it is erased. Each distance
//! that is left then has a shorter one beside it, and is too long only near an erased or changed cell. Spreading
//! from there makes them exact.
//!
//! A band's first row is a seam, which no thread writes. So the bands are independent, and each ends up exact
//! for the seams as they are. The cells of a seam that may be wrong are left over, as the changed cells of a
//! further round in other bands. The last round has the whole field.

use std::cmp::Reverse;
use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::AtomicU16;
use std::sync::atomic::Ordering::Relaxed;

use crate::navigation::GaveUp;
use crate::navigation::field::distances::{AT_GOAL, DistanceField};
use crate::world::{CellIndex, TargetKinds, World};

/// A repair takes this many changed cells at a time, so that what it erases is still in the cache to refill.
const BATCH: usize = 128;

/// About as many cells as are lowered while a cache line comes from memory.
const PREFETCH_DISTANCE: usize = 8;

/// The work of lowering a cell. Raising one takes 1.
const LOWERING_WORK: usize = 2;

/// Buffers that last from one repair to the next.
#[derive(Default)]
pub(super) struct RepairQueues {
    /// The cells that have lost their support, with the nearness that they had.
    lowered: Vec<(u16, CellIndex)>,
    /// The cells to spread from, with their new nearness.
    sources: Vec<(u16, CellIndex)>,
    fronts: [Vec<CellIndex>; 2],
}

pub(super) struct Repair<'a> {
    band: FieldBand<'a>,
    queues: &'a mut RepairQueues,
}

struct FieldBand<'a> {
    field: &'a DistanceField,
    nearness: &'a [AtomicU16],
    world: &'a World,
    /// The feet of the cells that it may write, unless that is all of them.
    writable: Option<Range<u32>>,
    left_over: &'a mut Vec<CellIndex>,
}

/// A new field, spread from all its goals.
pub(super) fn build(world: &World, wanted: TargetKinds) -> DistanceField {
    let (field, mut queues) = (DistanceField::blank(world, wanted), RepairQueues::default());
    queues.sources.extend(world.tables.goals.cells_with(wanted.0).map(|cell| (AT_GOAL, cell)));
    Repair::in_band(&field, world, 0..world.grid().layer.value, (&mut queues, &mut Vec::new())).spread();
    field
}

impl<'a> Repair<'a> {
    pub fn in_band(
        field: &'a DistanceField,
        world: &'a World,
        feet: Range<u32>,
        (queues, left_over): (&'a mut RepairQueues, &'a mut Vec<CellIndex>),
    ) -> Self {
        let grid = world.grid();
        // The first row of the first band is the world's border.
        let writable = (feet != (0..grid.layer.value)).then(|| feet.start + grid.row.value..feet.end);
        Self { band: FieldBand { field, nearness: &field.nearness, world, writable, left_over }, queues }
    }

    /// Follows changes to the links of the `changed` cells, and gives the work that it took.
    /// Gives up rather than lower a cell beyond `max_work`, and the field is then of no more use.
    pub fn run(mut self, changed: &[CellIndex], max_work: usize) -> Result<usize, GaveUp> {
        changed.chunks(BATCH).try_fold(0, |work, batch| {
            // A cell that is lowered may have to be raised again.
            let max_lowered = max_work.saturating_sub(work) / (LOWERING_WORK + 1);
            Ok(work + self.run_batch(batch, max_lowered)?)
        })
    }

    /// What rests on a change of a later batch is put right in that one.
    fn run_batch(&mut self, changed: &[CellIndex], max_lowered: usize) -> Result<usize, GaveUp> {
        self.lower_unsupported(changed, max_lowered)?;
        let (band, RepairQueues { lowered, sources, .. }) = (&self.band, &mut *self.queues);
        let work = changed.len() + LOWERING_WORK * lowered.len();
        for (implied, cell) in &mut *sources {
            *implied = band.implied_by_neighbours(*cell);
        }
        let changed =
            changed.iter().filter(|&&cell| band.is_writable(cell)).map(|&cell| (band.implied(cell), cell));
        sources.extend(changed.filter(|&(implied, cell)| implied > band.get(cell)));
        sources.retain(|&(implied, _)| implied > 0);
        sources.sort_unstable_by_key(|&(implied, _)| Reverse(implied));
        Ok(work + self.spread())
    }

    /// Leaves the cells that it erases in `sources`.
    fn lower_unsupported(&mut self, changed: &[CellIndex], max_lowered: usize) -> Result<(), GaveUp> {
        let (band, RepairQueues { lowered, sources, .. }) = (&mut self.band, &mut *self.queues);
        lowered.clear();
        changed.iter().for_each(|&cell| band.field.prefetch_around(band.world, cell));
        for &cell in changed {
            if band.claim(cell) && band.get(cell) > band.implied(cell) {
                // Lost goals must not hold each other up.
                lowered.push((band.get(cell), cell));
                band.set(cell, 0);
            }
        }
        for &(was, cell) in &*lowered {
            band.lower(cell, (was, band.implied_by_neighbours(cell)), sources);
        }
        for head in 0..=max_lowered {
            let Some(&(was, cell)) = lowered.get(head) else { return Ok(()) };
            if let Some(&(_, later)) = lowered.get(head + PREFETCH_DISTANCE) {
                band.field.prefetch_around(band.world, later);
            }
            for next in band.world.neighbours(cell) {
                let nearness = band.get(next);
                if (1..was).contains(&nearness)
                    && next != cell
                    && band.claim(next)
                    && let implied = band.implied_by_neighbours(next)
                    && implied < nearness
                {
                    lowered.push((nearness, next));
                    band.lower(next, (nearness, implied), sources);
                }
            }
        }
        sources.clear();
        Err(GaveUp)
    }

    /// Raises each source to its nearness, and the cells around it to match, breadth first. The sources
    /// come nearest first. Gives the number of cells raised.
    fn spread(&mut self) -> usize {
        let (band, RepairQueues { sources, fronts: [front, next_front], .. }) =
            (&mut self.band, &mut *self.queues);
        let mut sources = sources.drain(..).peekable();
        let mut raised = 0;
        while let Some(&(mut nearness, _)) = sources.peek() {
            loop {
                while let Some((_, cell)) = sources.next_if(|&(implied, _)| implied == nearness) {
                    band.raise(cell, nearness, front);
                }
                if front.is_empty() {
                    break;
                }
                raised += front.len();
                nearness -= 1;
                if nearness == 0 {
                    band.field.has_overflowed.store(true, Relaxed);
                }
                for cell in front.drain(..) {
                    for next in band.world.neighbours(cell) {
                        band.raise(next, nearness, next_front);
                    }
                }
                std::mem::swap(front, next_front);
            }
        }
        raised
    }
}

impl FieldBand<'_> {
    #[inline(always)]
    fn get(&self, cell: CellIndex) -> u16 {
        self.nearness[cell.index()].load(Relaxed)
    }

    #[inline(always)]
    fn set(&self, cell: CellIndex, nearness: u16) {
        self.nearness[cell.index()].store(nearness, Relaxed);
    }

    #[inline(always)]
    fn is_writable(&self, cell: CellIndex) -> bool {
        self.writable.as_ref().is_none_or(|feet| feet.contains(&self.world.grid().foot(cell)))
    }

    /// Whether a cell may be written. If not, it is left over.
    #[inline(always)]
    fn claim(&mut self, cell: CellIndex) -> bool {
        let is_writable = self.is_writable(cell);
        if !is_writable {
            self.left_over.push(cell);
        }
        is_writable
    }

    /// The nearness that a cell's goals and neighbours give it.
    #[inline]
    fn implied(&self, cell: CellIndex) -> u16 {
        if self.world.findable_at(cell).overlaps(self.field.wanted) {
            AT_GOAL
        } else {
            self.implied_by_neighbours(cell)
        }
    }

    #[inline(always)]
    fn implied_by_neighbours(&self, cell: CellIndex) -> u16 {
        // A blocked move makes a cell its own neighbour.
        let other = |next| select_unpredictable(next == cell, 0, u32::from(self.get(next)));
        let [north, east, south, west] = self.world.neighbours(cell);
        other(north).max(other(east)).max(other(south).max(other(west))).saturating_sub(1) as u16
    }

    /// Takes a cell one move further from the goals, if a neighbour supports that. Otherwise it is erased.
    #[inline(always)]
    fn lower(&self, cell: CellIndex, (was, implied): (u16, u16), erased: &mut Vec<(u16, CellIndex)>) {
        // Only spreading notices walks that are too long to count.
        if implied == was - 1 && implied > 1 {
            self.set(cell, implied);
        } else {
            self.set(cell, 0);
            erased.push((0, cell));
        }
    }

    #[inline(always)]
    fn raise(&mut self, cell: CellIndex, implied: u16, front: &mut Vec<CellIndex>) {
        if self.get(cell) < implied && self.claim(cell) {
            self.set(cell, implied);
            front.push(cell);
        }
    }
}
