//! What stands between the orders and being built, whatever the scripts do.

use std::collections::BTreeSet;

use indicatif::HumanCount;
use rbsc_runtime::Simulation;
use rbsc_runtime::program::{Op, StateValue};
use rbsc_runtime::value::{Material, Part};
use rbsc_runtime::view::PART_REACH;

use crate::inspect::diagnosis::survey::{Access, Sample, Survey, Withheld};
use crate::inspect::phrases::{counted, listed, named_robots, sampled};

/// A sentence for each obstacle. There is none if the scripts alone are at fault.
pub(super) fn obstacles(simulation: &Simulation, survey: &Survey) -> Vec<String> {
    let mut sentences = out_of_reach(survey);
    if survey.supply() < survey.need {
        sentences.extend(shortage(survey));
    } else {
        sentences.extend(local_shortage(survey));
    }
    sentences.extend(unassigned(simulation, survey));
    sentences
}

/// `3 floors and 1 wall`.
pub(super) fn summary(survey: &Survey) -> String {
    let left = Part::ALL.iter().map(|&part| (left_of(survey, part), part)).filter(|&(count, _)| count > 0);
    listed(left.map(|(count, part)| counted(count, part.word())))
}

/// The materials of which there are stacks.
pub(super) fn stacked(survey: &Survey) -> String {
    listed(
        survey
            .stock
            .iter()
            .filter(|(_, stock)| stock.reachable + stock.unreachable > 0)
            .map(|(material, _)| material.name()),
    )
}

fn left_of(survey: &Survey, part: Part) -> u64 {
    survey.orders.iter().filter(|((_, kind), _)| *kind == part).map(|(_, places)| places.count).sum()
}

/// An upper storey is out of reach until its stairs stand, and that is nobody's fault.
fn not_yet_in_reach(survey: &Survey) -> Option<String> {
    let mut later = survey.orders.iter().filter(|((access, _), _)| *access == Access::Later).peekable();
    let place = later.peek()?.1.examples[0];
    let count = HumanCount(later.map(|(_, places)| places.count).sum());
    let hope = "The floors and stairs that are in reach may open the way.";
    Some(format!("Nobody can reach {count} of them yet, such as the one at {place}. {hope}"))
}

fn out_of_reach(survey: &Survey) -> Vec<String> {
    let sentences = survey.orders.iter().filter_map(|(&(access, part), places)| {
        let (orders, first) = (counted(places.count, part.word()), places.examples[0]);
        let which = if places.count == 1 { String::new() } else { format!(" to {first}") };
        let places = sampled(&places.examples, places.count);
        let reason = match access {
            Access::Open | Access::Later => return None,
            Access::Barred => {
                let Sample { count, examples } = &survey.barriers[&part];
                let (noun, verb) = if *count == 1 { ("stack", "bars") } else { ("stacks", "bar") };
                format!("the {noun} at {} {verb} the way{which}", sampled(examples, *count))
            }
            Access::TooHigh => format!(
                "too high. A robot reaches {} cells above its own, and climbs on built stairs and floors",
                PART_REACH.end()
            ),
            Access::ClosedIn => {
                "closed in by the neighbouring cells, with no place to stand and work from".to_owned()
            }
            Access::CutOff => "no walk leads to a place to work from".to_owned(),
            Access::Unattended => {
                return Some(format!(
                    "Only robots that sleep or have no `put` can reach {orders}, at {places}."
                ));
            }
        };
        Some(format!("Nobody can reach {orders}, at {places}: {reason}."))
    });
    sentences.chain(not_yet_in_reach(survey)).collect()
}

/// That material is short, and where the rest of it is.
fn shortage(survey: &Survey) -> Vec<String> {
    let (need, supply) = (counted(survey.need, "more unit"), survey.supply());
    let unreachable: u64 = survey.stock.values().map(|stock| stock.unreachable).sum();
    let elsewhere = [
        (unreachable > 0)
            .then(|| format!("No builder can reach the stacks that hold {}.", counted(unreachable, "unit"))),
        withheld(&survey.with_sleepers, ["sleeping ", ""]),
        withheld(&survey.with_others, ["", ", with no `put` to run"]),
    ];
    let elsewhere: Vec<_> = elsewhere.into_iter().flatten().collect();
    let total = match (supply, elsewhere.is_empty()) {
        (0, true) => format!("No material is left, and the orders need {need}."),
        (0, false) => format!("No material is at hand, and the orders need {need}."),
        _ => format!(
            "Too little material is at hand: the orders need {need}, and the builders carry or can fetch {}.",
            HumanCount(supply)
        ),
    };
    [total].into_iter().chain(elsewhere).collect()
}

fn withheld(Withheld { units, robots }: &Withheld, [before, after]: [&str; 2]) -> Option<String> {
    let names = named_robots(robots.examples.iter().copied(), robots.count);
    let verb = if *units == 1 { "is" } else { "are" };
    (*units > 0)
        .then(|| format!("{} {verb} in the hands of {before}{names}{after}.", counted(*units, "unit")))
}

/// There is enough material in all, but not for the builders who can reach some of the orders.
fn local_shortage(survey: &Survey) -> Option<String> {
    let mut short = survey.components.iter().filter(|component| component.need > component.supply);
    let component = short.next()?;
    let others = match short.count() {
        0 => String::new(),
        count => format!(" It is the same in {}.", counted(count as u64, "other area")),
    };
    Some(format!(
        "The builders that can reach the order at {} are cut off from the material: \
         their orders need {}, and they carry or can fetch {}.{others}",
        component.first_order?,
        counted(component.need, "more unit"),
        HumanCount(component.supply)
    ))
}

/// Orders whose kind no robot is assigned to, or whose robots are assigned to a material that has run out.
fn unassigned(simulation: &Simulation, survey: &Survey) -> Vec<String> {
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
    let who = if simulation.awake_robots() == simulation.robot_count() as usize {
        "builder"
    } else {
        "awake builder"
    };
    let has_run_out =
        |material: Material| survey.stock.get(&material).is_none_or(|it| it.reachable + it.carried == 0);
    let sentences = Part::ALL.iter().filter(|&&part| left_of(survey, part) > 0).filter_map(|&part| {
        let orders = counted(left_of(survey, part), part.word());
        let builders = assignments.iter().filter(|(assigned, _)| assigned.is_none_or(|it| it == part));
        let materials: BTreeSet<_> = builders.map(|&(_, material)| material).collect::<Option<_>>()?;
        if materials.is_empty() {
            return Some(format!("No {who} is assigned to the {orders}."));
        }
        let names = listed(materials.iter().map(|material| material.name()));
        (survey.supply() > 0 && materials.into_iter().all(has_run_out)).then(|| {
            format!(
                "No material is left for the {orders}: the robots are assigned {names}, and can fetch none."
            )
        })
    });
    sentences.collect()
}
