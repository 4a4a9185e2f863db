//! Entering and leaving the blocks that follow a checkpoint.
//!
//! Only there does a robot have slack, and variables in registers. Most ticks reach an action first, and
//! pay for neither.

use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{self as clif, InstBuilder};
use rbsc_runtime::program::limits::BUDGET;

use crate::codegen::memory::{body, context, frame};
use crate::codegen::robot_loop::ClifTranslator;
use crate::ir::BlockId;

/// In a script of up to this many blocks, each entry has its own way into the loops, and each end of a tick
/// its own step to the next robot. That saves jumps, and takes too long to compile in a large one.
const MAX_BLOCKS_WITH_COPIES: usize = 128;

impl ClifTranslator<'_> {
    pub fn can_afford_copies(&self) -> bool {
        self.function.blocks.len() <= MAX_BLOCKS_WITH_COPIES
    }

    /// Where to jump from the current block, in order to reach another.
    pub fn way_to(&mut self, block: BlockId) -> clif::Block {
        if self.loops.is_inside || !self.function[block].follows_checkpoint {
            return self.target(block);
        }
        *self.loops.entrances[block].get_or_insert_with(|| self.builder.create_block())
    }

    /// Leaves the current block for the next robot.
    pub fn jump_to_next_robot(&mut self) {
        if self.loops.is_inside {
            self.builder.ins().jump(self.loops.next_robot, &[]);
        } else if self.can_afford_copies() {
            self.advance_to_next_robot();
        } else {
            self.builder.ins().jump(self.next_robot, &[]);
        }
    }

    /// Leaves the current block for the interpreter, which goes on at `pc`.
    pub fn jump_to_stop(&mut self, pc: clif::Value) {
        if self.loops.is_inside {
            self.builder.ins().jump(self.loops.stop, &[pc.into()]);
        } else {
            let left = self.fuel_less_ahead();
            self.builder.ins().jump(self.stop, &[pc.into(), left.into()]);
        }
    }

    /// Fills the blocks that `way_to` and the two jumps have led to.
    pub fn connect_script_loops(&mut self) {
        if !self.function.has_checkpoints {
            return;
        }
        for (block, &entrance) in std::mem::take(&mut self.loops.entrances).iter() {
            let Some(entrance) = entrance else { continue };
            self.builder.switch_to_block(entrance);
            self.enter_loops();
            let target = self.target(block);
            self.builder.ins().jump(target, &[]);
        }

        let left = self.leave_loops(self.loops.next_robot);
        self.count_ops_run(left);
        self.builder.ins().jump(self.next_robot, &[]);

        let pc = self.builder.append_block_param(self.loops.stop, I32);
        let left = self.leave_loops(self.loops.stop);
        self.builder.set_cold_block(self.loops.stop);
        self.builder.ins().jump(self.stop, &[pc.into(), left.into()]);
    }

    fn fuel_less_ahead(&mut self) -> clif::Value {
        let fuel = self.builder.use_var(self.fuel);
        let ahead = frame::AHEAD.load(&mut self.builder, self.frame);
        self.builder.ins().isub(fuel, ahead)
    }

    /// Gives the robot its slack, and loads the registers.
    pub fn enter_loops(&mut self) {
        let may_run_ahead = self.body_byte(body::HAS_OVERRUN);
        let slack = self.context_field(context::SLACK);
        let slack = self.builder.ins().imul(may_run_ahead, slack);
        self.builder.def_var(self.loops.slack, slack);
        let fuel = self.fuel_less_ahead();
        let fuel = self.builder.ins().iadd(fuel, slack);
        self.builder.def_var(self.fuel, fuel);
        for &(register, variable) in &self.loops.registers {
            let value = frame::word(register.word).load(&mut self.builder, self.frame);
            self.builder.def_var(variable, value);
        }
    }

    /// Starts a block by writing the registers back. Gives the ops left in this tick.
    fn leave_loops(&mut self, block: clif::Block) -> clif::Value {
        self.builder.switch_to_block(block);
        for &(register, variable) in self.loops.registers.iter().filter(|(it, _)| it.is_written_back) {
            let value = self.builder.use_var(variable);
            frame::word(register.word).store(&mut self.builder, self.frame, value);
        }
        let (fuel, slack) = (self.builder.use_var(self.fuel), self.builder.use_var(self.loops.slack));
        self.builder.ins().isub(fuel, slack)
    }

    /// Tells the runtime roughly how long this robot has thought, for its choice of threads.
    fn count_ops_run(&mut self, left: clif::Value) {
        let budget = self.constant(BUDGET);
        let spent = self.builder.ins().isub(budget, left);
        let spent = self.builder.ins().sextend(I64, spent);
        let before = context::OPS_RUN.load(&mut self.builder, self.context);
        let after = self.builder.ins().iadd(before, spent);
        context::OPS_RUN.store(&mut self.builder, self.context, after);
    }
}
