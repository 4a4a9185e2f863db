//! Counts of what the searches have done, which show what a test or a workload has reached.

use std::ops::{AddAssign, Index};

use strum::{IntoStaticStr, VariantArray};

/// One thing that the searches do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum SearchEvent {
    /// Breadth-first search answered a query.
    PlainSearch,
    /// A distance field answered a `find`.
    FieldWalk,
    /// A distance field was built from nothing.
    FieldBuild,
    /// A distance field was brought up to date.
    FieldRepair,
    /// Repairs on many threads took a further round, across the borders of their bands.
    FieldSeam,
    /// A distance field cost more than it saved, and was given up.
    FieldDrop,
    /// A robot's last walk was still the best.
    WalkKept,
    /// A robot's last walk showed that a cell can still be reached.
    WalkPassable,
    /// Iterative deepening found a walk with few detours, or the way back to a kept one.
    Deepening,
    /// A hierarchical search computed a distance map.
    MapComputed,
    /// A robot's own distance map answered again.
    MapReused,
    /// Another robot's distance map answered.
    MapShared,
    /// Only a part of a distance map was kept, for lack of memory.
    MapCut,
    /// A search failed at once, since the robot and its goal are in different components.
    ComponentRefusal,
    /// The cells of a cluster were listed.
    ClusterBuild,
    /// A cluster's moves changed.
    ClusterDrop,
    /// The distances within a cluster were measured from one cell.
    TableMeasured,
    /// The distances within a cluster were forgotten, for lack of memory.
    TablesShed,
    /// A scan of all markers answered a query.
    MarkerScan,
    /// The marker index answered a query.
    MarkerLookup,
}

impl SearchEvent {
    /// Its key in the coverage that `rbsc fuzz` reports and stores.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// How often each [`SearchEvent`] has happened. Unlike results, counts may depend on the threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SearchCounts([u64; SearchEvent::VARIANTS.len()]);

impl SearchCounts {
    /// Every event, with its count.
    pub fn iter(&self) -> impl Iterator<Item = (SearchEvent, u64)> {
        SearchEvent::VARIANTS.iter().copied().zip(self.0)
    }

    #[inline]
    pub(super) fn note(&mut self, event: SearchEvent) {
        self.0[event as usize] += 1;
    }
}

impl Index<SearchEvent> for SearchCounts {
    type Output = u64;

    fn index(&self, event: SearchEvent) -> &u64 {
        &self.0[event as usize]
    }
}

impl AddAssign for SearchCounts {
    fn add_assign(&mut self, other: Self) {
        for (count, more) in self.0.iter_mut().zip(other.0) {
            *count += more;
        }
    }
}

/// What one thread's searches have done.
#[derive(Default)]
pub(super) struct Effort {
    pub counts: SearchCounts,
    /// Their work in the tick under way.
    pub work: u64,
}

impl Effort {
    #[inline]
    pub fn note(&mut self, event: SearchEvent, work: u64) {
        self.counts.note(event);
        self.work += work;
    }
}
