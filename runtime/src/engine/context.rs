//! What a thread needs in order to run scripts.

use crate::engine::abi::Context;
use crate::engine::{ThinkOutput, search_calls};
use crate::navigation::Searcher;
use crate::program::limits::BUDGET;
use crate::value::Direction;
use crate::world::{Move, Slope, World};

/// What one thread thinks with during one tick.
pub(crate) struct ThinkContext<'a> {
    pub tick: u64,
    pub searcher: Searcher<'a>,
    pub output: &'a mut ThinkOutput,
    /// What generated code is called with.
    pub(super) abi: Context,
    /// The stack of numbers of the robot that is being interpreted.
    pub(super) numbers: Vec<i32>,
}

impl<'a> ThinkContext<'a> {
    /// Robots may run up to `ticks_ahead` ticks early, since nobody will look at them before then.
    pub fn new(searcher: Searcher<'a>, output: &'a mut ThinkOutput, tick: u64, ticks_ahead: u64) -> Self {
        let abi = abi_context(searcher.world, ticks_ahead as i32 * BUDGET);
        Self { tick, searcher, numbers: std::mem::take(&mut output.spare_numbers), output, abi }
    }

    /// Adds what searches and generated code have done to the output's work.
    pub fn finish(self) {
        self.output.spare_numbers = self.numbers;
        self.output.work.native_ops += self.abi.ops_run.max(0).cast_unsigned();
        self.output.work.searched_cells += self.searcher.work();
    }
}

/// The context of generated code, as far as it is the same for all robots.
fn abi_context(world: &World, slack: i32) -> Context {
    let grid = world.grid();
    Context {
        sensors: world.tables.sensors.each_ref().map(|table| table.as_ptr()),
        ahead: [0, 1, 2, 3].map(|way| grid.offset(Move::new(Direction::from_quarters(way), Slope::Level))),
        row: grid.row,
        layer: grid.layer,
        searches: search_calls::FUNCTIONS,
        search_state: std::ptr::null_mut(),
        body: std::ptr::null_mut(),
        bodies_end: std::ptr::null(),
        nav_states: std::ptr::null(),
        frame: std::ptr::null_mut(),
        intents: std::ptr::null_mut(),
        robot: 0,
        slack,
        left: 0,
        ops_run: 0,
    }
}
