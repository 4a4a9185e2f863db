//! The distance fields behind `find`: one for each thing to find, shared by all robots and threads.
//!
//! [`distances`] says why a field gives the best walk. This file decides when one is worth having. It is
//! built once plain searches have cost several times as much. From then on each answer earns what a
//! plain search used to cost, repairs are paid from that, and a field that cannot pay is dropped.

mod distances;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use crate::navigation::{Route, SearchCounts, SearchEvent, Tuning, lock, own};
use crate::world::{CellIndex, Change, TargetKinds, World};
use distances::Distances;

/// A field is built when plain searches have cost this many builds, and twice as many after each drop.
const FIRST_PRICE_IN_BUILDS: u64 = 3;
/// A field saves up for this many builds at most, so that it goes soon after it has stopped paying.
const MOST_CREDIT_IN_BUILDS: u64 = 16;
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
pub(super) fn size(end: Option<CellIndex>, route: &Route) -> u64 {
    end.map_or(FAILURE_SIZE, |_| route.len() as u64 + 1)
}

pub(super) struct Fields(PerField<Field>);

impl Fields {
    pub fn new(tuning: Tuning) -> Self {
        let mut classes: Vec<_> = (0..u8::BITS).map(|bit| TargetKinds(1 << bit)).collect();
        classes.extend([TargetKinds::ANY_MATERIAL, TargetKinds::ANY_PART]);
        Self(std::array::from_fn(|index| Field::new(classes[index], tuning)))
    }

    #[inline]
    pub fn of(&self, wanted: TargetKinds) -> &Field {
        &self.0[index(wanted)]
    }

    /// The fields that happen to be up to date, and count a cell as acceptable.
    pub fn current_for(&self, goals: TargetKinds) -> impl Iterator<Item = &Distances> {
        self.0
            .iter()
            .filter(move |field| field.wanted.overlaps(goals))
            .filter_map(|field| field.current.get())
    }

    /// Credits each field with the searches that it has answered, given by their total [`size`].
    pub fn credit(&mut self, sizes: PerField<u64>) {
        for (field, size) in self.0.iter_mut().zip(sizes) {
            let upkeep = own(&mut field.upkeep);
            upkeep.credit = upkeep.credit.saturating_add(size.saturating_mul(upkeep.saving_per_move));
        }
    }

    pub fn follow(&mut self, world: &World, changes: &[Change], counts: &mut SearchCounts) {
        for field in &mut self.0 {
            field.follow(world, changes, counts);
        }
    }
}

pub(super) struct Field {
    wanted: TargetKinds,
    /// The distances, while they match the world.
    current: OnceLock<Distances>,
    /// The total size and work of the plain searches since the field was last dropped.
    plain_size: AtomicU64,
    plain_work: AtomicU64,
    price_in_builds: AtomicU64,
    upkeep: Mutex<Upkeep>,
}

#[derive(Default)]
struct Upkeep {
    /// The distances, while they wait for a search to ask for them and repair them.
    outdated: Option<Distances>,
    changed: Vec<CellIndex>,
    saving_per_move: u64,
    credit: u64,
}

impl Field {
    fn new(wanted: TargetKinds, tuning: Tuning) -> Self {
        Self {
            wanted,
            current: OnceLock::new(),
            plain_size: AtomicU64::new(0),
            plain_work: AtomicU64::new(0),
            price_in_builds: AtomicU64::new(if tuning == Tuning::Always { 0 } else { FIRST_PRICE_IN_BUILDS }),
            upkeep: Mutex::default(),
        }
    }

    /// The distances, if they are worth having. One thread builds or repairs them while others wait.
    #[inline]
    pub fn distances(&self, world: &World, counts: &mut SearchCounts) -> Option<&Distances> {
        self.current.get().or_else(|| self.refresh(world, counts))
    }

    pub fn note_plain_search(&self, work: usize, size: u64) {
        self.plain_size.fetch_add(size, Relaxed);
        self.plain_work.fetch_add(SEARCH_OVERHEAD + work as u64, Relaxed);
    }

    fn is_paid_for(&self, world: &World) -> bool {
        self.plain_work.load(Relaxed) >= self.price_in_builds.load(Relaxed).saturating_mul(build_cost(world))
    }

    fn refresh(&self, world: &World, counts: &mut SearchCounts) -> Option<&Distances> {
        if !self.is_paid_for(world) {
            return None;
        }
        let mut upkeep = lock(&self.upkeep);
        // Another thread may have refreshed or dropped the field in the meantime.
        if self.current.get().is_some() || !self.is_paid_for(world) {
            return self.current.get();
        }
        let distances = match upkeep.outdated.take() {
            Some(outdated) => self.repair(outdated, world, &mut upkeep, counts),
            None => {
                upkeep.saving_per_move = self.plain_work.load(Relaxed) / self.plain_size.load(Relaxed).max(1);
                upkeep.credit = 3 * build_cost(world);
                self.build(world, &mut upkeep, counts)
            }
        };
        upkeep.changed.clear();
        distances.map(|distances| self.current.get_or_init(|| distances))
    }

    fn build(&self, world: &World, upkeep: &mut Upkeep, counts: &mut SearchCounts) -> Option<Distances> {
        let Some(credit) = upkeep.credit.checked_sub(build_cost(world)) else {
            self.give_up(upkeep, counts);
            return None;
        };
        upkeep.credit = credit;
        counts.note(SearchEvent::FieldBuild);
        Some(Distances::new(world, self.wanted))
    }

    /// Builds the field again instead, if that is cheaper.
    fn repair(
        &self,
        mut distances: Distances,
        world: &World,
        upkeep: &mut Upkeep,
        counts: &mut SearchCounts,
    ) -> Option<Distances> {
        let most_credit = MOST_CREDIT_IN_BUILDS * build_cost(world);
        let is_free = self.price_in_builds.load(Relaxed) == 0;
        upkeep.credit = if is_free { most_credit } else { upkeep.credit.min(most_credit) };
        let limit = upkeep.credit.min(build_cost(world)) / 4;
        let Ok(work) = distances.repair(world, &upkeep.changed, limit as usize) else {
            upkeep.credit -= limit;
            return self.build(world, upkeep, counts);
        };
        counts.note(SearchEvent::FieldRepair);
        let Some(credit) = upkeep.credit.checked_sub(work as u64) else {
            self.give_up(upkeep, counts);
            return None;
        };
        upkeep.credit = credit;
        Some(distances)
    }

    fn give_up(&self, upkeep: &mut Upkeep, counts: &mut SearchCounts) {
        counts.note(SearchEvent::FieldDrop);
        *upkeep = Upkeep::default();
        self.plain_size.store(0, Relaxed);
        self.plain_work.store(0, Relaxed);
        self.price_in_builds.store(self.price_in_builds.load(Relaxed).saturating_mul(2), Relaxed);
    }

    fn follow(&mut self, world: &World, changes: &[Change], counts: &mut SearchCounts) {
        let upkeep = own(&mut self.upkeep);
        if self.current.get().is_none() && upkeep.outdated.is_none() {
            return;
        }
        upkeep.changed.extend(changes.iter().filter_map(|&change| match change {
            Change::Moves(spot) => Some(spot),
            Change::Goals { spot, old, new } => {
                (old.overlaps(self.wanted) != new.overlaps(self.wanted)).then_some(spot)
            }
            Change::Marker => None,
        }));
        if upkeep.changed.len() as u64 > build_cost(world) {
            // Nobody has asked for so long that a new field is cheaper than a repair.
            self.current.take();
            self.give_up(&mut lock(&self.upkeep), counts);
        } else if !upkeep.changed.is_empty() && upkeep.outdated.is_none() {
            upkeep.outdated = self.current.take();
        }
    }
}

/// A build goes through each cell that has a move, after a far quicker scan of all cells.
fn build_cost(world: &World) -> u64 {
    world.views.walkable + world.grid().spot_count() as u64 / 32 + 64
}
