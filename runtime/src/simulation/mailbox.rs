//! The requests of one chunk of robots, on their way to the threads that have the world's bands, and back.

use crate::engine::abi::Intent;
use crate::navigation::Searcher;
use crate::robot::Request;
use crate::simulation::swarm::SwarmSlice;
use crate::world::Bands;

/// Its own cache lines, since the next one may be another thread's.
#[derive(Debug, Default)]
#[repr(align(128))]
pub(super) struct Mailbox {
    /// For each band, the requests of the robots in it, in their order.
    pub by_band: Vec<Vec<Request>>,
    /// The tick that they are of.
    tick: u64,
}

impl Mailbox {
    /// Gets ready for the requests of a tick. It must be empty.
    pub fn open(&mut self, tick: u64, bands: &Bands) {
        self.tick = tick;
        self.by_band.resize_with(bands.len(), Vec::new);
    }

    /// Plans actions, and takes their requests.
    #[inline]
    pub fn post(
        &mut self,
        robots: &mut SwarmSlice,
        intents: impl Iterator<Item = Intent>,
        searcher: &mut Searcher,
        bands: &Bands,
    ) {
        let grid = searcher.world.grid();
        for intent in intents {
            let mut robot = robots.robot(intent.robot());
            robot.plan(searcher, intent.action());
            if let Ok(request) = robot.request(grid, intent.action()) {
                self.by_band[bands.index_of(grid.foot(request.cell))].push(request);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.by_band.iter().all(Vec::is_empty)
    }

    /// Gives each robot its request back, once that has been carried out.
    #[inline]
    pub fn deliver(&mut self, robots: &mut SwarmSlice) {
        for requests in &mut self.by_band {
            for request in &*requests {
                robots.robot(request.robot).finish(request, self.tick);
            }
            requests.clear();
        }
    }
}
