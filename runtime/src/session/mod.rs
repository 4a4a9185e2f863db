//! Sessions: a simulation as bytes, to go on with later. `docs/sessions.md` describes the format.
//!
//! A session holds sources and the state that both engines share, and nothing of generated code. Loading
//! goes through the checks of [`Simulation`]'s public methods, so no file leads to a state that they refuse.

mod envelope;
mod error;

pub use envelope::{MAGIC, MAX_BYTES, VERSION, seal, unseal};
pub use error::{Malformation, SessionError};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::program::limits::MEM;
use crate::{
    Achievement, Cell, Load, Placement, Point, RobotState, Script, ScriptState, Settings, Simulation,
    Terrain, World,
};

/// The extension of a session's file.
pub const EXTENSION: &str = "rbs";

/// A script as a session keeps it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedScript {
    /// What reports call it.
    pub name: String,
    /// Its text.
    pub source: String,
}

#[derive(Debug, Serialize, Deserialize)]
struct SessionHead {
    size: [u32; 3],
    tick: u64,
    funds: u64,
    scripts: Vec<SavedScript>,
    cells: u64,
    robots: u32,
}

/// The parts that robots have finished. It follows the head, from version 2 on.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct SavedParts {
    count: u64,
    quake_total: u64,
}

#[derive(Serialize, Deserialize)]
struct SavedRobot {
    script: usize,
    placement: Placement,
    load: Option<Load>,
    /// Without the zeroes at the end of `mem`.
    script_state: ScriptState,
    log: Vec<String>,
}

/// The bytes of a session file.
pub fn save(simulation: &Simulation) -> Vec<u8> {
    let (scripts, script_of) = simulation.distinct_scripts();
    let programs = scripts.into_iter().map(Script::program);
    let world = simulation.world();
    let terrain = world.terrain();
    let head = SessionHead {
        size: terrain.size(),
        tick: simulation.tick(),
        funds: world.funds(),
        scripts: programs
            .map(|it| SavedScript { name: it.name.clone(), source: it.source.clone() })
            .collect(),
        cells: terrain.filled_by_columns().count() as u64,
        robots: simulation.robot_count(),
    };
    let mut body = append(Vec::new(), &head);
    let Achievement { parts, quake_total, .. } = world.achievement();
    body = append(body, &SavedParts { count: parts, quake_total });
    for cell in terrain.contents() {
        body = append(body, &cell);
    }
    for (robot, script) in (0..).zip(script_of) {
        let RobotState { placement, load, mut script_state, log, navigation: _ } = simulation.robot(robot);
        script_state
            .mem
            .truncate(script_state.mem.iter().rposition(|&value| value != 0).map_or(0, |last| last + 1));
        body = append(body, &SavedRobot { script, placement, load, script_state, log });
    }
    seal(body)
}

fn append(body: Vec<u8>, item: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(item, body).expect("plain data can always be written to memory")
}

/// A session whose file is whole. Compile its scripts, then resume it.
#[derive(Debug)]
pub struct Session<'a> {
    head: SessionHead,
    parts: Option<SavedParts>,
    rest: &'a [u8],
}

impl<'a> Session<'a> {
    /// Checks the version and the checksum of a file's bytes.
    pub fn open(bytes: &'a [u8]) -> Result<Self, SessionError> {
        let (version, mut rest) = unseal(bytes)?;
        let head = take(&mut rest)?;
        let parts = if version >= 2 { Some(take(&mut rest)?) } else { None };
        Ok(Self { head, parts, rest })
    }

    /// The number of cells along x, y and z.
    pub fn size(&self) -> [u32; 3] {
        self.head.size
    }

    /// The scripts that its robots run.
    pub fn scripts(&self) -> &[SavedScript] {
        &self.head.scripts
    }

    /// The simulation as it was saved, but with no targets. `scripts` are [`Self::scripts`], compiled.
    pub fn resume(&self, scripts: &[Script], settings: Settings) -> Result<Simulation, SessionError> {
        let head = &self.head;
        let mut rest = self.rest;
        require(head.tick <= u64::MAX / 2, Malformation::TickOutOfRange)?;
        let mut terrain = Terrain::new(head.size.map(u64::from))?;
        for _ in 0..head.cells {
            let (point, cell): (Point, Cell) = take(&mut rest)?;
            terrain.set(point, cell)?;
        }
        let SavedParts { count, quake_total } =
            self.parts.unwrap_or_else(|| parts_paid_for(head.funds, &terrain));
        require(count <= u64::MAX / 2, Malformation::PartsOutOfRange)?;
        let mut simulation = Simulation::new(World::new(terrain)?, settings);
        simulation.set_progress(head.tick, Achievement { funds: head.funds, parts: count, quake_total });
        for _ in 0..head.robots {
            let SavedRobot { script, placement, load, mut script_state, log } = take(&mut rest)?;
            let script = scripts.get(script).ok_or(SessionError::Malformed(Malformation::NoSuchScript))?;
            let robot = simulation.add_robot(placement, script)?;
            script_state.mem.resize(script_state.mem.len().max(MEM), 0);
            simulation.set_script_state(robot, script_state)?;
            simulation.set_load(robot, load)?;
            simulation.set_log(robot, log)?;
        }
        require(rest.is_empty(), Malformation::TrailingBytes)?;
        Ok(simulation)
    }
}

/// Version 1 does not tell robots' parts from scenery. They are all the robots' if the funds show that, and
/// otherwise they are what the resumed world begins with.
fn parts_paid_for(funds: u64, terrain: &Terrain) -> SavedParts {
    let mut all = Achievement::default();
    for (_, cell) in terrain.filled_by_columns() {
        if let Cell::Built(part, material) = cell {
            all.add(part, material);
        }
    }
    let paid_for = if all.funds == funds { all } else { Achievement::default() };
    SavedParts { count: paid_for.parts, quake_total: paid_for.quake_total }
}

fn take<T: DeserializeOwned>(rest: &mut &[u8]) -> Result<T, SessionError> {
    let (item, after) = postcard::take_from_bytes(rest)
        .map_err(|_| SessionError::Malformed(Malformation::UnreadableRecord))?;
    *rest = after;
    Ok(item)
}

fn require(holds: bool, otherwise: Malformation) -> Result<(), SessionError> {
    if holds { Ok(()) } else { Err(SessionError::Malformed(otherwise)) }
}
