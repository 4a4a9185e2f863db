//! The report on a run that is stuck or unfinished. Robots with the same problem share a paragraph.

use std::cmp::Reverse;
use std::collections::HashMap;

use rbsc_runtime::program::{Action, Pc, Program};
use rbsc_runtime::{Load, Point, RobotId, Simulation};

use crate::inspect::diagnosis::Sample;
use crate::inspect::diagnosis::blocking_branch::{BlockingBranch, ConstantCondition};
use crate::inspect::diagnosis::brevity::{MAX_NAMED, OmittedGroups};
use crate::inspect::diagnosis::explanation::Explanation;
use crate::inspect::diagnosis::findings::{Cause, Evidence, IdleKind, RobotFinding, finds};
use crate::inspect::diagnosis::jams::{self, Jam};
use crate::inspect::diagnosis::lookahead::Lookahead;
use crate::inspect::diagnosis::observation::Observation;
use crate::inspect::diagnosis::orders::OrdersLeft;
use crate::inspect::diagnosis::survey::Survey;
use crate::script_index::ScriptIndex;

/// The most paragraphs on robots, and the most conditions that one blames.
const MAX_GROUPS: usize = 6;
const MAX_BRANCHES: usize = 2;

/// What the examination of a run has found.
pub(crate) struct RunReport {
    pub state: RunState,
    pub jams: Vec<Jam>,
    pub omitted_jams: Option<OmittedGroups>,
    pub groups: Vec<GroupReport>,
    pub omitted_groups: Option<OmittedGroups>,
    pub orders: Option<OrdersLeft>,
}

/// How a run stands as a whole. Each `since` is a tick.
pub(crate) enum RunState {
    StuckWithoutMoving {
        since: u64,
    },
    StuckWithoutChanges {
        since: u64,
    },
    StuckWithoutBuilding {
        since: u64,
    },
    /// The same units are taken and dropped for ever.
    StuckHauling,
    Asleep {
        since: u64,
    },
    /// There is no proof that it is stuck.
    Unfinished {
        /// When the last unit was built in, if robots are meant to build.
        idle_since: Option<u64>,
        /// The tick by which building would have gone on.
        builds_at: Option<u64>,
        /// The ticks that a copy was watched for, if the report tells what robots did in them.
        watched_ticks: Option<u64>,
    },
}

/// Robots with the same problem. All else is about the first of them.
pub(crate) struct GroupReport {
    pub robots: Sample<RobotId>,
    pub position: Point,
    pub load: Option<Load>,
    pub script: String,
    pub remarks: Vec<LineRemark>,
}

/// What happens on one line of a script.
pub(crate) struct LineRemark {
    pub line: u32,
    pub text: String,
    /// Where the robot is by then, if it has moved.
    pub later_at: Option<Point>,
    pub explanation: Explanation,
}

/// Why a run is unfinished.
pub(crate) enum Diagnosis {
    StillAtWork,
    NoScriptBuilds,
    Examined(Box<RunReport>),
}

/// Robots with the same findings.
struct FindingGroup {
    /// The first few. The findings are those of the very first.
    robots: Vec<RobotId>,
    count: u64,
    findings: Vec<RobotFinding>,
}

/// On a run that is proved stuck. The lookahead has seen all that its robots will ever do.
pub(super) fn stuck(simulation: &Simulation, lookahead: &Lookahead) -> Diagnosis {
    let progress = simulation.progress();
    let state = if lookahead.observations.iter().all(Observation::is_still) {
        RunState::StuckWithoutMoving { since: progress.changed.max(progress.moved) }
    } else if !lookahead.has_changed_cells {
        RunState::StuckWithoutChanges { since: progress.changed }
    } else if simulation.world().unfinished_parts() > 0 {
        RunState::StuckWithoutBuilding { since: progress.built }
    } else {
        RunState::StuckHauling
    };
    let is_stuck = |it: &&Observation| !it.has_moved || is_builder(simulation, it.robot);
    examine(state, simulation, Some(lookahead), lookahead.observations.iter().filter(is_stuck))
}

/// On a run whose robots all sleep, with orders left.
pub(super) fn asleep(simulation: &Simulation) -> Diagnosis {
    examine(RunState::Asleep { since: simulation.progress().built }, simulation, None, std::iter::empty())
}

/// On a run that has ended without a proof, unless it has no orders left and no robot is held up.
pub(super) fn unfinished(simulation: &Simulation, lookahead: &Lookahead) -> Option<Diagnosis> {
    let is_of_note = |it: &&Observation| {
        it.is_held_up() || lookahead.builds_at.is_none() && is_builder(simulation, it.robot)
    };
    let robots: Vec<_> = lookahead.observations.iter().filter(is_of_note).collect();
    let is_building = simulation.world().unfinished_parts() > 0 && simulation.has_builders();
    if !is_building && robots.is_empty() {
        return None;
    }
    let state = RunState::Unfinished {
        idle_since: is_building.then_some(simulation.progress().built),
        builds_at: lookahead.builds_at,
        watched_ticks: (!robots.is_empty()).then_some(lookahead.ticks),
    };
    Some(examine(state, simulation, Some(lookahead), robots.into_iter()))
}

/// Whether a robot's script is meant to work on the orders that are left.
fn is_builder(simulation: &Simulation, robot: RobotId) -> bool {
    simulation.world().unfinished_parts() > 0 && simulation.script(robot).program().handles_material()
}

fn examine<'a>(
    state: RunState,
    simulation: &Simulation,
    lookahead: Option<&Lookahead>,
    awake: impl Iterator<Item = &'a Observation>,
) -> Diagnosis {
    let survey = &Survey::of(simulation);
    let evidence = Evidence { simulation, survey, lookahead };
    let groups = fold(evidence, awake);
    let (jams, omitted_jams) =
        lookahead.map(|lookahead| jams::largest(simulation, lookahead)).unwrap_or_default();
    let is_blocked = |finding: &RobotFinding| matches!(finding.cause, Cause::Blocked(_));
    let has_blockers = groups.iter().flat_map(|group| &group.findings).any(is_blocked);
    Diagnosis::Examined(Box::new(RunReport {
        state,
        jams,
        omitted_jams,
        groups: groups.iter().take(MAX_GROUPS).map(|group| group_report(evidence, group)).collect(),
        omitted_groups: OmittedGroups::of(groups.iter().skip(MAX_GROUPS).map(|group| group.count)),
        orders: (survey.need > 0).then(|| OrdersLeft::of(simulation, survey, has_blockers)),
    }))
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

fn group_report(evidence: Evidence, group: &FindingGroup) -> GroupReport {
    let robot = group.robots[0];
    let program = evidence.simulation.script(robot).program();
    let (body, grid) = (evidence.simulation.robot_view(robot).body, evidence.simulation.world().grid());
    let remark = |pc, later_at, explanation| {
        let line = program.line_of(pc);
        LineRemark { line, text: program.source_line(line).to_owned(), later_at, explanation }
    };
    let findings = group.findings.iter().map(|finding| {
        let elsewhere =
            finding.record.map(|record| record.body.cell_index).filter(|&at| at != body.cell_index);
        remark(finding.pc, elsewhere.map(|at| grid.point(at)), evidence.explain(robot, finding))
    });
    let conditions = blocking_branches(evidence, group, program)
        .into_iter()
        .map(|(pc, condition)| remark(pc, None, Explanation::Condition(condition)));
    GroupReport {
        robots: Sample { count: group.count, examples: group.robots.clone() },
        position: grid.point(body.cell_index),
        load: body.load(),
        script: program.name.clone(),
        remarks: findings.chain(conditions).collect(),
    }
}

/// The conditions that keep a group from its work, unless a failed search or a jam explains that.
fn blocking_branches(
    evidence: Evidence,
    group: &FindingGroup,
    program: &Program,
) -> Vec<(Pc, ConstantCondition)> {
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
        .map(|blocking| (blocking.branch, blocking.condition(program, coverage)))
        .collect()
}
