//! The searches, as functions for generated code to call.

#![expect(unsafe_code, reason = "generated code calls in here")]

use std::any::Any;
use std::ffi::c_void;
use std::panic::{self, AssertUnwindSafe};

use crate::engine::abi::{INVALID_TARGET, SearchFn};
use crate::navigation::Searcher;
use crate::program::Search;
use crate::robot::{Body, NavState, RobotId, RobotMut};
use crate::world::Point;

/// What the searches need during one call of generated code.
pub(super) struct SearchState<'a, 'w> {
    pub searcher: &'a mut Searcher<'w>,
    /// Where robot 0's body would be. Generated code's pointers have the same origin as these two, so
    /// they stay valid when a search borrows a robot.
    pub bodies: *mut Body,
    pub nav_states: *mut NavState,
    /// Generated code has no unwind tables, so a panic waits here until that has returned.
    pub panic: Option<Box<dyn Any + Send>>,
}

/// The function for each [`Search`].
pub(super) const FUNCTIONS: [SearchFn; Search::ALL.len()] = {
    let mut functions = [find as SearchFn; _];
    functions[Search::TargetAt as usize] = target_at;
    functions[Search::MoveTo as usize] = move_to;
    functions
};

unsafe extern "C" fn find(state: *mut c_void, robot: RobotId, value: i32, _: i32, _: i32) -> u32 {
    // SAFETY: The caller keeps the contract of `SearchFn`.
    unsafe {
        run(state, robot, |robot, searcher| robot.find(searcher, value).map_or(INVALID_TARGET, u32::from))
    }
}

unsafe extern "C" fn target_at(state: *mut c_void, robot: RobotId, x: i32, y: i32, z: i32) -> u32 {
    // SAFETY: The caller keeps the contract of `SearchFn`.
    unsafe { run(state, robot, |robot, searcher| robot.target_at(searcher, Point::new(x, y, z)).into()) }
}

unsafe extern "C" fn move_to(state: *mut c_void, robot: RobotId, x: i32, y: i32, z: i32) -> u32 {
    // SAFETY: The caller keeps the contract of `SearchFn`.
    unsafe { run(state, robot, |robot, searcher| robot.move_to(searcher, Point::new(x, y, z)).into()) }
}

/// Lends a robot to a search. Once one has panicked, all of them fail.
///
/// # Safety
///
/// `state` must point to a [`SearchState`] whose arrays hold the robot, and nothing else may be using either.
#[inline]
unsafe fn run(
    state: *mut c_void,
    id: RobotId,
    search: impl FnOnce(&mut RobotMut, &mut Searcher) -> u32,
) -> u32 {
    // SAFETY: The caller vouches for it, and the borrow ends with this call.
    let state = unsafe { &mut *state.cast::<SearchState>() };
    if state.panic.is_some() {
        return 0;
    }
    let (body, nav) = (state.bodies.wrapping_add(id as usize), state.nav_states.wrapping_add(id as usize));
    // SAFETY: Likewise.
    let mut robot = unsafe { RobotMut { id, body: &mut *body, nav: &mut *nav } };
    panic::catch_unwind(AssertUnwindSafe(|| search(&mut robot, state.searcher))).unwrap_or_else(|panic| {
        state.panic = Some(panic);
        0
    })
}
