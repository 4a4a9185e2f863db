//! One moment of a run, ready to be drawn from the south-east.

use std::cmp::Reverse;

use rbsc_runtime::{Load, Placement, Point, Simulation, Terrain};

use super::figure::{self, Figure};

/// The figures of a world, from back to front.
pub(super) struct DrawList {
    pub size: [u32; 3],
    pub figures: Vec<(Point, Figure)>,
}

impl DrawList {
    pub fn of(simulation: &Simulation) -> Self {
        Self::new(simulation.world().terrain(), simulation.placements())
    }

    pub fn new(terrain: &Terrain, robots: impl IntoIterator<Item = (Placement, Option<Load>)>) -> Self {
        let mut figures: Vec<_> =
            figure::terrain_figures(terrain, u32::MAX).map(|(point, _, figure)| (point, figure)).collect();
        for (robot, load) in robots {
            figures
                .extend(figure::robot_figures(robot.direction, load).map(|figure| (robot.position, figure)));
        }
        // The sort is stable, which keeps a load on its robot and a ghost around its part.
        figures.sort_by_key(|(point, _)| (point.z, Reverse(point.y), point.x));
        Self { size: terrain.size(), figures }
    }
}
