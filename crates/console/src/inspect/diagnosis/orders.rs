//! What stands between the orders and being built, whatever the scripts do.

use std::collections::BTreeSet;

use rbsc_runtime::program::{Op, StateValue};
use rbsc_runtime::value::{Material, Part};
use rbsc_runtime::{Point, Simulation};

use crate::inspect::diagnosis::survey::{Access, Sample, Survey, Withheld};

/// The orders that are still to be built.
pub(crate) struct OrdersLeft {
    /// Only the kinds of which there are some.
    pub counts: Vec<(Part, u64)>,
    /// There is none if the scripts or other robots alone are at fault.
    pub obstacles: Vec<OrderObstacle>,
    pub are_robots_in_the_way: bool,
}

/// One reason why orders cannot be built. Material is counted in units.
pub(crate) enum OrderObstacle {
    NoScriptBuilds,
    OutOfReach {
        part: Part,
        places: Sample<Point>,
        reason: ReachProblem,
    },
    /// Only robots that are no builders can reach these.
    Unattended {
        part: Part,
        places: Sample<Point>,
    },
    /// An upper storey is out of reach until its stairs stand, and that is nobody's fault.
    NotYetInReach {
        count: u64,
        example: Point,
    },
    /// If there is more material elsewhere, further obstacles say where.
    Shortage {
        need: u64,
        supply: u64,
        has_more_elsewhere: bool,
    },
    StacksOutOfReach {
        units: u64,
    },
    HeldBySleepers(Withheld),
    /// By awake robots that have no `put`.
    HeldByOthers(Withheld),
    /// There is enough material in all, but not for the builders who can reach `order`.
    LocalShortage {
        order: Point,
        need: u64,
        supply: u64,
        other_areas: u64,
    },
    Unassigned {
        part: Part,
        count: u64,
        has_sleepers: bool,
    },
    AssignedMaterialsGone {
        part: Part,
        count: u64,
        materials: BTreeSet<Material>,
    },
}

/// Why no robot can reach an order.
pub(crate) enum ReachProblem {
    Barred { stacks: Sample<Point> },
    TooHigh,
    ClosedIn,
    CutOff,
}

impl OrdersLeft {
    pub(super) fn of(simulation: &Simulation, survey: &Survey, are_robots_in_the_way: bool) -> Self {
        let counts = Part::ALL.iter().map(|&part| (part, left_of(survey, part)));
        Self {
            counts: counts.filter(|&(_, count)| count > 0).collect(),
            obstacles: obstacles(simulation, survey),
            are_robots_in_the_way,
        }
    }
}

fn obstacles(simulation: &Simulation, survey: &Survey) -> Vec<OrderObstacle> {
    if !simulation.has_builders() {
        return vec![OrderObstacle::NoScriptBuilds];
    }
    let mut obstacles = out_of_reach(survey);
    obstacles.extend(not_yet_in_reach(survey));
    if survey.supply() < survey.need {
        obstacles.extend(shortage(survey));
    } else {
        obstacles.extend(local_shortage(survey));
    }
    obstacles.extend(unassigned(simulation, survey));
    obstacles
}

fn left_of(survey: &Survey, part: Part) -> u64 {
    survey.orders.iter().filter(|((_, kind), _)| *kind == part).map(|(_, places)| places.count).sum()
}

fn not_yet_in_reach(survey: &Survey) -> Option<OrderObstacle> {
    let mut later = survey.orders.iter().filter(|((access, _), _)| *access == Access::Later).peekable();
    let example = later.peek()?.1.examples[0];
    Some(OrderObstacle::NotYetInReach { count: later.map(|(_, places)| places.count).sum(), example })
}

fn out_of_reach(survey: &Survey) -> Vec<OrderObstacle> {
    let obstacles = survey.orders.iter().filter_map(|(&(access, part), places)| {
        let reason = match access {
            Access::Open | Access::Later => return None,
            Access::Unattended => return Some(OrderObstacle::Unattended { part, places: places.clone() }),
            Access::Barred => ReachProblem::Barred { stacks: survey.barriers[&part].clone() },
            Access::TooHigh => ReachProblem::TooHigh,
            Access::ClosedIn => ReachProblem::ClosedIn,
            Access::CutOff => ReachProblem::CutOff,
        };
        Some(OrderObstacle::OutOfReach { part, places: places.clone(), reason })
    });
    obstacles.collect()
}

/// That material is short, and where the rest of it is.
fn shortage(survey: &Survey) -> Vec<OrderObstacle> {
    let unreachable: u64 = survey.stock.values().map(|stock| stock.unreachable).sum();
    let elsewhere = [
        (unreachable > 0).then_some(OrderObstacle::StacksOutOfReach { units: unreachable }),
        (survey.with_sleepers.units > 0).then(|| OrderObstacle::HeldBySleepers(survey.with_sleepers.clone())),
        (survey.with_others.units > 0).then(|| OrderObstacle::HeldByOthers(survey.with_others.clone())),
    ];
    let has_more_elsewhere = elsewhere.iter().any(Option::is_some);
    let total = OrderObstacle::Shortage { need: survey.need, supply: survey.supply(), has_more_elsewhere };
    [total].into_iter().chain(elsewhere.into_iter().flatten()).collect()
}

fn local_shortage(survey: &Survey) -> Option<OrderObstacle> {
    let mut short = survey.components.iter().filter(|component| component.need > component.supply);
    let component = short.next()?;
    Some(OrderObstacle::LocalShortage {
        order: component.first_order?,
        need: component.need,
        supply: component.supply,
        other_areas: short.count() as u64,
    })
}

/// Orders whose kind no robot is assigned to, or whose robots are assigned to a material that has run out.
fn unassigned(simulation: &Simulation, survey: &Survey) -> Vec<OrderObstacle> {
    // An assignment binds only a script that reads it.
    let reads = |value| -> Vec<bool> {
        let (scripts, script_of) = simulation.distinct_scripts();
        let reads: Vec<_> = scripts.iter().map(|it| it.program().ops.contains(&Op::State(value))).collect();
        script_of.into_iter().map(|script| reads[script]).collect()
    };
    let (reads_part, reads_material) = (reads(StateValue::AssignedPart), reads(StateValue::AssignedMat));
    let assignment = |robot: usize| {
        let body = &simulation.bodies()[robot];
        let part = body.assigned_part().filter(|_| reads_part[robot]);
        (part, body.assigned_material().filter(|_| reads_material[robot]))
    };
    let assignments: BTreeSet<_> = survey.builders.iter().map(|&robot| assignment(robot as usize)).collect();
    let has_sleepers = simulation.awake_robots() != simulation.robot_count() as usize;
    let has_run_out =
        |material: Material| survey.stock.get(&material).is_none_or(|it| it.reachable + it.carried == 0);
    let obstacles = Part::ALL.iter().filter(|&&part| left_of(survey, part) > 0).filter_map(|&part| {
        let count = left_of(survey, part);
        let builders = assignments.iter().filter(|(assigned, _)| assigned.is_none_or(|it| it == part));
        let materials: BTreeSet<_> = builders.map(|&(_, material)| material).collect::<Option<_>>()?;
        if materials.is_empty() {
            return Some(OrderObstacle::Unassigned { part, count, has_sleepers });
        }
        let are_gone = survey.supply() > 0 && materials.iter().copied().all(has_run_out);
        are_gone.then_some(OrderObstacle::AssignedMaterialsGone { part, count, materials })
    });
    obstacles.collect()
}
