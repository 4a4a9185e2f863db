//! What can be told about a script from its ops alone.

use crate::program::limits::VARIABLES;
use crate::program::{Action, Op, Program};

/// The variables and `mem`, which counts as one more.
const PLACES: usize = VARIABLES + 1;
const MEM: usize = VARIABLES;

pub(super) struct Traits {
    /// Whether it has a `get` or a `put`. Such a script is meant to change the world.
    pub handles_material: bool,
    /// Which places can affect what the robot does. A counter that is only printed cannot.
    steers: [bool; PLACES],
}

impl Traits {
    pub fn of(program: &Program) -> Self {
        let handles_material = program.ops.iter().any(|op| matches!(op, Op::Act(Action::Get | Action::Put)));
        // The stacks are empty between statements, so an op depends only on reads of its own statement.
        let (mut reads, mut steering, mut sources) = (Vec::new(), Vec::new(), vec![Vec::new(); PLACES]);
        for &op in &program.ops {
            match op {
                Op::Load(variable) => reads.push(usize::from(variable)),
                Op::LoadMem => reads.push(MEM),
                Op::Store(variable) => sources[usize::from(variable)].append(&mut reads),
                Op::StoreMem => sources[MEM].append(&mut reads),
                Op::JumpIfZero(_) | Op::Turn | Op::Search(_) => steering.append(&mut reads),
                Op::Print(_) => reads.clear(),
                _ => {}
            }
        }
        let mut steers = [false; PLACES];
        while let Some(place) = steering.pop() {
            steers[place] = true;
            steering.append(&mut sources[place]);
        }
        Self { handles_material, steers }
    }

    pub fn variable_steers(&self, variable: usize) -> bool {
        self.steers[variable]
    }

    pub fn mem_steers(&self) -> bool {
        self.steers[MEM]
    }
}
