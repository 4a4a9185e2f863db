//! Whether the brick and the tower can hear each other.

use super::Brick;
use super::arena::Beam;
use super::geometry::FloorPoint;

/// Below this the link is down.
const LINK_VOLTS: f64 = 6.5;

/// Keeps rounding from putting a place on the very edge of a beam outside it, in degrees.
const EDGE_TOLERANCE: f64 = 1e-9;

/// Why the link is down.
#[derive(Clone, Copy, Debug)]
pub enum LinkFailure {
    LowBattery,
    OutOfRange,
    OutsideBeam,
    FacingAway,
}

impl Brick {
    pub fn linked(&self) -> bool {
        self.link_failure().is_none()
    }

    pub fn link_failure(&self) -> Option<LinkFailure> {
        if self.volts < LINK_VOLTS {
            return Some(LinkFailure::LowBattery);
        }
        let tower = self.arena.tower.as_ref()?;
        let (robot_at, tower_at) = (self.robot.at, tower.at.point());
        if robot_at.distance(tower_at) > *tower.range {
            Some(LinkFailure::OutOfRange)
        } else if let Some(beam) = &tower.beam
            && !covers(beam, robot_at - tower_at)
        {
            Some(LinkFailure::OutsideBeam)
        } else if let Some(beam) = &self.arena.robot.beam
            && !covers(beam.get_ref(), (tower_at - robot_at).turned(-self.robot.heading))
        {
            Some(LinkFailure::FacingAway)
        } else {
            None
        }
    }
}

/// Whether a beam reaches a place at this offset from its source.
fn covers(beam: &Beam, offset: FloorPoint) -> bool {
    let off_axis = offset.turned(-beam.heading.to_radians()).bearing().abs();
    offset == FloorPoint::default() || off_axis <= *beam.width / 2.0 + EDGE_TOLERANCE
}
