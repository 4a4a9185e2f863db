//! The world is cut into cubes. A cluster is a set of cells that are connected within one cube, with at most
//! one in each column. So it is a flat map, on hills too, and each storey is a cluster of its own.

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, OnceLock};

use crate::navigation::hierarchy::cell_set::{LocalIndex, local_index};
use crate::navigation::hierarchy::shape::Shape;
use crate::world::Point;

/// The clusters of one cube, as a list that threads add to without waiting for its readers.
pub(super) type ClusterList = OnceLock<Box<Cluster>>;

pub(super) struct Cluster {
    pub shape: Arc<Shape>,
    /// The south-western column of its cube, at the height of its lowest cell.
    pub corner: Point,
    /// The hierarchy's epoch when it was built.
    pub built_at: u64,
    /// The component that it was last found to be in, or 0.
    pub component: AtomicU64,
    pub next: ClusterList,
}

impl Cluster {
    /// The index of a point of its cube.
    #[inline]
    pub fn local_index(&self, point: Point) -> LocalIndex {
        local_index(point.x - self.corner.x, point.y - self.corner.y)
    }

    #[inline]
    pub fn point(&self, local: LocalIndex) -> Point {
        let (Point { x, y, z }, corner) = (self.shape.outline.point(local), self.corner);
        Point::new(corner.x + x, corner.y + y, corner.z + z)
    }

    /// Whether it has a point of its cube.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        i32::from(self.shape.outline.heights[usize::from(self.local_index(point))]) == point.z - self.corner.z
    }
}

/// The cluster of a list that has a point.
#[inline]
pub(super) fn find(mut list: &ClusterList, point: Point) -> Option<&Cluster> {
    loop {
        let cluster = list.get()?;
        if cluster.contains(point) {
            return Some(cluster);
        }
        list = &cluster.next;
    }
}

/// Takes the cluster that has a point out of a list.
pub(super) fn remove(mut list: &mut ClusterList, point: Point) -> Option<Box<Cluster>> {
    while !list.get()?.contains(point) {
        list = &mut list.get_mut()?.next;
    }
    let mut cluster = list.take()?;
    *list = std::mem::take(&mut cluster.next);
    Some(cluster)
}
