//! What holds one robot up, in a form that is equal for robots with the same problem.

use std::cmp::Reverse;
use std::mem::{Discriminant, discriminant};

use rbsc_runtime::program::{Action, Op, Pc, Search, StateValue};
use rbsc_runtime::value::{Category, Material, Part};
use rbsc_runtime::view::{Body, RobotView};
use rbsc_runtime::{Failure, Query, RobotId, RuntimeError, Simulation};

use crate::inspect::diagnosis::lookahead::Lookahead;
use crate::inspect::diagnosis::observation::{FailureRecord, Observation, OpFailure};
use crate::inspect::diagnosis::search_failure::{SearchFailure, wanted_by};
use crate::inspect::diagnosis::survey::Survey;

/// The most findings for one robot.
const MAX_FINDINGS: usize = 3;

/// One thing that holds a robot up.
pub(super) struct RobotFinding {
    pub pc: Pc,
    pub cause: Cause,
    /// The particulars, if something goes wrong.
    pub record: Option<FailureRecord>,
}

/// A finding without its particulars.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Cause {
    /// With the reason if that is known, and the argument if the search is a `find`.
    Search(Option<SearchFailure>, Option<i32>),
    Action(Failure),
    Blocked(Blocker),
    Error(Discriminant<RuntimeError>),
    /// Nothing goes wrong, and nothing gets done.
    Idle(IdleKind),
    Asleep,
}

/// What a robot that is in the way is doing there, the likeliest culprit first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Blocker {
    Asleep,
    /// It stays there, and nobody is in its own way.
    Parked,
    Jammed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum IdleKind {
    /// It runs no command.
    Thinking,
    /// It waits, turns, or runs `go` at its destination.
    Standing,
    Walking,
    /// It walks towards a destination, and is not there yet.
    UnderWay,
    /// It takes or drops units.
    Hauling,
    /// It runs `end`.
    Ending,
}

/// All that findings are drawn from.
#[derive(Clone, Copy)]
pub(super) struct Evidence<'a> {
    pub simulation: &'a Simulation,
    pub survey: &'a Survey,
    pub lookahead: Option<&'a Lookahead>,
}

impl Evidence<'_> {
    pub fn observation(&self, robot: RobotId) -> Option<&Observation> {
        self.lookahead?.observation_of(robot)
    }

    /// Whether the cells are still those that the robots met, and so can explain their failures.
    pub fn are_cells_current(&self) -> bool {
        self.lookahead.is_none_or(|lookahead| !lookahead.has_changed_cells)
    }

    /// In the order of the script. There is at least one.
    pub fn of_awake(&self, observation: &Observation) -> Vec<RobotFinding> {
        let first_op = observation.first_command.unwrap_or(observation.span.0);
        let idle = |pc, idling| RobotFinding { pc, cause: Cause::Idle(idling), record: None };
        if observation.is_under_way() && observation.end.is_none() {
            return vec![idle(first_op, IdleKind::UnderWay)];
        }
        let finding = |record: &FailureRecord| RobotFinding {
            pc: record.pc,
            cause: self.cause(record),
            record: Some(*record),
        };
        let mut findings: Vec<_> = observation.failures.iter().map(finding).collect();
        findings.retain(|finding| !is_incidental(finding, observation));
        let is_persistent =
            |finding: &RobotFinding| finding.record.is_some_and(|record| observation.is_persistent(&record));
        if findings.iter().any(is_persistent) {
            findings.retain(is_persistent);
        }
        findings.sort_by_key(|finding| {
            let blocker = if let Cause::Blocked(blocker) = finding.cause { Some(blocker) } else { None };
            (finding.pc, blocker, Reverse(finding.record.map(|record| record.count)))
        });
        findings.dedup_by_key(|finding| (finding.pc, discriminant(&finding.cause)));
        findings.truncate(MAX_FINDINGS);
        if let Some(end) = observation.end {
            findings.push(idle(end, IdleKind::Ending));
        } else if observation.has_changed_cells() && !observation.is_jammed()
            || findings.iter().all(|finding| matches!(finding.cause, Cause::Error(_)))
        {
            let idling = match observation.first_command {
                None => IdleKind::Thinking,
                _ if observation.has_changed_cells() => IdleKind::Hauling,
                _ if observation.has_moved => IdleKind::Walking,
                _ => IdleKind::Standing,
            };
            findings.insert(0, idle(first_op, idling));
        }
        findings
    }

    /// The `end` that a robot has run, after those of its script's `finds` that would fail now.
    pub fn of_sleeper(&self, robot: RobotId, finds: &[(Pc, Op)]) -> Vec<RobotFinding> {
        let view = self.simulation.robot_view(robot);
        let component = self.survey.component(view.body.cell_index);
        let failing = finds.iter().filter_map(|&(pc, argument)| {
            let query = Query::Find(plain_value(argument, &view)?);
            let record = FailureRecord { pc, failure: OpFailure::Search(query), count: 1, body: *view.body };
            (!component?.findable.overlaps(wanted_by(query)?)).then(|| RobotFinding {
                pc,
                cause: self.search_cause(query, view.body, true),
                record: Some(record),
            })
        });
        let end = RobotFinding { pc: view.pc.saturating_sub(1), cause: Cause::Asleep, record: None };
        failing.take(MAX_FINDINGS - 1).chain([end]).collect()
    }

    fn cause(&self, record: &FailureRecord) -> Cause {
        match record.failure {
            OpFailure::Search(query) => self.search_cause(query, &record.body, self.are_cells_current()),
            OpFailure::Taken(..) => Cause::Search(Some(SearchFailure::Taken), None),
            OpFailure::Action(_, failure) => Cause::Action(failure),
            OpFailure::Blocked(_, robot, _) => Cause::Blocked(self.blocker(robot)),
            OpFailure::Error(error) => Cause::Error(discriminant(&error)),
        }
    }

    fn search_cause(&self, query: Query, body: &Body, has_reason: bool) -> Cause {
        let reason = has_reason
            .then(|| SearchFailure::of(self.simulation.world(), self.survey, body.cell_index, query));
        Cause::Search(reason, if let Query::Find(value) = query { Some(value) } else { None })
    }

    fn blocker(&self, robot: RobotId) -> Blocker {
        let is_blocked = |record: &FailureRecord| matches!(record.failure, OpFailure::Blocked(..));
        match self.observation(robot) {
            None => Blocker::Asleep,
            Some(observation) if observation.has_moved || observation.failures.iter().any(is_blocked) => {
                Blocker::Jammed
            }
            Some(_) => Blocker::Parked,
        }
    }
}

/// Each `find` of a script, with the op before it.
pub(super) fn finds(ops: &[Op]) -> Vec<(Pc, Op)> {
    let pairs = (1..).zip(ops.windows(2));
    pairs.filter(|(_, pair)| pair[1] == Op::Search(Search::Find)).map(|(pc, pair)| (pc, pair[0])).collect()
}

/// The value that an op pushes, if it is a constant, a variable or an assignment.
fn plain_value(op: Op, RobotView { body, variables, .. }: &RobotView) -> Option<i32> {
    match op {
        Op::Push(value) => Some(value),
        Op::Load(variable) => Some(variables[usize::from(variable)]),
        Op::State(StateValue::AssignedMat) => {
            Some(body.assigned_material().map_or(Category::Material.tag(0), Material::value))
        }
        Op::State(StateValue::AssignedPart) => {
            Some(body.assigned_part().map_or(Category::Part.tag(0), Part::value))
        }
        _ => None,
    }
}

/// Whether it merely happens along the way, as bumping into things does to a robot that walks about.
fn is_incidental(finding: &RobotFinding, observation: &Observation) -> bool {
    match finding.record.map(|record| record.failure) {
        Some(OpFailure::Action(Action::Step, _) | OpFailure::Blocked(Action::Step, ..)) => {
            observation.has_moved
        }
        Some(OpFailure::Blocked(..)) if finding.cause == Cause::Blocked(Blocker::Jammed) => {
            observation.has_moved && observation.has_arrived && !observation.is_jammed()
        }
        _ => false,
    }
}
