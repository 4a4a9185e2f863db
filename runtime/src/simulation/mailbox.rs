//! The requests of one chunk of robots, on their way to the threads that have the world's bands, and back.

use crate::engine::abi::Intent;
use crate::navigation::Searcher;
use crate::program::Action;
use crate::robot::{Planning, Request, RobotMut};
use crate::simulation::swarm::Robots;
use crate::world::{Bands, Grid};

/// Requests are sorted this many at a time.
const SORTED_AT_ONCE: usize = u8::MAX as usize;

/// About as many requests are handled while a cache line comes from memory.
pub(super) const PREFETCH_DISTANCE: usize = 12;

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
        mut robots: Robots,
        intents: &[Intent],
        searcher: Option<&mut Searcher>,
        (grid, bands): (&Grid, &Bands),
    ) {
        let requests = if let [only] = &mut self.by_band[..] { only } else { &mut self.unsent };
        if let Some(searcher) = searcher {
            self.has_plans = true;
            for intents in intents.chunks(SORTED_AT_ONCE) {
                plan(robots.reborrow(), intents, requests, searcher);
            }
        } else {
            requests.extend(
                intents
                    .iter()
                    .map(|intent| robots.get(intent.robot()).body.request(intent.robot(), Action::Step)),
            );
        }
        if !self.unsent.is_empty() {
            self.send(grid, bands);
        }
    }

    /// Gives each robot its request back, once that has been carried out.
    #[inline]
    pub fn deliver(&mut self, mut robots: Robots, grid: &Grid) {
        let tick = self.tick;
        for requests in &mut self.by_band {
            if self.has_plans {
                for (index, request) in requests.iter().enumerate() {
                    // Each walk is a block of its own on the heap, which the processor cannot foresee.
                    if let Some(later) = requests.get(index + PREFETCH_DISTANCE) {
                        robots.get(later.robot).nav.walk.prefetch_first_move();
                    }
                    robots.get(request.robot).finish(request, tick, grid);
                }
            } else {
                requests.iter().for_each(|request| robots.get(request.robot).body.finish_step(request));
            }
            requests.clear();
        }
    }

    fn send(&mut self, grid: &Grid, bands: &Bands) {
        for &request in &self.unsent {
            self.by_band[bands.index_of(grid.foot(request.cell))].push(request);
        }
        self.unsent.clear();
    }
}

/// Adds the planned request for each intent.
fn plan(mut robots: Robots, intents: &[Intent], requests: &mut Vec<Request>, searcher: &mut Searcher) {
    let (world, first, mut sorted) = (searcher.world, requests.len(), SortedIndices::new());
    requests.extend(intents.iter().enumerate().map(|(index, intent)| {
        let robot = robots.get(intent.robot());
        sorted.push_if(true, robot.planning(intent.action()), index as u8);
        robot.body.request(robot.id, intent.action())
    }));
    let requests = &mut requests[first..];
    for &index in sorted.of(Planning::Cell) {
        RobotMut::choose_cell(&mut requests[usize::from(index)], world);
    }
    for place in 0..sorted.of(Planning::GivingWay).len() {
        let index = sorted.of(Planning::GivingWay)[place];
        let request = &mut requests[usize::from(index)];
        let has_move = robots.get(request.robot).give_way(request, world);
        sorted.push_if(!has_move, Planning::Route, index);
    }
    for &index in sorted.of(Planning::Route) {
        let request = &mut requests[usize::from(index)];
        robots.get(request.robot).take_route(request, searcher);
    }
}

/// The indices of some requests, by the planning that they need.
struct SortedIndices {
    indices: [[u8; 256]; 4],
    counts: [u8; 4],
}

impl SortedIndices {
    #[inline(always)]
    fn new() -> Self {
        Self { indices: [[0; _]; _], counts: [0; _] }
    }

    /// It takes no branch.
    #[inline(always)]
    fn push_if(&mut self, condition: bool, planning: Planning, index: u8) {
        let count = &mut self.counts[planning as usize];
        self.indices[planning as usize][usize::from(*count)] = index;
        *count += u8::from(condition);
    }

    #[inline(always)]
    fn of(&self, planning: Planning) -> &[u8] {
        &self.indices[planning as usize][..self.counts[planning as usize].into()]
    }
}
