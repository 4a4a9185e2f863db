//! What a host program does to a running swarm: it adds robots, and pilots some.

use std::num::NonZeroUsize;

use rbsc_runtime::program::{Action, Sensor, StateValue};
use rbsc_runtime::value::{Category, CellKind, Direction, Material, Part, constants};
use rbsc_runtime::{Placement, Point, RobotId, Terrain};

use crate::fuzz::generate::CaseRng;
use crate::fuzz::{CasePlan, PilotCommand, Step};

/// Puts new robots and stretches of piloting between the steps of some plans.
pub(super) fn add_to_plan(
    rng: &mut CaseRng,
    plan: &mut CasePlan,
    terrain: &Terrain,
    robots: u32,
    scripts: usize,
) {
    if !rng.percent(25) {
        return;
    }
    let mut host = HostStepGenerator { rng, terrain, robots };
    let mut steps = Vec::new();
    let chance = 20.max(100 / plan.steps.len() as u32);
    for step in std::mem::take(&mut plan.steps) {
        while host.rng.percent(chance / 2) {
            steps.push(host.add_robot(scripts));
        }
        if host.rng.percent(chance) {
            steps.extend(host.pilot());
        }
        steps.push(step);
    }
    plan.steps = steps;
    // Piloted actions are merged into those of the threads, even if no robot is left for a thread.
    if rng.percent(30) {
        plan.threads = NonZeroUsize::MIN.saturating_add(rng.within(&(1..=3)) as usize);
        plan.eager = true;
    }
}

struct HostStepGenerator<'a> {
    rng: &'a mut CaseRng,
    terrain: &'a Terrain,
    /// The most robots that there can be by now.
    robots: u32,
}

impl HostStepGenerator<'_> {
    /// Its cell may turn out to be taken, or to give no footing.
    fn add_robot(&mut self, scripts: usize) -> Step {
        self.robots += 1;
        let placement = Placement {
            position: self.point(),
            direction: self.rng.pick(Direction::ALL),
            material: self.rng.percent(50).then(|| self.rng.pick(Material::ALL)),
            part: self.rng.percent(50).then(|| self.rng.pick(Part::ALL)),
        };
        Step::Add(placement, self.rng.below(scripts as u32) as usize)
    }

    /// Drives up to three robots for some ticks. In a small swarm that is all of them.
    fn pilot(&mut self) -> Vec<Step> {
        let count = self.rng.within(&(1..=3)).min(self.robots);
        let first = self.rng.below(self.robots - count + 1);
        let mut steps = Vec::new();
        // Few scripts end by themselves.
        if self.rng.percent(15) {
            steps.push(Step::Sleep(first));
        }
        for _ in 0..self.rng.within(&(1..=10)) {
            for robot in first..first + count {
                steps.extend(self.commands_of_a_tick(robot));
            }
            steps.push(Step::Run(self.rng.pick(&[1, 1, 1, 3])));
        }
        steps
    }

    fn commands_of_a_tick(&mut self, robot: RobotId) -> Vec<Step> {
        let mut commands: Vec<_> = (0..self.rng.below(3)).map(|_| self.preparation()).collect();
        if self.rng.percent(90) {
            let action = if self.rng.percent(40) { Action::Go } else { self.rng.pick(Action::ALL) };
            commands.push(PilotCommand::Act(action));
        }
        commands.into_iter().map(|command| Step::Pilot(robot, command)).collect()
    }

    fn preparation(&mut self) -> PilotCommand {
        match self.rng.weighted(&[1, 2, 3, 1, 1, 2]) {
            0 => PilotCommand::State(self.rng.pick(StateValue::ALL)),
            1 => PilotCommand::Sense(self.rng.pick(Sensor::ALL), self.direction()),
            2 => {
                let kind = self.rng.pick(&[CellKind::Material, CellKind::Order, CellKind::Marker]);
                PilotCommand::Find(self.mostly(kind.value()))
            }
            3 => PilotCommand::TargetAt(self.point()),
            4 => PilotCommand::MoveTo(self.point()),
            _ => PilotCommand::Turn(self.direction()),
        }
    }

    fn direction(&mut self) -> i32 {
        let category = self.rng.pick(&[Category::Relative, Category::Absolute]);
        let direction = category.tag(self.rng.below(4) as u8);
        self.mostly(direction)
    }

    /// That value, or now and then any constant.
    fn mostly(&mut self, value: i32) -> i32 {
        if self.rng.percent(80) {
            return value;
        }
        self.rng.pick(&constants().map(|(_, value)| value).collect::<Vec<_>>())
    }

    fn point(&mut self) -> Point {
        let point = self.rng.point(self.terrain.size());
        if self.rng.percent(70) { Point { z: 0, ..point } } else { point }
    }
}
