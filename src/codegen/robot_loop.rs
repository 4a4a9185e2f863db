//! The outer shape of generated code: a loop over robots that picks each one up where it left off.
//!
//! `rbsc_runtime::abi` defines all that this code shares with the runtime.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{self as clif, InstBuilder, JumpTableData};
use cranelift_entity::SecondaryMap;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};
use rbsc_runtime::abi::{self, FINISHED, Header, Intent};
use rbsc_runtime::program::limits::BUDGET;

use crate::codegen::TargetMachine;
use crate::codegen::loop_state::ScriptLoops;
use crate::codegen::memory::{ReadOnly, context, frame};
use crate::ir;

/// Up to this many targets, a chain of comparisons is faster than a jump table.
const MAX_COMPARED: usize = 4;

pub(super) fn translate(function: &ir::Function, target: &TargetMachine) -> clif::Function {
    let mut output = clif::Function::with_name_signature(clif::UserFuncName::default(), target.signature());
    let mut scratch = FunctionBuilderContext::new();
    let mut translator =
        ClifTranslator::new(function, target, FunctionBuilder::new(&mut output, &mut scratch));
    let live_blocks = function.live_blocks();
    translator.create_blocks(&live_blocks);
    translator.start_at_first_robot();
    translator.dispatch_to_entry();
    for block in live_blocks {
        translator.block(block);
    }
    translator.connect_script_loops();
    translator.end_robot_loop();
    translator.hand_back();
    translator.builder.seal_all_blocks();
    translator.builder.finalize(target.isa.frontend_config());
    output
}

/// A translated value. A comparison stays a flag until a number is needed, so that branches use it directly.
#[derive(Clone, Copy)]
pub(super) enum TranslatedValue {
    Number(clif::Value),
    Truth(clif::Value),
}

pub(super) struct ClifTranslator<'a> {
    pub function: &'a ir::Function,
    pub builder: FunctionBuilder<'a>,
    /// The Cranelift block and value for each of ours.
    pub blocks: SecondaryMap<ir::BlockId, Option<clif::Block>>,
    pub operands: SecondaryMap<ir::Value, Option<TranslatedValue>>,
    /// The number of the entry at each block.
    pub entry_numbers: SecondaryMap<ir::BlockId, u16>,

    pub search_signature: clif::SigRef,
    /// Where the robot loop's variables are during a search.
    pub save_slots: Option<[clif::StackSlot; 5]>,

    pub context: Variable,
    /// The current robot's id, shifted as in an [`Intent`].
    pub shifted_robot: Variable,
    /// Its body, its frame, and the place for its intent.
    pub body: Variable,
    pub frame: Variable,
    pub intents: Variable,
    /// The ops that it may still run, at the start of the current block. Its header's `ahead` is only
    /// taken off at a checkpoint or a hand-back, since most ticks have neither.
    pub fuel: Variable,
    pub loops: ScriptLoops,

    head: clif::Block,
    pub next_robot: clif::Block,
    finished: clif::Block,
    /// Takes the op at which the robot stops, and the ops that it has left in this tick.
    pub stop: clif::Block,
}

impl<'a> ClifTranslator<'a> {
    fn new(function: &'a ir::Function, target: &TargetMachine, mut builder: FunctionBuilder<'a>) -> Self {
        Self {
            function,
            blocks: SecondaryMap::with_capacity(function.blocks.len()),
            operands: SecondaryMap::with_capacity(function.insts.len()),
            entry_numbers: SecondaryMap::with_default(Header::INTERPRET),
            search_signature: builder.import_signature(target.search_signature()),
            save_slots: None,
            context: builder.declare_var(I64),
            shifted_robot: builder.declare_var(I32),
            body: builder.declare_var(I64),
            frame: builder.declare_var(I64),
            intents: builder.declare_var(I64),
            fuel: builder.declare_var(I32),
            loops: ScriptLoops::new(function, &mut builder),
            head: builder.create_block(),
            next_robot: builder.create_block(),
            finished: builder.create_block(),
            stop: builder.create_block(),
            builder,
        }
    }

    fn start_at_first_robot(&mut self) {
        let prologue = self.builder.create_block();
        let context = self.builder.append_block_param(prologue, I64);
        self.builder.switch_to_block(prologue);
        self.builder.def_var(self.context, context);
        let robot = context::ROBOT.load(&mut self.builder, context);
        let first = [
            (self.shifted_robot, self.builder.ins().ishl_imm_u(robot, i64::from(Intent::ROBOT_SHIFT))),
            (self.body, self.context_field(context::BODY)),
            (self.frame, self.context_field(context::FRAME)),
            (self.intents, context::INTENTS.load(&mut self.builder, context)),
        ];
        for (variable, value) in first {
            self.builder.def_var(variable, value);
        }
        self.builder.ins().jump(self.head, &[]);
    }

    fn create_blocks(&mut self, live_blocks: &[ir::BlockId]) {
        for &block in live_blocks {
            self.blocks[block] = Some(self.builder.create_block());
        }
        for (number, entry) in self.function.numbered_entries() {
            self.entry_numbers[entry.block] = number;
        }
    }

    /// Goes to the robot's entry.
    fn dispatch_to_entry(&mut self) {
        self.builder.switch_to_block(self.head);
        if self.function.has_checkpoints {
            self.skip_tick_if_ahead();
        }
        let fuel = self.constant(BUDGET);
        self.builder.def_var(self.fuel, fuel);

        let number = frame::ENTRY.load_unsigned(&mut self.builder, self.frame);
        // In a large script, the entries after checkpoints share their way in, and are told apart later.
        let entrance = self.builder.create_block();
        let (mut entries, mut loop_entries) = (Vec::new(), Vec::new());
        for (number, entry) in self.function.numbered_entries() {
            if self.function[entry.block].follows_checkpoint && !self.can_afford_copies() {
                entries.push((number, entrance));
                loop_entries.push((number, self.target(entry.block)));
            } else {
                entries.push((number, self.way_to(entry.block)));
            }
        }
        let [elsewhere, asleep, awake] = [(); 3].map(|()| self.cold_block());
        // Most robots are on their way somewhere, and a comparison finds them sooner than a table.
        let walking = self.function.entries.iter().take_while(|entry| entry.follows_go).count();
        let (compared, others) = entries.split_at(if walking <= MAX_COMPARED { walking } else { 0 });
        self.compare(number, compared);
        self.switch(number, others, elsewhere);
        if let Some((_, last)) = loop_entries.pop() {
            self.builder.switch_to_block(entrance);
            self.enter_loops();
            self.switch(number, &loop_entries, last);
        }

        self.builder.switch_to_block(elsewhere);
        let is_asleep = self.builder.ins().icmp_imm_u(IntCC::Equal, number, i64::from(Header::ASLEEP));
        self.builder.ins().brif(is_asleep, asleep, &[], awake, &[]);
        self.builder.switch_to_block(asleep);
        self.jump_to_next_robot();
        self.builder.switch_to_block(awake);
        let pc = frame::PC.load_unsigned(&mut self.builder, self.frame);
        self.jump_to_stop(pc);
    }

    /// A robot that has run this tick's ops already only counts the tick off.
    fn skip_tick_if_ahead(&mut self) {
        let ahead = frame::AHEAD.load(&mut self.builder, self.frame);
        let (skip, think) = (self.builder.create_block(), self.builder.create_block());
        let is_ahead =
            self.builder.ins().icmp_imm_s(IntCC::SignedGreaterThanOrEqual, ahead, i64::from(BUDGET));
        self.builder.ins().brif(is_ahead, skip, &[], think, &[]);
        self.builder.switch_to_block(skip);
        let less = self.builder.ins().iadd_imm_s(ahead, -i64::from(BUDGET));
        frame::AHEAD.store(&mut self.builder, self.frame, less);
        self.jump_to_next_robot();
        self.builder.switch_to_block(think);
    }

    /// Ends the current block by going on to the next robot, if there is one.
    pub fn advance_to_next_robot(&mut self) {
        self.increase(self.shifted_robot, 1 << Intent::ROBOT_SHIFT);
        self.increase(self.frame, self.function.layout.words * size_of::<i32>());
        let body = self.increase(self.body, abi::body::SIZE);
        let end = self.context_field(context::BODIES_END);
        let has_more = self.builder.ins().icmp(IntCC::UnsignedLessThan, body, end);
        self.builder.ins().brif(has_more, self.head, &[], self.finished, &[]);
    }

    fn end_robot_loop(&mut self) {
        self.builder.switch_to_block(self.next_robot);
        self.advance_to_next_robot();
        self.builder.switch_to_block(self.finished);
        let result = self.builder.ins().iconst(I32, i64::from(FINISHED));
        self.leave(self.finished, result);
    }

    /// Returns with the robot that the interpreter must take further.
    fn hand_back(&mut self) {
        let [pc, left] = [(); 2].map(|()| self.builder.append_block_param(self.stop, I32));
        self.builder.switch_to_block(self.stop);
        let robot = self.robot_id();
        context::LEFT.store(&mut self.builder, self.context, left);
        context::ROBOT.store(&mut self.builder, self.context, robot);
        self.leave(self.stop, pc);
    }

    fn leave(&mut self, block: clif::Block, result: clif::Value) {
        self.builder.set_cold_block(block);
        let intents = self.builder.use_var(self.intents);
        context::INTENTS.store(&mut self.builder, self.context, intents);
        self.builder.ins().return_(&[result]);
    }

    pub fn robot_id(&mut self) -> clif::Value {
        let shifted = self.builder.use_var(self.shifted_robot);
        self.builder.ins().ushr_imm_u(shifted, i64::from(Intent::ROBOT_SHIFT))
    }

    /// Adds to a variable, and gives its new value.
    pub fn increase(&mut self, variable: Variable, step: usize) -> clif::Value {
        let old = self.builder.use_var(variable);
        let new = self.builder.ins().iadd_imm_u(old, step as i64);
        self.builder.def_var(variable, new);
        new
    }

    /// Goes to the block that is listed for a key. The likeliest keys come first.
    pub fn switch(&mut self, key: clif::Value, cases: &[(u16, clif::Block)], otherwise: clif::Block) {
        if let Some(highest) = cases.iter().map(|&(case, _)| case).max()
            && cases.len() > MAX_COMPARED
        {
            let dfg = &mut self.builder.func.dfg;
            let mut targets = vec![otherwise; usize::from(highest) + 1];
            cases.iter().for_each(|&(case, block)| targets[usize::from(case)] = block);
            let calls: Vec<_> = targets.into_iter().map(|block| dfg.block_call(block, &[])).collect();
            let table = JumpTableData::new(dfg.block_call(otherwise, &[]), &calls);
            let table = self.builder.create_jump_table(table);
            self.builder.ins().br_table(key, table);
            return;
        }
        self.compare(key, cases);
        self.builder.ins().jump(otherwise, &[]);
    }

    /// Goes to the block that is listed for a key, or else on.
    fn compare(&mut self, key: clif::Value, cases: &[(u16, clif::Block)]) {
        for &(case, block) in cases {
            let is_case = self.builder.ins().icmp_imm_u(IntCC::Equal, key, i64::from(case));
            let next = self.builder.create_block();
            self.builder.ins().brif(is_case, block, &[], next, &[]);
            self.continue_in(next);
        }
    }

    /// Switches to a block that only the last branch leads to. Sealing it makes variables quick to look up.
    pub fn continue_in(&mut self, block: clif::Block) {
        self.builder.seal_block(block);
        self.builder.switch_to_block(block);
    }

    pub fn cold_block(&mut self) -> clif::Block {
        let block = self.builder.create_block();
        self.builder.set_cold_block(block);
        block
    }

    pub fn target(&self, block: ir::BlockId) -> clif::Block {
        self.blocks[block].expect("only live blocks are jumped to")
    }

    pub fn context_field(&mut self, field: ReadOnly) -> clif::Value {
        field.load(&mut self.builder, self.context)
    }
}
