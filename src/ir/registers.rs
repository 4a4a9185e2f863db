//! Choosing the few variables that loops keep in registers.
//!
//! They are loaded at a robot's first checkpoint in a turn.

use std::collections::BTreeMap;

use cranelift_entity::EntitySet;
use rbsc_runtime::program::{Op, Program};

use crate::ir::{BlockId, FrameWord, Function, Inst, Register};

/// What x86-64 has to spare. More would be spilled, and slow the compiler down.
const MAX_REGISTERS: usize = 6;

const MAX_NESTING: usize = 12;

/// With more blocks, the moves between them take the register allocator too long.
const MAX_BLOCKS: usize = 3000;

/// Cranelift computes a value where it is used, so each exit may get its own copy of the arithmetic behind a
/// register that is written back. That grows with the square of the size, so a larger script stores at once.
const MAX_INSTS_FOR_WRITE_BACK: usize = 512;

pub(super) fn choose(function: &Function, program: &Program) -> Vec<Register> {
    if function.blocks.len() > MAX_BLOCKS {
        return Vec::new();
    }
    let nesting = loop_nesting(&program.ops);
    let mut weights = BTreeMap::<FrameWord, u64>::new();
    for block in loop_blocks(function).iter().map(|id| &function[id]) {
        let depth = block.position.path().map(|pc| nesting[usize::from(pc)]).sum::<usize>().min(MAX_NESTING);
        for &inst in &block.insts {
            if let Inst::Load(word) = function[inst] {
                *weights.entry(word).or_default() += 1 << (2 * depth);
            }
        }
    }
    let mut words: Vec<_> = weights.keys().copied().collect();
    words.sort_by_key(|word| std::cmp::Reverse(weights[word]));
    words.truncate(MAX_REGISTERS);
    let is_small = function.insts.len() <= MAX_INSTS_FOR_WRITE_BACK;
    let register = |word| Register { word, is_written_back: is_small && is_stored(function, word) };
    words.into_iter().map(register).collect()
}

/// Whether a block that follows a checkpoint stores to a word.
fn is_stored(function: &Function, word: FrameWord) -> bool {
    let followers = function.blocks.values().filter(|block| block.follows_checkpoint);
    let mut insts = followers.flat_map(|block| &block.insts);
    insts.any(|&inst| matches!(function[inst], Inst::Store(stored, _) if stored == word))
}

/// The blocks after a checkpoint that lead into a loop. One with a search does not count, since the search
/// takes far longer than any load.
fn loop_blocks(function: &Function) -> EntitySet<BlockId> {
    let searches =
        |id: BlockId| function[id].insts.iter().any(|&inst| matches!(function[inst], Inst::Search(..)));
    let mut blocks = function.live_blocks();
    blocks.retain(|&id| function[id].follows_checkpoint && !searches(id));
    let mut kept = EntitySet::new();
    kept.extend(blocks.iter().copied());
    // Most edges lead forwards, so a pass from the end drops a whole dead end at once.
    blocks.reverse();
    loop {
        let count = blocks.len();
        blocks.retain(|&id| function.successors(id).any(|next| kept.contains(next)) || !kept.remove(id));
        if blocks.len() == count {
            return kept;
        }
    }
}

/// For each op, the number of backward jumps that span it: a guess at how often it runs.
fn loop_nesting(ops: &[Op]) -> Vec<usize> {
    let mut nesting = vec![0; ops.len()];
    for (pc, &op) in ops.iter().enumerate() {
        if let Op::Jump(target) = op {
            nesting.get_mut(usize::from(target)..=pc).into_iter().flatten().for_each(|depth| *depth += 1);
        }
    }
    nesting
}
