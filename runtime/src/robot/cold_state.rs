//! The part of a robot that is rarely touched: its log, its errors and its data stacks.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::program::limits::{LOG_LINES, MEM};

/// A mistake that a script makes while it runs. The robot records it and goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
pub enum RuntimeError {
    /// `/` or `%` by 0.
    DivisionByZero,
    /// A `mem` index outside 0 to 63.
    MemoryIndex(i32),
    /// A sensor or `turn` got no direction.
    InvalidDirection(i32),
    /// `find` got no material, part or marker.
    InvalidFindTarget(i32),
    /// `gosub` with 128 calls open.
    CallStackOverflow,
    /// `return` with no call open.
    ReturnWithoutGosub,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ColdState {
    /// The data stacks of a statement that the budget has cut. Generated code never needs them.
    pub numbers: Vec<i32>,
    pub texts: Vec<String>,
    pub log: VecDeque<String>,
    pub errors: u64,
    pub last_error: Option<RuntimeError>,
    pub overruns: u64,
    /// Keeps `mem` while the robot runs a program that never names it.
    pub idle_mem: Option<Box<[i32; MEM]>>,
}

impl ColdState {
    /// Adds a line to the log, and gives back the one that it pushes out.
    pub fn log(&mut self, line: String) -> Option<String> {
        let oldest = if self.log.len() == LOG_LINES { self.log.pop_front() } else { None };
        self.log.push_back(line);
        oldest
    }
}
