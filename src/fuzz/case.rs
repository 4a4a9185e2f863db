//! One experiment: scripts, a world, and what is done to them.

use std::num::NonZeroUsize;
use std::ops::Range;

use rbsc_runtime::{
    Cell, Placement, Point, RobotId, Script, Settings, Simulation, Terrain, World, WorldError,
};
use serde::{Deserialize, Serialize};

/// All that it takes to repeat a comparison, as plain data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case {
    /// The source of each script.
    pub scripts: Vec<String>,
    /// The number of cells along x, y and z.
    pub size: [u32; 3],
    /// The cells that are not empty.
    pub cells: Vec<(Point, Cell)>,
    /// The robots, in the order of their ids.
    pub robots: Vec<Robot>,
    /// What is done to them.
    pub plan: Plan,
}

/// A robot as a case begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Robot {
    /// Where it stands.
    pub placement: Placement,
    /// Its script, as an index into [`Case::scripts`].
    pub script: usize,
}

/// What a scenario cannot say about a case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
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
}

impl Plan {
    /// The ticks of all its runs.
    pub fn ticks(&self) -> u64 {
        let ticks = |step: &Step| if let Step::Run(ticks) | Step::Build(ticks) = *step { ticks } else { 0 };
        self.steps.iter().map(ticks).fold(0, u64::saturating_add)
    }
}

impl Case {
    /// The case that begins as a simulation at tick 0 does.
    pub fn of(simulation: &Simulation, plan: Plan) -> Self {
        let (scripts, script_of) = simulation.distinct_scripts();
        let robots = simulation.placements().zip(script_of);
        let terrain = simulation.world().terrain();
        Self {
            scripts: scripts.iter().map(|script| script.program().source.clone()).collect(),
            size: terrain.size(),
            cells: terrain.contents().collect(),
            robots: robots.map(|((placement, _), script)| Robot { placement, script }).collect(),
            plan,
        }
    }

    /// The case at tick 0. `scripts` stands for [`Case::scripts`], compiled.
    pub fn start(&self, scripts: &[Script], settings: Settings) -> Result<Simulation, WorldError> {
        let mut terrain = Terrain::new(self.size.map(u64::from))?;
        for &(point, cell) in &self.cells {
            terrain.set(point, cell)?;
        }
        let mut simulation = Simulation::new(World::new(terrain)?, settings);
        for robot in &self.robots {
            simulation.add_robot(robot.placement, &scripts[robot.script])?;
        }
        Ok(simulation)
    }

    /// The file name of the script with this index.
    pub fn script_name(index: usize) -> String {
        format!("script{index}.bas")
    }
}
