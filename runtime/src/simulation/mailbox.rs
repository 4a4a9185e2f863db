//! The requests of one chunk of robots, on their way to the threads that have the world's bands, and back.

use crate::engine::abi::Intent;
use crate::navigation::Searcher;
use crate::robot::{Finishing, Planning, Request};
use crate::simulation::swarm::SwarmSlice;
use crate::world::{Bands, Grid};

/// Requests are sorted this many at a time.
const SORTED_AT_ONCE: usize = 256;

/// It has cache lines of its own, since the next one may be another thread's.
#[derive(Debug, Default)]
#[repr(align(128))]
pub(super) struct Mailbox {
    /// For each band, the requests of the robots in it, in their order.
    pub by_band: Vec<Vec<Request>>,
    /// The tick that they are of.
    tick: u64,
    /// Whether any of them is more than a `step`.
    has_plans: bool,
    /// Requests that are yet to go to their bands.
    unsent: Vec<Request>,
    sorted: SortedIndices,
}

impl Mailbox {
    /// Gets ready for the requests of a tick. It must be empty.
    #[inline]
    pub fn open(&mut self, tick: u64, bands: &Bands) {
        (self.tick, self.has_plans) = (tick, false);
        self.by_band.resize_with(bands.len(), Vec::new);
    }

    /// Takes the requests of actions. Without a `searcher` to plan them, they must all be `step`s.
    #[inline]
    pub fn post(
        &mut self,
        robots: &mut SwarmSlice,
        intents: &[Intent],
        searcher: Option<&mut Searcher>,
        (grid, bands): (&Grid, &Bands),
    ) {
        let requests = if let [only] = &mut self.by_band[..] { only } else { &mut self.unsent };
        let first = requests.len();
        requests.extend(
            intents.iter().map(|intent| robots.body(intent.robot()).request(intent.robot(), intent.action())),
        );
        if let Some(searcher) = searcher {
            self.has_plans = true;
            for (requests, intents) in
                requests[first..].chunks_mut(SORTED_AT_ONCE).zip(intents.chunks(SORTED_AT_ONCE))
            {
                plan(robots, (requests, intents), searcher, &mut self.sorted);
            }
        }
        for request in self.unsent.drain(..) {
            self.by_band[bands.index_of(grid.foot(request.cell))].push(request);
        }
    }

    /// Gives each robot its request back, once that has been carried out.
    #[inline]
    pub fn deliver(&mut self, robots: &mut SwarmSlice, grid: &Grid) {
        for requests in &mut self.by_band {
            if self.has_plans {
                requests
                    .chunks(SORTED_AT_ONCE)
                    .for_each(|requests| finish(robots, requests, (self.tick, grid), &mut self.sorted));
            } else {
                requests.iter().for_each(|request| _ = robots.body(request.robot).take_reply(request));
            }
            requests.clear();
        }
    }
}

fn plan(
    robots: &mut SwarmSlice,
    (requests, intents): (&mut [Request], &[Intent]),
    searcher: &mut Searcher,
    sorted: &mut SortedIndices,
) {
    let world = searcher.world;
    sorted.sort(intents.iter().map(|intent| robots.robot(intent.robot()).planning(intent.action()) as usize));
    for index in sorted.of(Planning::NextMove as usize) {
        robots.robot(requests[index].robot).take_next_move(&mut requests[index]);
    }
    for index in sorted.of(Planning::Cell as usize) {
        robots.robot(requests[index].robot).choose_cell(&mut requests[index], world);
    }
    for place in 0..sorted.counts[Planning::GivingWay as usize] {
        let index = sorted.indices[Planning::GivingWay as usize][place].into();
        let request: &mut Request = &mut requests[index];
        let has_move = robots.robot(request.robot).give_way(request, world);
        sorted.push_if(!has_move, Planning::Route as usize, index);
    }
    for index in sorted.of(Planning::Route as usize) {
        robots.robot(requests[index].robot).take_route(&mut requests[index], searcher);
    }
}

fn finish(
    robots: &mut SwarmSlice,
    requests: &[Request],
    (tick, grid): (u64, &Grid),
    sorted: &mut SortedIndices,
) {
    sorted.sort(requests.iter().map(|request| robots.body(request.robot).take_reply(request) as usize));
    let with = |finishing: Finishing| sorted.of(finishing as usize).map(|index| &requests[index]);
    for request in with(Finishing::Moved) {
        robots.robot(request.robot).go_on(request);
    }
    for request in with(Finishing::Jammed) {
        let mut robot = robots.robot(request.robot);
        robot.note_jam(tick);
        robot.end_walk(request, grid);
    }
    for request in with(Finishing::Ended) {
        robots.robot(request.robot).end_walk(request, grid);
    }
}

/// The indices of some requests, by what they need.
#[derive(Debug)]
struct SortedIndices {
    indices: [[u8; SORTED_AT_ONCE]; 5],
    counts: [usize; 5],
}

impl Default for SortedIndices {
    fn default() -> Self {
        Self { indices: [[0; _]; _], counts: [0; _] }
    }
}

impl SortedIndices {
    #[inline(always)]
    fn sort(&mut self, needs: impl Iterator<Item = usize>) {
        self.counts = [0; _];
        needs.enumerate().for_each(|(index, need)| self.push_if(true, need, index));
    }

    /// It takes no branch.
    #[inline(always)]
    fn push_if(&mut self, condition: bool, need: usize, index: usize) {
        self.indices[need][self.counts[need] % SORTED_AT_ONCE] = index as u8;
        self.counts[need] += usize::from(condition);
    }

    #[inline(always)]
    fn of(&self, need: usize) -> impl Iterator<Item = usize> {
        self.indices[need][..self.counts[need]].iter().map(|&index| index.into())
    }
}
