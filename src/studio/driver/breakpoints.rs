//! Stopping when a robot reaches a marked line.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rbsc_runtime::program::Pc;
use rbsc_runtime::{RobotId, Script, Simulation, Until, Watcher};

/// The marked lines of each program, by its source.
#[derive(Default)]
pub struct Breakpoints(BTreeMap<String, BTreeSet<u32>>);

/// A robot has started a marked line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BreakpointHit {
    pub robot: RobotId,
    pub line: u32,
}

impl Breakpoints {
    pub fn set(&mut self, source: String, lines: BTreeSet<u32>) {
        self.0.insert(source, lines);
        self.0.retain(|_, lines| !lines.is_empty());
    }

    /// Runs up to `ticks` ticks, and ends with the first that has a hit. Of several, `preferred`'s is given.
    pub fn run(
        &self,
        simulation: &mut Simulation,
        ticks: u64,
        until: Until,
        preferred: Option<RobotId>,
    ) -> Option<BreakpointHit> {
        let marked = |(robots, script): (_, &Script)| {
            Some((robots, script.clone(), self.0.get(&script.program().source)?))
        };
        let mut watcher = BreakpointWatcher {
            script_groups: simulation.script_groups().filter_map(marked).collect(),
            preferred,
            hit: None,
        };
        if watcher.script_groups.is_empty() {
            simulation.run(ticks, until);
            return None;
        }
        for _ in 0..ticks {
            if watcher.hit.is_some() || simulation.stop(until).is_some() {
                break;
            }
            simulation.tick_watched(&mut watcher);
        }
        watcher.hit
    }
}

struct BreakpointWatcher<'a> {
    /// The robots whose program has marked lines, in order.
    script_groups: Vec<(Range<RobotId>, Script, &'a BTreeSet<u32>)>,
    preferred: Option<RobotId>,
    hit: Option<BreakpointHit>,
}

impl Watcher for BreakpointWatcher<'_> {
    fn op(&mut self, robot: RobotId, pc: Pc, _numbers: &[i32]) {
        if self.hit.is_some_and(|hit| hit.robot == robot || Some(robot) != self.preferred) {
            return;
        }
        let group =
            self.script_groups.get(self.script_groups.partition_point(|(robots, ..)| robots.end <= robot));
        let Some((_, script, lines)) = group.filter(|(robots, ..)| robots.contains(&robot)) else { return };
        let line = script.program().line_of(pc);
        let line_before = pc.checked_sub(1).map_or(0, |last| script.program().line_of(last));
        // A mark on a label or a comment counts for the statement after it.
        if line_before < line && lines.range(line_before + 1..=line).next().is_some() {
            self.hit = Some(BreakpointHit { robot, line });
        }
    }
}
