//! What stands between the orders and being built, whatever the scripts do.

use std::collections::BTreeSet;

use indicatif::HumanCount;

use crate::inspect::stuck::site::{Access, Site};
use crate::inspect::wording::{counted, listed, sampled};
use crate::simulation::Simulation;
use crate::value::{Material, Part};
use crate::world::PART_REACH;

/// A sentence for each obstacle. There is none if the scripts alone are at fault.
pub(super) fn obstacles(simulation: &Simulation, site: &Site) -> Vec<String> {
    let mut sentences = out_of_reach(site);
    sentences.extend(shortage(site));
    sentences.extend(unassigned(simulation, site));
    sentences
}

/// `3 floors and 1 wall`.
pub(super) fn summary(site: &Site) -> String {
    let left = Part::ALL.iter().map(|&part| (left_of(site, part), part)).filter(|&(count, _)| count > 0);
    listed(left.map(|(count, part)| counted(count, part.word())))
}

/// The materials of which there are stacks.
pub(super) fn stacked(site: &Site) -> String {
    listed(
        site.stock
            .iter()
            .filter(|(_, stock)| stock.reachable + stock.unreachable > 0)
            .map(|(material, _)| material.name()),
    )
}

fn left_of(site: &Site, part: Part) -> u64 {
    site.orders.iter().filter(|((_, kind), _)| *kind == part).map(|(_, places)| places.count).sum()
}

/// An upper storey is out of reach until its stairs stand, and that is nobody's fault.
fn not_yet_in_reach(site: &Site) -> Option<String> {
    let mut beyond = site.orders.iter().filter(|((access, _), _)| *access != Access::Open).peekable();
    let place = beyond.peek()?.1.examples[0];
    let count = HumanCount(beyond.map(|(_, places)| places.count).sum());
    let hope = "The floors and stairs that are in reach may open the way.";
    Some(format!("Nobody can reach {count} of them yet, such as the one at {place}. {hope}"))
}

fn out_of_reach(site: &Site) -> Vec<String> {
    if [Part::Floor, Part::Stair].iter().any(|&part| site.orders.contains_key(&(Access::Open, part))) {
        return Vec::from_iter(not_yet_in_reach(site));
    }
    let sentences = site.orders.iter().filter_map(|(&(access, part), places)| {
        let reason = match access {
            Access::TooHigh => format!(
                "too high. A robot reaches {} cells above its own, and climbs on built stairs and floors",
                PART_REACH.end()
            ),
            Access::Buried => {
                "closed in by the cells around, with no place to stand and work from".to_owned()
            }
            Access::CutOff => "no walk leads to a place to work from".to_owned(),
            Access::Open => return None,
        };
        let (orders, places) = (counted(places.count, part.word()), sampled(&places.examples, places.count));
        Some(format!("Nobody can reach {orders}, at {places}: {reason}."))
    });
    sentences.collect()
}

fn shortage(site: &Site) -> Option<String> {
    let (need, supply) = (counted(site.need, "more unit"), site.supply());
    let unreachable: u64 = site.stock.values().map(|stock| stock.unreachable).sum();
    let beyond = format!("Nobody can reach the stacks that hold {}", counted(unreachable, "unit"));
    let held = HumanCount(supply);
    Some(match (supply, unreachable) {
        _ if supply >= site.need => return None,
        (0, 0) => format!("No material is left, and the orders need {need}."),
        (0, _) => format!("{beyond}, and no other material is left. The orders need {need}."),
        (_, 0) => {
            format!("Too little material is left: the orders need {need}, and stacks and hands hold {held}.")
        }
        _ => format!("{beyond}. The orders need {need}, and other stacks and hands hold {held}."),
    })
}

/// Orders whose kind no robot is assigned to, or whose robots are assigned to a material that has run out.
fn unassigned(simulation: &Simulation, site: &Site) -> Vec<String> {
    let assignments: BTreeSet<_> = simulation
        .bodies()
        .iter()
        .map(|body| (Part::from_repr(body.assigned_part), Material::from_repr(body.assigned_material)))
        .collect();
    let has_run_out = |material: Material| site.stock.get(&material).is_none_or(|it| it.reachable == 0);
    let sentences = Part::ALL.iter().filter(|&&part| left_of(site, part) > 0).filter_map(|&part| {
        let orders = counted(left_of(site, part), part.word());
        let crew = assignments.iter().filter(|(assigned, _)| assigned.is_none_or(|it| it == part));
        let materials: BTreeSet<_> = crew.map(|&(_, material)| material).collect::<Option<_>>()?;
        if materials.is_empty() {
            return Some(format!("No robot is assigned to the {orders}."));
        }
        let names = listed(materials.iter().map(|material| material.name()));
        (site.supply() > 0 && materials.into_iter().all(has_run_out)).then(|| {
            format!(
                "No material is left for the {orders}: the robots are assigned {names}, and can fetch none."
            )
        })
    });
    sentences.collect()
}
