//! Placing budget checks: as few as keep every count exact.
//!
//! A robot enters native code only with enough ops left for the longest path to the next checkpoint.
//! Checkpoints cut every loop and every long stretch, and each makes sure of the paths that follow it.
//! So a script that acts in every loop runs with no check at all.

use cranelift_entity::{EntitySet, SecondaryMap};
use rbsc_runtime::program::limits::BUDGET;

use crate::ir::{BlockId, Condition, Edge, EntryBlock, Function, Inst, Terminator};

/// The longest stretch between checkpoints. The interpreter may have to run that much at a sync point.
const MAX_STRETCH: u32 = 96;

/// An entry that needs no more than this can be trusted to fit the tick after an action.
const MAX_UNCHECKED: u32 = BUDGET as u32 / 2;

/// Entries at checks only save the interpreter a few ops, and each one costs compile time.
const MAX_EXTRA_ENTRIES: usize = 256;

pub(super) fn insert_checks(function: &mut Function) {
    let mut checkpoints = EntitySet::new();
    let order = post_order(function, &mut checkpoints);
    let needs = measure_stretches(function, &order, &mut checkpoints);
    function.has_checkpoints = !checkpoints.is_empty();
    let checked: Vec<_> =
        checkpoints.iter().filter(|&block| !matches!(function[block].end, Terminator::Interpret)).collect();
    for block in checked {
        let exit = Edge { to: function.exit_at(function[block].position), cost: 0 };
        let guard = function.add_inst(Inst::Guard(Condition::FitsBeforeSync(needs[block]), exit));
        function[block].insts.insert(0, guard);
    }
    mark_followers(function, checkpoints.iter().collect());

    let mut entry_blocks = EntitySet::new();
    for entry in &function.entries {
        entry_blocks.insert(entry.block);
    }
    let mut extra_entries = Vec::new();
    for &block in order.iter().rev() {
        drop_needless_tick_guards(function, block);
        // A robot that native code leaves waiting here should not need the interpreter to get going again.
        if may_wait_at(function, block)
            && !entry_blocks.contains(block)
            && function[block].position.inlined_calls().is_empty()
        {
            extra_entries.push(block);
        }
    }
    let stride = extra_entries.len() / MAX_EXTRA_ENTRIES + 1;
    function.entries.extend(extra_entries.into_iter().step_by(stride).map(|block| EntryBlock {
        block,
        need: 0,
        follows_go: false,
    }));
    for entry in &mut function.entries {
        entry.need = needs[entry.block];
    }
}

/// Lists the reachable blocks, each after its successors. Where a cycle prevents that, and wherever a
/// `return` leads, it marks a checkpoint instead.
fn post_order(function: &Function, checkpoints: &mut EntitySet<BlockId>) -> Vec<BlockId> {
    #[derive(Clone, Copy, Default)]
    enum Visit {
        #[default]
        Unseen,
        Open,
        Done,
    }
    let mut visits = SecondaryMap::<BlockId, Visit>::new();
    let mut roots: Vec<_> = function.entries.iter().map(|entry| entry.block).collect();
    // Starting from the top finds each loop at its head.
    roots.sort_by_key(|&block| std::cmp::Reverse(function[block].position.pc));
    let mut order = Vec::new();
    // The open blocks, each with the edges that it has yet to follow.
    let mut path = Vec::new();
    while let Some(root) = roots.pop() {
        let mut next = Some(root);
        loop {
            match next.map(|block| (block, visits[block])) {
                Some((block, Visit::Unseen)) => {
                    visits[block] = Visit::Open;
                    path.push((block, function[block].end.edges()));
                    if let Terminator::Return(_, sites) = &function[block].end {
                        for &(_, site) in sites {
                            checkpoints.insert(site);
                            roots.push(site);
                        }
                    }
                }
                Some((block, Visit::Open)) => {
                    checkpoints.insert(block);
                }
                Some((_, Visit::Done)) => {}
                None => {
                    let (block, _) = path.pop().expect("only an open block runs out of edges");
                    visits[block] = Visit::Done;
                    order.push(block);
                }
            }
            let Some((_, edges)) = path.last_mut() else { break };
            next = edges.next().map(|edge| edge.to);
        }
    }
    order
}

/// Gives, for each block, the most ops that run from its start to a checkpoint or the end of the tick.
/// Adds checkpoints where that would be too many.
fn measure_stretches(
    function: &Function,
    order: &[BlockId],
    checkpoints: &mut EntitySet<BlockId>,
) -> SecondaryMap<BlockId, u32> {
    let mut needs = SecondaryMap::<BlockId, u32>::new();
    for &block in order {
        let end = &function[block].end;
        let mut need = if let Terminator::Yield(it) = end { it.cost } else { 0 };
        for Edge { to, cost } in end.edges() {
            if needs[to] > 0 && cost + needs[to] > MAX_STRETCH {
                checkpoints.insert(to);
            }
            need = need.max(if checkpoints.contains(to) { cost } else { cost + needs[to] });
        }
        needs[block] = need;
        if need > MAX_UNCHECKED {
            checkpoints.insert(block);
        }
    }
    needs
}

fn mark_followers(function: &mut Function, mut pending: Vec<BlockId>) {
    while let Some(block) = pending.pop() {
        if !function[block].follows_checkpoint {
            function[block].follows_checkpoint = true;
            pending.extend(function.successors(block));
        }
    }
}

/// Drops a block's guards on the tick if a robot cannot be ahead there.
fn drop_needless_tick_guards(function: &mut Function, block: BlockId) {
    let Function { insts, blocks, .. } = function;
    if !blocks[block].follows_checkpoint {
        blocks[block].insts.retain(|&value| !matches!(insts[value], Inst::Guard(Condition::FitsTick(_), _)));
    }
}

/// Whether a block starts with a budget check, or with a guard on the tick for a sensor or a search.
fn may_wait_at(function: &Function, block: BlockId) -> bool {
    let mut insts = function[block].insts.iter().map(|&value| function[value]);
    match insts.next() {
        Some(Inst::Guard(Condition::FitsBeforeSync(_), _)) => true,
        Some(Inst::Guard(Condition::FitsTick(_), _)) => {
            insts.any(|inst| matches!(inst, Inst::Sense(..) | Inst::Search(..)))
        }
        _ => false,
    }
}
