//! Why a search finds nothing.

use crate::inspect::diagnosis::survey::Survey;
use rbsc_runtime::Cell;
use rbsc_runtime::Query;
use rbsc_runtime::World;
use rbsc_runtime::view::CellIndex;
use rbsc_runtime::view::FindTarget;
use rbsc_runtime::view::TargetKinds;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub(in crate::inspect) enum Miss {
    #[error("no stack of that kind is left")]
    NoStack,
    #[error("no order of that kind is left")]
    NoOrder,
    #[error("there is no such marker")]
    NoMarker,
    #[error("there is none that it can reach")]
    NoneInReach,
    #[error("each one in reach is under another stack, and robots take from the top")]
    UnderAStack,
    #[error("each one in reach is above another order, and robots build from the bottom")]
    AboveAnOrder,
    #[error("that cell is outside the world")]
    Outside,
    #[error("that cell holds no stack, order or marker")]
    NoTarget,
    #[error("a robot cannot stand in that cell")]
    NoFooting,
    #[error("another robot stands in that cell")]
    Taken,
    #[error("no walk leads there")]
    NoWalk,
}

impl Miss {
    /// As much as can be told without a survey of the whole world.
    pub fn at_a_glance(world: &World, query: Query) -> Self {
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
        let Some(spot) = world.grid().cell_index(point) else { return Self::Outside };
        match (is_move, world.terrain().at(spot)) {
            (true, _) if !world.terrain().is_standing(spot) => Self::NoFooting,
            (true, _) if world.is_occupied(spot) => Self::Taken,
            (false, Cell::Empty | Cell::Ground | Cell::Built(..)) => Self::NoTarget,
            _ => Self::NoWalk,
        }
    }

    /// Why a search has failed for a robot at `from`.
    pub(super) fn of(world: &World, survey: &Survey, from: CellIndex, query: Query) -> Self {
        let is_hidden =
            |&wanted: &TargetKinds| survey.region(from).is_some_and(|it| it.within_reach.overlaps(wanted));
        match wanted_by(query).filter(is_hidden) {
            Some(wanted) if wanted.overlaps(TargetKinds::ANY_PART) => Self::AboveAnOrder,
            Some(_) => Self::UnderAStack,
            None => Self::at_a_glance(world, query),
        }
    }
}

/// The stacks or orders that a search is for, if it is a `find` of those.
pub(super) fn wanted_by(query: Query) -> Option<TargetKinds> {
    let Query::Find(value) = query else { return None };
    if let FindTarget::Facing(wanted) = FindTarget::of(value)? { Some(wanted) } else { None }
}
