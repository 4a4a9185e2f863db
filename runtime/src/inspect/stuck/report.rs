//! The report on a run that is stuck or unfinished. Robots with the same problem share a paragraph.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::inspect::cast::Cast;
use crate::inspect::stuck::conduct::{Conduct, Standing};
use crate::inspect::stuck::findings::{Cause, Evidence, Finding, finds};
use crate::inspect::stuck::gate::Gate;
use crate::inspect::stuck::site::Site;
use crate::inspect::stuck::verdict::Stall;
use crate::inspect::stuck::{PATIENCE, orders};
use crate::inspect::wording::{counted, load, place, quoted, sampled};
use crate::program::{Action, Op, Pc, Program};
use crate::robot::RobotId;
use crate::simulation::Simulation;

/// The most paragraphs on robots, the most robots that one names, and the most conditions that it blames.
const MAX_GROUPS: usize = 6;
const MAX_NAMED: usize = 4;
const MAX_GATES: usize = 2;

/// Robots with the same findings.
struct Group {
    /// The first few. The findings are those of the very first.
    robots: Vec<RobotId>,
    count: u64,
    findings: Vec<Finding>,
}

pub(super) fn stuck(simulation: &Simulation, stall: &Stall) -> String {
    let Stall { probe, standings, site } = stall;
    let any = |test: fn(&Conduct) -> bool| probe.conducts.iter().any(test);
    let progress = simulation.progress();
    // Hauling, arriving and walking were progress only if they have stopped.
    let since = match (any(|it| it.has_hauled), any(|it| it.has_moved)) {
        (true, _) => progress.built,
        (false, true) if any(|it| it.has_arrived) => progress.changed,
        (false, true) => progress.changed.max(progress.arrived),
        (false, false) => progress.changed.max(progress.moved),
    };
    let stuck = std::iter::zip(&probe.conducts, standings).filter(|&(_, &it)| it == Standing::Stuck);
    let evidence = Evidence { simulation, site, probe: Some(probe) };
    let what = if any(|it| it.has_hauled) { "been built" } else { "progressed" };
    let heading = format!("Stuck: nothing has {what} since tick {since}.");
    write(heading, evidence, stuck.map(|(conduct, _)| conduct))
}

/// On a run whose robots sleep or whose ticks are up, if builders have left orders.
pub(super) fn unfinished(simulation: &Simulation) -> Option<String> {
    if simulation.world().unfinished_parts() == 0 || !anyone_puts(simulation) {
        return None;
    }
    let (site, built) = (Site::of(simulation), simulation.progress().built);
    let is_awake = simulation.awake_robots() > 0;
    let is_quiet = is_awake && simulation.tick() - built >= PATIENCE;
    let probe = is_quiet.then(|| Stall::watch(simulation)).flatten();
    let heading = match (is_awake, &probe) {
        (false, _) => {
            format!("Unfinished: every robot sleeps, and nothing has been built since tick {built}.")
        }
        (true, Some(_)) => format!("Unfinished: nothing has been built since tick {built}."),
        (true, None) => {
            return Some(
                "Unfinished: the robots were still at work. --ticks gives them longer.\n".to_owned(),
            );
        }
    };
    let builders = probe.iter().flat_map(|probe| {
        probe.conducts.iter().filter(|conduct| probe.traits_of(conduct.robot).handles_material)
    });
    Some(write(heading, Evidence { simulation, site: &site, probe: probe.as_ref() }, builders))
}

/// For a script that was never meant to build, such as a first one on the built-in site.
pub(super) fn not_for_building(simulation: &Simulation) -> Option<String> {
    (simulation.world().unfinished_parts() > 0 && !anyone_puts(simulation))
        .then(|| "No script has a `put`, so the orders stay unbuilt.\n".to_owned())
}

fn anyone_puts(simulation: &Simulation) -> bool {
    simulation.distinct_scripts().0.iter().any(|script| script.program().ops.contains(&Op::Act(Action::Put)))
}

fn write<'a>(heading: String, evidence: Evidence, awake: impl Iterator<Item = &'a Conduct>) -> String {
    let groups = fold(evidence, awake);
    let mut paragraphs = vec![heading];
    paragraphs.extend(groups.iter().take(MAX_GROUPS).map(|group| paragraph(evidence, group)));
    if let Some(others @ [_, ..]) = groups.get(MAX_GROUPS..) {
        let robots = counted(others.iter().map(|group| group.count).sum(), "more robot");
        paragraphs
            .push(format!("Not shown: {robots}, in {}.", counted(others.len() as u64, "other situation")));
    }
    if evidence.site.need > 0 {
        let mut facts = orders::obstacles(evidence.simulation, evidence.site);
        if !anyone_puts(evidence.simulation) {
            facts = vec!["No script has a `put`.".to_owned()];
        } else if facts.is_empty() {
            facts.push("All are within reach, and there is enough material.".to_owned());
        }
        paragraphs.push(format!(
            "Orders left: {}.\n  {}",
            orders::summary(evidence.site),
            facts.join("\n  ")
        ));
    }
    paragraphs.join("\n\n") + "\n"
}

/// The groups of the given robots, and of the sleepers if orders are left. The most telling come first.
fn fold<'a>(evidence: Evidence, awake: impl Iterator<Item = &'a Conduct>) -> Vec<Group> {
    let (simulation, cast) = (evidence.simulation, Cast::of(evidence.simulation));
    let finds: Vec<_> = cast.programs().map(|program| finds(&program.ops)).collect();
    let sleepers = (0..simulation.robot_count())
        .filter(|&robot| evidence.site.need > 0 && simulation.glance(robot).is_asleep)
        .map(|robot| (robot, evidence.of_sleeper(robot, &finds[cast.index(robot)])));
    let mut groups = HashMap::<_, Group>::new();
    for (robot, findings) in awake.map(|conduct| (conduct.robot, evidence.of_awake(conduct))).chain(sleepers)
    {
        let key: Vec<_> = findings.iter().map(|finding| (finding.pc, finding.cause)).collect();
        let group = groups.entry((cast.index(robot), key)).or_insert(Group {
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

fn paragraph(evidence: Evidence, group: &Group) -> String {
    let robot = group.robots[0];
    let program = evidence.simulation.script(robot).program();
    // A robot that walks about is shown where its trouble meets it.
    let troubled = group.findings.iter().find_map(|finding| Some(&finding.trouble.as_ref()?.body));
    let body = troubled.unwrap_or(evidence.simulation.glance(robot).body);
    let whereabouts =
        format!("at {}, carrying {}", evidence.simulation.world().grid().point(body.spot), load(body));
    let mut text = match group.count {
        1 => format!("Robot {robot}, {whereabouts}:"),
        count => format!("Robots {}, such as robot {robot} {whereabouts}:", sampled(&group.robots, count)),
    };
    let findings = group.findings.iter().map(|finding| (finding.pc, evidence.phrase(robot, finding)));
    let mut last_line = None;
    for (pc, phrase) in findings.chain(gates(evidence, group, program)) {
        let line = program.line_of(pc);
        if last_line.replace(line) != Some(line) {
            text += &format!("\n  {}: {}", place(program, line), quoted(program.source_line(line)));
        }
        text += &format!("\n    {phrase}");
    }
    text
}

/// The conditions that keep a group from its work, unless a failed search or a jam explains that.
fn gates(evidence: Evidence, group: &Group, program: &Program) -> Vec<(Pc, String)> {
    let robot = group.robots[0];
    let is_explained = |it: &Finding| matches!(it.cause, Cause::Search(..) | Cause::Blocked(_));
    let (Some(probe), Some(conduct)) = (evidence.probe, evidence.conduct(robot)) else { return Vec::new() };
    if group.findings.iter().any(is_explained) {
        return Vec::new();
    }
    let is_idle = group.findings.iter().any(|finding| matches!(finding.cause, Cause::Idle(_)));
    let next = if evidence.simulation.glance(robot).body.units == 0 { Action::Get } else { Action::Put };
    let is_worker = probe.traits_of(robot).handles_material;
    let wanted = |action| if is_worker { action == next } else { is_idle };
    let coverage = &probe.coverage[probe.cast.index(robot)];
    let mut gates = Gate::all(program, coverage, wanted);
    gates.retain(|gate| (conduct.span.0..=conduct.span.1).contains(&gate.branch));
    gates.into_iter().take(MAX_GATES).map(|gate| (gate.branch, gate.phrase(program, coverage))).collect()
}
