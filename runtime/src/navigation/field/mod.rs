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
use crate::world::{CellIndex, Change, TargetKinds, World};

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
    changed: Vec<CellIndex>,
    results: PerField<BandResult>,
}

/// What has come of repairing one field in one band.
#[derive(Default)]
struct BandResult {
    /// The cells of the seams that are left to look at.
    left_over: Vec<CellIndex>,
    /// None if nothing had changed.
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

    /// Repairs all fields in one band, which has these `feet` and `changes`. Threads can do this side by side.
    pub fn repair_band(&self, world: &World, changes: &[Change], feet: Range<u32>, band: &mut BandRepairs) {
        for (field, BandResult { left_over, work }) in self.0.iter().zip(&mut band.results) {
            let Some(distances) = field.distances.get() else { continue };
            band.changed.clear();
            band.changed.extend(changes.iter().filter_map(|&change| field.cell_changed_by(change)));
            if !band.changed.is_empty() {
                let repair = Repair::in_band(distances, world, feet.clone(), (&mut band.queues, left_over));
                *work = Some(repair.run(&band.changed, field.erase_limit(world)));
            }
        }
    }

    /// Repairs what the bands have left over, and charges each field for all its work.
    pub fn finish_repairs(
        &mut self,
        world: &World,
        mut bands: Vec<&mut BandRepairs>,
        counts: &mut SearchCounts,
    ) {
        for (index, field) in self.0.iter_mut().enumerate() {
            let Some(distances) = field.distances.get() else { continue };
            let (mut left_over, mut work) = (Vec::new(), None);
            for BandResult { left_over: cells, work: more } in
                bands.iter_mut().map(|band| &mut band.results[index])
            {
                left_over.append(cells);
                if let Some(more) = more.take() {
                    work = Some(work.unwrap_or(Ok(0)).and_then(|work| Ok(work + more?)));
                }
            }
            let Some(mut work) = work else { continue };
            if let (Ok(so_far), false) = (work, left_over.is_empty()) {
                counts.note(SearchEvent::FieldSeam);
                let (everywhere, buffers) =
                    (0..world.grid().layer.value, (&mut bands[0].queues, &mut Vec::new()));
                let repair = Repair::in_band(distances, world, everywhere, buffers);
                work = repair.run(&left_over, field.erase_limit(world)).map(|more| so_far + more);
            }
            field.charge(work, world, counts);
        }
    }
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

    /// A repair that erases more cells costs more than a build, or than the field can pay.
    fn erase_limit(&self, world: &World) -> usize {
        (self.credit.min(build_cost(world)) / 4) as usize
    }

    /// After a repair that has given up, the field pays for the next search that needs it to build it again.
    fn charge(&mut self, work: Result<usize, GaveUp>, world: &World, counts: &mut SearchCounts) {
        let cost = if let Ok(work) = work {
            counts.note(SearchEvent::FieldRepair);
            work as u64
        } else {
            self.distances.take();
            self.erase_limit(world) as u64 + build_cost(world)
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
