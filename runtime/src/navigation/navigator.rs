//! The owner of all search caches, which keeps them in step with the world.

use std::sync::Mutex;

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
        let threads = settings.threads.get();
        Self {
            shared: SharedCaches {
                tuning,
                fields: FieldCaches::new(tuning),
                markers: MarkerIndex::default(),
            },
            scratches: (0..threads).map(|_| Mutex::new(Scratch::new(tuning, threads))).collect(),
        }
    }

    /// Takes note of how the world has changed. Runs before robots think.
    #[inline]
    pub fn update(&mut self, world: &World, changes: &[Change]) {
        if !changes.is_empty() && self.shared.tuning != Tuning::Never {
            self.follow(world, changes);
        }
    }

    /// The means for one thread to search while the world stands still.
    pub fn searcher<'a>(&'a self, world: &'a World, thread: usize) -> Searcher<'a> {
        Searcher::new(world, &self.shared, lock(&self.scratches[thread]))
    }

    pub fn counts(&self) -> SearchCounts {
        let mut counts = SearchCounts::default();
        for scratch in &self.scratches {
            counts += lock(scratch).counts;
        }
        counts
    }

    fn follow(&mut self, world: &World, changes: &[Change]) {
        if changes.contains(&Change::Marker) {
            self.shared.markers = MarkerIndex::default();
        }
        for scratch in &mut self.scratches {
            let Scratch { hierarchy, field_sizes, counts, .. } = get_exclusive(scratch);
            self.shared.fields.credit(std::mem::take(field_sizes));
            hierarchy.follow(world, changes, counts);
        }
        self.shared.fields.follow(world, changes, &mut get_exclusive(&mut self.scratches[0]).counts);
    }
}
