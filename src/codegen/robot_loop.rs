//! The outer shape of generated code: a loop over robots that picks each one up where it left off.
//!
//! `rbsc_runtime::abi` defines all that this code shares with the runtime.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{self as clif, InstBuilder, JumpTableData};
use cranelift_entity::SecondaryMap;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};
use rbsc_runtime::abi::{FINISHED, Header};
use rbsc_runtime::program::limits::BUDGET;

use crate::codegen::TargetMachine;
use crate::codegen::memory::{ReadOnly, body, context, frame};
use crate::ir::{self, FrameWord};

/// Up to this many targets, a chain of comparisons is faster than a jump table.
const MAX_COMPARED: usize = 4;

pub(super) fn translate(function: &ir::Function, target: &TargetMachine) -> clif::Function {
    let mut output = clif::Function::with_name_signature(clif::UserFuncName::default(), target.signature());
    let mut scratch = FunctionBuilderContext::new();
    let mut translator =
        ClifTranslator::begin(function, target, FunctionBuilder::new(&mut output, &mut scratch));
    let live_blocks = function.live_blocks();
    translator.create_blocks(&live_blocks);
    translator.dispatch_to_entry();
    for block in live_blocks {
        translator.block(block);
    }
    translator.advance_to_next_robot();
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

    pub context: clif::Value,
    /// The current robot, its frame, and the place for its intent.
    pub robot: clif::Value,
    pub frame: clif::Value,
    pub intents: clif::Value,
    /// The ops of later ticks that the robot may run now.
    pub slack: clif::Value,
    /// The ops that it has left up to the sync point, at the start of the current block: its slack included.
    pub fuel: Variable,
    pub registers: Vec<(FrameWord, Variable)>,

    /// Takes a robot, its frame and the place for its intent.
    head: clif::Block,
    /// Takes the place for the next intent.
    pub next_robot: clif::Block,
    /// Takes the op at which the robot stops, and its fuel.
    pub stop: clif::Block,
}

impl<'a> ClifTranslator<'a> {
    /// Emits the prologue, and leaves the builder at the head of the loop.
    fn begin(function: &'a ir::Function, target: &TargetMachine, mut builder: FunctionBuilder<'a>) -> Self {
        let mut block_with = |types: &[clif::Type]| {
            let block = builder.create_block();
            let params: Vec<_> = types.iter().map(|&it| builder.append_block_param(block, it)).collect();
            (block, params)
        };
        let (prologue, arguments) = block_with(&[I64]);
        let (head, state) = block_with(&[I32, I64, I64]);
        let (next_robot, _) = block_with(&[I64]);
        let (stop, _) = block_with(&[I32, I32]);
        let context = arguments[0];

        builder.switch_to_block(prologue);
        let first = [
            context::ROBOT.load(&mut builder, context).into(),
            context::FRAME.load(&mut builder, context).into(),
            context::INTENTS.load(&mut builder, context).into(),
        ];
        builder.ins().jump(head, &first);
        builder.switch_to_block(head);
        Self {
            function,
            blocks: SecondaryMap::with_capacity(function.blocks.len()),
            operands: SecondaryMap::with_capacity(function.insts.len()),
            entry_numbers: SecondaryMap::with_default(Header::INTERPRET),
            search_signature: builder.import_signature(target.search_signature()),
            context,
            robot: state[0],
            frame: state[1],
            intents: state[2],
            slack: builder.ins().iconst(I32, 0),
            fuel: builder.declare_var(I32),
            registers: function.registers.iter().map(|&word| (word, builder.declare_var(I32))).collect(),
            head,
            next_robot,
            stop,
            builder,
        }
    }

    fn create_blocks(&mut self, live_blocks: &[ir::BlockId]) {
        for &block in live_blocks {
            self.blocks[block] = Some(self.builder.create_block());
        }
        for (number, entry) in self.function.numbered_entries() {
            self.entry_numbers[entry.block] = number;
        }
    }

    /// Works out the robot's fuel, and goes to its entry.
    fn dispatch_to_entry(&mut self) {
        let ahead = frame::AHEAD.load(&mut self.builder, self.frame);
        if self.function.has_checkpoints {
            self.skip_tick_if_ahead(ahead);
            let may_run_ahead = self.body_byte(body::HAS_OVERRUN);
            let slack = self.context_field(context::SLACK);
            self.slack = self.builder.ins().imul(may_run_ahead, slack);
        }
        let allowed = self.builder.ins().iadd_imm_s(self.slack, i64::from(BUDGET));
        let fuel = self.builder.ins().isub(allowed, ahead);
        self.builder.def_var(self.fuel, fuel);
        for (word, register) in self.registers.clone() {
            let value = frame::word(word).load(&mut self.builder, self.frame);
            self.builder.def_var(register, value);
        }

        let number = frame::ENTRY.load_unsigned(&mut self.builder, self.frame);
        let entries: Vec<_> = self
            .function
            .numbered_entries()
            .map(|(number, entry)| (number, self.target(entry.block)))
            .collect();
        let elsewhere = self.builder.create_block();
        let awake = self.builder.create_block();
        self.switch(number, &entries, elsewhere);

        self.builder.switch_to_block(elsewhere);
        let is_asleep = self.builder.ins().icmp_imm_u(IntCC::Equal, number, i64::from(Header::ASLEEP));
        self.builder.ins().brif(is_asleep, self.next_robot, &[self.intents.into()], awake, &[]);
        self.builder.switch_to_block(awake);
        let pc = frame::PC.load_unsigned(&mut self.builder, self.frame);
        self.builder.ins().jump(self.stop, &[pc.into(), fuel.into()]);
    }

    /// A robot that has run this tick's ops already only counts the tick off.
    fn skip_tick_if_ahead(&mut self, ahead: clif::Value) {
        let (skip, think) = (self.builder.create_block(), self.builder.create_block());
        let is_ahead =
            self.builder.ins().icmp_imm_s(IntCC::SignedGreaterThanOrEqual, ahead, i64::from(BUDGET));
        self.builder.ins().brif(is_ahead, skip, &[], think, &[]);
        self.builder.switch_to_block(skip);
        let less = self.builder.ins().iadd_imm_s(ahead, -i64::from(BUDGET));
        frame::AHEAD.store(&mut self.builder, self.frame, less);
        self.builder.ins().jump(self.next_robot, &[self.intents.into()]);
        self.builder.switch_to_block(think);
    }

    /// Goes on to the next robot, or returns after the last.
    fn advance_to_next_robot(&mut self) {
        self.builder.switch_to_block(self.next_robot);
        let intents = self.builder.block_params(self.next_robot)[0];
        let robot = self.builder.ins().iadd_imm_u(self.robot, 1);
        let frame_size = self.function.layout.words * size_of::<i32>();
        let frame = self.builder.ins().iadd_imm_u(self.frame, frame_size as i64);
        let end = self.context_field(context::END);
        let has_more = self.builder.ins().icmp(IntCC::UnsignedLessThan, robot, end);
        let finished = self.builder.create_block();
        self.builder.ins().brif(
            has_more,
            self.head,
            &[robot.into(), frame.into(), intents.into()],
            finished,
            &[],
        );
        self.builder.switch_to_block(finished);
        self.builder.set_cold_block(finished);
        let result = self.builder.ins().iconst(I32, i64::from(FINISHED));
        self.leave(intents, result);
    }

    /// Returns with the robot that the interpreter must take further.
    fn hand_back(&mut self) {
        self.builder.switch_to_block(self.stop);
        self.builder.set_cold_block(self.stop);
        let &[pc, fuel] = self.builder.block_params(self.stop) else { unreachable!("`begin` gave it two") };
        let left = self.builder.ins().isub(fuel, self.slack);
        context::LEFT.store(&mut self.builder, self.context, left);
        context::ROBOT.store(&mut self.builder, self.context, self.robot);
        self.leave(self.intents, pc);
    }

    fn leave(&mut self, intents: clif::Value, result: clif::Value) {
        context::INTENTS.store(&mut self.builder, self.context, intents);
        self.builder.ins().return_(&[result]);
    }

    /// Goes to the block that is listed for a key, which must be in rising order.
    pub fn switch(&mut self, key: clif::Value, cases: &[(u16, clif::Block)], otherwise: clif::Block) {
        if let [.., (highest, _)] = *cases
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
        for &(case, block) in cases {
            let is_case = self.builder.ins().icmp_imm_u(IntCC::Equal, key, i64::from(case));
            let next = self.builder.create_block();
            self.builder.ins().brif(is_case, block, &[], next, &[]);
            self.builder.switch_to_block(next);
        }
        self.builder.ins().jump(otherwise, &[]);
    }

    pub fn target(&self, block: ir::BlockId) -> clif::Block {
        self.blocks[block].expect("only live blocks are jumped to")
    }

    pub fn context_field(&mut self, field: ReadOnly) -> clif::Value {
        field.load(&mut self.builder, self.context)
    }
}
