//! Connected components: sets of clusters that no move leaves. No walk leads into one or out of it.
//!
//! A search that has run out of clusters to enter has found one. A new move out of a component changes the
//! moves of one of its clusters, and dropping that cluster invalidates the component.

use crate::navigation::hierarchy::cluster::Cluster;
use crate::navigation::hierarchy::clusters::Clusters;
use crate::navigation::hierarchy::distance_map::DistanceMap;
use crate::world::CellIndex;

#[derive(Default)]
pub(super) struct Components {
    /// The number of cells of each component, from component 1 on, or 0 once it is invalid.
    areas: Vec<u64>,
}

impl Components {
    /// Makes a component of the clusters of a complete map. What that leaves of older ones is still a
    /// component.
    pub fn add(&mut self, map: &DistanceMap, clusters: &mut Clusters) {
        self.areas.push(map.area);
        for cluster in map.clusters() {
            clusters.cluster_mut(cluster).component = self.areas.len() as u32;
        }
    }

    pub fn invalidate_that_of(&mut self, cluster: &Cluster) {
        if let Some(index) = cluster.component.checked_sub(1) {
            self.areas[index as usize] = 0;
        }
    }

    /// Whether it is known that no walk joins two cells.
    pub fn are_apart(&self, clusters: &Clusters, a: CellIndex, b: CellIndex) -> bool {
        self.of(clusters, a) != self.of(clusters, b)
    }

    /// The number of cells in a cell's component, if that is known.
    pub fn area_around(&self, clusters: &Clusters, cell: CellIndex) -> Option<u64> {
        self.of(clusters, cell).map(|index| self.areas[index])
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.areas[..])
    }

    fn of(&self, clusters: &Clusters, cell: CellIndex) -> Option<usize> {
        let index = clusters.cluster(clusters.position(cell)?.cluster).component.checked_sub(1)? as usize;
        (self.areas[index] > 0).then_some(index)
    }
}
