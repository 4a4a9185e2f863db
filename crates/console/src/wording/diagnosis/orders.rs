//! The paragraph on the orders that are left.

use std::fmt::{Display, Formatter, Result};

use indicatif::HumanCount;
use rbsc_runtime::Point;
use rbsc_runtime::view::PART_REACH;

use crate::inspect::diagnosis::orders::{OrderObstacle, OrdersLeft, ReachProblem};
use crate::inspect::diagnosis::{Sample, Withheld};
use crate::report::counted;
use crate::wording::phrases::{listed, named_robots, sampled};

impl Display for OrdersLeft {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let counts = self.counts.iter().map(|&(part, count)| counted(count, part.word()));
        write!(f, "Orders left: {}.", listed(counts))?;
        if self.obstacles.is_empty() {
            let proviso = if self.are_robots_in_the_way { " but for the robots in the way" } else { "" };
            write!(f, "\n  All are within reach{proviso}, and there is enough material.")?;
        }
        self.obstacles.iter().try_for_each(|obstacle| write!(f, "\n  {obstacle}"))
    }
}

impl Display for OrderObstacle {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::NoScriptBuilds => f.write_str("No script has a `put`."),
            Self::OutOfReach { part, places, reason } => {
                let (orders, reason) = (counted(places.count, part.word()), reach_problem(reason, places));
                write!(f, "Nobody can reach {orders}, at {}: {reason}.", sampled(places))
            }
            Self::Unattended { part, places } => {
                let orders = counted(places.count, part.word());
                write!(
                    f,
                    "Only robots that sleep or have no `put` can reach {orders}, at {}.",
                    sampled(places)
                )
            }
            Self::NotYetInReach { count, example } => write!(
                f,
                "Nobody can reach {} of them yet, such as the one at {example}. \
                 The floors and stairs that are in reach may open the way.",
                HumanCount(*count)
            ),
            Self::Shortage { need, supply, has_more_elsewhere } => {
                let need = counted(*need, "more unit");
                match (supply, has_more_elsewhere) {
                    (0, false) => write!(f, "No material is left, and the orders need {need}."),
                    (0, true) => write!(f, "No material is at hand, and the orders need {need}."),
                    _ => write!(
                        f,
                        "Too little material is at hand: \
                         the orders need {need}, and the builders carry or can fetch {}.",
                        HumanCount(*supply)
                    ),
                }
            }
            Self::StacksOutOfReach { units } => {
                write!(f, "No builder can reach the stacks that hold {}.", counted(*units, "unit"))
            }
            Self::HeldBySleepers(Withheld { units, robots }) => {
                write!(f, "{} in the hands of sleeping {}.", units_are(*units), named_robots(robots))
            }
            Self::HeldByOthers(Withheld { units, robots }) => {
                write!(
                    f,
                    "{} in the hands of {}, with no `put` to run.",
                    units_are(*units),
                    named_robots(robots)
                )
            }
            Self::LocalShortage { order, need, supply, other_areas } => {
                write!(
                    f,
                    "The builders that can reach the order at {order} are cut off from the material: \
                     their orders need {}, and they carry or can fetch {}.",
                    counted(*need, "more unit"),
                    HumanCount(*supply)
                )?;
                if *other_areas > 0 {
                    write!(f, " It is the same in {}.", counted(*other_areas, "other area"))?;
                }
                Ok(())
            }
            Self::Unassigned { part, count, has_sleepers } => {
                let who = if *has_sleepers { "awake builder" } else { "builder" };
                write!(f, "No {who} is assigned to the {}.", counted(*count, part.word()))
            }
            Self::AssignedMaterialsGone { part, count, materials } => write!(
                f,
                "No material is left for the {}: the robots are assigned {}, and can fetch none.",
                counted(*count, part.word()),
                listed(materials.iter().map(|material| material.name()))
            ),
        }
    }
}

fn reach_problem(problem: &ReachProblem, orders: &Sample<Point>) -> String {
    match problem {
        ReachProblem::Barred { stacks } => {
            let (noun, verb) = if stacks.count == 1 { ("stack", "bars") } else { ("stacks", "bar") };
            let which = if orders.count == 1 { String::new() } else { format!(" to {}", orders.examples[0]) };
            format!("the {noun} at {} {verb} the way{which}", sampled(stacks))
        }
        ReachProblem::TooHigh => format!(
            "too high. A robot reaches {} cells above its own, and climbs on built stairs and floors",
            PART_REACH.end()
        ),
        ReachProblem::ClosedIn => {
            "closed in by the neighbouring cells, with no place to stand and work from".to_owned()
        }
        ReachProblem::CutOff => "no walk leads to a place to work from".to_owned(),
    }
}

fn units_are(units: u64) -> String {
    format!("{} {}", counted(units, "unit"), if units == 1 { "is" } else { "are" })
}
