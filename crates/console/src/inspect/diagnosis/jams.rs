//! Crowds in which robots keep blocking one another: where they are, and who is trapped in them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rbsc_runtime::view::TargetKinds;
use rbsc_runtime::{Point, RobotId, Simulation};

use crate::inspect::diagnosis::Sample;
use crate::inspect::diagnosis::brevity::{MAX_NAMED, OmittedGroups};
use crate::inspect::diagnosis::lookahead::Lookahead;
use crate::inspect::diagnosis::observation::{Observation, OpFailure};
use crate::inspect::diagnosis::search_failure::wanted_by;

/// The paragraphs on single robots say all there is to say about a smaller jam.
const MIN_ROBOTS: usize = 3;

/// The most jams that are described.
const MAX_SHOWN: usize = 3;

/// Robots that are bound for the same kind of place are on one side of a jam.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum JamSide {
    Stacks,
    Orders,
    Cell([i32; 3]),
}

/// A crowd in which the largest side presses on. It traps the others, who are trying to get somewhere else.
pub(crate) struct Jam {
    pub centre: Point,
    pub robot_count: u64,
    pub pressing: Sample<RobotId>,
    /// That of the pressing robot whose target is nearest to the centre.
    pub aim: JamAim,
    pub trapped: Option<TrappedRobots>,
    /// Robots in the jam's way that are not trying to move.
    pub parked: Sample<RobotId>,
}

/// The smaller sides of a jam, with the position and the aim of their first robot.
pub(crate) struct TrappedRobots {
    pub robots: Sample<RobotId>,
    pub position: Point,
    pub aim: JamAim,
}

/// Where a robot was bound when it was last stopped.
pub(crate) enum JamAim {
    Stack(Point),
    Order(Point),
    Cell(Point),
}

/// The largest jams, and what is left out.
pub(super) fn largest(simulation: &Simulation, lookahead: &Lookahead) -> (Vec<Jam>, Option<OmittedGroups>) {
    let jams = jams(lookahead);
    let shown = jams.iter().take(MAX_SHOWN).filter_map(|jam| describe(simulation, lookahead, jam));
    (shown.collect(), OmittedGroups::of(jams.iter().skip(MAX_SHOWN).map(|jam| jam.len() as u64)))
}

/// The jammed robots, grouped by who blocks whom. The largest group comes first.
fn jams(lookahead: &Lookahead) -> Vec<Vec<&Observation>> {
    let jammed: Vec<_> =
        lookahead.observations.iter().filter(|observation| observation.is_jammed()).collect();
    let mut neighbours: BTreeMap<RobotId, Vec<RobotId>> = BTreeMap::new();
    for observation in &jammed {
        let is_jammed =
            |&blocker: &RobotId| lookahead.observation_of(blocker).is_some_and(Observation::is_jammed);
        for blocker in blockages(observation).map(|(blocker, ..)| blocker).filter(is_jammed) {
            neighbours.entry(observation.robot).or_default().push(blocker);
            neighbours.entry(blocker).or_default().push(observation.robot);
        }
    }
    // Groups that are stopped most often in the same cell are one jam.
    let mut by_centre: BTreeMap<[i32; 3], Vec<&Observation>> = BTreeMap::new();
    for observation in jammed {
        let (mut jam, mut pending) = (Vec::new(), vec![observation.robot]);
        while let Some(robot) = pending.pop() {
            if let Some(others) = neighbours.remove(&robot) {
                jam.extend(lookahead.observation_of(robot));
                pending.extend(others);
            }
        }
        if let Some(centre) = centre(lookahead, &jam) {
            by_centre.entry(centre.into()).or_default().append(&mut jam);
        }
    }
    let mut jams: Vec<_> = by_centre.into_values().filter(|jam| jam.len() >= MIN_ROBOTS).collect();
    for jam in &mut jams {
        jam.sort_by_key(|member| member.robot);
    }
    jams.sort_by_key(|jam| Reverse(jam.len()));
    jams
}

/// Each robot that has been in this one's way, with the cell.
fn blockages(observation: &Observation) -> impl Iterator<Item = (RobotId, Point)> {
    observation.failures.iter().filter_map(|record| match record.failure {
        OpFailure::Blocked(_, blocker, at) => Some((blocker, at)),
        _ => None,
    })
}

fn side(observation: &Observation) -> Option<JamSide> {
    let (query, target) = observation.blocked_heading?;
    Some(match query.and_then(wanted_by) {
        Some(wanted) if wanted.overlaps(TargetKinds::ANY_PART) => JamSide::Orders,
        Some(_) => JamSide::Stacks,
        None => JamSide::Cell(target.cell.into()),
    })
}

/// The cell of the jam where most moves were stopped.
fn centre(lookahead: &Lookahead, jam: &[&Observation]) -> Option<Point> {
    let cells = jam.iter().flat_map(|member| blockages(member)).map(|(_, at)| at);
    cells.max_by_key(|at| (lookahead.blocked_moves[at], <[i32; 3]>::from(*at)))
}

fn describe(simulation: &Simulation, lookahead: &Lookahead, jam: &[&Observation]) -> Option<Jam> {
    let mut sides: BTreeMap<JamSide, Vec<&Observation>> = BTreeMap::new();
    for &member in jam {
        sides.entry(side(member)?).or_default().push(member);
    }
    let (&pressing_side, pressing) = sides.iter().max_by_key(|(_, members)| members.len())?;
    let centre = centre(lookahead, jam)?;
    let distance =
        |member: &&Observation| member.blocked_heading.map(|(_, target)| target.cell.distance(centre));
    let pressing_aim = aim(pressing.iter().copied().min_by_key(distance)?)?;
    let others: Vec<_> = jam.iter().copied().filter(|member| side(member) != Some(pressing_side)).collect();
    let trapped = match others.first() {
        Some(&first) => Some(TrappedRobots {
            robots: named(others.iter().map(|member| member.robot)),
            position: simulation.world().grid().point(simulation.robot_view(first.robot).body.cell_index),
            aim: aim(first)?,
        }),
        None => None,
    };
    let stays =
        |&robot: &RobotId| lookahead.observation_of(robot).is_none_or(|it| it.is_still() && !it.is_jammed());
    let blockers = jam.iter().flat_map(|member| blockages(member)).map(|(blocker, ..)| blocker);
    let parked: BTreeSet<_> = blockers.filter(stays).collect();
    Some(Jam {
        centre,
        robot_count: jam.len() as u64,
        pressing: named(pressing.iter().map(|member| member.robot)),
        aim: pressing_aim,
        trapped,
        parked: named(parked.into_iter()),
    })
}

fn named(robots: impl ExactSizeIterator<Item = RobotId>) -> Sample<RobotId> {
    Sample { count: robots.len() as u64, examples: robots.take(MAX_NAMED).collect() }
}

fn aim(observation: &Observation) -> Option<JamAim> {
    let target = observation.blocked_heading?.1.cell;
    Some(match side(observation)? {
        JamSide::Stacks => JamAim::Stack(target),
        JamSide::Orders => JamAim::Order(target),
        JamSide::Cell(_) => JamAim::Cell(target),
    })
}
