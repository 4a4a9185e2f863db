//! All known clusters. Each is built when a search first enters it, and dropped when its moves change.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;

use crate::navigation::hierarchy::cluster::{self, Cluster, ClusterList};
use crate::navigation::hierarchy::shapes::Shapes;
use crate::navigation::hierarchy::survey::survey;
use crate::navigation::{SearchCounts, SearchEvent};
use crate::world::{Grid, Point, World};

/// The number of a cube.
pub(super) type CubeIndex = u32;

pub(super) struct Clusters {
    /// The side of a cube is 2 to this power.
    side_bits: u32,
    /// The number of cubes along x and y.
    width: u32,
    depth: u32,
    cubes: Vec<ClusterList>,
    pub shapes: Shapes,
    /// Grows whenever a cluster is dropped.
    pub epoch: u64,
}

impl Clusters {
    pub fn new(grid: &Grid, side_bits: u32) -> Self {
        let [width, depth, height] = grid.size.map(|length| length.div_ceil(1 << side_bits));
        let cubes = (0..width * depth * height).map(|_| OnceLock::new()).collect();
        Self { side_bits, width, depth, cubes, shapes: Shapes::default(), epoch: 0 }
    }

    pub fn cube_count(&self) -> usize {
        self.cubes.len()
    }

    #[inline]
    pub fn cube_of(&self, point: Point) -> CubeIndex {
        let [x, y, z] = <[i32; 3]>::from(point).map(|along| along as u32 >> self.side_bits);
        (z * self.depth + y) * self.width + x
    }

    /// Whether two points are in one cube.
    #[inline]
    pub fn share_cube(&self, a: Point, b: Point) -> bool {
        (a.x ^ b.x | a.y ^ b.y | a.z ^ b.z) >> self.side_bits == 0
    }

    /// The cluster of a cell, if it has been built.
    #[inline]
    pub fn find(&self, point: Point) -> Option<&Cluster> {
        cluster::find(&self.cubes[self.cube_of(point) as usize], point)
    }

    /// The same for a standing cell, whose cluster is built if need be.
    #[inline]
    pub fn find_or_build(&self, world: &World, point: Point, counts: &mut SearchCounts) -> &Cluster {
        self.find(point).unwrap_or_else(|| self.build(world, point, counts))
    }

    /// Drops the cluster of a cell, and gives it back.
    pub fn remove(&mut self, point: Point) -> Option<Box<Cluster>> {
        let cube = self.cube_of(point) as usize;
        cluster::remove(&mut self.cubes[cube], point).inspect(|_| self.epoch += 1)
    }

    pub fn sweep_shapes(&mut self, counts: &mut SearchCounts) {
        let mut in_use = Vec::new();
        for mut list in &mut self.cubes {
            while let Some(Cluster { shape, next, .. }) = list.get_mut().map(Box::as_mut) {
                in_use.push(shape);
                list = next;
            }
        }
        self.shapes.sweep(in_use, 1 << self.side_bits, counts);
    }

    #[cold]
    fn build(&self, world: &World, point: Point, counts: &mut SearchCounts) -> &Cluster {
        let (others, side) = (&self.cubes[self.cube_of(point) as usize], 1 << self.side_bits);
        let mut list = others;
        // Another thread may be first to add a cluster, with the point or without it.
        loop {
            let cluster = list.get_or_init(|| {
                counts.note(SearchEvent::ClusterBuild);
                let (outline, corner) = survey(world, point, side, others);
                let shape = self.shapes.intern(outline, side);
                Box::new(Cluster {
                    shape,
                    corner,
                    built_at: self.epoch,
                    component: AtomicU64::new(0),
                    next: OnceLock::new(),
                })
            });
            if cluster.contains(point) {
                return cluster;
            }
            list = &cluster.next;
        }
    }
}
