//! Translating instructions: arithmetic, comparisons and the frame.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{self as clif, InstBuilder};
use rbsc_runtime::program::{BinaryOp, UnaryOp};

use crate::codegen::memory::{Address, frame};
use crate::codegen::robot_loop::{ClifTranslator, TranslatedValue};
use crate::ir::{FrameWord, Inst, Value};

impl ClifTranslator<'_> {
    pub fn inst(&mut self, value: Value) {
        let result = match self.function[value] {
            Inst::Const(number) => TranslatedValue::Number(self.constant(number)),
            Inst::Load(word) => TranslatedValue::Number(self.load(word)),
            Inst::Store(word, new) => return self.store(word, new),
            Inst::LoadAt(array, index) => {
                let element = self.element(index);
                TranslatedValue::Number(frame::word(array).load(&mut self.builder, element))
            }
            Inst::StoreAt(array, index, new) => {
                let (element, new) = (self.element(index), self.number(new));
                frame::word(array).store(&mut self.builder, element, new);
                return;
            }
            Inst::State(state) => self.state(state),
            Inst::Heading => TranslatedValue::Number(self.heading()),
            Inst::SetHeading(heading) => return self.set_heading(heading),
            Inst::Sense(sensor, heading) => TranslatedValue::Number(self.sense(sensor, heading)),
            Inst::Search(search, arguments) => TranslatedValue::Number(self.search(search, arguments)),
            Inst::Unary(operator, operand) => self.unary(operator, operand),
            Inst::Binary(operator, left, right) => self.binary(operator, left, right),
            Inst::Mask(operand, bits) => {
                let (operand, bits) = (self.number(operand), self.constant(bits));
                TranslatedValue::Number(self.builder.ins().band(operand, bits))
            }
            Inst::Select(condition, then, otherwise) => {
                let condition = self.truth(condition);
                let (then, otherwise) = (self.number(then), self.number(otherwise));
                TranslatedValue::Number(self.builder.ins().select(condition, then, otherwise))
            }
            Inst::Refund(ops) => {
                let fuel = self.builder.use_var(self.fuel);
                let ops = self.number(ops);
                let fuel = self.builder.ins().iadd(fuel, ops);
                return self.builder.def_var(self.fuel, fuel);
            }
            Inst::Guard(condition, exit) => return self.guard(condition, exit),
        };
        self.operands[value] = Some(result);
    }

    pub fn constant(&mut self, number: i32) -> clif::Value {
        self.builder.ins().iconst(I32, i64::from(number.cast_unsigned()))
    }

    pub fn number(&mut self, value: Value) -> clif::Value {
        match self.operand(value) {
            TranslatedValue::Number(number) => number,
            TranslatedValue::Truth(flag) => self.builder.ins().uextend(I32, flag),
        }
    }

    pub fn truth(&mut self, value: Value) -> clif::Value {
        match self.operand(value) {
            TranslatedValue::Number(number) => self.builder.ins().icmp_imm_s(IntCC::NotEqual, number, 0),
            TranslatedValue::Truth(flag) => flag,
        }
    }

    fn operand(&self, value: Value) -> TranslatedValue {
        self.operands[value].expect("a value is defined before it is used")
    }

    fn unary(&mut self, operator: UnaryOp, operand: Value) -> TranslatedValue {
        let operand = self.number(operand);
        match operator {
            UnaryOp::Neg => TranslatedValue::Number(self.builder.ins().ineg(operand)),
            UnaryOp::Not => TranslatedValue::Truth(self.builder.ins().icmp_imm_s(IntCC::Equal, operand, 0)),
        }
    }

    fn binary(&mut self, operator: BinaryOp, left: Value, right: Value) -> TranslatedValue {
        if operator == BinaryOp::Mul
            && let Some(product) =
                self.small_multiple(left, right).or_else(|| self.small_multiple(right, left))
        {
            return TranslatedValue::Number(product);
        }
        let convert =
            if matches!(operator, BinaryOp::And | BinaryOp::Or) { Self::truth } else { Self::number };
        let (left, right) = (convert(self, left), convert(self, right));
        let emit = self.builder.ins();
        match operator {
            BinaryOp::Mul => TranslatedValue::Number(emit.imul(left, right)),
            BinaryOp::Div => TranslatedValue::Number(emit.sdiv(left, right)),
            BinaryOp::Rem => TranslatedValue::Number(emit.srem(left, right)),
            BinaryOp::Add => TranslatedValue::Number(emit.iadd(left, right)),
            BinaryOp::Sub => TranslatedValue::Number(emit.isub(left, right)),
            BinaryOp::Eq => TranslatedValue::Truth(emit.icmp(IntCC::Equal, left, right)),
            BinaryOp::Ne => TranslatedValue::Truth(emit.icmp(IntCC::NotEqual, left, right)),
            BinaryOp::Lt => TranslatedValue::Truth(emit.icmp(IntCC::SignedLessThan, left, right)),
            BinaryOp::Le => TranslatedValue::Truth(emit.icmp(IntCC::SignedLessThanOrEqual, left, right)),
            BinaryOp::Gt => TranslatedValue::Truth(emit.icmp(IntCC::SignedGreaterThan, left, right)),
            BinaryOp::Ge => TranslatedValue::Truth(emit.icmp(IntCC::SignedGreaterThanOrEqual, left, right)),
            BinaryOp::And => TranslatedValue::Truth(emit.band(left, right)),
            BinaryOp::Or => TranslatedValue::Truth(emit.bor(left, right)),
        }
    }

    /// A product by 3, 5 or 9 as a shifted addition. That takes one cycle, where Cranelift's multiply takes
    /// three.
    fn small_multiple(&mut self, value: Value, factor: Value) -> Option<clif::Value> {
        let Inst::Const(factor @ (3 | 5 | 9)) = self.function[factor] else { return None };
        let value = self.number(value);
        let shifted = self.builder.ins().ishl_imm_u(value, i64::from(factor.ilog2()));
        Some(self.builder.ins().iadd(value, shifted))
    }

    fn load(&mut self, word: FrameWord) -> clif::Value {
        match self.loops.register(word) {
            Some((_, variable)) => self.builder.use_var(variable),
            None => frame::word(word).load(&mut self.builder, self.frame),
        }
    }

    fn store(&mut self, word: FrameWord, new: Value) {
        let new = self.number(new);
        if let Some((register, variable)) = self.loops.register(word) {
            self.builder.def_var(variable, new);
            if register.is_written_back {
                return;
            }
        }
        frame::word(word).store(&mut self.builder, self.frame, new);
    }

    /// The frame's address, moved on by `index` words.
    fn element(&mut self, index: Value) -> clif::Value {
        let index = self.number(index);
        self.scaled_address(self.frame, index, size_of::<i32>())
    }

    /// The address of an array's item, for an unsigned 32-bit index.
    pub fn scaled_address(
        &mut self,
        array: impl Address,
        index: clif::Value,
        item_size: usize,
    ) -> clif::Value {
        let index = self.builder.ins().uextend(I64, index);
        let offset = self.builder.ins().imul_imm_u(index, item_size as i64);
        let array = array.value(&mut self.builder);
        self.builder.ins().iadd(array, offset)
    }
}
