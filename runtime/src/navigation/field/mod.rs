//! The distance fields behind `find`: one for each thing to find, shared by all robots and threads.
//!
//! [`distances`] says why a field gives the best walk. This file decides when one is worth having. It is
//! built once plain searches have cost several times as much. From then on each answer earns what a
//! plain search used to cost, repairs are paid from that, and a field that cannot pay is dropped.

mod distances;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use distances::DistanceField;

use crate::navigation::{SearchCounts, SearchEvent, Tuning, Walk, get_exclusive, lock};
use crate::world::{CellIndex, Change, TargetKinds, World};

/// A field is built when plain searches have cost this many builds, and twice as many after each drop.
const FIRST_PRICE_IN_BUILDS: u64 = 3;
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
        for (field, size) in self.0.iter_mut().zip(sizes) {
            let account = get_exclusive(&mut field.account);
            account.credit = account.credit.saturating_add(size.saturating_mul(account.saving_per_move));
        }
    }

    pub fn follow(&mut self, world: &World, changes: &[Change], counts: &mut SearchCounts) {
        for field in &mut self.0 {
            field.follow(world, changes, counts);
        }
    }
}

pub(super) struct FieldCache {
    wanted: TargetKinds,
    /// The distances, while they match the world.
    current: OnceLock<DistanceField>,
    /// The total size and work of the plain searches since the field was last dropped.
    plain_size: AtomicU64,
    plain_work: AtomicU64,
    price_in_builds: AtomicU64,
    account: Mutex<FieldAccount>,
}

#[derive(Default)]
struct FieldAccount {
    /// The distances, while they wait for a search to ask for them and repair them.
    outdated: Option<DistanceField>,
    changed: Vec<CellIndex>,
    saving_per_move: u64,
    credit: u64,
}

impl FieldCache {
    fn new(wanted: TargetKinds, tuning: Tuning) -> Self {
        Self {
            wanted,
            current: OnceLock::new(),
            plain_size: AtomicU64::new(0),
            plain_work: AtomicU64::new(0),
            price_in_builds: AtomicU64::new(if tuning == Tuning::Always { 0 } else { FIRST_PRICE_IN_BUILDS }),
            account: Mutex::default(),
        }
    }

    /// The distances, if they are worth having. One thread builds or repairs them while others wait.
    #[inline]
    pub fn distances(&self, world: &World, counts: &mut SearchCounts) -> Option<&DistanceField> {
        self.current.get().or_else(|| self.refresh(world, counts))
    }

    #[inline]
    pub fn is_current(&self) -> bool {
        self.current.get().is_some()
    }

    pub fn note_plain_search(&self, work: usize, size: u64) {
        self.plain_size.fetch_add(size, Relaxed);
        self.plain_work.fetch_add(SEARCH_OVERHEAD + work as u64, Relaxed);
    }

    fn is_paid_for(&self, world: &World) -> bool {
        self.plain_work.load(Relaxed) >= self.price_in_builds.load(Relaxed).saturating_mul(build_cost(world))
    }

    fn refresh(&self, world: &World, counts: &mut SearchCounts) -> Option<&DistanceField> {
        if !self.is_paid_for(world) {
            return None;
        }
        let mut account = lock(&self.account);
        // Another thread may have refreshed or dropped the field in the meantime.
        if self.current.get().is_some() || !self.is_paid_for(world) {
            return self.current.get();
        }
        let distances = match account.outdated.take() {
            Some(outdated) => self.repair(outdated, world, &mut account, counts),
            None => {
                account.saving_per_move =
                    self.plain_work.load(Relaxed) / self.plain_size.load(Relaxed).max(1);
                account.credit = 3 * build_cost(world);
                self.build(world, &mut account, counts)
            }
        };
        account.changed.clear();
        distances.map(|distances| self.current.get_or_init(|| distances))
    }

    fn build(
        &self,
        world: &World,
        account: &mut FieldAccount,
        counts: &mut SearchCounts,
    ) -> Option<DistanceField> {
        let Some(credit) = account.credit.checked_sub(build_cost(world)) else {
            self.give_up(account, counts);
            return None;
        };
        account.credit = credit;
        counts.note(SearchEvent::FieldBuild);
        Some(DistanceField::new(world, self.wanted))
    }

    /// Builds the field again instead, if that is cheaper.
    fn repair(
        &self,
        mut distances: DistanceField,
        world: &World,
        account: &mut FieldAccount,
        counts: &mut SearchCounts,
    ) -> Option<DistanceField> {
        let max_credit = MAX_CREDIT_IN_BUILDS * build_cost(world);
        let is_free = self.price_in_builds.load(Relaxed) == 0;
        account.credit = if is_free { max_credit } else { account.credit.min(max_credit) };
        let limit = account.credit.min(build_cost(world)) / 4;
        let Ok(work) = distances.repair(world, &account.changed, limit as usize) else {
            account.credit -= limit;
            return self.build(world, account, counts);
        };
        counts.note(SearchEvent::FieldRepair);
        let Some(credit) = account.credit.checked_sub(work as u64) else {
            self.give_up(account, counts);
            return None;
        };
        account.credit = credit;
        Some(distances)
    }

    fn give_up(&self, account: &mut FieldAccount, counts: &mut SearchCounts) {
        counts.note(SearchEvent::FieldDrop);
        *account = FieldAccount::default();
        self.plain_size.store(0, Relaxed);
        self.plain_work.store(0, Relaxed);
        self.price_in_builds.store(self.price_in_builds.load(Relaxed).saturating_mul(2), Relaxed);
    }

    fn follow(&mut self, world: &World, changes: &[Change], counts: &mut SearchCounts) {
        let account = get_exclusive(&mut self.account);
        if self.current.get().is_none() && account.outdated.is_none() {
            return;
        }
        account.changed.extend(changes.iter().filter_map(|&change| match change {
            Change::Moves(cell) => Some(cell),
            Change::Goals { cell_index, old, new } => {
                (old.overlaps(self.wanted) != new.overlaps(self.wanted)).then_some(cell_index)
            }
            Change::Marker => None,
        }));
        if account.changed.len() as u64 > build_cost(world) {
            // Nobody has asked for so long that a new field is cheaper than a repair.
            self.current.take();
            self.give_up(&mut lock(&self.account), counts);
        } else if !account.changed.is_empty() && account.outdated.is_none() {
            account.outdated = self.current.take();
        }
    }
}

/// A build goes through each cell that has a move, after a far quicker scan of all cells.
fn build_cost(world: &World) -> u64 {
    world.tables.walkable + world.grid().cell_count() as u64 / 32 + 64
}
