//! One moment of a world as instances for the GPU, sorted by model and then by chunk.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use rbsc_picture::{Figure, Model, robot_figures, terrain_figures};
use rbsc_runtime::{Cell, Placement, Point, RobotId, Simulation};

use super::camera::{CameraFrustum, Ray};

/// A chunk is this many cells wide, or wider where the world would have more than that many along a side.
const CHUNK_SIDE: u32 = 24;
const MOST_CHUNKS_IN_A_ROW: u32 = 48;
/// Where cells are fewer points wide than this, each model is drawn as a plain box without a shadow.
const SMALLEST_DETAILED: f32 = 6.0;

/// One figure, as the vertex shader reads it.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    pub position: [f32; 3],
    /// Red, green, blue, and the quarters of its height.
    pub look: [u8; 4],
    /// The way back to where it was a tick ago, along x, y and z, and in quarter turns.
    pub motion: [i8; 4],
    /// Its quarter turns from north.
    pub heading: f32,
}

impl Instance {
    pub fn new(point: Point, figure: Figure) -> Self {
        let [red, green, blue] = figure.color;
        Self {
            position: floor_of(point).into(),
            look: [red, green, blue, figure.quarters],
            motion: [0; 4],
            heading: f32::from(figure.direction as u8),
        }
    }
}

/// What an instance stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PickTarget {
    Cell(Cell),
    Robot(RobotId),
}

/// What the pointer is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pick {
    pub point: Point,
    pub subject: PickTarget,
    /// The free side of the face that it is on.
    pub before: Point,
}

pub struct WorldInstances {
    pub size: [u32; 3],
    pub tick: u64,
    /// The number of layers shown.
    pub storeys: u32,
    pub instances: Vec<Instance>,
    /// Whether some robot was elsewhere, or faced another way, a tick ago.
    pub has_motion: bool,
    subjects: Vec<PickTarget>,
    robots: Vec<(Placement, [i8; 4])>,
    chunks: ChunkGrid,
    /// For each batch and chunk, the index of the first instance.
    starts: Vec<u32>,
}

/// The instances of one batch are drawn together. Each model has two: opaque, and ghostly.
pub fn batch_of(model: Model, is_ghost: bool) -> usize {
    2 * model.index() + usize::from(is_ghost)
}

/// The middle of a cell's floor.
pub fn floor_of(point: Point) -> Vec3 {
    Vec3::new(point.x as f32, point.y as f32, point.z as f32)
}

impl WorldInstances {
    /// If `previous` is of the tick before, robots glide from their places there.
    pub fn new(simulation: &Simulation, storeys: u32, previous: Option<&Self>) -> Self {
        let terrain = simulation.world().terrain();
        let size = terrain.size();
        let chunks = ChunkGrid::new(size);
        let previous = previous.filter(|it| {
            it.tick + 1 == simulation.tick() && it.robots.len() == simulation.robot_count() as usize
        });
        let mut entries = Vec::with_capacity(previous.map_or(0, |previous| previous.instances.len()));
        let mut add = |point, figure: Figure, subject, motion| {
            let key = batch_of(figure.model, figure.is_ghost) * chunks.count() + chunks.of(point);
            entries.push((key as u32, Instance { motion, ..Instance::new(point, figure) }, subject));
        };
        terrain_figures(terrain, storeys)
            .for_each(|(point, cell, figure)| add(point, figure, PickTarget::Cell(cell), [0; 4]));
        let mut robots = Vec::with_capacity(simulation.robot_count() as usize);
        for ((placement, load), robot) in simulation.placements().zip(0..) {
            let motion =
                previous.map_or([0; 4], |previous| way_back(placement, previous.robots[robot as usize].0));
            robots.push((placement, motion));
            if placement.position.z.cast_unsigned() < storeys {
                robot_figures(placement.direction, load)
                    .for_each(|figure| add(placement.position, figure, PickTarget::Robot(robot), motion));
            }
        }

        // A counting sort, from the back, which leaves each key's count as its start.
        let mut starts = vec![0; 2 * Model::all().count() * chunks.count() + 1];
        entries.iter().for_each(|&(key, ..)| starts[key as usize] += 1);
        (1..starts.len()).for_each(|key| starts[key] += starts[key - 1]);
        let mut instances = vec![Instance::zeroed(); entries.len()];
        let mut subjects = vec![PickTarget::Robot(0); entries.len()];
        for (key, instance, subject) in entries {
            starts[key as usize] -= 1;
            let index = starts[key as usize] as usize;
            instances[index] = instance;
            subjects[index] = subject;
        }
        let has_motion = robots.iter().any(|&(_, motion)| motion != [0; 4]);
        Self {
            size,
            tick: simulation.tick(),
            storeys: storeys.min(size[2]),
            instances,
            has_motion,
            subjects,
            robots,
            chunks,
            starts,
        }
    }

    /// Where a robot's feet are with `glide` of its move still to go, unless it is above the storeys shown.
    pub fn feet_of(&self, robot: RobotId, glide: f32) -> Option<Vec3> {
        let &(Placement { position, .. }, [x, y, z, _]) = self.robots.get(robot as usize)?;
        (position.z.cast_unsigned() < self.storeys)
            .then(|| floor_of(position) + glide * Vec3::from([x, y, z].map(f32::from)))
    }

    pub fn contains(&self, point: Point) -> bool {
        <[i32; 3]>::from(point).into_iter().zip(self.size).all(|(place, side)| place.cast_unsigned() < side)
    }

    /// The runs of chunks that are in view, each with whether it is near enough for detail.
    pub fn in_view(&self, frustum: &CameraFrustum) -> Vec<(Range<usize>, bool)> {
        let mut runs: Vec<(Range<usize>, bool)> = Vec::new();
        for chunk in 0..self.chunks.count() {
            let [low, high] = self.chunks.bounds(chunk);
            // Shadows reach out of their chunk.
            let Some(width) = frustum.cell_width_in(low, high + Vec3::new(0.5, 0.5, 0.0) * high.z) else {
                continue;
            };
            let is_detailed = width >= SMALLEST_DETAILED;
            match runs.last_mut() {
                Some((run, detail)) if run.end == chunk && *detail == is_detailed => run.end += 1,
                _ => runs.push((chunk..chunk + 1, is_detailed)),
            }
        }
        runs
    }

    /// The instances of a batch in a run of chunks.
    pub fn range(&self, batch: usize, chunks: &Range<usize>) -> Range<usize> {
        let start_of = |chunk| self.starts[batch * self.chunks.count() + chunk] as usize;
        start_of(chunks.start)..start_of(chunks.end)
    }

    /// The nearest thing on a ray that `accepts` takes, or else the free cell where it meets the ground.
    pub fn pick(&self, ray: Ray, accepts: impl Fn(PickTarget) -> bool) -> Option<Pick> {
        let batches = (self.starts.len() - 1) / self.chunks.count();
        let crossed = (0..self.chunks.count()).filter(|&chunk| {
            let [low, high] = self.chunks.bounds(chunk);
            ray.enters(low, high).is_some()
        });
        let hits = crossed
            .flat_map(|chunk| (0..batches).flat_map(move |batch| self.range(batch, &(chunk..chunk + 1))))
            .filter(|&index| accepts(self.subjects[index]))
            .filter_map(|index| {
                let low = Vec3::from(self.instances[index].position) - Vec3::new(0.5, 0.5, 0.0);
                ray.enters(low, low + 1.0).map(|(distance, normal)| (distance, normal, index))
            });
        let cell_at = |place: Vec3| Point::from(place.round().to_array().map(|part| part as i32));
        let Some((_, normal, index)) = hits.min_by(|a, b| a.0.total_cmp(&b.0)) else {
            let point = ray.at_height(0.0).map(cell_at).filter(|&point| self.contains(point))?;
            return Some(Pick { point, subject: PickTarget::Cell(Cell::Empty), before: point });
        };
        let floor = Vec3::from(self.instances[index].position);
        Some(Pick { point: cell_at(floor), subject: self.subjects[index], before: cell_at(floor + normal) })
    }
}

fn way_back(now: Placement, before: Placement) -> [i8; 4] {
    let (from, to) = (now.position, before.position);
    let turn = (before.direction as i32 - now.direction as i32 + 5) % 4 - 1;
    [to.x - from.x, to.y - from.y, to.z - from.z, turn].map(|part| part as i8)
}

/// The world cut into square columns, numbered with x fastest.
#[derive(Clone, Copy)]
struct ChunkGrid {
    side: u32,
    columns: u32,
    rows: u32,
    height: u32,
}

impl ChunkGrid {
    fn new([x, y, height]: [u32; 3]) -> Self {
        let side = CHUNK_SIDE.max(x.max(y).div_ceil(MOST_CHUNKS_IN_A_ROW));
        Self { side, columns: x.div_ceil(side), rows: y.div_ceil(side), height }
    }

    fn count(self) -> usize {
        (self.columns * self.rows) as usize
    }

    fn of(self, point: Point) -> usize {
        (point.y as u32 / self.side * self.columns + point.x as u32 / self.side) as usize
    }

    /// With a cell to spare, for loads and for robots on their way out.
    fn bounds(self, chunk: usize) -> [Vec3; 2] {
        let [x, y] =
            [chunk as u32 % self.columns, chunk as u32 / self.columns].map(|it| (it * self.side) as f32);
        let side = self.side as f32;
        [
            Vec3::new(x - 1.5, y - 1.5, 0.0),
            Vec3::new(x + side + 0.5, y + side + 0.5, self.height as f32 + 1.0),
        ]
    }
}
