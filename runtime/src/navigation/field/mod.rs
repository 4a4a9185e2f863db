//! The distance fields behind `find`: one for each thing to find, shared by all robots and threads.
//!
//! [`distances`] says why a field gives the best walk. This file decides when one is worth having. It is
//! built once plain searches have cost several times as much. From then on each answer earns what a
//! plain search used to cost, repairs are paid from that, and a field that cannot pay is dropped.

mod distances;
mod repair;

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

pub(super) use distances::DistanceField;
use repair::{Repair, RepairQueues};

use crate::navigation::{GaveUp, SearchCounts, SearchEvent, Tuning, Walk};
use crate::world::{Bands, CellIndex, Change, Grid, TargetKinds, World};

/// A field is built when plain searches have cost this many builds, and twice as many after each drop.
const FIRST_PRICE_IN_BUILDS: u64 = 3;
/// A new field has the credit for this many builds.
const FIRST_CREDIT_IN_BUILDS: u64 = 2;
/// A field saves up for this many builds at most, so that it goes soon after it has stopped paying.
const MAX_CREDIT_IN_BUILDS: u64 = 16;
/// What even the shortest plain search costs, on top of its cells.
const SEARCH_OVERHEAD: u64 = 32;
/// A search that fails counts as a walk of this many cells.
const FAILURE_SIZE: u64 = 32;

/// One for each material and kind of part, one for any material and one for any part.
pub(super) type PerField<T> = [T; 10];

/// The place of a field in a [`PerField`].
#[inline]
pub(super) fn index(wanted: TargetKinds) -> usize {
    match wanted {
        TargetKinds::ANY_MATERIAL => 8,
        TargetKinds::ANY_PART => 9,
        TargetKinds(one) => one.trailing_zeros() as usize,
    }
}

/// What the cost of a plain search is taken to grow with: the cells of the walk that it finds.
#[inline]
pub(super) fn size(has_walk: bool, walk: &Walk) -> u64 {
    if has_walk { walk.len() as u64 + 1 } else { FAILURE_SIZE }
}

pub(super) struct FieldCaches(PerField<FieldCache>);

/// One band's share of the repairs.
#[derive(Default)]
pub(super) struct BandRepairs {
    queues: RepairQueues,
    fields: PerField<RepairState>,
}

/// How far the repair of one field has come in one band.
#[derive(Default)]
struct RepairState {
    /// The cells that the coming round starts from.
    changed: Vec<CellIndex>,
    /// The cells of the seams that the last round could not write.
    left_over: Vec<CellIndex>,
    /// The work of all rounds of this tick. None if there has been none.
    work: Option<Result<usize, GaveUp>>,
}

impl FieldCaches {
    pub fn new(tuning: Tuning) -> Self {
        let mut classes: Vec<_> = (0..u8::BITS).map(|bit| TargetKinds(1 << bit)).collect();
        classes.extend([TargetKinds::ANY_MATERIAL, TargetKinds::ANY_PART]);
        Self(std::array::from_fn(|index| FieldCache::new(classes[index], tuning)))
    }

    #[inline]
    pub fn of(&self, wanted: TargetKinds) -> &FieldCache {
        &self.0[index(wanted)]
    }

    /// Credits each field with the searches that it has answered, given by their total [`size`].
    pub fn credit(&mut self, sizes: PerField<u64>) {
        for (field, size) in self.0.iter_mut().zip(sizes).filter(|&(_, size)| size > 0) {
            let saving_per_move = *field.plain_work.get_mut() / (*field.plain_size.get_mut()).max(1);
            field.credit = field.credit.saturating_add(size.saturating_mul(saving_per_move));
        }
    }

    /// Sets what each field may spend on the coming repair.
    pub fn prepare_repairs(&mut self, world: &World) {
        let max_credit = MAX_CREDIT_IN_BUILDS * build_cost(world);
        for field in self.0.iter_mut().filter(|field| field.built().is_some()) {
            let is_free = field.price_in_builds == 0;
            let first_credit = std::mem::take(&mut field.first_credit_in_builds) * build_cost(world);
            field.credit =
                if is_free { max_credit } else { field.credit.saturating_add(first_credit).min(max_credit) };
        }
    }

    /// Makes the `changes` of a band the start of its first round.
    pub fn take_changes(&self, changes: &[Change], band: &mut BandRepairs) {
        for (field, repair) in
            self.0.iter().zip(&mut band.fields).filter(|(field, _)| field.built().is_some())
        {
            repair.changed.extend(changes.iter().filter_map(|&change| field.cell_changed_by(change)));
        }
    }

    /// Makes what the last round has left over the start of a round in other `bands`.
    pub fn take_left_overs(&self, grid: &Grid, bands: &Bands, repairs: &mut [&mut BandRepairs]) {
        for field in (0..self.0.len()).filter(|&field| self.0[field].built().is_some()) {
            let has_given_up =
                repairs.iter().any(|band| matches!(band.fields[field].work, Some(Err(GaveUp))));
            for old_band in 0..repairs.len() {
                while let Some(cell) = repairs[old_band].fields[field].left_over.pop() {
                    if !has_given_up {
                        repairs[bands.index_of(grid.foot(cell))].fields[field].changed.push(cell);
                    }
                }
            }
        }
    }

    /// Does one round for all fields in the band that has these `feet`. Threads can do this side by side.
    pub fn repair_band(&self, world: &World, feet: Range<u32>, band: &mut BandRepairs) {
        for (field, RepairState { changed, left_over, work }) in self.0.iter().zip(&mut band.fields) {
            if let Some(distances) = field.built().filter(|_| !changed.is_empty()) {
                let repair = Repair::in_band(distances, world, feet.clone(), (&mut band.queues, left_over));
                let spent = work.and_then(Result::ok).unwrap_or(0);
                *work = total_work(
                    *work,
                    repair.run(changed, field.max_repair_work(world).saturating_sub(spent)),
                );
                changed.clear();
            }
        }
    }

    /// Charges each field for the work of all rounds.
    pub fn charge_repairs(
        &mut self,
        world: &World,
        repairs: &mut [&mut BandRepairs],
        counts: &mut SearchCounts,
    ) {
        for (index, field) in self.0.iter_mut().enumerate().filter(|(_, field)| field.built().is_some()) {
            let works = repairs.iter_mut().filter_map(|band| band.fields[index].work.take());
            if let Some(work) = works.fold(None, total_work) {
                field.charge(work, world, counts);
            }
        }
    }
}

impl BandRepairs {
    pub fn left_overs(&self) -> usize {
        self.fields.iter().map(|repair| repair.left_over.len()).sum()
    }
}

fn total_work(
    so_far: Option<Result<usize, GaveUp>>,
    more: Result<usize, GaveUp>,
) -> Option<Result<usize, GaveUp>> {
    Some(so_far.unwrap_or(Ok(0)).and_then(|work| Ok(work + more?)))
}

pub(super) struct FieldCache {
    wanted: TargetKinds,
    distances: OnceLock<DistanceField>,
    /// The total size and work of the plain searches since the field was last dropped.
    plain_size: AtomicU64,
    plain_work: AtomicU64,
    price_in_builds: u64,
    credit: u64,
    /// What it is yet to be given, once it is built.
    first_credit_in_builds: u64,
}

impl FieldCache {
    fn new(wanted: TargetKinds, tuning: Tuning) -> Self {
        Self::priced(wanted, if tuning == Tuning::Always { 0 } else { FIRST_PRICE_IN_BUILDS })
    }

    fn priced(wanted: TargetKinds, price_in_builds: u64) -> Self {
        Self {
            wanted,
            distances: OnceLock::new(),
            plain_size: AtomicU64::new(0),
            plain_work: AtomicU64::new(0),
            price_in_builds,
            credit: 0,
            first_credit_in_builds: FIRST_CREDIT_IN_BUILDS,
        }
    }

    /// The distances, if they are worth having. One thread builds them while others wait.
    #[inline]
    pub fn distances(&self, world: &World, counts: &mut SearchCounts) -> Option<&DistanceField> {
        self.distances.get().or_else(|| {
            let is_paid_for =
                self.plain_work.load(Relaxed) >= self.price_in_builds.saturating_mul(build_cost(world));
            is_paid_for.then(|| {
                self.distances.get_or_init(|| {
                    counts.note(SearchEvent::FieldBuild);
                    repair::build(world, self.wanted)
                })
            })
        })
    }

    #[inline]
    pub fn built(&self) -> Option<&DistanceField> {
        self.distances.get()
    }

    pub fn note_plain_search(&self, work: usize, size: u64) {
        self.plain_size.fetch_add(size, Relaxed);
        self.plain_work.fetch_add(SEARCH_OVERHEAD + work as u64, Relaxed);
    }

    #[inline]
    fn cell_changed_by(&self, change: Change) -> Option<CellIndex> {
        match change {
            Change::Goals { old, new, .. } if old.overlaps(self.wanted) == new.overlaps(self.wanted) => None,
            _ => change.cell(),
        }
    }

    /// With more, a repair would take longer than a build, or cost more than the field can pay.
    fn max_repair_work(&self, world: &World) -> usize {
        (self.credit.min(build_cost(world)) * 3 / 4) as usize
    }

    /// After a repair that has given up, the field pays for the next search that needs it to build it again.
    fn charge(&mut self, work: Result<usize, GaveUp>, world: &World, counts: &mut SearchCounts) {
        let cost = if let Ok(work) = work {
            counts.note(SearchEvent::FieldRepair);
            work as u64
        } else {
            self.distances.take();
            self.max_repair_work(world) as u64 + build_cost(world)
        };
        if let Some(credit) = self.credit.checked_sub(cost) {
            self.credit = credit;
        } else {
            counts.note(SearchEvent::FieldDrop);
            *self = Self::priced(self.wanted, self.price_in_builds.saturating_mul(2));
        }
    }
}

/// A build goes through each cell that has a move, after a far quicker scan of all cells.
fn build_cost(world: &World) -> u64 {
    world.walkable_cells() + world.grid().cell_count() as u64 / 32 + 64
}
