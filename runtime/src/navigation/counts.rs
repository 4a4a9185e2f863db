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
    Beeline,
    /// A short search went round an obstacle.
    Detour,
    /// A search went from room to room.
    ChartDrawn,
    /// An earlier search from room to room answered again.
    ChartReused,
    /// A search failed at once, since the robot and its goal are on different islands.
    IslandRefusal,
    /// The cells and doors of a room were listed.
    RoomSurvey,
    /// A room was copied from one like it.
    RoomCopy,
    /// A room's moves changed.
    RoomDrop,
    /// A scan of all markers answered a query.
    MarkerScan,
    /// The marker index answered a query.
    MarkerLookup,
}

impl SearchEvent {
    /// Its name in `snake_case`.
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
