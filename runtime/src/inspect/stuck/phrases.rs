//! Findings in words.

use crate::engine::Query;
use crate::inspect::stuck::conduct::{Conduct, Mishap, Trouble};
use crate::inspect::stuck::findings::{Blocker, Cause, Evidence, Finding, Idling};
use crate::inspect::stuck::miss::{Miss, wanted_by};
use crate::inspect::stuck::orders::stacked;
use crate::inspect::wording::{ahead, command, counted, load, place};
use crate::program::limits::BUDGET;
use crate::program::{Action, Op, Pc, Program};
use crate::robot::{Body, Failure, RobotId};
use crate::world::{Point, Wanted};

impl Evidence<'_> {
    pub fn phrase(&self, robot: RobotId, finding: &Finding) -> String {
        let Some(Trouble { mishap, ref body, .. }) = finding.trouble else {
            return match (finding.cause, self.conduct(robot)) {
                (Cause::Idle(idling), Some(conduct)) => self.idling(idling, conduct, finding.pc),
                _ => "It has run `end`, and sleeps.".to_owned(),
            };
        };
        match (mishap, finding.cause) {
            (Mishap::Search(query), cause) => {
                format!("{} fails: {}.", search(query), self.miss(query, cause, body))
            }
            (Mishap::Action(action, failure), _) => {
                format!("`{}` fails: {}.", action.name(), self.failure(robot, action, failure, body))
            }
            (Mishap::Blocked(action, other, at), cause) => {
                let doing = self.blocking(robot, other, cause);
                format!("`{}` fails: robot {other} is in the way at {at}. {doing}.", action.name())
            }
            (Mishap::Error(error), _) => format!("It records the error \"{error}\"."),
        }
    }

    fn program(&self, robot: RobotId) -> &Program {
        self.simulation.script(robot).program()
    }

    fn miss(&self, query: Query, cause: Cause, body: &Body) -> String {
        let Cause::Search(miss, _) = cause else { return String::new() };
        match (miss, query) {
            (Miss::NoStack, _) => match stacked(self.site) {
                others if others.is_empty() => "no stack is left".to_owned(),
                others => format!("{miss}, only {others}"),
            },
            (Miss::Taken, Query::MoveTo(point)) => self
                .robot_at(point)
                .map_or(miss.to_string(), |robot| format!("robot {robot} stands in that cell")),
            (Miss::NoneInReach | Miss::NoWalk, _) => format!("{miss}{}", self.confinement(body)),
            _ => miss.to_string(),
        }
    }

    fn robot_at(&self, point: Point) -> Option<usize> {
        self.simulation.placements().position(|(placement, _)| placement.position == point)
    }

    /// A further sentence, if the robot can get to only a small share of the world.
    fn confinement(&self, body: &Body) -> String {
        let walkable = self.simulation.world().views.walkable;
        match self.site.region(body.spot).map(|region| region.cells) {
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
            Failure::NoMove => format!("it faces {faces}{}", self.confinement(body)),
            Failure::NoTarget => {
                format!(
                    "{failure}. A search such as `find` sets one, and a `go` that arrives or fails clears it"
                )
            }
            Failure::NoWalk => {
                let to = self.conduct(robot).and_then(|conduct| conduct.destination);
                format!(
                    "{failure}{}{}",
                    to.map_or(String::new(), |to| format!(" {to}")),
                    self.confinement(body)
                )
            }
            Failure::NoStack | Failure::NoRoom => format!("{failure}. It faces {faces}"),
            Failure::OtherMaterial if action == Action::Get => {
                let stack = world.terrain.facing_stack(world.grid().beside(body.spot, body.direction));
                let material = stack.and_then(|spot| world.terrain.at(spot).stack());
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
        let Some(conduct) = self.conduct(other) else {
            return format!(
                "That robot sleeps there, after `end` at {}",
                at(self.simulation.glance(other).pc.saturating_sub(1))
            );
        };
        let is_mutual =
            |trouble: &Trouble| matches!(trouble.mishap, Mishap::Blocked(_, by, _) if by == robot);
        match conduct.first_command {
            Some(pc) if cause == Cause::Blocked(Blocker::Parked) => {
                let command = command(self.program(other).ops[usize::from(pc)]);
                format!("That robot never moves: it repeats `{command}` at {}", at(pc))
            }
            None => format!("That robot never moves: it loops at {}", at(conduct.span.0)),
            _ if conduct.troubles.iter().any(is_mutual) => "The two block each other".to_owned(),
            _ => "That robot is held up too".to_owned(),
        }
    }

    fn idling(&self, idling: Idling, conduct: &Conduct, pc: Pc) -> String {
        let program = self.program(conduct.robot);
        let (first, last) = (program.line_of(conduct.span.0), program.line_of(conduct.span.1));
        let lines = if first == last { format!("line {first}") } else { format!("lines {first} to {last}") };
        let habit = match (idling, program.ops[usize::from(pc)]) {
            (Idling::Thinking, _) => {
                format!("It never acts: it loops within {lines}, for {BUDGET} ops in every tick.")
            }
            (Idling::Standing, Op::Act(Action::Go)) => {
                format!("It is at its destination, and loops within {lines}.")
            }
            (Idling::Standing, op) => {
                format!("It stays where it is, and repeats `{}` within {lines}.", command(op))
            }
            (Idling::Walking, _) => {
                format!("It walks about within {lines}, and neither takes nor puts a unit.")
            }
            (Idling::Hauling, _) => {
                format!("It takes units and drops them again within {lines}, and adds none to an order.")
            }
        };
        let starts_over = usize::from(conduct.span.1) + 1 == program.ops.len();
        let hint =
            if starts_over { " A script starts over after its last line, unless it runs `end`." } else { "" };
        format!("{habit}{hint}")
    }
}

/// `find(assigned_mat)` with no assignment is `find(NONE)`, which would puzzle a reader.
fn search(query: Query) -> String {
    match wanted_by(query) {
        Some(Wanted::ANY_MATERIAL) => "`find` of any material".to_owned(),
        Some(Wanted::ANY_PART) => "`find` of any order".to_owned(),
        _ => format!("`{query}`"),
    }
}
