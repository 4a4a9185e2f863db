//! What the translator keeps for the blocks that follow a checkpoint.

use cranelift_codegen::ir as clif;
use cranelift_codegen::ir::types::I32;
use cranelift_entity::SecondaryMap;
use cranelift_frontend::{FunctionBuilder, Variable};

use crate::ir::{self, BlockId, FrameWord, Register};

pub(super) struct ScriptLoops {
    /// Whether the block that is being translated follows a checkpoint.
    pub is_inside: bool,
    /// The ops of later ticks that the robot may run now. Its fuel includes them.
    pub slack: Variable,
    pub registers: Vec<(Register, Variable)>,
    /// What leads to a block from outside.
    pub entrances: SecondaryMap<BlockId, Option<clif::Block>>,
    /// These stand in for the translator's blocks of the same names. `stop` takes only the op.
    pub next_robot: clif::Block,
    pub stop: clif::Block,
}

impl ScriptLoops {
    pub fn new(function: &ir::Function, builder: &mut FunctionBuilder) -> Self {
        Self {
            is_inside: false,
            slack: builder.declare_var(I32),
            registers: function.registers.iter().map(|&it| (it, builder.declare_var(I32))).collect(),
            entrances: SecondaryMap::new(),
            next_robot: builder.create_block(),
            stop: builder.create_block(),
        }
    }

    /// The register that holds a word in the current block.
    pub fn register(&self, word: FrameWord) -> Option<(Register, Variable)> {
        let found = self.registers.iter().find(|(register, _)| register.word == word);
        found.filter(|_| self.is_inside).copied()
    }
}
