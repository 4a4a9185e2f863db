//! The report on a run that is stuck or unfinished. Robots with the same problem share a paragraph.

use std::cmp::Reverse;
use std::collections::HashMap;

use rbsc_runtime::program::{Action, Pc, Program};
use rbsc_runtime::{RobotId, Simulation};

use crate::inspect::diagnosis::blocking_branch::BlockingBranch;
use crate::inspect::diagnosis::findings::{Cause, Evidence, IdleKind, RobotFinding, finds};
use crate::inspect::diagnosis::lookahead::Lookahead;
use crate::inspect::diagnosis::observation::Observation;
use crate::inspect::diagnosis::survey::Survey;
use crate::inspect::diagnosis::{jams, orders};
use crate::inspect::phrases::{MAX_NAMED, counted, load, place, quoted, sampled};
use crate::script_index::ScriptIndex;

/// The most paragraphs on robots, and the most conditions that one blames.
const MAX_GROUPS: usize = 6;
const MAX_BRANCHES: usize = 2;

/// Robots with the same findings.
struct FindingGroup {
    /// The first few. The findings are those of the very first.
    robots: Vec<RobotId>,
    count: u64,
    findings: Vec<RobotFinding>,
}

/// On a run that is proved stuck. The lookahead has seen all that its robots will ever do.
pub(super) fn stuck(simulation: &Simulation, lookahead: &Lookahead) -> String {
    let progress = simulation.progress();
    let heading = if lookahead.observations.iter().all(Observation::is_still) {
        format!("Stuck: nothing has moved since tick {}.", progress.changed.max(progress.moved))
    } else if !lookahead.has_changed_cells {
        format!("Stuck: no cell has changed since tick {}.", progress.changed)
    } else if simulation.world().unfinished_parts() > 0 {
        format!("Stuck: nothing has been built since tick {}.", progress.built)
    } else {
        "Stuck: the same units are taken and dropped for ever.".to_owned()
    };
    let is_stuck = |it: &&Observation| !it.has_moved || is_builder(simulation, it.robot);
    write(heading, simulation, Some(lookahead), lookahead.observations.iter().filter(is_stuck))
}

/// On a run whose robots all sleep, with orders left.
pub(super) fn asleep(simulation: &Simulation) -> String {
    let built = simulation.progress().built;
    let heading = format!("Unfinished: every robot sleeps, and nothing has been built since tick {built}.");
    write(heading, simulation, None, std::iter::empty())
}

/// On a run that has ended without a proof, unless it has no orders left and no robot is held up.
pub(super) fn unfinished(simulation: &Simulation, lookahead: &Lookahead) -> Option<String> {
    let is_of_note = |it: &&Observation| {
        it.is_held_up() || lookahead.builds_at.is_none() && is_builder(simulation, it.robot)
    };
    let robots: Vec<_> = lookahead.observations.iter().filter(is_of_note).collect();
    let mut heading = if simulation.world().unfinished_parts() > 0 && simulation.has_builders() {
        format!("Unfinished: nothing has been built since tick {}.", simulation.progress().built)
    } else if robots.is_empty() {
        return None;
    } else {
        "Unfinished: some robots are held up.".to_owned()
    };
    if let Some(tick) = lookahead.builds_at {
        heading += &format!(" Building would have gone on by tick {tick}.");
    }
    if !robots.is_empty() {
        heading += &format!("\nThis is what would happen in the next {}.", counted(lookahead.ticks, "tick"));
    }
    Some(write(heading, simulation, Some(lookahead), robots.into_iter()))
}

pub(super) fn still_at_work() -> String {
    "Unfinished: the robots were still at work.\n".to_owned()
}

/// Whether a robot's script is meant to work on the orders that are left.
fn is_builder(simulation: &Simulation, robot: RobotId) -> bool {
    simulation.world().unfinished_parts() > 0 && simulation.script(robot).program().handles_material()
}

fn write<'a>(
    heading: String,
    simulation: &Simulation,
    lookahead: Option<&Lookahead>,
    awake: impl Iterator<Item = &'a Observation>,
) -> String {
    let evidence = Evidence { simulation, survey: &Survey::of(simulation), lookahead };
    let groups = fold(evidence, awake);
    let mut paragraphs = vec![heading];
    paragraphs.extend(lookahead.into_iter().flat_map(|lookahead| jams::paragraphs(simulation, lookahead)));
    paragraphs.extend(groups.iter().take(MAX_GROUPS).map(|group| paragraph(evidence, group)));
    if let Some(others @ [_, ..]) = groups.get(MAX_GROUPS..) {
        let robots = counted(others.iter().map(|group| group.count).sum(), "more robot");
        paragraphs
            .push(format!("Not shown: {robots}, in {}.", counted(others.len() as u64, "other situation")));
    }
    if evidence.survey.need > 0 {
        let mut facts = orders::obstacles(evidence.simulation, evidence.survey);
        if !simulation.has_builders() {
            facts = vec!["No script has a `put`.".to_owned()];
        } else if facts.is_empty() {
            let is_blocked = |finding: &RobotFinding| matches!(finding.cause, Cause::Blocked(_));
            let has_blockers = groups.iter().flat_map(|group| &group.findings).any(is_blocked);
            let proviso = if has_blockers { " but for the robots in the way" } else { "" };
            facts.push(format!("All are within reach{proviso}, and there is enough material."));
        }
        paragraphs.push(format!(
            "Orders left: {}.\n  {}",
            orders::summary(evidence.survey),
            facts.join("\n  ")
        ));
    }
    paragraphs.join("\n\n") + "\n"
}

/// The groups of the given robots, and of the sleepers if orders are left. The most telling come first.
fn fold<'a>(evidence: Evidence, awake: impl Iterator<Item = &'a Observation>) -> Vec<FindingGroup> {
    let (simulation, scripts) = (evidence.simulation, ScriptIndex::of(evidence.simulation));
    let finds: Vec<_> = scripts.programs().map(|program| finds(&program.ops)).collect();
    let sleepers = (0..simulation.robot_count())
        .filter(|&robot| evidence.survey.need > 0 && !simulation.robot_view(robot).runs_script)
        .map(|robot| (robot, evidence.of_sleeper(robot, &finds[scripts.index(robot)])));
    let mut groups = HashMap::<_, FindingGroup>::new();
    for (robot, findings) in
        awake.map(|observation| (observation.robot, evidence.of_awake(observation))).chain(sleepers)
    {
        let key: Vec<_> = findings.iter().map(|finding| (finding.pc, finding.cause)).collect();
        let group = groups.entry((scripts.index(robot), key)).or_insert(FindingGroup {
            robots: Vec::new(),
            count: 0,
            findings,
        });
        group.count += 1;
        group.robots.extend((group.robots.len() < MAX_NAMED).then_some(robot));
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|group| {
        let has = |test: fn(Cause) -> bool| group.findings.iter().any(|finding| test(finding.cause));
        let is_blocked = has(|cause| matches!(cause, Cause::Blocked(_)));
        (has(|cause| cause == Cause::Asleep), !is_blocked, Reverse(group.count), group.robots[0])
    });
    groups
}

fn paragraph(evidence: Evidence, group: &FindingGroup) -> String {
    let robot = group.robots[0];
    let program = evidence.simulation.script(robot).program();
    let (body, grid) = (evidence.simulation.robot_view(robot).body, evidence.simulation.world().grid());
    let whereabouts = format!("at {}, carrying {}", grid.point(body.cell_index), load(body));
    let mut text = match group.count {
        1 => format!("Robot {robot}, {whereabouts}:"),
        count => format!("Robots {}, such as robot {robot} {whereabouts}:", sampled(&group.robots, count)),
    };
    let findings = group.findings.iter().map(|finding| {
        let sentence = evidence.phrase(robot, finding);
        match finding.record.filter(|record| record.body.cell_index != body.cell_index) {
            Some(record) => {
                (finding.pc, format!("Later, at {}: {sentence}", grid.point(record.body.cell_index)))
            }
            None => (finding.pc, sentence),
        }
    });
    let mut last_line = None;
    for (pc, phrase) in findings.chain(blocking_branches(evidence, group, program)) {
        let line = program.line_of(pc);
        if last_line.replace(line) != Some(line) {
            text += &format!("\n  {}: {}", place(program, line), quoted(program.source_line(line)));
        }
        text += &format!("\n    {phrase}");
    }
    text
}

/// The conditions that keep a group from its work, unless a failed search or a jam explains that.
fn blocking_branches(evidence: Evidence, group: &FindingGroup, program: &Program) -> Vec<(Pc, String)> {
    let robot = group.robots[0];
    let is_explained = |it: &RobotFinding| {
        matches!(
            it.cause,
            Cause::Search(..) | Cause::Blocked(_) | Cause::Idle(IdleKind::UnderWay | IdleKind::Ending)
        )
    };
    let (Some(lookahead), Some(observation)) = (evidence.lookahead, evidence.observation(robot)) else {
        return Vec::new();
    };
    if group.findings.iter().any(is_explained) {
        return Vec::new();
    }
    let is_idle = group.findings.iter().any(|finding| matches!(finding.cause, Cause::Idle(_)));
    let next =
        if evidence.simulation.robot_view(robot).body.load().is_none() { Action::Get } else { Action::Put };
    let is_worker = program.handles_material();
    let wanted = |action| if is_worker { action == next } else { is_idle };
    let coverage = &lookahead.coverage[lookahead.scripts.index(robot)];
    let mut blocking_branches = BlockingBranch::all(program, coverage, wanted);
    blocking_branches.retain(|blocking| (observation.span.0..=observation.span.1).contains(&blocking.branch));
    blocking_branches
        .into_iter()
        .take(MAX_BRANCHES)
        .map(|blocking| (blocking.branch, blocking.phrase(program, coverage)))
        .collect()
}
