//! Removing the values that nothing reads. Folding leaves many behind.

use cranelift_entity::EntitySet;

use crate::ir::{Condition, Function, Inst, Terminator, Value};

pub(super) fn remove(function: &mut Function) {
    let mut needed = EntitySet::with_capacity(function.insts.len());
    for block in function.blocks.values_mut() {
        if let Some(operand) = block.end.operand() {
            needed.insert(operand);
        }
        // A value is read only later in its own block, so one pass backwards finds every use.
        for &value in block.insts.iter().rev() {
            let inst = function.insts[value];
            if inst.has_effect() || needed.contains(value) {
                needed.insert(value);
                for operand in inst.operands() {
                    needed.insert(operand);
                }
            }
        }
        block.insts.retain(|&value| needed.contains(value));
    }
}

impl Inst {
    fn has_effect(self) -> bool {
        matches!(
            self,
            Self::Store(..)
                | Self::StoreAt(..)
                | Self::SetHeading(_)
                | Self::Search(..)
                | Self::Refund(_)
                | Self::Guard(..)
        )
    }

    fn operands(self) -> impl Iterator<Item = Value> {
        let operands = match self {
            Self::Const(_) | Self::Load(_) | Self::State(_) | Self::Heading => [None; 3],
            Self::Guard(Condition::FitsTick(_) | Condition::FitsBeforeSync(_), _) => [None; 3],
            Self::Guard(Condition::Below(only, _) | Condition::IsNot(only, _), _)
            | Self::Store(_, only)
            | Self::LoadAt(_, only)
            | Self::SetHeading(only)
            | Self::Sense(_, only)
            | Self::Unary(_, only)
            | Self::Mask(only, _)
            | Self::Refund(only) => [Some(only), None, None],
            Self::StoreAt(_, first, second) | Self::Binary(_, first, second) => {
                [Some(first), Some(second), None]
            }
            Self::Search(_, arguments) => arguments.map(Some),
            Self::Select(condition, then, otherwise) => [Some(condition), Some(then), Some(otherwise)],
        };
        operands.into_iter().flatten()
    }
}

impl Terminator {
    fn operand(&self) -> Option<Value> {
        match *self {
            Self::Branch(value, ..) | Self::Return(value, _) => Some(value),
            Self::Yield(end) => end.unless.map(|(condition, _)| condition),
            Self::Jump(_) | Self::Interpret => None,
        }
    }
}
