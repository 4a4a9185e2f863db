//! Lowering control flow: cuts bytecode into blocks, inlines small subroutines, and finds the entries.

use std::collections::HashMap;

use cranelift_entity::{EntitySet, PrimaryMap};
use rbsc_runtime::abi::Layout;
use rbsc_runtime::program::{Action, Op, Pc, Program};

use crate::ir::builder::Builder;
use crate::ir::bytecode::{Assignments, Bytecode, TURN_OPS, is_interpreted, ops_tied_to_tick, reads_world};
use crate::ir::expression::StatementLowering;
use crate::ir::{
    BlockId, CodePosition, Condition, Edge, EntryBlock, FrameWord, Function, Inst, Resume, Terminator, Value,
    Yield,
};

/// A block ends after this many ops, so that a budget check can go between any two stretches.
const MAX_BLOCK_OPS: u32 = 64;

/// The most ops that inlining adds to a program, which bounds the time to compile it.
const INLINING_ALLOWANCE: usize = 1024;

pub(super) fn lower(program: &Program) -> Function {
    let code = Bytecode(&program.ops);
    let mut lowering = Lowering {
        code,
        function: Function {
            layout: Layout::of(program),
            insts: PrimaryMap::new(),
            blocks: PrimaryMap::new(),
            entries: Vec::new(),
            registers: Vec::new(),
            has_checkpoints: false,
            exits: HashMap::new(),
            variable_names: program.variables.clone(),
        },
        starts_block: block_starts(code),
        blocks: HashMap::new(),
        pending: Vec::new(),
        return_block: None,
        inlining_left: INLINING_ALLOWANCE,
    };
    let mut entered = EntitySet::new();
    let mut candidates = entry_candidates(code);
    let follows_go = |pc: Pc| code.0[..usize::from(pc)].last() == Some(&Op::Act(Action::Go));
    candidates.sort_by_key(|&pc| !follows_go(pc));
    for pc in candidates {
        if let Some(edge) = lowering.resume_at(pc)
            && entered.insert(edge.to)
        {
            lowering.function.entries.push(EntryBlock {
                block: edge.to,
                need: 0,
                follows_go: follows_go(pc),
            });
        }
    }
    while let Some(block) = lowering.pending.pop() {
        lowering.function[block].end = lowering.fill(block);
    }
    lowering.function
}

/// Marks the ops at which paths meet, and the sensors and searches, where a robot may wait for its tick.
fn block_starts(code: Bytecode) -> Vec<bool> {
    let mut starts = vec![false; code.0.len()];
    for (pc, ops) in code.statements() {
        starts[usize::from(pc)] |= ops.iter().any(reads_world);
        let last = ops.len() - 1;
        if let Some(target) = ops[last].successors(pc + last as Pc).target() {
            starts[usize::from(target)] = true;
        }
    }
    starts
}

/// Where native code must be able to take over: after actions, after what it leaves to the interpreter,
/// and somewhere in every loop. Each loop has a backward jump, if only the one to the start.
fn entry_candidates(code: Bytecode) -> Vec<Pc> {
    let (mut after_actions, mut others) = (Vec::new(), Vec::new());
    for (pc, ops) in code.statements() {
        let next = pc + ops.len() as Pc;
        match ops[ops.len() - 1] {
            Op::End => {}
            op if op.ends_tick() => after_actions.push(next),
            Op::Jump(target) | Op::Gosub(target) if target <= pc => others.push(target),
            Op::JumpIfZero(target) if is_interpreted(ops) => others.extend([next, target]),
            _ if is_interpreted(ops) => others.push(next),
            _ => {}
        }
    }
    after_actions.extend(others);
    after_actions
}

struct Lowering<'a> {
    code: Bytecode<'a>,
    function: Function,
    starts_block: Vec<bool>,
    blocks: HashMap<CodePosition, BlockId>,
    /// Blocks that are still empty.
    pending: Vec<BlockId>,
    /// All `return`s share one dispatch, or its size would multiply by their number.
    return_block: Option<BlockId>,
    inlining_left: usize,
}

impl Lowering<'_> {
    /// Lowers the statements of a block, and gives its end.
    fn fill(&mut self, block: BlockId) -> Terminator {
        let mut position = self.function[block].position;
        let mut cost = 0;
        loop {
            let ops = self.code.statement(position.pc);
            let mut statement =
                StatementLowering::new(Builder { function: &mut self.function, block }, position, cost);
            if let Some(tied) = ops_tied_to_tick(ops) {
                statement.guard(Condition::FitsTick(cost + tied));
            }
            let operands = statement.operands(ops);
            position.pc += ops.len() as Pc;
            cost += ops.len() as u32;
            match ops[ops.len() - 1] {
                Op::Store(variable) => {
                    statement.builder.push(Inst::Store(statement.variable(variable), operands[0]));
                }
                Op::StoreMem => {
                    let mem = statement.mem_with(operands[0]);
                    statement.builder.push(Inst::StoreAt(mem, operands[0], operands[1]));
                }
                Op::Turn => {
                    let heading = statement.heading(operands[0]);
                    statement.builder.push(Inst::SetHeading(heading));
                    return Terminator::Yield(self.end_tick(block, None, position, cost));
                }
                Op::Act(action) => {
                    return Terminator::Yield(self.end_tick(block, Some(action), position, cost));
                }
                Op::Wait => return Terminator::Yield(self.end_tick(block, None, position, cost)),
                Op::Jump(pc) => return Terminator::Jump(self.edge(position.moved_to(pc), cost)),
                Op::JumpIfZero(target)
                    if !statement.has_searched
                        && let Some(directions) = self.code.turns(position.pc, target) =>
                {
                    let cost = cost + u32::from(TURN_OPS);
                    let condition = statement.select_turn(operands[0], directions, cost);
                    return Terminator::Yield(self.end_either_turn(block, condition, position, target, cost));
                }
                Op::JumpIfZero(target) => return self.branch(block, operands[0], position, target, cost),
                Op::Gosub(target) => return Terminator::Jump(self.call(block, position, target, cost)),
                Op::Return => return Terminator::Jump(self.return_from_call(block, position, cost)),
                op => unreachable!("{op:?} does not end a statement that native code runs"),
            }
            if cost >= MAX_BLOCK_OPS
                || self.starts_block[usize::from(position.pc)]
                || self.is_interpreted(position.pc)
            {
                return Terminator::Jump(self.edge(position, cost));
            }
        }
    }

    fn end_tick(&mut self, block: BlockId, action: Option<Action>, next: CodePosition, cost: u32) -> Yield {
        self.builder(block).push_calls(next.inlined_calls());
        Yield { action, cost, resume: Resume { pc: next.pc, edge: self.resume_at(next.pc) }, unless: None }
    }

    /// The shared end of two `turn`s, of which the first starts at `then` and the second at `otherwise`.
    fn end_either_turn(
        &mut self,
        block: BlockId,
        condition: Value,
        then: CodePosition,
        otherwise: Pc,
        cost: u32,
    ) -> Yield {
        let pc = otherwise + TURN_OPS;
        let unless = Some((condition, Resume { pc, edge: self.resume_at(pc) }));
        Yield { unless, ..self.end_tick(block, None, then.moved_to(then.pc + TURN_OPS), cost) }
    }

    fn branch(
        &mut self,
        block: BlockId,
        condition: Value,
        then: CodePosition,
        target: Pc,
        cost: u32,
    ) -> Terminator {
        let condition = self.builder(block).for_zero_test(condition);
        if let Some(arms) = self.code.assignments(then.pc, target) {
            let cost = cost + self.select_assignments(block, condition, &arms, then);
            return Terminator::Jump(self.edge(then.moved_to(arms.join), cost));
        }
        Terminator::Branch(condition, self.arm(then, cost), self.arm(then.moved_to(target), cost))
    }

    /// An edge of a branch. One to a lone action gets a copy of it, since the other ways there may follow a
    /// checkpoint, and a loop around the action would pay for that in every tick.
    fn arm(&mut self, position: CodePosition, cost: u32) -> Edge {
        let (pc, jumps) = self.code.thread(position.pc);
        if !matches!(self.code.0[usize::from(pc)], Op::Act(_) | Op::Wait) {
            return self.edge(position, cost);
        }
        let to = self.function.add_block(position.moved_to(pc));
        self.pending.push(to);
        Edge { to, cost: cost + jumps }
    }

    /// Does both arms of an `if` without a branch to mispredict. Gives the cost of the dearer arm.
    fn select_assignments(
        &mut self,
        block: BlockId,
        condition: Value,
        arms: &Assignments,
        position: CodePosition,
    ) -> u32 {
        // These arms have no guards, so nothing reads this statement's position and cost.
        let mut statement = StatementLowering::new(self.builder(block), position, 0);
        let [then, otherwise] = [arms.then, arms.otherwise].map(|ops| match ops.last() {
            Some(&Op::Store(variable)) => Some((statement.variable(variable), statement.operands(ops)[0])),
            _ => None,
        });
        let mut builder = statement.builder;
        let mut words: Vec<FrameWord> = then.iter().chain(&otherwise).map(|&(word, _)| word).collect();
        words.dedup();
        for word in words {
            let [then, otherwise] = [then, otherwise].map(|arm| match arm {
                Some((assigned, value)) if assigned == word => value,
                _ => builder.push(Inst::Load(word)),
            });
            let value = builder.select(condition, then, otherwise);
            builder.push(Inst::Store(word, value));
        }
        // With an `else`, the first arm also pays for the jump over it.
        let costs = [arms.then.len() + usize::from(otherwise.is_some()), arms.otherwise.len()];
        let dearer = costs[0].max(costs[1]);
        let [then_refund, else_refund] = costs.map(|cost| builder.constant((dearer - cost) as i32));
        let refund = builder.select(condition, then_refund, else_refund);
        builder.push(Inst::Refund(refund));
        dearer as u32
    }

    /// `next` follows the `gosub`, and `cost` includes it.
    fn call(&mut self, block: BlockId, next: CodePosition, target: Pc, cost: u32) -> Edge {
        let open = next.inlined_calls();
        let room = self.function.layout.call_capacity.saturating_sub(open.len());
        let mut builder = self.builder(block);
        let depth = builder.call_depth();
        builder.guard(Condition::Below(depth, room as u32), next.moved_to(next.pc - 1), cost - 1);

        let Some(size) = self.code.inlined_size(target).filter(|&size| size <= self.inlining_left) else {
            self.builder(block).push_calls(&[open, &[next.pc]].concat());
            return self.edge(CodePosition::at(target), cost);
        };
        self.inlining_left -= size;
        // Unrolling a recursion would spend the allowance on little gain.
        let recurses = open.iter().any(|&site| self.code.0[usize::from(site) - 1] == Op::Gosub(target));
        let copy = next.inline(target).filter(|_| !recurses).or_else(|| {
            self.builder(block).push_calls(open);
            CodePosition::at(next.pc).inline(target)
        });
        self.edge(copy.expect("there is always room for one inlined call"), cost)
    }

    /// `next` follows the `return`, and `cost` includes it.
    fn return_from_call(&mut self, block: BlockId, next: CodePosition, cost: u32) -> Edge {
        if let Some(caller) = next.caller() {
            return self.edge(caller, cost);
        }
        let own_position = CodePosition::at(next.pc - 1);
        if self.function.layout.call_capacity == 0 {
            return Edge { to: self.function.exit_at(own_position), cost: cost - 1 };
        }
        let mut builder = self.builder(block);
        let depth = builder.call_depth();
        builder.guard(Condition::IsNot(depth, 0), own_position, cost - 1);
        // In the shared block, Cranelift would repeat this on the way to each site, behind a jump.
        builder.pop_call();
        let to = self.return_block.unwrap_or_else(|| self.add_return_block(own_position));
        Edge { to, cost }
    }

    fn add_return_block(&mut self, position: CodePosition) -> BlockId {
        let block = self.function.add_block(position);
        let address = self.builder(block).popped_address();
        let sites =
            Op::return_sites(self.code.0).map(|site| (site, self.block_at(CodePosition::at(site)))).collect();
        self.function[block].end = Terminator::Return(address, sites);
        *self.return_block.insert(block)
    }

    /// The way back into native code from `pc`, unless the interpreter would be next anyway.
    fn resume_at(&mut self, pc: Pc) -> Option<Edge> {
        (!self.is_interpreted(self.code.thread(pc).0)).then(|| self.edge(CodePosition::at(pc), 0))
    }

    /// An edge that has cost `cost` on reaching `position`, and goes on through any jumps there.
    fn edge(&mut self, position: CodePosition, cost: u32) -> Edge {
        let (pc, jumps) = self.code.thread(position.pc);
        Edge { to: self.block_at(position.moved_to(pc)), cost: cost + jumps }
    }

    fn block_at(&mut self, position: CodePosition) -> BlockId {
        let is_interpreted = self.is_interpreted(position.pc);
        *self.blocks.entry(position).or_insert_with(|| {
            if is_interpreted {
                return self.function.exit_at(position);
            }
            let block = self.function.add_block(position);
            self.pending.push(block);
            block
        })
    }

    fn is_interpreted(&self, pc: Pc) -> bool {
        is_interpreted(self.code.statement(pc))
    }

    fn builder(&mut self, block: BlockId) -> Builder<'_> {
        Builder { function: &mut self.function, block }
    }
}
