//! One experiment: scripts, a world, and what is done to them.

use std::num::NonZeroUsize;
use std::ops::Range;

use rbsc_console::RunPlan;
use rbsc_runtime::scene::Scene;
use rbsc_runtime::{Cell, Placement, Point, RobotId, Until};
use serde::{Deserialize, Serialize};

use crate::fuzz::PilotCommand;
use crate::scenario::Job;

/// All that it takes to repeat a comparison, as plain data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FuzzCase {
    /// The source of each script.
    pub scripts: Vec<String>,
    /// The world and its robots.
    pub scene: Scene,
    /// What is done to them.
    pub plan: CasePlan,
}

/// What a scenario cannot say about a case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CasePlan {
    /// The threads of the run that is left alone from one step to the next.
    pub threads: NonZeroUsize,
    /// Whether that run forces its threads and search caches on. The other native run does the opposite.
    pub eager: bool,
    /// Ticks are left out once the reference has done about this many ops' worth of work.
    pub work_limit: Option<u64>,
    /// The runs, and the edits between them.
    pub steps: Vec<Step>,
}

/// Something that is done to every simulation of a case. An edit that does not fit changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// Runs this many ticks, or until every robot sleeps.
    Run(u64),
    /// The same, but also stops when no unfinished part is left.
    Build(u64),
    /// Starts some robots on the script with this index.
    Apply(Range<RobotId>, usize),
    /// Replaces what a cell holds.
    SetCell(Point, Cell),
    /// Takes a robot out.
    Remove(RobotId),
    /// Goes on from a snapshot.
    Snapshot,
    /// Goes on from a saved session.
    Resume,
    /// Gives a robot's script a state drawn from this seed, as an edited session could.
    Forge(RobotId, u64),
    /// Adds a robot that runs the script with this index.
    Add(Placement, usize),
    /// Stops a robot's script, as `end` does.
    Sleep(RobotId),
    /// Takes a robot's controls, and uses one of them.
    Pilot(RobotId, PilotCommand),
}

impl CasePlan {
    /// The ticks of all its runs.
    pub fn ticks(&self) -> u64 {
        let ticks = |step: &Step| if let Step::Run(ticks) | Step::Build(ticks) = *step { ticks } else { 0 };
        self.steps.iter().map(ticks).fold(0, u64::saturating_add)
    }
}

impl FuzzCase {
    /// The case of a scenario: one run, which ends as [`RunPlan`] says.
    pub fn of_job(job: Job, run_plan: RunPlan, threads: NonZeroUsize) -> Self {
        let run = if run_plan.until == Until::Built { Step::Build } else { Step::Run };
        // Only fills can be shrunk one by one.
        let scene = job.scenario.scene;
        let scene = Scene { cells: scene.fills().collect(), drawings: Vec::new(), ..scene };
        Self {
            scripts: job.programs.into_iter().map(|program| program.into_unverified().source).collect(),
            scene,
            plan: CasePlan { threads, eager: false, work_limit: None, steps: vec![run(run_plan.last_tick)] },
        }
    }

    /// The file name of the script with this index.
    pub fn script_name(index: usize) -> String {
        format!("script{index}.bas")
    }
}
