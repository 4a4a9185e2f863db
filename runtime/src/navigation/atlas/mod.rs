//! Long walks to one place, on any ground: a search that crosses a room of some hundred cells in one step.
//!
//! [`rooms`] cuts the world up, [`shape`] knows the distances within a room, [`chart`] searches and says
//! why that gives the best walk, and [`islands`] refuses hopeless searches. This file keeps charts for
//! later searches, and the accounts: the atlas may spend what it has saved, and a small share of what
//! plain searches have cost. Each thread has an atlas of its own, so none waits for another.

mod chart;
mod islands;
mod rooms;
mod shape;
mod twins;

use rustc_hash::FxHashMap;

use crate::navigation::goal::Trip;
use crate::navigation::{Attempt, GaveUp, Goal, Route, SearchCounts, SearchEvent, Tuning};
use crate::world::{CellIndex, Change, World};
use chart::{Chart, Commission, Table};
use islands::Islands;
use rooms::{Rooms, SURVEY_COST};

/// The atlas may spend one part in this many of the work of plain searches.
const PLAIN_WORK_PER_CREDIT: i64 = 12;
/// So that it gets going, it may match the first of that work in full, up to a few milliseconds' worth.
const GRANT: i64 = 500_000;
/// The credit that a search needs to start: enough to survey a few rooms.
const LEAST_CREDIT: i64 = 8_192;
/// A pen of up to this many cells is made an island even without credit.
const SMALL_PEN: usize = 2_048;
/// A first chart goes this far beyond what is needed, so that it still serves after a few sidesteps.
const FIRST_MARGIN: u32 = 4;
/// The memory for the rooms of all threads, and for one thread's. An atlas that is full starts again.
/// The limit also keeps the numbers of rooms within their bits.
const TOTAL_BYTES: usize = 512 << 20;
const MOST_BYTES: usize = 96 << 20;
/// The memory for one thread's charts.
const CHART_BYTES: usize = 8 << 20;

pub(super) struct Atlas {
    rooms: Rooms,
    islands: Islands,
    table: Table,
    /// The latest chart for each goal, and the number of rooms dropped when it was last found valid.
    charts: FxHashMap<Goal, (Chart, u64)>,
    chart_bytes: usize,
    rooms_dropped: u64,
    /// The chart under way, and the acceptable cells of the search under way.
    draft: Chart,
    ends: Vec<CellIndex>,
    credit: i64,
    /// What is left of [`GRANT`].
    grant: i64,
    byte_limit: usize,
}

impl Atlas {
    pub fn new(tuning: Tuning, threads: usize) -> Self {
        // Small cubes give the small worlds of tests many rooms.
        let (side_bits, credit) = if tuning == Tuning::Always { (2, i64::MAX / 2) } else { (4, 0) };
        Self {
            rooms: Rooms::new(side_bits),
            islands: Islands::default(),
            table: Table::default(),
            charts: FxHashMap::default(),
            chart_bytes: 0,
            rooms_dropped: 0,
            draft: Chart::default(),
            ends: Vec::new(),
            credit,
            grant: GRANT,
            byte_limit: (TOTAL_BYTES / threads).min(MOST_BYTES),
        }
    }

    /// Whether it has a chart for a goal that will probably answer, sooner than any other method could.
    pub fn has_chart_for(&self, goal: Goal) -> bool {
        self.credit >= LEAST_CREDIT
            && self.charts.get(&goal).is_some_and(|&(_, checked_at)| checked_at == self.rooms_dropped)
    }

    /// Whether it is known that no walk leads from a cell to any of `ends`.
    pub fn refuses(&mut self, from: CellIndex, ends: &[CellIndex]) -> bool {
        let is_hopeless = ends.iter().all(|&end| self.islands.are_apart(&self.rooms, from, end));
        if is_hopeless {
            self.earn(self.islands.area_around(&self.rooms, from).unwrap_or(0));
        }
        is_hopeless
    }

    /// Gives the end of the best walk to one of `ends`, and makes `route` that walk.
    pub fn best_walk(
        &mut self,
        world: &World,
        (trip, ends): (&Trip, &[CellIndex]),
        route: &mut Route,
        total_work: &mut u64,
        counts: &mut SearchCounts,
    ) -> Attempt {
        ends.clone_into(&mut self.ends);
        let mut work = 0;
        let attempt = self.walk_by_chart(world, trip, route, &mut work, counts);
        self.credit -= work as i64;
        *total_work += work;
        attempt
    }

    pub fn note_plain_search(&mut self, work: usize) {
        let granted = self.grant.min(work as i64);
        self.grant -= granted;
        self.credit += granted + (work as i64 - granted) / PLAIN_WORK_PER_CREDIT;
    }

    /// Learns that a robot cannot leave some cells. A search from its goal might take long to find out.
    pub fn note_pen(&mut self, world: &World, from: CellIndex, cells: usize, counts: &mut SearchCounts) {
        if cells <= SMALL_PEN && self.credit >= 0 {
            let mut work = 0;
            self.find_island(
                world,
                from,
                2 * SURVEY_COST * cells as u64 + LEAST_CREDIT as u64,
                &mut work,
                counts,
            );
            self.credit -= work as i64;
        }
    }

    /// Drops the rooms whose moves have changed, and their neighbours, whose doors may have.
    pub fn follow(&mut self, world: &World, changes: &[Change], counts: &mut SearchCounts) {
        if self.rooms.len() == 0 {
            return;
        }
        for &change in changes {
            let Change::Moves(spot) = change else { continue };
            for near in world.moves_from(spot).map(|(_, next)| next).into_iter().chain([spot]) {
                if let Some(room) = self.rooms.drop_room_of(near) {
                    counts.note(SearchEvent::RoomDrop);
                    self.islands.end_that_of(&room);
                    self.rooms_dropped += 1;
                }
            }
        }
    }

    fn walk_by_chart(
        &mut self,
        world: &World,
        trip: &Trip,
        route: &mut Route,
        work: &mut u64,
        counts: &mut SearchCounts,
    ) -> Attempt {
        let (distance, area) = match self.consult_old_chart(trip, work) {
            Ok(known) => {
                counts.note(SearchEvent::ChartReused);
                known
            }
            Err(margin) => self.draw_chart(world, trip, margin, work, counts)?,
        };
        let Some(length) = distance else {
            // Once the robot's own island is known too, changes near the goal no longer matter.
            self.find_island(world, trip.from, 2 * *work, work, counts);
            return Ok(None);
        };
        // On open ground plain search covers twice the square of the length, and the chart's rooms too.
        self.earn(area.min(u64::from(length).pow(2)));
        *work += u64::from(length);
        let (chart, _) = self.charts.get_mut(&trip.goal).ok_or(GaveUp)?;
        self.chart_bytes -= chart.bytes();
        let end = self.table.walk(chart, (world, &self.rooms), trip.from, length, route);
        self.chart_bytes += chart.bytes();
        Ok(Some(end))
    }

    /// The robot's distance and the chart's area, or else the margin for a new chart. A goal that robots
    /// head for from many places gets ever wider charts, until one serves them all.
    fn consult_old_chart(&mut self, trip: &Trip, work: &mut u64) -> Result<(Option<u32>, u64), u32> {
        let (chart, checked_at) = self.charts.get_mut(&trip.goal).ok_or(FIRST_MARGIN)?;
        let is_intact = *checked_at == self.rooms_dropped
            || chart.rooms().all(|room| !self.rooms.room(room).cells.is_empty());
        if !is_intact || chart.ends != self.ends {
            return Err(FIRST_MARGIN);
        }
        *checked_at = self.rooms_dropped;
        self.table.lay_out(chart, work);
        let distance = self.table.distance(chart, &self.rooms, trip.from);
        if chart.vouches_for(distance, trip.start) {
            Ok((distance, chart.area))
        } else {
            Err(2 * chart.margin)
        }
    }

    fn draw_chart(
        &mut self,
        world: &World,
        trip: &Trip,
        margin: u32,
        work: &mut u64,
        counts: &mut SearchCounts,
    ) -> Result<(Option<u32>, u64), GaveUp> {
        if self.credit < LEAST_CREDIT {
            return Err(GaveUp);
        } else if self.rooms.bytes() + self.islands.bytes() > self.byte_limit {
            self.start_again();
        }
        let (work_limit, byte_limit) = (self.credit as u64, self.byte_limit);
        let commission =
            Commission { ends: &self.ends, origin: Some(trip.from), margin, work_limit, byte_limit };
        self.table.draw(&mut self.draft, &commission, (world, &mut self.rooms), work, counts)?;
        counts.note(SearchEvent::ChartDrawn);
        let distance = self.table.distance(&self.draft, &self.rooms, trip.from);
        if distance.is_none() {
            self.islands.add(&self.draft, &mut self.rooms);
        }
        if self.chart_bytes > CHART_BYTES {
            self.charts.clear();
            self.chart_bytes = 0;
        }
        self.chart_bytes += self.draft.bytes();
        let replaced = self.charts.insert(trip.goal, (self.draft.clone(), self.rooms_dropped));
        self.chart_bytes -= replaced.map_or(0, |(chart, _)| chart.bytes());
        Ok((distance, self.draft.area))
    }

    /// Finds the island of a cell, if that takes no more than `allowance`.
    fn find_island(
        &mut self,
        world: &World,
        spot: CellIndex,
        allowance: u64,
        work: &mut u64,
        counts: &mut SearchCounts,
    ) {
        if self.islands.area_around(&self.rooms, spot).is_some() || self.rooms.bytes() > self.byte_limit {
            return;
        }
        let (work_limit, byte_limit) = (*work + allowance, self.byte_limit);
        let commission = Commission { ends: &[spot], origin: None, margin: 0, work_limit, byte_limit };
        if self.table.draw(&mut self.draft, &commission, (world, &mut self.rooms), work, counts).is_ok() {
            self.islands.add(&self.draft, &mut self.rooms);
        }
    }

    fn earn(&mut self, saving: u64) {
        self.credit = self.credit.saturating_add_unsigned(saving).min(i64::MAX / 2);
    }

    fn start_again(&mut self) {
        self.rooms.clear();
        self.charts.clear();
        (self.islands, self.chart_bytes) = (Islands::default(), 0);
    }
}
