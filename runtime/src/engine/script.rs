//! A program made ready to run.

#![expect(unsafe_code, reason = "whoever pairs code with a program must vouch for it")]

use std::sync::Arc;
use std::{fmt, io};

use crate::engine::abi::{EntryPoint, Header, Layout, ThinkFn};
use crate::engine::code::{MachineCode, NativeCode};
use crate::program::limits::BUDGET;
use crate::program::{Action, Op, Pc, Program};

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
        Self::new(program, None, &[])
    }

    /// A script with native code, which is copied to executable memory and freed with the last clone.
    ///
    /// # Safety
    ///
    /// `code` must be what a compiler with this runtime's fingerprint has generated from `program`, for this
    /// processor.
    pub unsafe fn compiled(program: Program, code: &MachineCode) -> io::Result<Self> {
        Ok(Self::new(program, Some(NativeCode::load(&code.bytes)?), &code.entry_points))
    }

    /// A script whose native code is linked into this process.
    ///
    /// # Safety
    ///
    /// As for [`Self::compiled`], of `think` and `entry_points`.
    pub(crate) unsafe fn linked(program: Program, think: ThinkFn, entry_points: &[EntryPoint]) -> Self {
        Self::new(program, Some(NativeCode::linked(think)), entry_points)
    }

    fn new(program: Program, native: Option<NativeCode>, entry_points: &[EntryPoint]) -> Self {
        let mut entry_at = vec![None; program.ops.len()];
        for &point in entry_points {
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
    pub fn can_build(&self) -> bool {
        self.0.can_build
    }

    /// Whether any of its actions has to be planned in the think phase.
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
