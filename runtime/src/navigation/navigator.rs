//! The owner of all search caches, which keeps them in step with the world.

use std::sync::{Mutex, OnceLock};

use crate::navigation::change_stamps::ChangeStamps;
use crate::navigation::field::FieldCaches;
use crate::navigation::markers::MarkerIndex;
use crate::navigation::searcher::{Scratch, SharedCaches};
use crate::navigation::{SearchCounts, Searcher, Tuning, get_exclusive, lock};
use crate::settings::{Engine, Settings};
use crate::world::{Change, World};

/// Answers searches. All that it holds is a cache or working memory, never part of the state.
pub(crate) struct Navigator {
    shared: SharedCaches,
    /// One for each thread.
    scratches: Vec<Mutex<Scratch>>,
}

impl Navigator {
    pub fn new(settings: Settings) -> Self {
        let tuning = match settings.engine {
            Engine::Interp => Tuning::Never,
            Engine::Jit if settings.eager => Tuning::Always,
            Engine::Jit => Tuning::WhenItPays,
        };
        Self {
            shared: SharedCaches {
                tuning,
                version: 0,
                robots: 0,
                stamps: None,
                fields: FieldCaches::new(tuning),
                hierarchy: OnceLock::new(),
                markers: MarkerIndex::default(),
            },
            scratches: (0..settings.threads.get()).map(|_| Mutex::default()).collect(),
        }
    }

    /// Takes note of how the world has changed. Runs before robots think.
    #[inline]
    pub fn update(&mut self, world: &World, changes: &[Change], robots: usize) {
        self.shared.robots = robots;
        self.shared.version += u64::from(changes.iter().any(|change| change.may_alter_walks()));
        if !changes.is_empty() && self.shared.tuning != Tuning::Never {
            self.follow(world, changes);
        }
        if let Some(hierarchy) = self.shared.hierarchy.get_mut() {
            hierarchy.limit_memory(robots, &mut get_exclusive(&mut self.scratches[0]).effort.counts);
        }
    }

    /// The means for one thread to search while the world stands still.
    pub fn searcher<'a>(&'a self, world: &'a World, thread: usize) -> Searcher<'a> {
        Searcher::new(world, &self.shared, lock(&self.scratches[thread]))
    }

    pub fn counts(&self) -> SearchCounts {
        let mut counts = SearchCounts::default();
        for scratch in &self.scratches {
            counts += lock(scratch).effort.counts;
        }
        counts
    }

    fn follow(&mut self, world: &World, changes: &[Change]) {
        if changes.contains(&Change::Marker) {
            self.shared.markers = MarkerIndex::default();
        }
        let SharedCaches { tuning, version, stamps, fields, hierarchy, .. } = &mut self.shared;
        for scratch in &mut self.scratches {
            fields.credit(std::mem::take(&mut get_exclusive(scratch).field_sizes));
        }
        let counts = &mut get_exclusive(&mut self.scratches[0]).effort.counts;
        for &change in changes.iter().filter(|it| it.may_alter_walks()) {
            let (Change::Moves(cell) | Change::Goals { cell_index: cell, .. }) = change else { continue };
            stamps
                .get_or_insert_with(|| ChangeStamps::new(world.grid(), tuning.stamp_bits()))
                .note(world.grid().column(cell), *version);
            if let (Change::Moves(_), Some(hierarchy)) = (change, hierarchy.get_mut()) {
                for point in hierarchy.outdated_by(world, cell).collect::<Vec<_>>() {
                    hierarchy.drop_cluster_of(point, counts);
                }
            }
        }
        fields.follow(world, changes, counts);
    }
}
