//! A point in the bytecode, as native code sees it.

use rbsc_runtime::program::Pc;

/// How deep subroutines are inlined into each other.
const MAX_INLINED_CALLS: usize = 3;

/// An op, in one copy of its subroutine. The calls that led into the copy are not in the frame yet:
/// they are only put there if native code is left before they return.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CodePosition {
    pub pc: Pc,
    /// Where each inlined call returns to, oldest first. Unused ones are 0.
    returns: [Pc; MAX_INLINED_CALLS],
    depth: u8,
}

impl CodePosition {
    /// A position with every open call in the frame.
    pub const fn at(pc: Pc) -> Self {
        Self { pc, returns: [0; MAX_INLINED_CALLS], depth: 0 }
    }

    /// Another op of the same copy.
    pub const fn moved_to(self, pc: Pc) -> Self {
        Self { pc, ..self }
    }

    /// Where each inlined call returns to, oldest first.
    pub fn inlined_calls(&self) -> &[Pc] {
        &self.returns[..usize::from(self.depth)]
    }

    /// The start of a copy of the subroutine at `target` that returns here, unless that is too deep.
    pub fn inline(mut self, target: Pc) -> Option<Self> {
        *self.returns.get_mut(usize::from(self.depth))? = self.pc;
        Some(Self { pc: target, depth: self.depth + 1, ..self })
    }

    /// Where a `return` here leads, if its call is inlined.
    pub fn caller(mut self) -> Option<Self> {
        let depth = self.depth.checked_sub(1)?;
        Some(Self { pc: std::mem::take(&mut self.returns[usize::from(depth)]), depth, ..self })
    }

    /// Each inlined `gosub`, and then the op itself. This sorts copies into the order of the source.
    pub fn path(&self) -> impl Iterator<Item = Pc> {
        self.inlined_calls().iter().map(|site| site - 1).chain([self.pc])
    }
}
