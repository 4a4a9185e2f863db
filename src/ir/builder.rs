//! Appending instructions and blocks, with constants folded on the way.

use rbsc_runtime::program::{BinaryOp, Pc, UnaryOp};

use crate::ir::{Block, BlockId, CodePosition, Condition, Edge, Function, Inst, Terminator, Value};

impl Function {
    /// A new block, which leaves to the interpreter until it is given another end.
    pub(super) fn add_block(&mut self, position: CodePosition) -> BlockId {
        self.blocks.push(Block {
            position,
            insts: Vec::new(),
            end: Terminator::Interpret,
            follows_checkpoint: false,
        })
    }

    /// The block that hands the robot to the interpreter at a position.
    pub(super) fn exit_at(&mut self, position: CodePosition) -> BlockId {
        if let Some(&block) = self.exits.get(&position) {
            return block;
        }
        let block = self.add_block(position);
        self.exits.insert(position, block);
        Builder { function: self, block }.push_calls(position.inlined_calls());
        block
    }

    pub(super) fn add_inst(&mut self, inst: Inst) -> Value {
        self.insts.push(inst)
    }
}

/// Appends to one block.
pub(super) struct Builder<'a> {
    pub function: &'a mut Function,
    pub block: BlockId,
}

impl Builder<'_> {
    pub fn push(&mut self, inst: Inst) -> Value {
        let value = self.function.add_inst(inst);
        self.function[self.block].insts.push(value);
        value
    }

    pub fn constant(&mut self, number: i32) -> Value {
        self.push(Inst::Const(number))
    }

    pub fn as_constant(&self, value: Value) -> Option<i32> {
        if let Inst::Const(number) = self.function[value] { Some(number) } else { None }
    }

    pub fn unary(&mut self, operator: UnaryOp, operand: Value) -> Value {
        match self.as_constant(operand) {
            Some(number) => self.constant(operator.apply(number)),
            None if operator == UnaryOp::Not => {
                let operand = self.for_zero_test(operand);
                self.push(Inst::Unary(operator, operand))
            }
            None => self.push(Inst::Unary(operator, operand)),
        }
    }

    pub fn binary(&mut self, operator: BinaryOp, left: Value, right: Value) -> Value {
        match (operator, self.as_constant(left), self.as_constant(right)) {
            // A division by zero never gets past its guard, so any result will do.
            (_, Some(left), Some(right)) => self.constant(operator.apply(left, right).unwrap_or(0)),
            (BinaryOp::Div, _, Some(0)) | (BinaryOp::Rem, _, Some(-1..=1)) => self.constant(0),
            (BinaryOp::Div, _, Some(-1)) => self.unary(UnaryOp::Neg, left),
            // Unlike a subtraction, an addition needs no copy of its operand on x86.
            (BinaryOp::Sub, _, Some(number)) => self.add_constant(left, number.wrapping_neg()),
            (BinaryOp::Add, Some(0), _) => right,
            (BinaryOp::Eq | BinaryOp::Ne, _, Some(0)) => {
                let left = self.for_zero_test(left);
                self.push(Inst::Binary(operator, left, right))
            }
            _ => self.push(Inst::Binary(operator, left, right)),
        }
    }

    pub fn add_constant(&mut self, value: Value, number: i32) -> Value {
        let number = self.constant(number);
        self.binary(BinaryOp::Add, value, number)
    }

    pub fn mask(&mut self, value: Value, bits: i32) -> Value {
        match self.function[value] {
            Inst::Const(number) => self.constant(number & bits),
            Inst::Heading if bits == 3 => value,
            _ => self.push(Inst::Mask(value, bits)),
        }
    }

    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        match self.as_constant(condition) {
            Some(0) => otherwise,
            Some(_) => then,
            None => self.push(Inst::Select(condition, then, otherwise)),
        }
    }

    /// A cheaper value that is 0 exactly when this one is. A remainder's sign does not matter then.
    pub fn for_zero_test(&mut self, value: Value) -> Value {
        if let Inst::Binary(BinaryOp::Rem, dividend, divisor) = self.function[value]
            && let Some(divisor) = self.as_constant(divisor)
            && divisor > 0
            && divisor.count_ones() == 1
        {
            return self.mask(dividend, divisor - 1);
        }
        value
    }

    /// Leaves for the interpreter at `exit`, `cost` ops into the block, unless the condition holds.
    pub fn guard(&mut self, condition: Condition, exit: CodePosition, cost: u32) {
        if !self.always_holds(condition) {
            let to = self.function.exit_at(exit);
            self.push(Inst::Guard(condition, Edge { to, cost }));
        }
    }

    pub fn always_holds(&self, condition: Condition) -> bool {
        match condition {
            Condition::Below(value, limit) => {
                self.as_constant(value).is_some_and(|it| it.cast_unsigned() < limit)
            }
            Condition::IsNot(value, number) => self.as_constant(value).is_some_and(|it| it != number),
            Condition::FitsTick(_) | Condition::FitsBeforeSync(_) => false,
        }
    }

    /// The number of calls in the frame.
    pub fn call_depth(&mut self) -> Value {
        self.push(Inst::Load(self.depth_word()))
    }

    /// Puts calls into the frame. Guards have made sure of the room.
    pub fn push_calls(&mut self, sites: &[Pc]) {
        if sites.is_empty() {
            return;
        }
        let depth = self.call_depth();
        for (word, &site) in (self.function.layout.calls..).zip(sites) {
            let site = self.constant(site.into());
            self.push(Inst::StoreAt(word, depth, site));
        }
        let deeper = self.add_constant(depth, sites.len() as i32);
        self.push(Inst::Store(self.depth_word(), deeper));
    }

    /// Takes the newest call out of the frame.
    pub fn pop_call(&mut self) {
        let depth = self.call_depth();
        let shallower = self.add_constant(depth, -1);
        self.push(Inst::Store(self.depth_word(), shallower));
    }

    /// The return address of the call that has just been taken out.
    pub fn popped_address(&mut self) -> Value {
        let depth = self.call_depth();
        self.push(Inst::LoadAt(self.function.layout.calls, depth))
    }

    fn depth_word(&self) -> usize {
        self.function.layout.call_depth.expect("a program with `gosub` or `return` has a call depth")
    }
}
