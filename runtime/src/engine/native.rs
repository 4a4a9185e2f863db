//! The native engine: runs generated code, and has the interpreter do what that code hands back.
//!
//! Generated code checks the budget once for a whole stretch of ops, so it cannot stop at an arbitrary
//! one. It rarely has to. Unobservable ops may run in another tick than their own (temporal decoupling), as
//! long as every robot is back on time at the sync point: the next tick at which the caller can look at
//! robots. Only there, and at a robot's first overrun, does the interpreter finish the tick op by op.

#![expect(unsafe_code, reason = "generated code is called here")]

use crate::engine::abi::{FINISHED, Header, ThinkFn};
use crate::engine::interpreter::{AfterOp, Interpreter};
use crate::engine::search_calls::SearchState;
use crate::engine::{RobotBatch, Script, ThinkContext, interpreter};
use crate::program::limits::BUDGET;
use crate::program::{Op, Pc};

/// Keeps [`Header::ahead`] far from overflow.
pub(crate) const MAX_TICKS_AHEAD: u64 = 1 << 20;

/// Lets every robot of a batch think for one tick.
pub(crate) fn think(batch: &mut RobotBatch, context: &mut ThinkContext) {
    let script = batch.script;
    let Some(native) = script.native() else { return interpreter::think(batch, context, &mut ()) };
    context.output.intents.reserve(batch.bodies.len());
    let mut index = 0;
    while index < batch.bodies.len() {
        let Some(handed_back) = call(native.think, batch, index, context) else { return };
        let mut interpreter = Interpreter::new(batch, handed_back.index, handed_back.pc, context);
        let is_done = take_over(&mut interpreter, script, handed_back.left);
        index = handed_back.index + usize::from(is_done);
    }
}

/// Skips ticks for a batch whose awake robots are all at least that far ahead.
pub(crate) fn skip_ticks(batch: &mut RobotBatch, ticks: u64) {
    for frame in batch.frames.chunks_exact_mut(batch.script.layout().words) {
        let header = Header::read(frame);
        if header.entry != Header::ASLEEP {
            Header { ahead: header.ahead - ticks as i32 * BUDGET, ..header }.write(frame);
        }
    }
}

/// A robot that generated code has handed back.
struct HandBack {
    index: usize,
    pc: Pc,
    left: i32,
}

/// Runs generated code on the robots from `index` on.
#[inline]
fn call(
    think: ThinkFn,
    batch: &mut RobotBatch,
    index: usize,
    context: &mut ThinkContext,
) -> Option<HandBack> {
    let bodies = batch.bodies.as_mut_ptr_range();
    let mut search_state = SearchState {
        searcher: &mut context.searcher,
        bodies: bodies.start.wrapping_sub(batch.first as usize),
        nav_states: batch.nav_states.as_mut_ptr().wrapping_sub(batch.first as usize),
        panic: None,
    };
    let abi = &mut context.abi;
    let intents = &mut context.output.intents;
    let spare = &mut intents.spare_capacity_mut()[..batch.bodies.len() - index];
    let first_intent = spare.as_mut_ptr().cast();
    abi.intents = first_intent;
    abi.body = bodies.start.wrapping_add(index).cast();
    abi.bodies_end = bodies.end.cast();
    abi.nav_states = search_state.nav_states.cast();
    abi.search_state = (&raw mut search_state).cast();
    abi.frame = batch.frames[index * batch.script.layout().words..].as_mut_ptr();
    abi.robot = batch.first + index as u32;
    // SAFETY: `Script::compiled` vouches that the code is that of the batch's verified program, so it keeps
    // to the frames' layout. It touches only the bodies, navigation states and frames of the batch,
    // borrowed here, and checks each index into a frame. It reads the world's tables beside robots, which
    // the border keeps in range. It writes at most one intent for each robot, and there is room for that
    // many. It searches only for those robots, and `search_state` is left alone until it returns.
    let stopped_at = unsafe {
        let stopped_at = think(abi);
        intents.set_len(intents.len() + abi.intents.offset_from_unsigned(first_intent));
        stopped_at
    };
    if let Some(panic) = search_state.panic {
        std::panic::resume_unwind(panic);
    }
    if stopped_at == FINISHED {
        return None;
    }
    Some(HandBack {
        index: abi.robot.wrapping_sub(batch.first) as usize,
        pc: stopped_at as Pc,
        left: abi.left,
    })
}

/// Takes a robot to the end of its tick, or to an entry point. Tells whether the tick is over.
#[inline]
fn take_over(interpreter: &mut Interpreter, script: &Script, mut left: i32) -> bool {
    let may_defer = interpreter.robot.body.has_overrun && interpreter.context.abi.slack > 0;
    interpreter.context.abi.ops_run += i64::from(BUDGET - left);
    if left <= 0 || may_defer && can_defer(&script.program().ops[usize::from(interpreter.pc)..], left) {
        end_tick_unfinished(interpreter, script, left);
        return true;
    }
    loop {
        let flow = interpreter.step();
        let pc = interpreter.pc;
        interpreter.context.output.work.interpreted_ops += 1;
        left -= 1;
        let header = match flow {
            AfterOp::Ended => Header::asleep(pc),
            AfterOp::Acted => script.header_at(pc),
            AfterOp::Next if left == 0 => {
                end_tick_unfinished(interpreter, script, 0);
                return true;
            }
            AfterOp::Next => match script.entry(pc, left) {
                Header::INTERPRET => continue,
                entry => Header { pc, entry, ahead: BUDGET - left },
            },
        };
        header.write(interpreter.frame);
        return flow != AfterOp::Next;
    }
}

/// Whether the next `count` ops can run in a later tick without anyone noticing.
#[inline]
fn can_defer(ops: &[Op], count: i32) -> bool {
    ops.get(..count as usize).is_some_and(|ops| ops.iter().all(|op| op.is_unobservable()))
}

/// Ends a tick without an action. A robot with ops left runs them in its next tick, and one that has run
/// ahead skips the ticks that it has used up.
#[inline]
fn end_tick_unfinished(interpreter: &mut Interpreter, script: &Script, left: i32) {
    let pc = interpreter.pc;
    let ahead = -left;
    let ticks_skipped = ahead.max(0) / BUDGET;
    interpreter.overrun(1 + ticks_skipped as u64);
    let work = &mut interpreter.context.output.work;
    work.is_out_of_sync |= ahead != 0;
    if ticks_skipped > 0 {
        work.note_skipping(1, ticks_skipped as u64);
    }
    let left_on_waking = BUDGET - (ahead - ticks_skipped * BUDGET);
    Header { pc, entry: script.entry(pc, left_on_waking), ahead }.write(interpreter.frame);
}
