//! An index for the nearest marker: a k-d tree of bounding boxes, each halved along its longest side.
//!
//! No marker is nearer than the box around it. The search skips a box only if that is strictly farther
//! than the best marker so far, so it sees every tie and gives the lowest index, as the scan does.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::navigation::Tuning;
use crate::value::Marker;
use crate::world::{CellIndex, Point, World};

/// Building an index costs about as much as this many scans.
const SCANS_BEFORE_INDEX: u64 = 32;
/// A box with no more markers than this is not halved.
const LEAF_SIZE: usize = 8;

/// The indices of a world whose markers stay as they are: one for any marker, and one for each kind.
#[derive(Default)]
pub(super) struct MarkerIndex {
    scans: AtomicU64,
    indices: [OnceLock<KdTree>; 1 + Marker::ALL.len()],
}

impl MarkerIndex {
    /// The index for a kind, once there have been enough scans. `None` counts as one more.
    pub fn index(&self, world: &World, kind: Option<Marker>, tuning: Tuning) -> Option<&KdTree> {
        let index = &self.indices[kind.map_or(0, |kind| kind as usize)];
        let is_due = match tuning {
            Tuning::Never => false,
            Tuning::WhenItPays => {
                index.get().is_some() || self.scans.fetch_add(1, Relaxed) >= SCANS_BEFORE_INDEX
            }
            Tuning::Always => true,
        };
        is_due.then(|| index.get_or_init(|| KdTree::new(world, kind)))
    }
}

pub(super) struct KdTree {
    /// The markers of a box are consecutive: first those of its lower half.
    markers: Vec<(Point, CellIndex)>,
    /// Box 1 holds all markers, and the halves of box `n` are `2n` and `2n + 1`.
    boxes: Vec<BoundingBox>,
}

/// A marker's distance and cell index. The least is the nearest.
type Rank = (u32, CellIndex);

impl KdTree {
    fn new(world: &World, kind: Option<Marker>) -> Self {
        let mut markers: Vec<_> =
            world.markers_of(kind).map(|cell| (world.grid().point(cell), cell)).collect();
        let mut boxes =
            vec![BoundingBox::default(); 2 * markers.len().div_ceil(LEAF_SIZE).next_power_of_two()];
        arrange(&mut markers, &mut boxes, 1);
        Self { markers, boxes }
    }

    pub fn nearest(&self, origin: Point) -> Option<CellIndex> {
        let &(point, cell) = self.markers.first()?;
        Some(self.improve((point.distance(origin), cell), origin, &self.markers, 1).1)
    }

    /// The rough cost of a query.
    pub fn cost(&self) -> u64 {
        4 * u64::from(self.boxes.len().ilog2())
    }

    /// The better of `best` and the nearest marker in a box.
    fn improve(&self, mut best: Rank, origin: Point, markers: &[(Point, CellIndex)], node: usize) -> Rank {
        if markers.len() <= LEAF_SIZE {
            return markers.iter().map(|&(point, cell)| (point.distance(origin), cell)).fold(best, Rank::min);
        }
        let (lower, upper) = markers.split_at(markers.len() / 2);
        let mut halves = [(lower, 2 * node), (upper, 2 * node + 1)]
            .map(|(markers, node)| (self.boxes[node].distance(origin), markers, node));
        if halves[1].0 < halves[0].0 {
            halves.reverse();
        }
        for (distance, markers, node) in halves {
            if distance <= best.0 {
                best = self.improve(best, origin, markers, node);
            }
        }
        best
    }
}

/// Orders the markers of a box, and fills in that box and all within it.
fn arrange(markers: &mut [(Point, CellIndex)], boxes: &mut [BoundingBox], node: usize) {
    let bounds = BoundingBox::around(markers.iter().map(|&(point, _)| point));
    boxes[node] = bounds;
    if markers.len() > LEAF_SIZE {
        let (axis, middle) = (bounds.longest_axis(), markers.len() / 2);
        markers.select_nth_unstable_by_key(middle, |&(point, _)| <[i32; 3]>::from(point)[axis]);
        let (lower, upper) = markers.split_at_mut(middle);
        arrange(lower, boxes, 2 * node);
        arrange(upper, boxes, 2 * node + 1);
    }
}

#[derive(Clone, Copy, Default)]
struct BoundingBox {
    low: [i32; 3],
    high: [i32; 3],
}

impl BoundingBox {
    fn around(points: impl Iterator<Item = Point>) -> Self {
        let mut bounds = Self { low: [i32::MAX; 3], high: [0; 3] };
        for point in points.map(<[i32; 3]>::from) {
            bounds.low = std::array::from_fn(|axis| bounds.low[axis].min(point[axis]));
            bounds.high = std::array::from_fn(|axis| bounds.high[axis].max(point[axis]));
        }
        bounds
    }

    fn longest_axis(&self) -> usize {
        (0..3).max_by_key(|&axis| self.high[axis] - self.low[axis]).unwrap_or_default()
    }

    fn distance(&self, point: Point) -> u32 {
        let point = <[i32; 3]>::from(point);
        (0..3)
            .map(|axis| (self.low[axis] - point[axis]).max(point[axis] - self.high[axis]).max(0) as u32)
            .sum()
    }
}
