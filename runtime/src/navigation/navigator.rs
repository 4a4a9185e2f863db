//! The owner of all search caches, which keeps them in step with the world.

use std::ops::Range;
use std::sync::{Mutex, OnceLock};

use crate::locks::{get_exclusive, lock};
use crate::navigation::change_stamps::ChangeStamps;
use crate::navigation::field::{BandRepairs, FieldCaches};
use crate::navigation::markers::MarkerIndex;
use crate::navigation::searcher::{Scratch, SharedCaches};
use crate::navigation::{SearchCounts, SearchEvent, Searcher, Tuning};
use crate::parallel;
use crate::settings::{Engine, Settings};
use crate::world::{Bands, Change, Point, World};

/// Each round takes a repair half a band further. One that goes further still is quicker on one thread.
const MAX_SEAM_ROUNDS: usize = 5;

/// Answers searches. All that it holds is a cache or working memory, never part of the state.
pub(crate) struct Navigator {
    shared: SharedCaches,
    /// One for each thread.
    scratches: Vec<Mutex<Scratch>>,
    followers: Vec<BandFollower>,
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
            followers: Vec::new(),
        }
    }

    /// Takes the world's changes, and follows them in each of the bands. Runs before robots think.
    #[inline]
    pub fn update(&mut self, world: &mut World, robots: usize, bands: &Bands) {
        self.shared.robots = robots;
        let changes = &world.ledger.changes;
        if !changes.is_empty() {
            self.shared.version += u64::from(changes.iter().any(|change| change.may_alter_walks()));
            if self.shared.tuning != Tuning::Never {
                self.follow(world, bands);
            }
            world.ledger.changes.clear();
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

    fn follow(&mut self, world: &World, bands: &Bands) {
        let (grid, changes, shared) = (world.grid(), &world.ledger.changes, &mut self.shared);
        if changes.contains(&Change::Marker) {
            shared.markers = MarkerIndex::default();
        }
        if shared.version > 0 && shared.stamps.is_none() {
            shared.stamps = Some(ChangeStamps::new(grid, shared.tuning.stamp_bits()));
        }
        for scratch in &mut self.scratches {
            shared.fields.credit(std::mem::take(&mut get_exclusive(scratch).field_sizes));
        }
        shared.fields.prepare_repairs(world);

        let whole = Bands::default();
        let bands = if changes.len() < shared.tuning.min_shared_changes() { &whole } else { bands };
        self.followers.resize_with(self.followers.len().max(bands.len()), BandFollower::default);
        let followers = &mut self.followers[..bands.len()];
        for (cell, &change) in changes.iter().filter_map(|change| Some((change.cell()?, change))) {
            followers[bands.index_of(grid.foot(cell))].changes.push(change);
        }
        let tasks = followers.iter_mut().zip(bands.feet(grid));
        parallel::for_each(tasks.collect(), |(follower, feet), _| follower.follow(world, shared, feet));

        let counts = &mut get_exclusive(&mut self.scratches[0]).effort.counts;
        if let Some(hierarchy) = shared.hierarchy.get_mut() {
            let outdated = followers.iter_mut().flat_map(|follower| follower.outdated.drain(..));
            outdated.for_each(|point| hierarchy.drop_cluster_of(point, counts));
        }
        let mut repairs: Vec<_> = followers.iter_mut().map(|follower| &mut follower.repairs).collect();
        repair_seams(shared, world, (bands, &mut repairs), counts);
        shared.fields.charge_repairs(world, &mut repairs, counts);
    }
}

/// Repairs the cells that the bands have left over. As long as those are many, rounds alternate between bands that
/// straddle the borders and the bands themselves. One thread does the rest.
fn repair_seams(
    shared: &SharedCaches,
    world: &World,
    (bands, repairs): (&Bands, &mut [&mut BandRepairs]),
    counts: &mut SearchCounts,
) {
    let left_overs =
        |repairs: &[&mut BandRepairs]| repairs.iter().map(|band| band.left_overs()).sum::<usize>();
    let mut round = |bands: &Bands, repairs: &mut [&mut BandRepairs]| {
        counts.note(SearchEvent::FieldSeam);
        shared.fields.take_left_overs(world.grid(), bands, repairs);
        let tasks = repairs.iter_mut().zip(bands.feet(world.grid()));
        parallel::for_each(tasks.collect(), |(band, feet), _| shared.fields.repair_band(world, feet, band));
    };
    if bands.len() > 2 {
        let borders = bands.around_cuts(world.grid());
        for bands in [&borders, bands].into_iter().cycle().take(MAX_SEAM_ROUNDS) {
            if left_overs(repairs) <= shared.tuning.min_shared_changes() {
                break;
            }
            round(bands, repairs);
        }
    }
    if left_overs(repairs) > 0 {
        round(&Bands::default(), repairs);
    }
}

/// Follows the changes in one band of the world. Its buffers last from one tick to the next.
#[derive(Default)]
#[repr(align(128))]
struct BandFollower {
    changes: Vec<Change>,
    /// A cell of each cluster that is to be dropped.
    outdated: Vec<Point>,
    repairs: BandRepairs,
}

impl BandFollower {
    fn follow(&mut self, world: &World, shared: &SharedCaches, feet: Range<u32>) {
        for change in self.changes.iter().filter(|change| change.may_alter_walks()) {
            if let Some((stamps, cell)) = shared.stamps.as_ref().zip(change.cell()) {
                stamps.note(world.grid().column(cell), shared.version);
            }
            if let (&Change::Moves { cell_index, .. }, Some(hierarchy)) = (change, shared.hierarchy.get()) {
                self.outdated.extend(hierarchy.outdated_by(world, cell_index));
            }
        }
        shared.fields.take_changes(&self.changes, &mut self.repairs);
        shared.fields.repair_band(world, feet, &mut self.repairs);
        self.changes.clear();
    }
}
