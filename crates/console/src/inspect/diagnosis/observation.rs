//! What one robot has been seen to do.

use rbsc_runtime::program::{Action, Pc};
use rbsc_runtime::view::{Body, Grid, RobotView};
use rbsc_runtime::{Failure, Outcome, Point, Query, RobotId, RuntimeError, Target};

/// A failure is no accident once it has happened this often.
const PERSISTENT: u32 = 3;

/// The most failures that are kept for a robot. A rare one makes way for a new one.
const MAX_FAILURES: usize = 8;

/// Giving way takes a jammed robot about half as far from where it is stopped.
const JAM_RADIUS: u32 = 16;

/// A jammed robot is stopped about once in this many ticks, when it gives way for longest.
const JAM_INTERVAL: u32 = 16;

/// Something that goes wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OpFailure {
    Search(Query),
    /// A `move_to` fails, since this robot stands in the cell.
    Taken(Query, RobotId),
    /// An action fails, and no robot is to blame.
    Action(Action, Failure),
    Blocked(Action, RobotId, Point),
    Error(RuntimeError),
}

/// A failure at one op.
#[derive(Clone, Copy, Debug)]
pub(super) struct FailureRecord {
    pub pc: Pc,
    pub failure: OpFailure,
    pub count: u32,
    /// The robot, just after the first time.
    pub body: Body,
}

pub(super) struct Observation {
    pub robot: RobotId,
    pub failures: Vec<FailureRecord>,
    pub has_moved: bool,
    pub has_taken: bool,
    pub has_dropped: bool,
    pub has_built: bool,
    pub has_arrived: bool,
    /// The `end` that it has run.
    pub end: Option<Pc>,
    /// The lowest and the highest op that it has run.
    pub span: (Pc, Pc),
    /// The lowest action, `turn` or `wait` that it has run.
    pub first_command: Option<Pc>,
    /// Its last search that found something, or the target that it already had.
    pub heading: Option<(Option<Query>, Target)>,
    /// The same, when a robot last stopped it.
    pub blocked_heading: Option<(Option<Query>, Target)>,
    pub ticks: u32,
    /// The `go`s that a robot has stopped.
    blocked_goes: u32,
    start: Point,
    /// How far it is from there.
    distance: u32,
}

impl Observation {
    pub fn new(robot: RobotId, view: &RobotView, grid: &Grid) -> Self {
        Self {
            robot,
            failures: Vec::new(),
            has_moved: false,
            has_taken: false,
            has_dropped: false,
            has_built: false,
            has_arrived: false,
            end: None,
            span: (Pc::MAX, 0),
            first_command: None,
            heading: view.target().map(|target| (None, target)),
            blocked_heading: None,
            ticks: 0,
            blocked_goes: 0,
            start: grid.point(view.body.cell_index),
            distance: 0,
        }
    }

    pub fn note_failure(&mut self, pc: Pc, failure: OpFailure, count: u32, body: &Body) {
        if let OpFailure::Blocked(Action::Go, ..) = failure {
            self.blocked_goes += 1;
            self.blocked_heading = self.heading;
        }
        if let Some(known) = self.failures.iter_mut().find(|it| it.pc == pc && it.failure == failure) {
            known.count += count;
            return;
        }
        let record = FailureRecord { pc, failure, count, body: *body };
        if self.failures.len() < MAX_FAILURES {
            // Most robots have one failure, and there may be a million robots.
            self.failures.reserve_exact(1);
            self.failures.push(record);
        } else if let Some(rarest) = self.failures.iter_mut().min_by_key(|it| it.count) {
            *rarest = record;
        }
    }

    pub fn note_outcome(&mut self, outcome: Outcome, view: &RobotView, grid: &Grid) {
        match outcome {
            Outcome::Moved => {
                self.has_moved = true;
                self.has_arrived |= view.is_at_destination();
                self.distance = self.start.distance(grid.point(view.body.cell_index));
            }
            Outcome::Arrived => self.has_arrived = true,
            Outcome::Took(_) => self.has_taken = true,
            Outcome::Dropped(_) => self.has_dropped = true,
            Outcome::Added(_) | Outcome::Built(_) => self.has_built = true,
            Outcome::Failed(_) => {}
        }
    }

    pub fn has_changed_cells(&self) -> bool {
        self.has_taken || self.has_dropped || self.has_built
    }

    /// Whether it has neither moved nor changed a cell.
    pub fn is_still(&self) -> bool {
        !self.has_moved && !self.has_changed_cells()
    }

    /// Whether other robots keep stopping it, so that it gets no further.
    pub fn is_jammed(&self) -> bool {
        let is_often_blocked = self.blocked_goes >= PERSISTENT.max(self.ticks / JAM_INTERVAL);
        // One that drops its load wherever it is stopped does arrive: at what it has dropped.
        let gets_there = self.has_built || self.has_arrived && !self.has_dropped;
        is_often_blocked && !gets_there && self.distance <= JAM_RADIUS
    }

    /// Whether it gets further on its walk to a destination, and is just not there yet.
    pub fn is_under_way(&self) -> bool {
        let gets_further = self.distance > JAM_RADIUS || self.has_moved && self.blocked_goes == 0;
        let fails = |record: &FailureRecord| matches!(record.failure, OpFailure::Action(..));
        self.heading.is_some() && gets_further && !self.has_arrived && !self.failures.iter().any(fails)
    }

    /// Whether it is jammed, or stays where it is and fails at the same thing again and again.
    pub fn is_held_up(&self) -> bool {
        let is_persistent = |record: &FailureRecord| {
            record.count >= PERSISTENT && !matches!(record.failure, OpFailure::Error(_))
        };
        self.is_jammed() || self.is_still() && self.failures.iter().any(is_persistent)
    }

    /// Whether a failure is no mere accident. In a crowd, each robot in the way may be met only once.
    pub fn is_persistent(&self, record: &FailureRecord) -> bool {
        record.count >= PERSISTENT
            || self.is_still()
            || self.is_jammed() && matches!(record.failure, OpFailure::Blocked(..))
    }
}
