//! The data structures of the IR.

use std::collections::HashMap;
use std::ops::{Index, IndexMut};

use cranelift_entity::{EntitySet, PrimaryMap, entity_impl};
use rbsc_runtime::abi::{Header, Layout};
use rbsc_runtime::program::{Action, BinaryOp, Pc, Search, Sensor, StateValue, UnaryOp};

use crate::ir::CodePosition;

/// A lowered program. Its `Display` is the listing that `--emit ir` shows.
#[derive(Debug)]
pub struct Function {
    pub(crate) layout: Layout,
    pub(crate) insts: PrimaryMap<Value, Inst>,
    pub(crate) blocks: PrimaryMap<BlockId, Block>,
    /// Where a robot can be picked up. Those that follow an action come first, and `go` first of all.
    pub(crate) entries: Vec<EntryBlock>,
    /// The frame words that are in registers, wherever a block follows a checkpoint.
    pub(crate) registers: Vec<Register>,
    /// Whether any stretch of code repeats, or is long enough to need a budget check.
    pub(crate) has_checkpoints: bool,
    /// The block that leaves for the interpreter at each position.
    pub(super) exits: HashMap<CodePosition, BlockId>,
    pub(super) variable_names: Vec<String>,
}

/// An instruction, and the value that it gives, if any.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Value(u32);
entity_impl!(Value, "v");

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct BlockId(u32);
entity_impl!(BlockId, "b");

/// An index into the robot's frame.
pub(crate) type FrameWord = usize;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Register {
    pub word: FrameWord,
    /// Whether its stores reach the frame only when the robot's turn ends.
    pub is_written_back: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Inst {
    Const(i32),
    Load(FrameWord),
    Store(FrameWord, Value),
    /// Reads an array that starts at a word. A guard has checked the index.
    LoadAt(FrameWord, Value),
    /// The operands are the array, the index and the new value.
    StoreAt(FrameWord, Value, Value),
    State(StateValue),
    /// The robot's direction, from 0 to 3.
    Heading,
    SetHeading(Value),
    /// Reads a sensor towards a heading.
    Sense(Sensor, Value),
    /// Calls the runtime, as [`SearchFn`](rbsc_runtime::abi::SearchFn) describes.
    Search(Search, [Value; 3]),
    Unary(UnaryOp, Value),
    /// Guards have ruled out a division that would trap.
    Binary(BinaryOp, Value, Value),
    Mask(Value, i32),
    /// The second operand if the first is not 0, else the third.
    Select(Value, Value, Value),
    /// Gives back ops that the block's edges charge, but this path did not run.
    Refund(Value),
    /// Takes the edge unless the condition holds.
    Guard(Condition, Edge),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    /// The value is in `0..limit`.
    Below(Value, u32),
    IsNot(Value, i32),
    /// That many ops from the start of the block end within this tick.
    FitsTick(u32),
    /// That many ops from the start of the block end before the sync point, where anyone can look at the
    /// robot.
    FitsBeforeSync(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edge {
    pub to: BlockId,
    /// The ops from the start of the block that it leaves to the start of `to`.
    pub cost: u32,
}

#[derive(Debug)]
pub(crate) struct Block {
    pub position: CodePosition,
    pub insts: Vec<Value>,
    pub end: Terminator,
    /// Whether a path from a checkpoint leads here, so that the robot may be ahead of the tick.
    pub follows_checkpoint: bool,
}

#[derive(Debug)]
pub(crate) enum Terminator {
    Jump(Edge),
    /// The first edge if the value is not 0, else the second.
    Branch(Value, Edge, Edge),
    /// Goes to the block for a return address. The address is always one of those listed.
    Return(Value, Vec<(Pc, BlockId)>),
    /// Ends the robot's tick.
    Yield(Yield),
    /// Hands the robot to the interpreter at the block's position.
    Interpret,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Yield {
    /// `turn` and `wait` leave nothing to do in the world.
    pub action: Option<Action>,
    /// The ops from the start of the block, the action included.
    pub cost: u32,
    pub resume: Resume,
    /// Replaces `resume` if the value is 0, where both arms of an `if` share this end.
    pub unless: Option<(Value, Resume)>,
}

/// How a robot goes on in the next tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Resume {
    /// The op after the action.
    pub pc: Pc,
    /// Where native code picks it up, and the jumps from `pc` to there.
    pub edge: Option<Edge>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct EntryBlock {
    pub block: BlockId,
    /// The most ops that run from here before the budget is checked or the tick ends.
    pub need: u32,
    pub follows_go: bool,
}

impl Terminator {
    /// The edges that stay in this tick, apart from those of `Return`.
    pub(super) fn edges(&self) -> impl Iterator<Item = Edge> + use<> {
        match *self {
            Self::Jump(edge) => [Some(edge), None],
            Self::Branch(_, then, otherwise) => [Some(then), Some(otherwise)],
            Self::Return(..) | Self::Yield(_) | Self::Interpret => [None, None],
        }
        .into_iter()
        .flatten()
    }
}

impl Function {
    /// Each entry, with the number by which a frame's header names it.
    pub(crate) fn numbered_entries(&self) -> impl Iterator<Item = (u16, &EntryBlock)> {
        (Header::FIRST_ENTRY..).zip(&self.entries)
    }

    /// The blocks that can run, in the order of the source, with the guards' exits last.
    pub(crate) fn live_blocks(&self) -> Vec<BlockId> {
        let mut reached = EntitySet::new();
        let mut pending: Vec<_> = self.entries.iter().map(|entry| entry.block).collect();
        while let Some(id) = pending.pop() {
            if reached.insert(id) {
                pending.extend(self.successors(id));
            }
        }
        let mut live: Vec<_> = self.blocks.keys().filter(|&id| reached.contains(id)).collect();
        live.sort_by_cached_key(|&id| {
            (matches!(self[id].end, Terminator::Interpret), self[id].position.path().collect::<Vec<_>>())
        });
        live
    }

    /// The blocks that a block's guards and terminator lead to in the same tick.
    pub(super) fn successors(&self, id: BlockId) -> impl Iterator<Item = BlockId> {
        let end = &self[id].end;
        let sites = if let Terminator::Return(_, sites) = end { &sites[..] } else { &[] };
        let exits = self[id].insts.iter().filter_map(|&inst| match self[inst] {
            Inst::Guard(_, exit) => Some(exit),
            _ => None,
        });
        end.edges().chain(exits).map(|edge| edge.to).chain(sites.iter().map(|&(_, block)| block))
    }
}

impl Index<Value> for Function {
    type Output = Inst;

    fn index(&self, value: Value) -> &Inst {
        &self.insts[value]
    }
}

impl Index<BlockId> for Function {
    type Output = Block;

    fn index(&self, id: BlockId) -> &Block {
        &self.blocks[id]
    }
}

impl IndexMut<BlockId> for Function {
    fn index_mut(&mut self, id: BlockId) -> &mut Block {
        &mut self.blocks[id]
    }
}
