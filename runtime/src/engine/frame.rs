//! A robot's frame: the words that hold its script's state, sized to the program.

use bytemuck::{Pod, Zeroable};

use crate::program::limits::{CALLS, MEM};
use crate::program::{Op, Pc, Program};

/// The first words of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    /// The next op to run.
    pub pc: Pc,
    /// Where native code picks the robot up: an entry point's number, or one of the constants.
    pub entry: u16,
    /// How many ops of coming ticks have run by the time that `entry` is reached.
    /// It is negative when ops of the last tick are still owed.
    pub ahead: i32,
}

impl Header {
    /// The `entry` of a robot that only the interpreter can take further.
    pub const INTERPRET: u16 = 0;
    /// The `entry` of a robot that runs no script.
    pub const ASLEEP: u16 = 1;
    /// The number of the first real entry point.
    pub const FIRST_ENTRY: u16 = 2;

    const WORDS: usize = size_of::<Self>() / size_of::<i32>();

    /// The header as the frame holds it.
    pub fn words(self) -> [i32; Self::WORDS] {
        bytemuck::cast(self)
    }

    pub(crate) const fn interpret(pc: Pc) -> Self {
        Self { pc, entry: Self::INTERPRET, ahead: 0 }
    }

    pub(crate) const fn asleep(pc: Pc) -> Self {
        Self { pc, entry: Self::ASLEEP, ahead: 0 }
    }

    #[inline]
    pub(crate) fn read(frame: &[i32]) -> Self {
        *bytemuck::from_bytes(bytemuck::cast_slice(&frame[..Self::WORDS]))
    }

    #[inline]
    pub(crate) fn write(self, frame: &mut [i32]) {
        *bytemuck::from_bytes_mut(bytemuck::cast_slice_mut(&mut frame[..Self::WORDS])) = self;
    }
}

/// Where things are in a program's frames, in 32-bit words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The first variable.
    pub variables: usize,
    /// The number of open calls, if the program can make or close any.
    pub call_depth: Option<usize>,
    /// The return address of the oldest call.
    pub calls: usize,
    /// The most calls that the program can have open.
    pub call_capacity: usize,
    /// `mem[0]`, if the program names `mem`.
    pub mem: Option<usize>,
    /// The size of a frame.
    pub words: usize,
}

impl Layout {
    /// The layout that both engines use for a program.
    pub fn of(program: &Program) -> Self {
        let mut words = Header::WORDS;
        let mut take = |count: usize| {
            words += count;
            words - count
        };
        let uses = |test: fn(&Op) -> bool| program.ops.iter().any(test);
        let call_capacity = deepest_calls(&program.ops);
        let variables = take(program.variables.len());
        let call_depth = uses(|op| matches!(op, Op::Gosub(_) | Op::Return)).then(|| take(1));
        let calls = take(call_capacity);
        let mem = uses(|op| matches!(op, Op::LoadMem | Op::StoreMem)).then(|| take(MEM));
        Self { variables, call_depth, calls, call_capacity, mem, words }
    }
}

/// An upper bound on the calls that can be open at once.
fn deepest_calls(ops: &[Op]) -> usize {
    let mut callees = std::collections::BTreeMap::new();
    let mut level = callees_from(ops, 0, true);
    for depth in 0..CALLS {
        if level.is_empty() {
            return depth;
        }
        let mut deeper = Vec::new();
        for start in level {
            deeper.extend_from_slice(callees.entry(start).or_insert_with(|| callees_from(ops, start, false)));
        }
        deeper.sort_unstable();
        deeper.dedup();
        level = deeper;
    }
    CALLS
}

/// The subroutines that code from `start` on can call before it returns.
fn callees_from(ops: &[Op], start: Pc, is_outermost: bool) -> Vec<Pc> {
    let mut callees = Vec::new();
    let mut seen = vec![false; ops.len()];
    let mut pending = vec![start];
    while let Some(pc) = pending.pop() {
        if seen[usize::from(pc)] {
            continue;
        }
        seen[usize::from(pc)] = true;
        let successors = ops[usize::from(pc)].successors(pc);
        callees.extend(successors.callee);
        pending.extend(successors.intraprocedural());
        if is_outermost {
            pending.extend(successors.after_unmatched_return);
        }
    }
    callees.sort_unstable();
    callees.dedup();
    callees
}
