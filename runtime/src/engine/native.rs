//! The native engine: runs generated code, and has the interpreter do what that code hands back.
//!
//! Generated code checks the budget once for a whole stretch of ops, so it cannot stop at an
//! arbitrary one. It rarely has to. Ops that touch only the robot itself cannot be seen from outside,
//! so they may run in another tick than their own, as long as every robot is back on time at the
//! horizon, the next moment at which anyone can look. Only there, and at a robot's first overrun,
//! does the interpreter finish the tick op by op.

#![expect(unsafe_code, reason = "generated code is called here")]

use crate::engine::abi::{Context, Divisor, FINISHED, Header, ThinkFn};
use crate::engine::interpreter::{Flow, Interpreter};
use crate::engine::{Desk, Script, Squad, interpreter};
use crate::program::limits::BUDGET;
use crate::program::{Op, Pc};
use crate::value::Direction;
use crate::world::{Move, Slope, World};

/// Keeps [`Header::ahead`] far from overflow.
pub(crate) const MAX_TICKS_AHEAD: u64 = 1 << 20;

/// Lets every robot of a squad think for one tick.
pub(crate) fn think(squad: &mut Squad, desk: &mut Desk) {
    let script = squad.script;
    let Some(native) = script.native() else { return interpreter::think(squad, desk, &mut ()) };
    desk.output.intents.reserve(squad.bodies.len());
    let mut index = 0;
    while index < squad.bodies.len() {
        let Some(stop) = call(native.think, squad, index, desk) else { return };
        let mut interpreter = Interpreter::new(squad, stop.index, stop.pc, desk);
        let is_done = take_over(&mut interpreter, script, stop.left);
        index = stop.index + usize::from(is_done);
    }
}

/// Counts ticks off for a squad whose awake robots are all at least that far ahead.
pub(crate) fn sit_out(squad: &mut Squad, ticks: u64) {
    for frame in squad.frames.chunks_exact_mut(squad.script.layout().words) {
        let header = Header::read(frame);
        if header.entry != Header::ASLEEP {
            Header { ahead: header.ahead - ticks as i32 * BUDGET, ..header }.write(frame);
        }
    }
}

/// The part of the context that only depends on the world.
pub(super) fn context_for(world: &World, slack: i32) -> Context {
    let grid = world.grid();
    Context {
        sensors: world.views.sensors.each_ref().map(|table| table.as_ptr()),
        ahead: [0, 1, 2, 3].map(|way| grid.offset(Move::new(Direction::from_quarters(way), Slope::Level))),
        row: Divisor::new(grid.row),
        layer: Divisor::new(grid.layer),
        bodies: std::ptr::null_mut(),
        courses: std::ptr::null(),
        frame: std::ptr::null_mut(),
        intents: std::ptr::null_mut(),
        robot: 0,
        end: 0,
        slack,
        left: 0,
        ops_run: 0,
    }
}

/// A robot that generated code has handed back.
struct Stop {
    index: usize,
    pc: Pc,
    left: i32,
}

/// Runs generated code on the robots from `index` on.
#[inline]
fn call(think: ThinkFn, squad: &mut Squad, index: usize, desk: &mut Desk) -> Option<Stop> {
    let (context, intents) = (&mut desk.context, &mut desk.output.intents);
    let room = &mut intents.spare_capacity_mut()[..squad.bodies.len() - index];
    let first_intent = room.as_mut_ptr().cast();
    context.intents = first_intent;
    context.bodies = squad.bodies.as_mut_ptr().wrapping_sub(squad.first as usize).cast();
    context.courses = squad.courses.as_ptr().wrapping_sub(squad.first as usize).cast();
    context.frame = squad.frames[index * squad.script.layout().words..].as_mut_ptr();
    context.robot = squad.first + index as u32;
    context.end = squad.first + squad.bodies.len() as u32;
    // SAFETY: `Script::compiled` vouches that the code is that of the squad's verified program, so it keeps
    // to the frames' layout. It touches only the bodies, courses and frames of `robot..end`, borrowed here,
    // and checks each index into a frame. It reads the world's tables beside robots, which the border
    // keeps in range. It writes at most one intent for each robot, and there is room for that many.
    let stopped_at = unsafe {
        let stopped_at = think(context);
        intents.set_len(intents.len() + context.intents.offset_from_unsigned(first_intent));
        stopped_at
    };
    let index = context.robot.wrapping_sub(squad.first) as usize;
    (stopped_at != FINISHED).then_some(Stop { index, pc: stopped_at as Pc, left: context.left })
}

/// Takes a robot to the end of its tick, or to an entry point. Tells whether the tick is over.
#[inline]
fn take_over(interpreter: &mut Interpreter, script: &Script, mut left: i32) -> bool {
    let may_drift = interpreter.robot.body.has_overrun && interpreter.desk.context.slack > 0;
    interpreter.desk.context.ops_run += i64::from(BUDGET - left);
    if left <= 0 || may_drift && is_unseen(&script.program().ops[usize::from(interpreter.pc)..], left) {
        end_tick_unfinished(interpreter, script, left);
        return true;
    }
    loop {
        let flow = interpreter.step();
        let pc = interpreter.pc;
        interpreter.desk.output.work.interpreted_ops += 1;
        left -= 1;
        let header = match flow {
            Flow::Ended => Header::asleep(pc),
            Flow::Acted => script.header_at(pc),
            Flow::Next if left == 0 => {
                end_tick_unfinished(interpreter, script, 0);
                return true;
            }
            Flow::Next => match script.entry(pc, left) {
                Header::INTERPRET => continue,
                entry => Header { pc, entry, ahead: BUDGET - left },
            },
        };
        header.write(interpreter.frame);
        return flow != Flow::Next;
    }
}

/// Whether the next `count` ops can run late: they neither touch the world, nor report, nor branch.
#[inline]
fn is_unseen(ops: &[Op], count: i32) -> bool {
    ops.get(..count as usize).is_some_and(|ops| {
        ops.iter().all(|op| match op {
            Op::Binary(operator) => !operator.divides(),
            _ => matches!(op, Op::Push(_) | Op::Load(_) | Op::Store(_) | Op::State(_) | Op::Unary(_)),
        })
    })
}

/// Ends a tick without an action. A robot with ops left owes them; one that ran ahead sits ticks out.
#[inline]
fn end_tick_unfinished(interpreter: &mut Interpreter, script: &Script, left: i32) {
    let (pc, ahead) = (interpreter.pc, -left);
    let ticks_sat_out = ahead.max(0) / BUDGET;
    interpreter.overrun(1 + ticks_sat_out as u64);
    let work = &mut interpreter.desk.output.work;
    work.drifted |= ahead != 0;
    if ticks_sat_out > 0 {
        work.note_sitting_out(1, ticks_sat_out as u64);
    }
    let left_on_waking = BUDGET - (ahead - ticks_sat_out * BUDGET);
    Header { pc, entry: script.entry(pc, left_on_waking), ahead }.write(interpreter.frame);
}
