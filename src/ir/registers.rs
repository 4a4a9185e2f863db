//! Choosing the few variables that loops keep in registers.
//!
//! Every store still goes to the frame, so leaving native code never has anything to write back.

use std::collections::BTreeMap;

use rbsc_runtime::program::{Op, Program};

use crate::ir::{FrameWord, Function, Inst};

/// What x86-64 has to spare. More would be spilled, and slow the compiler down.
const MAX_REGISTERS: usize = 6;

const MAX_NESTING: usize = 12;

/// With more blocks, the moves between them take the register allocator too long.
const MAX_BLOCKS: usize = 3000;

pub(super) fn choose(function: &Function, program: &Program) -> Vec<FrameWord> {
    if function.blocks.len() > MAX_BLOCKS {
        return Vec::new();
    }
    let nesting = loop_nesting(&program.ops);
    let mut weights = BTreeMap::<FrameWord, u64>::new();
    for block in function.blocks.values().filter(|block| block.follows_checkpoint) {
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
    words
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
