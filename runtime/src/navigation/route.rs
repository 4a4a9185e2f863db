//! What a search gives, and writing it down.

use smallvec::SmallVec;

use crate::world::{CellIndex, Move, World};

/// The moves of a walk, the last one first, so that a robot pops them. Most fit in the robot itself.
pub(crate) type Route = SmallVec<[Move; 24]>;

/// The end of the best walk if there is one, or no verdict.
pub(super) type Attempt = Result<Option<CellIndex>, GaveUp>;

/// A method cannot answer, or not within the work that it may do.
#[derive(Clone, Copy, Debug)]
pub(super) struct GaveUp;

/// Makes `route` the walk of `length` moves that always takes the first move to a cell with one move less
/// to go, and gives its end. With true distances behind `has_moves_to_go`, that is the best walk.
#[inline]
pub(super) fn descend(
    world: &World,
    from: CellIndex,
    length: u16,
    route: &mut Route,
    has_moves_to_go: impl Fn(CellIndex, u16) -> bool,
) -> CellIndex {
    set_length(route, length.into());
    let mut cell = from;
    for (left, step) in route.iter_mut().enumerate().rev() {
        let closer = world.first_move(cell, |_, next| has_moves_to_go(next, left as u16));
        (*step, cell) = closer.expect("a cell with moves to go has a neighbour with fewer");
    }
    cell
}

/// Makes a route that many moves long, all of which are to be written next.
#[inline]
pub(super) fn set_length(route: &mut Route, length: usize) {
    if length <= route.inline_size() {
        *route = Route::from_buf_and_len([Move::BLOCKED; _], length);
    } else {
        route.resize(length, Move::BLOCKED);
    }
}
