//! A program made ready to run.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::abi::{EntryPoint, Header, Layout, ThinkFn};
use crate::program::limits::BUDGET;
use crate::program::{Action, Op, Pc, Program};

/// Generated code as plain data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MachineCode {
    /// One [`ThinkFn`] that runs at any address with the right alignment.
    pub bytes: Vec<u8>,
    /// Where it can pick robots up.
    pub entry_points: Vec<EntryPoint>,
}

impl MachineCode {
    /// What the code's address must be a multiple of.
    pub const ALIGNMENT: u64 = 64;
}

/// Generated code in executable memory.
pub struct NativeCode {
    pub(super) think: ThinkFn,
    entry_points: Vec<EntryPoint>,
    /// Frees the code when the last script that uses it is dropped.
    _owner: Box<dyn Any + Send + Sync>,
}

impl NativeCode {
    /// Wraps generated code.
    ///
    /// # Safety
    ///
    /// `think` and `entry_points` must be what the compiler made of the program that this code is
    /// then paired with, and `think` must stay callable until `owner` is dropped.
    pub unsafe fn new(
        think: ThinkFn,
        entry_points: Vec<EntryPoint>,
        owner: Box<dyn Any + Send + Sync>,
    ) -> Self {
        Self { think, entry_points, _owner: owner }
    }
}

/// A program that robots can run. Clones share it.
#[derive(Clone)]
pub struct Script(Arc<Loaded>);

struct Loaded {
    program: Program,
    layout: Layout,
    can_build: bool,
    needs_plans: bool,
    native: Option<NativeCode>,
    /// For each op, the entry point that starts there.
    entry_at: Vec<Option<EntryPoint>>,
}

impl Script {
    /// A script without native code. Every engine interprets it.
    pub fn interpreted(program: Program) -> Self {
        Self::new(program, None)
    }

    /// A script with the code that was generated from `program`.
    pub fn compiled(program: Program, native: NativeCode) -> Self {
        Self::new(program, Some(native))
    }

    fn new(program: Program, native: Option<NativeCode>) -> Self {
        let mut entry_at = vec![None; program.ops.len()];
        for &point in native.iter().flat_map(|native| &native.entry_points) {
            entry_at[usize::from(point.pc)] = Some(point);
        }
        let can_build = program.ops.contains(&Op::Act(Action::Put));
        let needs_plans =
            program.ops.iter().any(|op| matches!(op, Op::Act(action) if *action != Action::Step));
        Self(Arc::new(Loaded {
            layout: Layout::of(&program),
            can_build,
            needs_plans,
            program,
            native,
            entry_at,
        }))
    }

    /// The bytecode, source and names.
    pub fn program(&self) -> &Program {
        &self.0.program
    }

    /// Whether the two are clones of one script.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.0.layout
    }

    pub(super) fn native(&self) -> Option<&NativeCode> {
        self.0.native.as_ref()
    }

    /// Whether it has a `put`, and so could finish a part.
    pub(crate) fn can_build(&self) -> bool {
        self.0.can_build
    }

    /// Whether any of its actions has a thinking half.
    pub(crate) fn needs_plans(&self) -> bool {
        self.0.needs_plans
    }

    /// The header of a robot whose next tick starts at `pc`.
    #[inline]
    pub(crate) fn header_at(&self, pc: Pc) -> Header {
        Header { pc, entry: self.entry(pc, BUDGET), ahead: 0 }
    }

    /// How native code can take up a robot at `pc` that has `left` ops in its tick.
    #[inline]
    pub(super) fn entry(&self, pc: Pc, left: i32) -> u16 {
        match self.0.entry_at[usize::from(pc)] {
            Some(point) if i32::from(point.need) <= left => point.entry,
            _ => Header::INTERPRET,
        }
    }
}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Script").field(&self.program().name).finish()
    }
}
