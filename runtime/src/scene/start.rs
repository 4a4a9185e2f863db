//! From a scene to a simulation at tick 0.

use crate::engine::Script;
use crate::robot::{Placement, RobotId};
use crate::scene::{Preset, Scene, Slot};
use crate::settings::Settings;
use crate::simulation::{MAX_ROBOTS, Simulation};
use crate::world::{Grid, MAX_CELLS, Point, Terrain, World, WorldError};

/// The most cells that the fills of a scene may cover, counting a cell once for each fill.
pub const MAX_FILLED_CELLS: u64 = 2 * MAX_CELLS;

/// Why a scene cannot start, and which part of it is at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SceneError {
    /// The size of one tile.
    Size(WorldError),
    /// The world or the swarm as a whole.
    Whole(WorldError),
    /// The fill with this index in [`Scene::fills`].
    Fill(usize, WorldError),
    /// With the fill of this index, the scene is over [`MAX_FILLED_CELLS`].
    Overfilled(usize),
    /// The team with this index.
    Team(usize, WorldError),
}

impl Scene {
    /// Checks the limits on size, which takes no memory.
    pub fn check_limits(&self) -> Result<(), SceneError> {
        let [x, y, z] = self.size.map(u64::from);
        Grid::new([x, y, z]).map_err(SceneError::Size)?;
        Grid::new([x * u64::from(self.tile[0]), y * u64::from(self.tile[1]), z])
            .map_err(SceneError::Whole)?;
        if self.robot_count() > MAX_ROBOTS.into() {
            return Err(SceneError::Whole(WorldError::TooManyRobots));
        }
        let mut filled = 0u64;
        for (index, fill) in self.fills().enumerate() {
            filled = filled.saturating_add(fill.region.cell_count());
            if filled > MAX_FILLED_CELLS {
                return Err(SceneError::Overfilled(index));
            }
        }
        Ok(())
    }

    /// Makes the world and places its robots.
    ///
    /// # Panics
    ///
    /// If a team's script is not among `scripts`.
    pub fn start(&self, scripts: &[Script], settings: Settings) -> Result<Simulation, SceneError> {
        self.check_limits()?;
        let world = World::new(self.terrain()?).map_err(SceneError::Whole)?;
        let mut simulation = Simulation::new(world, settings);
        let (robots, tiles) = (self.robot_count(), self.tile_count());
        let largest_frame = scripts.iter().map(|script| script.layout().words).max().unwrap_or(0);
        let words = largest_frame.saturating_mul(robots as usize);
        simulation.reserve(robots as usize, words).map_err(SceneError::Whole)?;
        for tile in 0..tiles.min(robots) {
            let share = robots / tiles + u64::from(tile < robots % tiles);
            self.place_robots(&mut simulation, scripts, tile as u32, share as usize)?;
        }
        Ok(simulation)
    }

    fn terrain(&self) -> Result<Terrain, SceneError> {
        let mut tile = Terrain::new(self.size.map(u64::from)).map_err(SceneError::Size)?;
        for (index, fill) in self.fills().enumerate() {
            let filled = fill.region.points().try_for_each(|point| tile.set(point, fill.cell));
            filled.map_err(|error| SceneError::Fill(index, error))?;
        }
        tile.repeated(self.tile).map_err(SceneError::Whole)
    }

    /// Fills the first `count` places of a tile.
    fn place_robots(
        &self,
        simulation: &mut Simulation,
        scripts: &[Script],
        tile: u32,
        count: usize,
    ) -> Result<(), SceneError> {
        let (east, north) = (tile % self.tile[0] * self.size[0], tile / self.tile[0] * self.size[1]);
        let teams = self.robots.iter().enumerate();
        let places = teams.flat_map(|(index, team)| team.region.points().map(move |at| (index, team, at)));
        places.take(count).try_for_each(|(index, team, at)| {
            let position = Point::new(at.x + east as i32, at.y + north as i32, at.z);
            let placement =
                Placement { position, direction: team.direction, material: team.material, part: team.part };
            let robot = simulation.add_robot(placement, &scripts[team.script]);
            preset(simulation, robot.map_err(|error| SceneError::Team(index, error))?, &team.presets);
            Ok(())
        })
    }
}

fn preset(simulation: &mut Simulation, robot: RobotId, presets: &[Preset]) {
    if presets.is_empty() {
        return;
    }
    let mut script_state = simulation.robot(robot).script_state;
    for Preset { slot, value } in presets {
        let place = match slot {
            Slot::Variable(name) => simulation
                .script(robot)
                .program()
                .variable(name)
                .map(|index| &mut script_state.variables[index]),
            Slot::Mem(index) => script_state.mem.get_mut(usize::from(*index)),
        };
        if let Some(place) = place {
            *place = *value;
        }
    }
    simulation.set_script_state(robot, script_state).expect("variables and `mem` can hold any value");
}
