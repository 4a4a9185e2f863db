//! Deciding whether a run is stuck. In doubt it is not.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use crate::inspect::stuck::conduct::{Conduct, Standing};
use crate::inspect::stuck::probe::{Probe, TICK_COST};
use crate::inspect::stuck::site::Site;
use crate::robot::RobotId;
use crate::run::is_interrupted;
use crate::scene::DEFAULT_TICK_LIMIT;
use crate::settings::Engine;
use crate::settings::Settings;
use crate::simulation::{Simulation, Until};

/// In a swarm, about this many robots are watched first. One that is busy settles the matter cheaply.
const SAMPLE: usize = 32;

/// The work that watching may take in a small run, in ops.
const WATCH_BUDGET: u64 = 1 << 21;

/// The work that running ahead may take, in ops. It lets a few robots run to the default limit.
const FORESIGHT_BUDGET: u64 = 1 << 25;

/// However large the swarm, it runs this far ahead, or the second figure if a script may be counting down.
const MIN_FORESIGHT: u64 = 128;
const MIN_FORESIGHT_IF_STEERED: u64 = 2048;

/// The ticks between two looks at a copy that runs ahead.
const STRIDE: u64 = 64;

/// Who must be getting nowhere.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    /// The robots that could build the orders, whatever the others do.
    Builders,
    /// All robots, so that running on would bring nothing new.
    Everyone,
}

/// A run that is stuck.
pub(super) struct Stall {
    pub probe: Probe,
    /// For each of the probe's conducts.
    pub standings: Vec<Standing>,
    pub site: Site,
}

impl Stall {
    pub fn of(simulation: &Simulation, extent: Extent) -> Option<Self> {
        let (awake, quiet) = (simulation.awake_robots(), simulation.tick() - simulation.progress().built);
        let (site, survey) = (OnceCell::new(), || Site::of(simulation));
        let judge = Judge {
            extent,
            has_orders: simulation.world().unfinished_parts() > 0,
            is_hopeless: &|| site.get_or_init(survey).is_hopeless(),
        };
        if awake > 2 * SAMPLE {
            judge.watch(&mut sample_of(simulation), WATCH_BUDGET)?;
        }
        // The longer a swarm has been quiet, the more it is worth spending on it.
        let budget =
            WATCH_BUDGET + quiet.clamp(MIN_FORESIGHT, MIN_FORESIGHT_IF_STEERED) * awake as u64 * TICK_COST;
        let mut copy = copy_of(simulation);
        let (probe, standings) = judge.watch(&mut copy, budget)?;
        if !probe.conducts.iter().all(Conduct::is_frozen) {
            judge.foresee(&mut copy, &probe, budget)?;
        }
        let site = site.into_inner().unwrap_or_else(survey);
        Some(Self { probe, standings, site })
    }

    /// What the robots of a run that is not stuck are doing, unless that is getting on with the job.
    pub fn watch(simulation: &Simulation) -> Option<Probe> {
        Probe::watch(&mut copy_of(simulation), WATCH_BUDGET)
    }
}

struct Judge<'a> {
    extent: Extent,
    has_orders: bool,
    is_hopeless: &'a dyn Fn() -> bool,
}

impl Judge<'_> {
    /// Watches a copy. Gives nothing unless it looks stuck.
    fn watch(&self, copy: &mut Simulation, budget: u64) -> Option<(Probe, Vec<Standing>)> {
        let probe = Probe::watch(copy, budget)?;
        let standing =
            |it: &Conduct| it.standing(probe.traits_of(it.robot), self.has_orders, self.is_hopeless);
        let standings: Vec<_> = probe.conducts.iter().map(standing).collect();
        let all_stuck = |standings: &[Standing]| {
            !standings.is_empty() && standings.iter().all(|&standing| standing == Standing::Stuck)
        };
        let builders: Vec<_> = std::iter::zip(&probe.conducts, &standings)
            .filter(|(conduct, _)| self.has_orders && probe.traits_of(conduct.robot).handles_material)
            .map(|(_, &standing)| standing)
            .collect();
        let others_matter = self.extent == Extent::Everyone && standings.contains(&Standing::Busy);
        (all_stuck(&standings) || all_stuck(&builders) && !others_matter).then_some((probe, standings))
    }

    /// Runs a copy that looks stuck far ahead. Gives nothing if a jam dissolves or a script tries a new way.
    fn foresee(&self, copy: &mut Simulation, probe: &Probe, budget: u64) -> Option<()> {
        let any = |test: fn(&Conduct) -> bool| probe.conducts.iter().any(test);
        let may_count_down = any(|it| it.has_steered) && !(self.is_hopeless)();
        let least = if may_count_down { MIN_FORESIGHT_IF_STEERED } else { MIN_FORESIGHT };
        let ticks = (FORESIGHT_BUDGET / probe.cost_per_tick()).clamp(least, DEFAULT_TICK_LIMIT);
        let juggles = any(|it| it.has_hauled);
        let milestone = |copy: &Simulation| {
            (copy.awake_robots(), if juggles { copy.progress().built } else { copy.progress().changed })
        };
        let before = milestone(copy);
        for _ in 0..ticks / STRIDE {
            copy.run(STRIDE, Until::Asleep);
            if milestone(copy) != before || is_interrupted() {
                return None;
            }
        }
        // Only builders show in the world that they have got going again.
        if probe.traits.iter().any(|traits| !traits.handles_material) {
            self.watch(copy, budget)?;
        }
        Some(())
    }
}

/// A copy that keeps no events, and searches quickly whatever the engine of the run.
fn copy_of(simulation: &Simulation) -> Simulation {
    let mut copy = simulation.with_settings(Settings { engine: Engine::Jit, ..simulation.settings() });
    copy.keep_events(0);
    copy
}

/// A copy in which only a few robots go on: some from all over the swarm, and one for each script.
fn sample_of(simulation: &Simulation) -> Simulation {
    let (mut copy, mut scripts) = (copy_of(simulation), BTreeSet::new());
    // An odd stride is less likely to pick the same robot of each tile.
    let stride = (simulation.awake_robots() / SAMPLE) | 1;
    let is_awake = |&robot: &RobotId| !simulation.glance(robot).is_asleep;
    for (index, robot) in (0..simulation.robot_count()).filter(is_awake).enumerate() {
        let is_first = scripts.insert(std::ptr::from_ref(simulation.script(robot).program()));
        if !is_first && index % stride != 0 {
            copy.put_to_sleep(robot);
        }
    }
    copy
}
