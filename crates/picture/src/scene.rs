//! One moment of a run, ready to be drawn from the south-east.

use std::cmp::Reverse;

use rbsc_runtime::{Point, Simulation};

use super::figure::{self, Figure};

/// The figures of a world, from back to front.
pub(super) struct Scene {
    pub size: [u32; 3],
    pub figures: Vec<(Point, Figure)>,
}

impl Scene {
    pub fn of(simulation: &Simulation) -> Self {
        let terrain = simulation.world().terrain();
        let mut figures: Vec<_> =
            figure::of_terrain(terrain, u32::MAX).map(|(point, _, figure)| (point, figure)).collect();
        for (robot, load) in simulation.placements() {
            figures.extend(figure::of_robot(robot.direction, load).map(|figure| (robot.position, figure)));
        }
        // The sort is stable, which keeps a load on its robot and a ghost around its part.
        figures.sort_by_key(|(point, _)| (point.z, Reverse(point.y), point.x));
        Self { size: terrain.size(), figures }
    }
}
