//! Why a search finds nothing.

use rbsc_runtime::view::{CellIndex, FindTarget, TargetKinds};
use rbsc_runtime::{Cell, Query, World};

use crate::inspect::diagnosis::survey::Survey;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SearchFailure {
    NoStack,
    NoOrder,
    NoMarker,
    NoneInReach,
    UnderAStack,
    AboveAnOrder,
    Outside,
    NoTarget,
    NoFooting,
    Taken,
    NoWalk,
}

impl SearchFailure {
    /// As much as can be told without a survey of the whole world.
    ///
    /// `is_taken` says that a robot stood in the cell of a `move_to`, which the world may no longer show.
    pub fn without_survey(world: &World, query: Query, is_taken: bool) -> Self {
        let (point, is_move) = match query {
            Query::Find(_) => {
                return match wanted_by(query) {
                    None => Self::NoMarker,
                    Some(wanted) if world.has_any(wanted) => Self::NoneInReach,
                    Some(wanted) if wanted.overlaps(TargetKinds::ANY_PART) => Self::NoOrder,
                    Some(_) => Self::NoStack,
                };
            }
            Query::TargetAt(point) => (point, false),
            Query::MoveTo(point) => (point, true),
        };
        let Some(cell_index) = world.grid().cell_index(point) else { return Self::Outside };
        match (is_move, world.terrain().at(cell_index)) {
            (true, _) if !world.terrain().is_standing(cell_index) => Self::NoFooting,
            (true, _) if is_taken => Self::Taken,
            (false, Cell::Empty | Cell::Ground | Cell::Built(..)) => Self::NoTarget,
            _ => Self::NoWalk,
        }
    }

    /// Why a search has failed for a robot at `from`.
    pub(super) fn of(world: &World, survey: &Survey, from: CellIndex, query: Query) -> Self {
        let is_hidden =
            |&wanted: &TargetKinds| survey.component(from).is_some_and(|it| it.within_reach.overlaps(wanted));
        match wanted_by(query).filter(is_hidden) {
            Some(wanted) if wanted.overlaps(TargetKinds::ANY_PART) => Self::AboveAnOrder,
            Some(_) => Self::UnderAStack,
            None => Self::without_survey(world, query, false),
        }
    }
}

/// The stacks or orders that a search is for, if it is a `find` of those.
pub(crate) fn wanted_by(query: Query) -> Option<TargetKinds> {
    let Query::Find(value) = query else { return None };
    if let FindTarget::Facing(wanted) = FindTarget::of(value)? { Some(wanted) } else { None }
}
