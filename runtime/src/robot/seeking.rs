//! The three functions that set a target: `find`, `target_at` and `move_to`.

use crate::navigation::{Goal, Searcher};
use crate::robot::{Course, Robot, RouteUse, RuntimeError};
use crate::value::{Category, CellKind, GoResult, Marker, Material, Part};
use crate::world::{Cell, CellIndex, Point, TargetKinds};

/// What an argument of `find` asks for.
pub enum FindTarget {
    /// A stack or an unfinished part.
    Facing(TargetKinds),
    /// A marker of one kind, or of any.
    Marker(Option<Marker>),
}

impl FindTarget {
    /// What a value asks for, unless it is no valid argument.
    pub fn of(value: i32) -> Option<Self> {
        Some(match Category::of(value)? {
            (Category::Material, 0) => Self::Facing(TargetKinds::ANY_MATERIAL),
            (Category::Material, low) => Self::Facing(TargetKinds::material(Material::from_repr(low)?)),
            (Category::Part, low) => {
                Self::Facing(Part::from_repr(low).map_or(TargetKinds::ANY_PART, TargetKinds::part))
            }
            (Category::Marker, low) => Self::Marker(Marker::from_repr(low)),
            (Category::CellKind, low) => match CellKind::from_repr(low)? {
                CellKind::Material => Self::Facing(TargetKinds::ANY_MATERIAL),
                CellKind::Order => Self::Facing(TargetKinds::ANY_PART),
                CellKind::Marker => Self::Marker(None),
                _ => return None,
            },
            (Category::Relative | Category::Absolute, _) => return None,
        })
    }
}

impl Robot<'_> {
    /// A failure keeps the old target and `go_result`.
    pub fn find(&mut self, searcher: &mut Searcher, value: i32) -> Result<bool, RuntimeError> {
        Ok(match FindTarget::of(value).ok_or(RuntimeError::InvalidFindTarget(value))? {
            FindTarget::Facing(wanted) => self.seek(searcher, Goal::Facing(wanted)),
            FindTarget::Marker(kind) => {
                let marker = searcher.nearest_marker(self.body.spot, kind);
                marker.map(|marker| self.set_target(marker, marker, RouteUse::Stale)).is_some()
            }
        })
    }

    pub fn target_at(&mut self, searcher: &mut Searcher, point: Point) -> bool {
        let world = searcher.world;
        let goal = world.grid().spot(point).and_then(|spot| match world.terrain.at(spot) {
            Cell::Stack(..) | Cell::Order(_) | Cell::Construction(..) => Some(Goal::Beside(spot)),
            Cell::Marker(_) if world.terrain.is_standing(spot) => Some(Goal::At(spot)),
            _ => None,
        });
        self.seek_afresh(searcher, goal)
    }

    pub fn move_to(&mut self, searcher: &mut Searcher, point: Point) -> bool {
        let world = searcher.world;
        let free = |&spot: &CellIndex| {
            spot == self.body.spot || world.terrain.is_standing(spot) && !world.views.is_occupied(spot)
        };
        let goal = world.grid().spot(point).filter(free).map(Goal::At);
        self.seek_afresh(searcher, goal)
    }

    pub fn clear_target(&mut self) {
        (self.course.target, self.course.destination) = (Course::NOWHERE, Course::NOWHERE);
        self.body.route = RouteUse::Stale;
    }

    /// A failure leaves the robot with no target.
    fn seek_afresh(&mut self, searcher: &mut Searcher, goal: Option<Goal>) -> bool {
        self.clear_target();
        self.body.go_result = GoResult::None;
        goal.is_some_and(|goal| self.seek(searcher, goal))
    }

    fn seek(&mut self, searcher: &mut Searcher, goal: Goal) -> bool {
        let end = searcher.best_walk(self.body.spot, goal, &mut self.course.route);
        let found = end.and_then(|end| Some((goal.target_from(searcher.world, end)?, end)));
        if let Some((target, destination)) = found {
            self.set_target(target, destination, RouteUse::Offered);
            self.course.offered_at = searcher.world.moves_version;
        }
        found.is_some()
    }

    fn set_target(&mut self, target: CellIndex, destination: CellIndex, route: RouteUse) {
        (self.course.target, self.course.destination) = (target, destination);
        (self.body.route, self.body.go_result) = (route, GoResult::None);
    }
}
