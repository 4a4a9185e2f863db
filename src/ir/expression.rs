//! Lowering the ops of one statement from a stack to values.

use rbsc_runtime::abi::INVALID_TARGET;
use rbsc_runtime::program::limits::MEM;
use rbsc_runtime::program::{BinaryOp, Op};
use rbsc_runtime::value::Category;

use crate::ir::builder::Builder;
use crate::ir::bytecode::may_fail;
use crate::ir::{CodePosition, Condition, FrameWord, Inst, Value};

/// One statement, while it is lowered.
pub(super) struct StatementLowering<'a> {
    pub builder: Builder<'a>,
    /// Where it starts, which is where its guards leave to.
    position: CodePosition,
    /// The ops from the start of the block to there.
    cost: u32,
    /// Whether it has searched, and so cannot be started again.
    pub has_searched: bool,
}

impl<'a> StatementLowering<'a> {
    pub fn new(builder: Builder<'a>, position: CodePosition, cost: u32) -> Self {
        Self { builder, position, cost, has_searched: false }
    }

    /// Lowers all ops of a statement but its last, and gives the operands that they leave for that one.
    pub fn operands(&mut self, ops: &[Op]) -> Vec<Value> {
        let mut stack = Vec::new();
        for (index, &op) in ops[..ops.len() - 1].iter().enumerate() {
            let mut pop = || stack.pop().expect("the bytecode keeps its stack balanced");
            let value = match op {
                Op::Push(number) => self.builder.constant(number),
                Op::Load(variable) => self.builder.push(Inst::Load(self.variable(variable))),
                Op::State(value) => self.builder.push(Inst::State(value)),
                Op::LoadMem => {
                    let index = pop();
                    let mem = self.mem_with(index);
                    self.builder.push(Inst::LoadAt(mem, index))
                }
                Op::Unary(operator) => self.builder.unary(operator, pop()),
                Op::Binary(operator) => {
                    let (right, left) = (pop(), pop());
                    self.binary(operator, left, right)
                }
                Op::Sense(sensor) => {
                    let heading = self.heading(pop());
                    self.builder.push(Inst::Sense(sensor, heading))
                }
                Op::Search(search) => {
                    let mut arguments = [self.builder.constant(0); 3];
                    arguments[..search.arity()].iter_mut().rev().for_each(|argument| *argument = pop());
                    let found = self.builder.push(Inst::Search(search, arguments));
                    if may_fail(ops, index) {
                        self.guard(Condition::IsNot(found, INVALID_TARGET.cast_signed()));
                    }
                    self.has_searched = true;
                    found
                }
                _ => unreachable!("{op:?} ends a statement, or leaves it to the interpreter"),
            };
            stack.push(value);
        }
        stack
    }

    pub fn guard(&mut self, condition: Condition) {
        assert!(!self.has_searched || self.builder.always_holds(condition), "a guard would repeat a search");
        self.builder.guard(condition, self.position, self.cost);
    }

    pub fn variable(&self, variable: u8) -> FrameWord {
        self.builder.function.layout.variables + usize::from(variable)
    }

    /// Checks an index of `mem`, and gives the array's first word.
    pub fn mem_with(&mut self, index: Value) -> FrameWord {
        self.guard(Condition::Below(index, MEM as u32));
        self.builder.function.layout.mem.expect("a program that names `mem` has one")
    }

    /// Checks that a value is a direction, and gives the heading that it means.
    pub fn heading(&mut self, direction: Value) -> Value {
        // Counted from FRONT, the absolute directions differ from the relative ones in a single bit.
        const ABSOLUTE: i32 = Category::Absolute.tag(0) - Category::Relative.tag(0);
        const _: () = assert!(ABSOLUTE.count_ones() == 1);
        let offset = self.builder.add_constant(direction, -Category::Relative.tag(0));
        let stray_bits = self.builder.mask(offset, !(ABSOLUTE | 3));
        self.guard(Condition::Below(stray_bits, 1));
        let builder = &mut self.builder;
        let is_absolute = builder.mask(offset, ABSOLUTE);
        let north = builder.constant(0);
        let own = builder.push(Inst::Heading);
        let base = builder.select(is_absolute, north, own);
        let heading = builder.binary(BinaryOp::Add, offset, base);
        builder.mask(heading, 3)
    }

    /// Turns one way or the other with no branch to mispredict, by the `cost`th op of the block. Gives the
    /// value that is 0 for the second way.
    pub fn select_turn(&mut self, condition: Value, directions: [i32; 2], cost: u32) -> Value {
        self.guard(Condition::FitsTick(cost));
        let condition = self.builder.for_zero_test(condition);
        let [then, otherwise] = directions.map(|direction| {
            let direction = self.builder.constant(direction);
            self.heading(direction)
        });
        let heading = self.builder.select(condition, then, otherwise);
        self.builder.push(Inst::SetHeading(heading));
        condition
    }

    fn binary(&mut self, operator: BinaryOp, left: Value, right: Value) -> Value {
        if operator.divides() {
            self.guard(Condition::IsNot(right, 0));
            // The machine's division traps on the minimum divided by -1. Its remainder does not.
            if operator == BinaryOp::Div && self.builder.as_constant(right).is_none() {
                self.guard(Condition::IsNot(left, i32::MIN));
            }
        }
        self.builder.binary(operator, left, right)
    }
}
