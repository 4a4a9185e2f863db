//! What holds one robot up, in a form that is equal for robots with the same problem, and in words.

use std::cmp::Reverse;
use std::mem::{Discriminant, discriminant};

use crate::inspect::diagnosis::miss::{Miss, wanted_by};
use crate::inspect::diagnosis::observation::{Mishap, Observation, Trouble};
use crate::inspect::diagnosis::probe::Probe;
use crate::inspect::diagnosis::survey::Survey;
use rbsc_runtime::Failure;
use rbsc_runtime::Query;
use rbsc_runtime::RobotId;
use rbsc_runtime::RuntimeError;
use rbsc_runtime::Simulation;
use rbsc_runtime::program::{Action, Op, Pc, Search, StateValue};
use rbsc_runtime::value::{Category, Material, Part};
use rbsc_runtime::view::Body;
use rbsc_runtime::view::RobotView;

/// The most findings for one robot.
const MAX_FINDINGS: usize = 3;

/// One thing that holds a robot up.
pub(super) struct Finding {
    pub pc: Pc,
    pub cause: Cause,
    /// The particulars, if something goes wrong.
    pub trouble: Option<Trouble>,
}

/// A finding without its particulars.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Cause {
    /// With the reason if that is known, and the argument if the search is a `find`.
    Search(Option<Miss>, Option<i32>),
    Action(Failure),
    Blocked(Blocker),
    Error(Discriminant<RuntimeError>),
    /// Nothing goes wrong, and nothing gets done.
    Idle(Idling),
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
pub(super) enum Idling {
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
    pub probe: Option<&'a Probe>,
}

impl Evidence<'_> {
    pub fn observation(&self, robot: RobotId) -> Option<&Observation> {
        self.probe?.observation_of(robot)
    }

    /// Whether the cells are still those that the robots met, and so can explain their troubles.
    pub fn are_cells_current(&self) -> bool {
        self.probe.is_none_or(|probe| !probe.has_changed_cells)
    }

    /// In the order of the script. There is at least one.
    pub fn of_awake(&self, observation: &Observation) -> Vec<Finding> {
        let first_op = observation.first_command.unwrap_or(observation.span.0);
        let idle = |pc, idling| Finding { pc, cause: Cause::Idle(idling), trouble: None };
        if observation.is_under_way() && observation.end.is_none() {
            return vec![idle(first_op, Idling::UnderWay)];
        }
        let finding = |trouble: &Trouble| Finding {
            pc: trouble.pc,
            cause: self.cause(trouble),
            trouble: Some(*trouble),
        };
        let mut findings: Vec<_> = observation.troubles.iter().map(finding).collect();
        findings.retain(|finding| !is_incidental(finding, observation));
        let is_habit =
            |finding: &Finding| finding.trouble.is_some_and(|trouble| observation.is_habit(&trouble));
        if findings.iter().any(is_habit) {
            findings.retain(is_habit);
        }
        findings.sort_by_key(|finding| {
            let blocker = if let Cause::Blocked(blocker) = finding.cause { Some(blocker) } else { None };
            (finding.pc, blocker, Reverse(finding.trouble.map(|trouble| trouble.count)))
        });
        findings.dedup_by_key(|finding| (finding.pc, discriminant(&finding.cause)));
        findings.truncate(MAX_FINDINGS);
        if let Some(end) = observation.end {
            findings.push(idle(end, Idling::Ending));
        } else if observation.has_changed_cells() && !observation.is_jammed()
            || findings.iter().all(|finding| matches!(finding.cause, Cause::Error(_)))
        {
            let idling = match observation.first_command {
                None => Idling::Thinking,
                _ if observation.has_changed_cells() => Idling::Hauling,
                _ if observation.has_moved => Idling::Walking,
                _ => Idling::Standing,
            };
            findings.insert(0, idle(first_op, idling));
        }
        findings
    }

    /// The `end` that a robot has run, after those of its script's `finds` that would fail now.
    pub fn of_sleeper(&self, robot: RobotId, finds: &[(Pc, Op)]) -> Vec<Finding> {
        let view = self.simulation.robot_view(robot);
        let region = self.survey.region(view.body.cell_index);
        let failing = finds.iter().filter_map(|&(pc, argument)| {
            let query = Query::Find(plain_value(argument, &view)?);
            let trouble = Trouble { pc, mishap: Mishap::Search(query), count: 1, body: *view.body };
            (!region?.findable.overlaps(wanted_by(query)?)).then(|| Finding {
                pc,
                cause: self.search_cause(query, view.body, true),
                trouble: Some(trouble),
            })
        });
        let end = Finding { pc: view.pc.saturating_sub(1), cause: Cause::Asleep, trouble: None };
        failing.take(MAX_FINDINGS - 1).chain([end]).collect()
    }

    fn cause(&self, trouble: &Trouble) -> Cause {
        match trouble.mishap {
            Mishap::Search(query) => self.search_cause(query, &trouble.body, self.are_cells_current()),
            Mishap::Action(_, failure) => Cause::Action(failure),
            Mishap::Blocked(_, robot, _) => Cause::Blocked(self.blocker(robot)),
            Mishap::Error(error) => Cause::Error(discriminant(&error)),
        }
    }

    fn search_cause(&self, query: Query, body: &Body, has_reason: bool) -> Cause {
        let miss = has_reason.then(|| Miss::of(self.simulation.world(), self.survey, body.cell_index, query));
        Cause::Search(miss, if let Query::Find(value) = query { Some(value) } else { None })
    }

    fn blocker(&self, robot: RobotId) -> Blocker {
        let is_blocked = |trouble: &Trouble| matches!(trouble.mishap, Mishap::Blocked(..));
        match self.observation(robot) {
            None => Blocker::Asleep,
            Some(observation) if observation.has_moved || observation.troubles.iter().any(is_blocked) => {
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
fn is_incidental(finding: &Finding, observation: &Observation) -> bool {
    match finding.trouble.map(|trouble| trouble.mishap) {
        Some(Mishap::Action(Action::Step, _) | Mishap::Blocked(Action::Step, ..)) => observation.has_moved,
        Some(Mishap::Blocked(..)) if finding.cause == Cause::Blocked(Blocker::Jammed) => {
            observation.has_moved && observation.has_arrived && !observation.is_jammed()
        }
        _ => false,
    }
}
