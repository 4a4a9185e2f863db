//! A scenario as plain data, and the simulation that starts from it.

mod drawing;
mod objective;
mod preset;
mod region;
mod start;

use std::num::NonZeroU32;

pub use drawing::Drawing;
pub use objective::{Bounds, Check, DEFAULT_TICK_LIMIT, Measure, Objective};
pub use preset::{Preset, Slot};
pub use region::{Fill, Region};
use serde::{Deserialize, Serialize};
pub use start::{MAX_FILLED_CELLS, SceneError};

use crate::value::{Direction, Material, Part};

/// A world and its robots at tick 0, and what a run of them is to reach.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scene {
    /// The cells of one tile along x, y and z.
    pub size: [u32; 3],
    /// How often the tile is repeated along x and y.
    pub tile: [u32; 2],
    /// What the tile holds. A later fill overwrites an earlier one.
    pub cells: Vec<Fill>,
    /// More of what it holds, in order. Each comes with the number of `cells` that are filled before it.
    pub drawings: Vec<(usize, Drawing)>,
    /// The tile's robots, in the order of their ids.
    pub robots: Vec<Team>,
    /// The most robots in all. Each tile takes an even share, and leaves its later places empty.
    pub population: Option<u32>,
    /// The tick limit and the expected outcome.
    pub goal: Objective,
}

/// Robots that start alike, one in each cell of a region.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Team {
    /// Where they stand.
    pub region: Region,
    /// The index of their script, among those that the scene is started with.
    pub script: usize,
    /// The way that they face.
    pub direction: Direction,
    /// Their `assigned_mat`.
    pub material: Option<Material>,
    /// Their `assigned_part`.
    pub part: Option<Part>,
    /// Their starting values. A later one overwrites an earlier one.
    pub presets: Vec<Preset>,
}

impl Scene {
    /// An empty world of one tile.
    pub fn new(size: [u32; 3]) -> Self {
        Self {
            size,
            tile: [1, 1],
            cells: Vec::new(),
            drawings: Vec::new(),
            robots: Vec::new(),
            population: None,
            goal: Objective::default(),
        }
    }

    /// The fills of `cells` and of `drawings`, in the order in which they are applied.
    pub fn fills(&self) -> impl Iterator<Item = Fill> {
        let mut done = 0;
        let up_to_last_drawing = self.drawings.iter().flat_map(move |(position, drawing)| {
            let earlier = self.cells.get(done..*position).unwrap_or_default();
            done = *position;
            earlier.iter().copied().chain(drawing.fills())
        });
        let last_position = self.drawings.last().map_or(0, |(position, _)| *position);
        up_to_last_drawing.chain(self.cells.iter().skip(last_position).copied())
    }

    /// Repeats the tile, in a near square, as often as it takes to hold exactly that many robots.
    pub fn populate(&mut self, robots: NonZeroU32) {
        let tiles = u64::from(robots.get()).div_ceil(self.places_in_tile().max(1)) as u32;
        let rows = tiles.isqrt();
        self.tile = [tiles.div_ceil(rows), rows];
        self.population = Some(robots.get());
    }

    /// Gives every robot a starting value.
    pub fn preset(&mut self, preset: &Preset) {
        for team in &mut self.robots {
            team.presets.push(preset.clone());
        }
    }

    /// The number of robots in the whole world.
    pub fn robot_count(&self) -> u64 {
        let places = self.places_in_tile().saturating_mul(self.tile_count());
        self.population.map_or(places, |population| places.min(population.into()))
    }

    fn places_in_tile(&self) -> u64 {
        self.robots.iter().fold(0, |places, team| places.saturating_add(team.region.cell_count()))
    }

    fn tile_count(&self) -> u64 {
        u64::from(self.tile[0]) * u64::from(self.tile[1])
    }
}
