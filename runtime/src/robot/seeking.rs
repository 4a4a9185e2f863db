//! The three functions that set a target: `find`, `target_at` and `move_to`.

use crate::navigation::{Goal, Searcher};
use crate::robot::{NavState, RobotMut, RuntimeError};
use crate::value::{Category, CellKind, GoResult, Marker, Material, Part};
use crate::world::{Cell, CellIndex, Move, Point, TargetKinds};

/// What an argument of `find` asks for.
pub enum FindTarget {
    /// A stack or an unfinished part.
    Facing(TargetKinds),
    /// A marker of one kind, or of any.
    Marker(Option<Marker>),
}

impl FindTarget {
    /// What a value asks for, unless it is no valid argument.
    #[inline]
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

impl RobotMut<'_> {
    /// A failure keeps the old target and `go_result`.
    #[inline(always)]
    pub fn find(&mut self, searcher: &mut Searcher, value: i32) -> Result<bool, RuntimeError> {
        Ok(match FindTarget::of(value).ok_or(RuntimeError::InvalidFindTarget(value))? {
            FindTarget::Facing(wanted) => self.seek(searcher, Goal::Facing(wanted)),
            FindTarget::Marker(kind) => {
                let marker = searcher.nearest_marker(self.body.cell_index, kind);
                if let Some(marker) = marker {
                    self.set_target(marker, marker);
                }
                marker.is_some()
            }
        })
    }

    pub fn target_at(&mut self, searcher: &mut Searcher, point: Point) -> bool {
        let world = searcher.world;
        let goal = world.grid().cell_index(point).and_then(|cell_index| match world.terrain.at(cell_index) {
            Cell::Stack(..) | Cell::Order(_) | Cell::Construction(..) => Some(Goal::Beside(cell_index)),
            Cell::Marker(_) if world.terrain.is_standing(cell_index) => Some(Goal::At(cell_index)),
            _ => None,
        });
        self.start_afresh();
        goal.is_some_and(|goal| self.seek(searcher, goal))
    }

    pub fn move_to(&mut self, searcher: &mut Searcher, point: Point) -> bool {
        let world = searcher.world;
        let free = |&cell_index: &CellIndex| {
            cell_index == self.body.cell_index
                || world.terrain.is_standing(cell_index) && !world.tables.is_occupied(cell_index)
        };
        let cell = world.grid().cell_index(point).filter(free);
        self.start_afresh();
        let NavState { sidesteps, ref mut walk, .. } = *self.nav;
        let cell = cell.filter(|&cell| searcher.can_reach(self.body.cell_index, cell, walk, sidesteps > 0));
        cell.inspect(|&cell| self.set_target(cell, cell)).is_some()
    }

    pub fn clear_target(&mut self) {
        self.nav.target = NavState::NOWHERE;
        self.nav.destination = NavState::NOWHERE;
        self.body.route = Move::BLOCKED;
    }

    /// A search that fails after this leaves the robot with no target.
    fn start_afresh(&mut self) {
        self.clear_target();
        self.body.go_result = GoResult::None;
    }

    #[inline(always)]
    fn seek(&mut self, searcher: &mut Searcher, goal: Goal) -> bool {
        let end = searcher.best_walk(self.body.cell_index, goal, &mut self.nav.walk);
        let found = end.and_then(|end| Some((goal.target_from(searcher.world, end)?, end)));
        found.inspect(|&(target, destination)| self.set_target(target, destination)).is_some()
    }

    fn set_target(&mut self, target: CellIndex, destination: CellIndex) {
        self.nav.target = target;
        self.nav.destination = destination;
        self.body.route = Move::BLOCKED;
        self.body.go_result = GoResult::None;
    }
}
