//! Translating control flow: blocks, their edges, guards and the end of a tick.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{self as clif, InstBuilder};
use rbsc_runtime::abi::{Header, Intent};
use rbsc_runtime::program::limits::BUDGET;

use crate::codegen::memory::{INTENT, context, frame};
use crate::codegen::robot_loop::ClifTranslator;
use crate::ir::{BlockId, Condition, Edge, Resume, Terminator, Yield};

impl ClifTranslator<'_> {
    pub fn block(&mut self, id: BlockId) {
        let block = &self.function[id];
        self.builder.switch_to_block(self.target(id));
        for &inst in &block.insts {
            self.inst(inst);
        }
        match block.end {
            Terminator::Jump(edge) => self.follow(edge),
            Terminator::Branch(condition, then, otherwise) => {
                let condition = self.truth(condition);
                let [on_then, on_otherwise] = [(); 2].map(|()| self.builder.create_block());
                self.builder.ins().brif(condition, on_then, &[], on_otherwise, &[]);
                for (on_edge, edge) in [(on_then, then), (on_otherwise, otherwise)] {
                    self.builder.switch_to_block(on_edge);
                    self.follow(edge);
                }
            }
            Terminator::Return(address, ref sites) => {
                let mut cases: Vec<_> =
                    sites.iter().map(|&(site, block)| (site, self.target(block))).collect();
                let (_, last) = cases.pop().expect("a program that returns natively has a call");
                let address = self.number(address);
                self.switch(address, &cases, last);
            }
            Terminator::Yield(end) => self.end_tick(end, block.follows_checkpoint),
            Terminator::Interpret => {
                self.builder.set_cold_block(self.target(id));
                let pc = self.builder.ins().iconst(I32, i64::from(block.position.pc));
                let fuel = self.builder.use_var(self.fuel);
                self.builder.ins().jump(self.stop, &[pc.into(), fuel.into()]);
            }
        }
    }

    pub fn guard(&mut self, condition: Condition, exit: Edge) {
        let holds = match condition {
            Condition::Below(value, limit) => {
                let value = self.number(value);
                self.builder.ins().icmp_imm_u(IntCC::UnsignedLessThan, value, i64::from(limit))
            }
            Condition::IsNot(value, number) => {
                let value = self.number(value);
                self.builder.ins().icmp_imm_s(IntCC::NotEqual, value, i64::from(number))
            }
            Condition::FitsTick(ops) => {
                let fuel = self.fuel_after(ops);
                self.builder.ins().icmp(IntCC::SignedGreaterThanOrEqual, fuel, self.slack)
            }
            Condition::FitsBeforeSync(ops) => {
                let fuel = self.builder.use_var(self.fuel);
                self.builder.ins().icmp_imm_s(IntCC::SignedGreaterThanOrEqual, fuel, i64::from(ops))
            }
        };
        let passed = self.builder.create_block();
        let exit_block = self.target(exit.to);
        if exit.cost == 0 {
            self.builder.ins().brif(holds, passed, &[], exit_block, &[]);
        } else {
            let failed = self.builder.create_block();
            self.builder.ins().brif(holds, passed, &[], failed, &[]);
            self.builder.set_cold_block(failed);
            self.builder.switch_to_block(failed);
            self.follow(exit);
        }
        self.builder.switch_to_block(passed);
    }

    fn follow(&mut self, edge: Edge) {
        let fuel = self.fuel_after(edge.cost);
        self.builder.def_var(self.fuel, fuel);
        let target = self.target(edge.to);
        self.builder.ins().jump(target, &[]);
    }

    fn fuel_after(&mut self, ops: u32) -> clif::Value {
        let fuel = self.builder.use_var(self.fuel);
        self.builder.ins().iadd_imm_s(fuel, -i64::from(ops))
    }

    fn end_tick(&mut self, end: Yield, may_have_looped: bool) {
        let mut header = self.header(end.resume);
        if let Some((condition, otherwise)) = end.unless {
            let condition = self.truth(condition);
            let otherwise = self.header(otherwise);
            for (bits, other_bits) in header.iter_mut().zip(otherwise) {
                *bits = self.builder.ins().select(condition, *bits, other_bits);
            }
        }
        for (word, bits) in header.into_iter().enumerate() {
            frame::word(word).store(&mut self.builder, self.frame, bits);
        }
        if may_have_looped {
            self.count_ops_run();
        }
        let mut intents = self.intents;
        if let Some(action) = end.action {
            let robot = self.builder.ins().ishl_imm_u(self.robot, i64::from(Intent::ROBOT_SHIFT));
            let intent = self.builder.ins().iadd_imm_u(robot, i64::from(Intent::action_bits(action)));
            INTENT.store(&mut self.builder, intents, intent);
            intents = self.builder.ins().iadd_imm_u(intents, size_of::<Intent>() as i64);
        }
        self.builder.ins().jump(self.next_robot, &[intents.into()]);
    }

    /// The words of the header that a robot starts its next tick with.
    fn header(&mut self, Resume { pc, edge }: Resume) -> Vec<clif::Value> {
        let (entry, ahead) =
            edge.map_or((Header::INTERPRET, 0), |edge| (self.entry_numbers[edge.to], edge.cost));
        Header { pc, entry, ahead: ahead as i32 }.words().map(|bits| self.constant(bits)).into()
    }

    /// Tells the runtime roughly how long this robot has thought, for its choice of threads.
    fn count_ops_run(&mut self) {
        let allowed = self.builder.ins().iadd_imm_s(self.slack, i64::from(BUDGET));
        let fuel = self.builder.use_var(self.fuel);
        let spent = self.builder.ins().isub(allowed, fuel);
        let spent = self.builder.ins().sextend(I64, spent);
        let before = context::OPS_RUN.load(&mut self.builder, self.context);
        let after = self.builder.ins().iadd(before, spent);
        context::OPS_RUN.store(&mut self.builder, self.context, after);
    }
}
