//! Crowds in which robots keep blocking one another: where they are, and who is trapped in them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rbsc_runtime::view::TargetKinds;
use rbsc_runtime::{Point, RobotId};

use crate::inspect::diagnosis::lookahead::Lookahead;
use crate::inspect::diagnosis::observation::{Observation, OpFailure};
use crate::inspect::diagnosis::search_failure::wanted_by;
use crate::inspect::phrases::{counted, named_robots};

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

/// A paragraph on each of the largest jams.
pub(super) fn paragraphs(lookahead: &Lookahead) -> Vec<String> {
    let jams = jams(lookahead);
    let mut paragraphs: Vec<_> =
        jams.iter().take(MAX_SHOWN).filter_map(|jam| describe(lookahead, jam)).collect();
    if let Some(others @ [_, ..]) = jams.get(MAX_SHOWN..) {
        let robots = counted(others.iter().map(Vec::len).sum::<usize>() as u64, "robot");
        paragraphs.push(format!("Not shown: {}, of {robots}.", counted(others.len() as u64, "more jam")));
    }
    paragraphs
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
    let mut jams = Vec::new();
    for observation in jammed {
        let (mut jam, mut pending) = (Vec::new(), vec![observation.robot]);
        while let Some(robot) = pending.pop() {
            if let Some(others) = neighbours.remove(&robot) {
                jam.extend(lookahead.observation_of(robot));
                pending.extend(others);
            }
        }
        jam.sort_by_key(|member| member.robot);
        jams.extend((jam.len() >= MIN_ROBOTS).then_some(jam));
    }
    jams.sort_by_key(|jam| Reverse(jam.len()));
    jams
}

/// Each robot that has been in this one's way, with the cell and how often.
fn blockages(observation: &Observation) -> impl Iterator<Item = (RobotId, Point, u32)> {
    observation.failures.iter().filter_map(|record| match record.failure {
        OpFailure::Blocked(_, blocker, at) => Some((blocker, at, record.count)),
        _ => None,
    })
}

fn side(observation: &Observation) -> Option<JamSide> {
    let (query, target) = observation.heading?;
    Some(match query.and_then(wanted_by) {
        Some(wanted) if wanted.overlaps(TargetKinds::ANY_PART) => JamSide::Orders,
        Some(_) => JamSide::Stacks,
        None => JamSide::Cell(target.cell.into()),
    })
}

/// The cell where most moves were stopped by a robot of another side, or else by any.
fn centre(lookahead: &Lookahead, jam: &[&Observation]) -> Option<Point> {
    let mut counts: BTreeMap<[i32; 3], (u32, u32)> = BTreeMap::new();
    for &member in jam {
        for (blocker, at, count) in blockages(member) {
            let is_opponent = lookahead.observation_of(blocker).and_then(side) != side(member);
            let (by_opponents, by_any) = counts.entry(at.into()).or_default();
            *by_opponents += if is_opponent { count } else { 0 };
            *by_any += count;
        }
    }
    counts.into_iter().max_by_key(|&(_, counts)| counts).map(|(at, _)| at.into())
}

/// The side whose target is nearest to the jam presses towards it. The others are trying to get away.
fn describe(lookahead: &Lookahead, jam: &[&Observation]) -> Option<String> {
    let centre = centre(lookahead, jam)?;
    let targets = jam.iter().filter_map(|&member| Some((side(member)?, member.heading?.1.cell)));
    let (pressing_side, target) = targets.min_by_key(|(_, target)| target.distance(centre))?;
    let (pressing, trapped): (Vec<_>, Vec<_>) =
        jam.iter().copied().partition(|member| side(member) == Some(pressing_side));
    let names = |members: &[&Observation]| {
        named_robots(members.iter().map(|member| member.robot), members.len() as u64)
    };
    let mut text = format!(
        "Jam at {centre}: {} keep blocking one another there.\n  Pressing on to {}: {}.",
        counted(jam.len() as u64, "robot"),
        aim(pressing_side, target),
        names(&pressing)
    );
    if let Some(first) = trapped.first() {
        let way = side(first).zip(first.heading).map(|(side, (_, target))| aim(side, target.cell));
        let is_shared = trapped.iter().all(|member| side(member) == side(first));
        let way = way.filter(|_| is_shared).unwrap_or_else(|| "other places".to_owned());
        text += &format!("\n  Trapped by them, on the way to {way}: {}.", names(&trapped));
    }
    let stays =
        |&robot: &RobotId| lookahead.observation_of(robot).is_none_or(|it| it.is_still() && !it.is_jammed());
    let blockers = jam.iter().flat_map(|member| blockages(member)).map(|(blocker, ..)| blocker);
    let parked: BTreeSet<_> = blockers.filter(stays).collect();
    if !parked.is_empty() {
        let names = named_robots(parked.iter().copied(), parked.len() as u64);
        text += &format!("\n  In their way, and not trying to move: {names}.");
    }
    Some(text)
}

fn aim(side: JamSide, target: Point) -> String {
    match side {
        JamSide::Stacks => format!("a stack, such as the one at {target}"),
        JamSide::Orders => format!("an order, such as the one at {target}"),
        JamSide::Cell(_) => target.to_string(),
    }
}
