//! Placing budget checks: as few as keep every count exact.
//!
//! A robot enters native code only with enough ops left for the longest path to the next checkpoint.
//! Checkpoints cut every loop and every long stretch, and each makes sure of the paths that follow it.
//! So a script that acts in every loop runs with no check at all.

use rbsc_runtime::program::limits::BUDGET;

use crate::ir::{BlockId, Condition, Edge, Entry, Function, Inst, Terminator};

/// The longest stretch between checkpoints. The interpreter may have to run that much at a horizon.
const MAX_STRETCH: u32 = 96;

/// An entry that needs no more than this can be trusted to fit the tick after an action.
const MAX_UNCHECKED: u32 = BUDGET as u32 / 2;

/// Entries at checks only save the interpreter a few ops, and each one costs compile time.
const MAX_EXTRA_ENTRIES: usize = 256;

pub(super) fn place_checks(function: &mut Function) {
    let mut is_checkpoint = vec![false; function.blocks.len()];
    let order = post_order(function, &mut is_checkpoint);
    let needs = measure_stretches(function, &order, &mut is_checkpoint);
    let checkpoints: Vec<_> = order.iter().copied().filter(|block| is_checkpoint[block.0]).collect();
    function.has_checkpoints = !checkpoints.is_empty();
    mark_followers(function, checkpoints.clone());

    let mut is_entry = vec![false; function.blocks.len()];
    for entry in &function.entries {
        is_entry[entry.block.0] = true;
    }
    let mut waiting_places = Vec::new();
    for &block in order.iter().rev() {
        let needs_check = is_checkpoint[block.0] && !matches!(function[block].end, Terminator::Interpret);
        let waits_for_tick = keep_tick_guards(function, block);
        if needs_check {
            let exit = Edge { to: function.exit_at(function[block].place), cost: 0 };
            let guard = function.add_inst(Inst::Guard(Condition::FitsHorizon(needs[block.0]), exit));
            function[block].insts.insert(0, guard);
        }
        // A robot that native code leaves waiting here should not need the interpreter to get going again.
        if (needs_check || waits_for_tick)
            && !is_entry[block.0]
            && function[block].place.inlined_calls().is_empty()
        {
            waiting_places.push(block);
        }
    }
    let stride = waiting_places.len() / MAX_EXTRA_ENTRIES + 1;
    function.entries.extend(waiting_places.into_iter().step_by(stride).map(|block| Entry { block, need: 0 }));
    for entry in &mut function.entries {
        entry.need = needs[entry.block.0];
    }
}

/// Lists the reachable blocks, each after its successors. Where a cycle prevents that, and wherever a
/// `return` leads, it marks a checkpoint instead.
fn post_order(function: &Function, is_checkpoint: &mut [bool]) -> Vec<BlockId> {
    #[derive(Clone, Copy, PartialEq)]
    enum Visit {
        Unseen,
        Open,
        Done,
    }
    let mut visits = vec![Visit::Unseen; function.blocks.len()];
    let mut roots: Vec<_> = function.entries.iter().map(|entry| entry.block).collect();
    // Starting from the top finds each loop at its head.
    roots.sort_by_key(|&block| std::cmp::Reverse(function[block].place.pc));
    let (mut order, mut path) = (Vec::new(), Vec::new());
    while let Some(root) = roots.pop() {
        let mut next = Some(root);
        loop {
            match next.map(|block| (block, visits[block.0])) {
                Some((block, Visit::Unseen)) => {
                    visits[block.0] = Visit::Open;
                    path.push((block, function[block].end.edges()));
                    if let Terminator::Return(_, sites) = &function[block].end {
                        sites.iter().for_each(|(_, site)| is_checkpoint[site.0] = true);
                        roots.extend(sites.iter().map(|&(_, site)| site));
                    }
                }
                Some((block, Visit::Open)) => is_checkpoint[block.0] = true,
                Some((_, Visit::Done)) => {}
                None => order.extend(
                    path.pop().map(|(block, _)| block).inspect(|block| visits[block.0] = Visit::Done),
                ),
            }
            let Some((_, edges)) = path.last_mut() else { break };
            next = edges.next().map(|edge| edge.to);
        }
    }
    order
}

/// Gives, for each block, the most ops that run from its start to a checkpoint or the end of the tick.
/// Adds checkpoints where that would be too many.
fn measure_stretches(function: &Function, order: &[BlockId], is_checkpoint: &mut [bool]) -> Vec<u32> {
    let mut needs = vec![0; function.blocks.len()];
    for &block in order {
        let end = &function[block].end;
        let mut need = if let Terminator::Yield(it) = end { it.cost } else { 0 };
        for Edge { to, cost } in end.edges() {
            is_checkpoint[to.0] |= needs[to.0] > 0 && cost + needs[to.0] > MAX_STRETCH;
            need = need.max(if is_checkpoint[to.0] { cost } else { cost + needs[to.0] });
        }
        needs[block.0] = need;
        is_checkpoint[block.0] |= need > MAX_UNCHECKED;
    }
    needs
}

fn mark_followers(function: &mut Function, mut pending: Vec<BlockId>) {
    while let Some(block) = pending.pop() {
        if !std::mem::replace(&mut function[block].follows_checkpoint, true) {
            pending.extend(function.successors(block));
        }
    }
}

/// Drops a block's guards on the tick if a robot cannot be ahead there. Tells whether it still starts
/// with one in front of a sensor.
fn keep_tick_guards(function: &mut Function, block: BlockId) -> bool {
    let Function { insts, blocks, .. } = function;
    let block = &mut blocks[block.0];
    let is_tick_guard = |inst: &Inst| matches!(inst, Inst::Guard(Condition::FitsTick(_), _));
    if !block.follows_checkpoint {
        block.insts.retain(|value| !is_tick_guard(&insts[value.0]));
    }
    block.insts.first().is_some_and(|first| is_tick_guard(&insts[first.0]))
        && block.insts.iter().any(|value| matches!(insts[value.0], Inst::Sense(..)))
}
