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
    /// A distance field cost more than it saved, and was given up.
    FieldDrop,
    /// A walk was found that never turns away from its goal.
    #[strum(serialize = "beeline")]
    MonotoneWalk,
    /// A short search went round an obstacle.
    Detour,
    /// A hierarchical search computed a distance map.
    #[strum(serialize = "chart_drawn")]
    MapComputed,
    /// A cached distance map answered again.
    #[strum(serialize = "chart_reused")]
    MapReused,
    /// A search failed at once, since the robot and its goal are in different components.
    #[strum(serialize = "island_refusal")]
    ComponentRefusal,
    /// The cells and entrances of a cluster were listed.
    #[strum(serialize = "room_survey")]
    ClusterBuild,
    /// A cluster was copied from one like it.
    #[strum(serialize = "room_copy")]
    ClusterCopy,
    /// A cluster's moves changed.
    #[strum(serialize = "room_drop")]
    ClusterDrop,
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
