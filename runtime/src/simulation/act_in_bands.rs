//! The act phase on many threads, with the same result as on one.
//!
//! An action depends on two columns only: its robot's, and the one ahead. Actions with no column in common can
//! change places. So a thread takes a band of the world, and carries out its requests in the robots' order. It
//! puts off any that comes near another band, and any later one that shares a column with one that it has put off.
//! Those are carried out afterwards, again in order: in bands around the borders, and the last few on one thread.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::parallel;
use crate::robot::Request;
use crate::simulation::Simulation;
use crate::simulation::act::{carry_out, prefetching};
use crate::simulation::progress::ProgressFlags;
use crate::world::{Bands, CHANGE_RADIUS, Grid, Ledger, World, WorldPart};

/// Fewer requests than this are carried out sooner than threads could be given them.
const MIN_SHARED_REQUESTS: usize = 512;

impl Simulation {
    /// Carries out the requests in the mailboxes.
    pub(super) fn act_in_bands(&mut self) -> ProgressFlags {
        let Self { world, outputs, bands, ledgers, settings, .. } = self;
        let mut lists: Vec<_> = (0..bands.len()).map(|_| Vec::with_capacity(outputs.len())).collect();
        for output in outputs {
            lists
                .iter_mut()
                .zip(&mut output.mailbox.by_band)
                .for_each(|(list, requests)| list.push(&mut requests[..]));
        }
        let mut progress = ProgressFlags::default();
        let mut put_off = act_round(world, (bands, ledgers), lists, |slices| slices, &mut progress);
        if bands.len() > 2 && (settings.eager || put_off.len() >= MIN_SHARED_REQUESTS) {
            let borders = bands.around_cuts(world.grid());
            let mut lists: Vec<_> = (0..borders.len()).map(|_| Vec::new()).collect();
            for request in put_off {
                lists[borders.index_of(world.grid().foot(request.cell))].push(request);
            }
            let one_by_one = |requests| in_order(requests).map(std::slice::from_mut);
            put_off = act_round(world, (&borders, ledgers), lists, one_by_one, &mut progress);
        }
        let mut world = world.whole();
        in_order(put_off).for_each(|request| carry_out(request, &mut world, &mut progress, &mut ()));
        progress
    }
}

/// The requests come in a few runs that are in order, which this sort merges.
fn in_order(mut requests: Vec<&mut Request>) -> impl Iterator<Item = &mut Request> {
    requests.sort_by_key(|request| request.robot);
    requests.into_iter()
}

/// Lets a thread carry out the requests of each band. Gives those that were put off.
fn act_round<'r, List: Send, Slices: IntoIterator<Item = &'r mut [Request]>>(
    world: &mut World,
    (bands, ledgers): (&Bands, &mut Vec<Ledger>),
    lists: Vec<List>,
    slices_of: impl Fn(List) -> Slices + Sync,
    progress: &mut ProgressFlags,
) -> Vec<&'r mut Request> {
    ledgers.resize_with(ledgers.len().max(bands.len()), Ledger::default);
    let mut results: Vec<_> = (0..bands.len()).map(|_| Default::default()).collect();
    world.in_parts(bands, ledgers, |parts| {
        let tasks = parts.into_iter().zip(lists).zip(&mut results);
        parallel::for_each(tasks.collect(), |((part, list), result), _| {
            *result = act_in_band(part, slices_of(list))
        });
    });
    results
        .into_iter()
        .flat_map(|(put_off, done)| {
            progress.add(done);
            put_off
        })
        .collect()
}

fn act_in_band<'r>(
    mut part: WorldPart,
    slices: impl IntoIterator<Item = &'r mut [Request]>,
) -> (Vec<&'r mut Request>, ProgressFlags) {
    let (mut conflicts, mut put_off, mut progress) =
        (Conflicts::new(part.grid, part.feet.clone()), Vec::new(), ProgressFlags::default());
    for requests in slices {
        prefetching(requests, &mut part, |request, part| {
            if conflicts.must_wait(request) {
                put_off.push(request);
            } else {
                carry_out(request, part, &mut progress, &mut ());
            }
        });
    }
    (put_off, progress)
}

/// Decides which requests of a band are put off.
struct Conflicts<'a> {
    grid: &'a Grid,
    band: Range<u32>,
    /// The columns of the requests that have been put off, by their feet.
    claimed: FxHashSet<u32>,
    /// The feet that are far from those, and from other bands. Nearly every robot is there.
    clear: Range<u32>,
}

impl<'a> Conflicts<'a> {
    fn new(grid: &'a Grid, band: Range<u32>) -> Self {
        let mut conflicts = Self { grid, band, claimed: FxHashSet::default(), clear: 0..0 };
        conflicts.clear = conflicts.inner(CHANGE_RADIUS + 1);
        conflicts
    }

    #[inline(always)]
    fn must_wait(&mut self, request: &Request) -> bool {
        !self.clear.contains(&self.grid.foot(request.cell)) && self.claim_if_in_conflict(request)
    }

    #[inline(never)]
    fn claim_if_in_conflict(&mut self, request: &Request) -> bool {
        let [own, ahead] = [request.cell, request.ahead(self.grid)].map(|cell| self.grid.foot(cell));
        // A robot of the next band may act on this one's outermost row.
        let rows_needed = if request.kind.handles_material() { CHANGE_RADIUS } else { 1 };
        let is_inside = self.inner(1).contains(&own) && self.inner(rows_needed).contains(&ahead);
        if is_inside && !self.claimed.contains(&own) && !self.claimed.contains(&ahead) {
            return false;
        }
        for foot in [own, ahead] {
            self.claimed.insert(foot);
            let row = self.grid.row.value;
            if foot < self.clear.start.midpoint(self.clear.end) {
                self.clear.start = self.clear.start.max(foot + row + 1);
            } else {
                self.clear.end = self.clear.end.min(foot.saturating_sub(row));
            }
        }
        true
    }

    /// The feet of the band, without some rows on each side on which it has a neighbour.
    fn inner(&self, rows: u32) -> Range<u32> {
        let (Range { start, end }, width) = (self.band.clone(), rows * self.grid.row.value);
        (if start == 0 { 0 } else { start + width })..(if end == self.grid.layer.value {
            end
        } else {
            end.saturating_sub(width)
        })
    }
}
