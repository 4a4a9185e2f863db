//! Translating control flow: blocks, their edges, guards and the end of a tick.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I32;
use cranelift_codegen::ir::{self as clif, InstBuilder};
use rbsc_runtime::abi::{Header, Intent};

use crate::codegen::memory::{INTENT, frame};
use crate::codegen::robot_loop::ClifTranslator;
use crate::ir::{BlockId, Condition, Edge, Resume, Terminator, Yield};

impl ClifTranslator<'_> {
    pub fn block(&mut self, id: BlockId) {
        let block = &self.function[id];
        self.builder.switch_to_block(self.target(id));
        self.loops.is_inside = block.follows_checkpoint;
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
                    self.continue_in(on_edge);
                    self.follow(edge);
                }
            }
            Terminator::Return(address, ref sites) => {
                // Later calls tend to be in subroutines, and so to run more often.
                let mut cases: Vec<_> =
                    sites.iter().rev().map(|&(site, block)| (site, self.way_to(block))).collect();
                let (_, last) = cases.pop().expect("a program that returns natively has a call");
                let address = self.number(address);
                self.switch(address, &cases, last);
            }
            Terminator::Yield(end) => self.end_tick(end),
            Terminator::Interpret => {
                self.builder.set_cold_block(self.target(id));
                let pc = self.builder.ins().iconst(I32, i64::from(block.position.pc));
                self.jump_to_stop(pc);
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
                let slack = self.builder.use_var(self.loops.slack);
                self.builder.ins().icmp(IntCC::SignedGreaterThanOrEqual, fuel, slack)
            }
            Condition::FitsBeforeSync(ops) => {
                let fuel = self.builder.use_var(self.fuel);
                self.builder.ins().icmp_imm_s(IntCC::SignedGreaterThanOrEqual, fuel, i64::from(ops))
            }
        };
        let passed = self.builder.create_block();
        if exit.cost == 0 && self.function[exit.to].follows_checkpoint == self.loops.is_inside {
            let exit_block = self.target(exit.to);
            self.builder.ins().brif(holds, passed, &[], exit_block, &[]);
        } else {
            let failed = self.cold_block();
            self.builder.ins().brif(holds, passed, &[], failed, &[]);
            self.continue_in(failed);
            self.follow(exit);
        }
        self.continue_in(passed);
    }

    fn follow(&mut self, edge: Edge) {
        let fuel = self.fuel_after(edge.cost);
        self.builder.def_var(self.fuel, fuel);
        let target = self.way_to(edge.to);
        self.builder.ins().jump(target, &[]);
    }

    fn fuel_after(&mut self, ops: u32) -> clif::Value {
        let fuel = self.builder.use_var(self.fuel);
        self.builder.ins().iadd_imm_s(fuel, -i64::from(ops))
    }

    fn end_tick(&mut self, end: Yield) {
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
        if let Some(action) = end.action {
            let robot = self.builder.use_var(self.shifted_robot);
            let intent = self.builder.ins().iadd_imm_u(robot, i64::from(Intent::action_bits(action)));
            INTENT.store(&mut self.builder, self.intents, intent);
            self.increase(self.intents, size_of::<Intent>());
        }
        self.jump_to_next_robot();
    }

    /// The words of the header that a robot starts its next tick with.
    fn header(&mut self, Resume { pc, edge }: Resume) -> Vec<clif::Value> {
        let (entry, ahead) =
            edge.map_or((Header::INTERPRET, 0), |edge| (self.entry_numbers[edge.to], edge.cost));
        Header { pc, entry, ahead: ahead as i32 }.words().map(|bits| self.constant(bits)).into()
    }
}
