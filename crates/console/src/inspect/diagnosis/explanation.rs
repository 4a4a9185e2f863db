//! A finding with the particulars that a reader needs to put it right.

use std::ops::RangeInclusive;

use rbsc_runtime::program::{Action, Op, Pc, Program};
use rbsc_runtime::value::Material;
use rbsc_runtime::view::Body;
use rbsc_runtime::{Failure, Load, Point, Query, RobotId, RuntimeError};

use crate::inspect::CellAhead;
use crate::inspect::diagnosis::blocking_branch::ConstantCondition;
use crate::inspect::diagnosis::findings::{Blocker, Cause, Evidence, IdleKind, RobotFinding};
use crate::inspect::diagnosis::observation::{FailureRecord, Observation, OpFailure};
use crate::inspect::diagnosis::search_failure::SearchFailure;

/// What a robot does, or fails to do, at one op.
pub(crate) enum Explanation {
    Asleep,
    Ending,
    UnderWay {
        destination: Option<Point>,
    },
    Idle {
        habit: IdleHabit,
        lines: RangeInclusive<u32>,
        starts_over: bool,
    },
    /// Which searches a sleeper has made is not known, only what they give now.
    FailedSearch {
        query: Query,
        is_asleep: bool,
        detail: Option<SearchDetail>,
    },
    CellTaken {
        query: Query,
        occupant: RobotId,
    },
    FailedAction {
        action: Action,
        failure: Failure,
        detail: Option<ActionDetail>,
    },
    Blocked {
        action: Action,
        blocker: RobotId,
        at: Point,
        activity: BlockerActivity,
    },
    Error(RuntimeError),
    Condition(ConstantCondition),
}

/// What a robot keeps doing while nothing gets done.
pub(crate) enum IdleHabit {
    Thinking,
    AtDestination,
    Repeating(Op),
    Walking,
    Taking,
    Dropping,
    TakingAndDropping,
}

/// Why a search fails.
pub(crate) enum SearchDetail {
    /// No stack of the wanted kind is left, only stacks of these materials, if any.
    OtherStacks(Vec<Material>),
    OutOfReach(SearchFailure, Option<Confinement>),
    Other(SearchFailure),
}

/// What the world adds to the failure of an action.
pub(crate) enum ActionDetail {
    NoMove { ahead: CellAhead, confinement: Option<Confinement> },
    NoTarget,
    NoWalk { destination: Option<Point>, confinement: Option<Confinement> },
    Facing(CellAhead),
    FacingWithLoad(CellAhead, Option<Load>),
    MixedLoad { load: Option<Load>, stack: Option<Material> },
}

/// A robot can get to only this many cells, a small share of the world.
pub(crate) struct Confinement(pub u64);

/// What the robot in the way is doing there.
pub(crate) enum BlockerActivity {
    Asleep { end: ScriptLine },
    FallingAsleep,
    Repeating(Op, ScriptLine),
    Looping(ScriptLine),
    BlockedInReturn,
    Passing,
    HeldUp,
}

/// A line, with the name of its script.
pub(crate) struct ScriptLine {
    pub script: String,
    pub number: u32,
}

impl Evidence<'_> {
    pub fn explain(&self, robot: RobotId, finding: &RobotFinding) -> Explanation {
        let Some(FailureRecord { failure, ref body, .. }) = finding.record else {
            return match (finding.cause, self.observation(robot)) {
                (Cause::Idle(idling), Some(observation)) => self.idling(idling, observation, finding.pc),
                _ => Explanation::Asleep,
            };
        };
        match failure {
            OpFailure::Search(query) => {
                let detail = match finding.cause {
                    Cause::Search(Some(failure), _) => Some(self.search_detail(failure, body)),
                    _ => None,
                };
                Explanation::FailedSearch { query, is_asleep: self.observation(robot).is_none(), detail }
            }
            OpFailure::Taken(query, occupant) => Explanation::CellTaken { query, occupant },
            OpFailure::Action(action, failure) => Explanation::FailedAction {
                action,
                failure,
                detail: self.action_detail(robot, action, failure, body),
            },
            OpFailure::Blocked(action, blocker, at) => Explanation::Blocked {
                action,
                blocker,
                at,
                activity: self.activity(robot, blocker, finding.cause),
            },
            OpFailure::Error(error) => Explanation::Error(error),
        }
    }

    fn program(&self, robot: RobotId) -> &Program {
        self.simulation.script(robot).program()
    }

    fn search_detail(&self, failure: SearchFailure, body: &Body) -> SearchDetail {
        match failure {
            SearchFailure::NoStack => {
                let stacked =
                    self.survey.stock.iter().filter(|(_, stock)| stock.reachable + stock.unreachable > 0);
                SearchDetail::OtherStacks(stacked.map(|(&material, _)| material).collect())
            }
            SearchFailure::NoneInReach | SearchFailure::NoWalk => {
                SearchDetail::OutOfReach(failure, self.confinement(body))
            }
            _ => SearchDetail::Other(failure),
        }
    }

    fn confinement(&self, body: &Body) -> Option<Confinement> {
        let cells = self.survey.component(body.cell_index)?.cells;
        (cells == 1 || cells * 3 < self.simulation.world().walkable_cells()).then_some(Confinement(cells))
    }

    fn action_detail(
        &self,
        robot: RobotId,
        action: Action,
        failure: Failure,
        body: &Body,
    ) -> Option<ActionDetail> {
        let world = self.simulation.world();
        let ahead = CellAhead::of(world, body);
        Some(match failure {
            Failure::NoTarget => ActionDetail::NoTarget,
            _ if !self.are_cells_current() => return None,
            Failure::NoMove => ActionDetail::NoMove { ahead, confinement: self.confinement(body) },
            Failure::NoWalk => ActionDetail::NoWalk {
                destination: self.observation(robot).and_then(destination),
                confinement: self.confinement(body),
            },
            Failure::NoStack | Failure::NoRoom => ActionDetail::Facing(ahead),
            Failure::OtherMaterial if action == Action::Get => {
                let index =
                    world.terrain().facing_stack(world.grid().beside(body.cell_index, body.direction));
                let stack = index.and_then(|index| world.terrain().at(index).stack());
                ActionDetail::MixedLoad { load: body.load(), stack }
            }
            Failure::OtherMaterial | Failure::StackFull => ActionDetail::FacingWithLoad(ahead, body.load()),
            _ => return None,
        })
    }

    fn activity(&self, robot: RobotId, blocker: RobotId, cause: Cause) -> BlockerActivity {
        let program = self.program(blocker);
        let line = |pc| ScriptLine { script: program.name.clone(), number: program.line_of(pc) };
        let Some(observation) = self.observation(blocker) else {
            return BlockerActivity::Asleep {
                end: line(self.simulation.robot_view(blocker).pc.saturating_sub(1)),
            };
        };
        let is_mutual =
            |record: &FailureRecord| matches!(record.failure, OpFailure::Blocked(_, by, _) if by == robot);
        match observation.first_command {
            _ if observation.end.is_some() => BlockerActivity::FallingAsleep,
            Some(pc) if cause == Cause::Blocked(Blocker::Parked) => {
                BlockerActivity::Repeating(program.ops[usize::from(pc)], line(pc))
            }
            None => BlockerActivity::Looping(line(observation.span.0)),
            _ if observation.failures.iter().any(is_mutual) => BlockerActivity::BlockedInReturn,
            _ if observation.has_moved && !observation.is_jammed() => BlockerActivity::Passing,
            _ => BlockerActivity::HeldUp,
        }
    }

    fn idling(&self, idling: IdleKind, observation: &Observation, pc: Pc) -> Explanation {
        let program = self.program(observation.robot);
        let habit = match (idling, program.ops[usize::from(pc)]) {
            (IdleKind::Thinking, _) => IdleHabit::Thinking,
            (IdleKind::Standing, Op::Act(Action::Go)) => IdleHabit::AtDestination,
            (IdleKind::Standing, op) => IdleHabit::Repeating(op),
            (IdleKind::Walking, _) => IdleHabit::Walking,
            (IdleKind::Hauling, _) => match (observation.has_taken, observation.has_dropped) {
                (true, true) => IdleHabit::TakingAndDropping,
                (true, false) => IdleHabit::Taking,
                (false, _) => IdleHabit::Dropping,
            },
            (IdleKind::UnderWay, _) => {
                return Explanation::UnderWay { destination: destination(observation) };
            }
            (IdleKind::Ending, _) => return Explanation::Ending,
        };
        let (first, last) = observation.span;
        Explanation::Idle {
            habit,
            lines: program.line_of(first)..=program.line_of(last),
            starts_over: usize::from(last) + 1 == program.ops.len(),
        }
    }
}

fn destination(observation: &Observation) -> Option<Point> {
    observation.heading.map(|(_, target)| target.destination)
}
