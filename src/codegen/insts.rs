//! Translating instructions: arithmetic, comparisons and the frame.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{self as clif, InstBuilder};
use cranelift_frontend::Variable;
use rbsc_runtime::program::{BinaryOp, UnaryOp};

use crate::codegen::memory::frame;
use crate::codegen::robot_loop::Translator;
use crate::ir::{Inst, Value, Word};

/// A translated value. A comparison stays a flag until a number is needed, so that branches use it directly.
#[derive(Clone, Copy)]
pub(super) enum Operand {
    Number(clif::Value),
    Truth(clif::Value),
}

impl Translator<'_> {
    pub fn inst(&mut self, value: Value) {
        let result = match self.function[value] {
            Inst::Const(number) => Operand::Number(self.constant(number)),
            Inst::Load(word) => Operand::Number(self.load(word)),
            Inst::Store(word, new) => return self.store(word, new),
            Inst::LoadAt(array, index) => {
                let element = self.element(index);
                Operand::Number(frame::word(array).load(&mut self.builder, element))
            }
            Inst::StoreAt(array, index, new) => {
                let (element, new) = (self.element(index), self.number(new));
                frame::word(array).store(&mut self.builder, element, new);
                return;
            }
            Inst::State(state) => self.state(state),
            Inst::Heading => Operand::Number(self.heading()),
            Inst::SetHeading(heading) => return self.set_heading(heading),
            Inst::Sense(sensor, heading) => Operand::Number(self.sense(sensor, heading)),
            Inst::Unary(operator, operand) => self.unary(operator, operand),
            Inst::Binary(operator, left, right) => self.binary(operator, left, right),
            Inst::Mask(operand, bits) => {
                let (operand, bits) = (self.number(operand), self.constant(bits));
                Operand::Number(self.builder.ins().band(operand, bits))
            }
            Inst::Select(condition, then, otherwise) => {
                let (condition, then, otherwise) =
                    (self.truth(condition), self.number(then), self.number(otherwise));
                Operand::Number(self.builder.ins().select(condition, then, otherwise))
            }
            Inst::Refund(ops) => {
                let (fuel, ops) = (self.builder.use_var(self.fuel), self.number(ops));
                let fuel = self.builder.ins().iadd(fuel, ops);
                return self.builder.def_var(self.fuel, fuel);
            }
            Inst::Guard(condition, exit) => return self.guard(condition, exit),
        };
        self.operands[value.0] = Some(result);
    }

    pub fn constant(&mut self, number: i32) -> clif::Value {
        self.builder.ins().iconst(I32, i64::from(number.cast_unsigned()))
    }

    pub fn number(&mut self, value: Value) -> clif::Value {
        match self.operand(value) {
            Operand::Number(number) => number,
            Operand::Truth(flag) => self.builder.ins().uextend(I32, flag),
        }
    }

    pub fn truth(&mut self, value: Value) -> clif::Value {
        match self.operand(value) {
            Operand::Number(number) => self.builder.ins().icmp_imm_s(IntCC::NotEqual, number, 0),
            Operand::Truth(flag) => flag,
        }
    }

    fn operand(&self, value: Value) -> Operand {
        self.operands[value.0].expect("a value is defined before it is used")
    }

    fn unary(&mut self, operator: UnaryOp, operand: Value) -> Operand {
        let operand = self.number(operand);
        match operator {
            UnaryOp::Neg => Operand::Number(self.builder.ins().ineg(operand)),
            UnaryOp::Not => Operand::Truth(self.builder.ins().icmp_imm_s(IntCC::Equal, operand, 0)),
        }
    }

    fn binary(&mut self, operator: BinaryOp, left: Value, right: Value) -> Operand {
        if operator == BinaryOp::Mul
            && let Some(product) =
                self.small_multiple(left, right).or_else(|| self.small_multiple(right, left))
        {
            return Operand::Number(product);
        }
        let convert =
            if matches!(operator, BinaryOp::And | BinaryOp::Or) { Self::truth } else { Self::number };
        let (left, right) = (convert(self, left), convert(self, right));
        let emit = self.builder.ins();
        match operator {
            BinaryOp::Mul => Operand::Number(emit.imul(left, right)),
            BinaryOp::Div => Operand::Number(emit.sdiv(left, right)),
            BinaryOp::Rem => Operand::Number(emit.srem(left, right)),
            BinaryOp::Add => Operand::Number(emit.iadd(left, right)),
            BinaryOp::Sub => Operand::Number(emit.isub(left, right)),
            BinaryOp::Eq => Operand::Truth(emit.icmp(IntCC::Equal, left, right)),
            BinaryOp::Ne => Operand::Truth(emit.icmp(IntCC::NotEqual, left, right)),
            BinaryOp::Lt => Operand::Truth(emit.icmp(IntCC::SignedLessThan, left, right)),
            BinaryOp::Le => Operand::Truth(emit.icmp(IntCC::SignedLessThanOrEqual, left, right)),
            BinaryOp::Gt => Operand::Truth(emit.icmp(IntCC::SignedGreaterThan, left, right)),
            BinaryOp::Ge => Operand::Truth(emit.icmp(IntCC::SignedGreaterThanOrEqual, left, right)),
            BinaryOp::And => Operand::Truth(emit.band(left, right)),
            BinaryOp::Or => Operand::Truth(emit.bor(left, right)),
        }
    }

    /// A product by 3, 5 or 9 as a shifted addition. That takes one cycle, where Cranelift's multiply takes three.
    fn small_multiple(&mut self, value: Value, factor: Value) -> Option<clif::Value> {
        let Inst::Const(factor @ (3 | 5 | 9)) = self.function[factor] else { return None };
        let value = self.number(value);
        let shifted = self.builder.ins().ishl_imm_u(value, i64::from(factor.ilog2()));
        Some(self.builder.ins().iadd(value, shifted))
    }

    fn load(&mut self, word: Word) -> clif::Value {
        match self.register(word) {
            Some(register) => self.builder.use_var(register),
            None => frame::word(word).load(&mut self.builder, self.frame),
        }
    }

    fn store(&mut self, word: Word, new: Value) {
        let new = self.number(new);
        frame::word(word).store(&mut self.builder, self.frame, new);
        if let Some(register) = self.register(word) {
            self.builder.def_var(register, new);
        }
    }

    fn register(&self, word: Word) -> Option<Variable> {
        self.registers.iter().find(|&&(held, _)| held == word).map(|&(_, register)| register)
    }

    /// The frame's address, moved on by `index` words.
    fn element(&mut self, index: Value) -> clif::Value {
        let index = self.number(index);
        self.scaled_address(self.frame, index, size_of::<i32>())
    }

    /// The address of an array's item, for an unsigned 32-bit index.
    pub fn scaled_address(
        &mut self,
        array: clif::Value,
        index: clif::Value,
        item_size: usize,
    ) -> clif::Value {
        let index = self.builder.ins().uextend(I64, index);
        let offset = self.builder.ins().imul_imm_u(index, item_size as i64);
        self.builder.ins().iadd(array, offset)
    }
}
