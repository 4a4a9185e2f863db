//! Findings in words.

use rbsc_runtime::program::limits::BUDGET;
use rbsc_runtime::program::{Action, Op, Pc, Program};
use rbsc_runtime::view::{Body, TargetKinds};
use rbsc_runtime::{Failure, Query, RobotId};

use crate::inspect::diagnosis::findings::{Blocker, Cause, Evidence, IdleKind, RobotFinding};
use crate::inspect::diagnosis::observation::{FailureRecord, Observation, OpFailure};
use crate::inspect::diagnosis::orders::stacked;
use crate::inspect::diagnosis::search_failure::{SearchFailure, wanted_by};
use crate::inspect::phrases::{ahead, command, counted, load, place};

impl Evidence<'_> {
    pub fn phrase(&self, robot: RobotId, finding: &RobotFinding) -> String {
        let Some(FailureRecord { failure, ref body, .. }) = finding.record else {
            return match (finding.cause, self.observation(robot)) {
                (Cause::Idle(idling), Some(observation)) => self.idling(idling, observation, finding.pc),
                _ => "It has run `end`, and sleeps.".to_owned(),
            };
        };
        match (failure, finding.cause) {
            (OpFailure::Search(query), cause) => {
                // Which searches a sleeper has made is not known, only what they give now.
                let is_asleep = self.observation(robot).is_none();
                let fails = if is_asleep { "finds nothing from here" } else { "fails" };
                match cause {
                    Cause::Search(Some(reason), _) => {
                        format!("{} {fails}: {}.", search(query), self.search_failure(reason, body))
                    }
                    _ => format!("{} {fails}.", search(query)),
                }
            }
            (OpFailure::Taken(query, occupant), _) => {
                format!("`{query}` fails: robot {occupant} stands in that cell.")
            }
            (OpFailure::Action(action, failure), _) => {
                format!("`{}` fails: {}.", action.name(), self.failure(robot, action, failure, body))
            }
            (OpFailure::Blocked(action, other, at), cause) => {
                let doing = self.blocking(robot, other, cause);
                format!("`{}` fails: robot {other} is in the way at {at}. {doing}.", action.name())
            }
            (OpFailure::Error(error), _) => format!("It records the error \"{error}\"."),
        }
    }

    fn program(&self, robot: RobotId) -> &Program {
        self.simulation.script(robot).program()
    }

    fn search_failure(&self, failure: SearchFailure, body: &Body) -> String {
        match failure {
            SearchFailure::NoStack => match stacked(self.survey) {
                others if others.is_empty() => "no stack is left".to_owned(),
                others => format!("{failure}, only {others}"),
            },
            SearchFailure::NoneInReach | SearchFailure::NoWalk => {
                format!("{failure}{}", self.confinement(body))
            }
            _ => failure.to_string(),
        }
    }

    /// A further sentence, if the robot can get to only a small share of the world.
    fn confinement(&self, body: &Body) -> String {
        let walkable = self.simulation.world().walkable_cells();
        match self.survey.component(body.cell_index).map(|component| component.cells) {
            Some(1) => ". The robot is walled in, and cannot move at all".to_owned(),
            Some(cells) if cells * 3 < walkable => {
                format!(". The robot is walled in, with {} to walk on", counted(cells, "cell"))
            }
            _ => String::new(),
        }
    }

    fn failure(&self, robot: RobotId, action: Action, failure: Failure, body: &Body) -> String {
        let world = self.simulation.world();
        let (faces, carries) = (ahead(world, body), load(body));
        match failure {
            _ if !self.are_cells_current() && failure != Failure::NoTarget => failure.to_string(),
            Failure::NoMove => format!("it faces {faces}{}", self.confinement(body)),
            Failure::NoTarget => {
                format!(
                    "{failure}. A search such as `find` sets one, and a `go` that arrives or fails clears it"
                )
            }
            Failure::NoWalk => {
                let to =
                    self.observation(robot).and_then(|it| it.heading).map(|(_, target)| target.destination);
                format!(
                    "{failure}{}{}",
                    to.map_or(String::new(), |to| format!(" {to}")),
                    self.confinement(body)
                )
            }
            Failure::NoStack | Failure::NoRoom => format!("{failure}. It faces {faces}"),
            Failure::OtherMaterial if action == Action::Get => {
                let stack =
                    world.terrain().facing_stack(world.grid().beside(body.cell_index, body.direction));
                let material = stack.and_then(|index| world.terrain().at(index).stack());
                let name = material.map_or("another", |material| material.name());
                format!(
                    "it carries {carries}, the stack ahead is {name}, and hands hold one material at a time"
                )
            }
            Failure::OtherMaterial | Failure::StackFull => {
                format!("{failure}. It faces {faces}, and carries {carries}")
            }
            _ => failure.to_string(),
        }
    }

    /// What the robot in the way is doing there.
    fn blocking(&self, robot: RobotId, other: RobotId, cause: Cause) -> String {
        let at = |pc| place(self.program(other), self.program(other).line_of(pc));
        let Some(observation) = self.observation(other) else {
            return format!(
                "That robot sleeps there, after `end` at {}",
                at(self.simulation.robot_view(other).pc.saturating_sub(1))
            );
        };
        let is_mutual =
            |record: &FailureRecord| matches!(record.failure, OpFailure::Blocked(_, by, _) if by == robot);
        match observation.first_command {
            _ if observation.end.is_some() => "That robot falls asleep".to_owned(),
            Some(pc) if cause == Cause::Blocked(Blocker::Parked) => {
                let command = command(self.program(other).ops[usize::from(pc)]);
                format!("That robot does not move: it repeats `{command}` at {}", at(pc))
            }
            None => format!("That robot does not move: it loops at {}", at(observation.span.0)),
            _ if observation.failures.iter().any(is_mutual) => "The two block each other".to_owned(),
            _ if observation.has_moved && !observation.is_jammed() => "That robot passes by".to_owned(),
            _ => "That robot is held up too".to_owned(),
        }
    }

    fn idling(&self, idling: IdleKind, observation: &Observation, pc: Pc) -> String {
        let program = self.program(observation.robot);
        let (first, last) = (program.line_of(observation.span.0), program.line_of(observation.span.1));
        let lines = if first == last { format!("line {first}") } else { format!("lines {first} to {last}") };
        let habit = match (idling, program.ops[usize::from(pc)]) {
            (IdleKind::Thinking, _) => {
                format!("It does not act: it loops within {lines}, for {BUDGET} ops in every tick.")
            }
            (IdleKind::Standing, Op::Act(Action::Go)) => {
                format!("It is at its destination, and loops within {lines}.")
            }
            (IdleKind::Standing, op) => {
                format!("It stays where it is, and repeats `{}` within {lines}.", command(op))
            }
            (IdleKind::Walking, _) => {
                format!("It walks about within {lines}, and neither takes nor puts a unit.")
            }
            (IdleKind::Hauling, _) => {
                let actions = match (observation.has_taken, observation.has_dropped) {
                    (true, true) => "takes units and drops them again",
                    (true, false) => "takes units",
                    (false, _) => "drops units",
                };
                format!("It {actions} within {lines}, and adds none to an order.")
            }
            (IdleKind::UnderWay, _) => {
                let to = observation.heading.map(|(_, target)| format!(" to {}", target.destination));
                return format!("It is still on its way{}.", to.unwrap_or_default());
            }
            (IdleKind::Ending, _) => return "It runs `end`, and sleeps.".to_owned(),
        };
        let starts_over = usize::from(observation.span.1) + 1 == program.ops.len();
        let hint =
            if starts_over { " A script starts over after its last line, unless it runs `end`." } else { "" };
        format!("{habit}{hint}")
    }
}

/// `find(assigned_mat)` with no assignment is `find(NONE)`, which would puzzle a reader.
fn search(query: Query) -> String {
    match wanted_by(query) {
        Some(TargetKinds::ANY_MATERIAL) => "`find` of any material".to_owned(),
        Some(TargetKinds::ANY_PART) => "`find` of any order".to_owned(),
        _ => format!("`{query}`"),
    }
}
