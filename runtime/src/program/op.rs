//! The instruction set. Each op costs exactly 1 of a tick's budget.

use serde::{Deserialize, Serialize};
use strum::{FromRepr, IntoStaticStr, VariantArray};

use crate::value::Category;

/// The index of an op in its program.
pub type Pc = u16;

/// One instruction of a stack machine with two stacks: numbers, and the texts of a `print`.
///
/// Both stacks are empty between statements, and so at every jump target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Op {
    /// Pushes a number.
    Push(i32),
    /// Pushes the program's text with this index.
    PushText(u16),
    /// Pushes a variable.
    Load(u8),
    /// Pops into a variable.
    Store(u8),
    /// Pushes one of the robot's state values.
    State(StateValue),
    /// Pops an index and pushes that place of `mem`.
    LoadMem,
    /// Pops a value, then an index, and writes that place of `mem`.
    StoreMem,
    /// Replaces the top number.
    Unary(UnaryOp),
    /// Replaces the two top numbers by one.
    Binary(BinaryOp),
    /// Joins a left and a right operand, of which at least one is text, into a text.
    Concat(Type, Type),
    /// Pops a direction and pushes what the sensor reads there.
    Sense(Sensor),
    /// Pops the arguments of a search, and pushes whether it succeeded.
    Search(Search),
    /// Pops a line for the log.
    Print(Type),
    /// Goes on at another op.
    Jump(Pc),
    /// Pops a number, and jumps if it is 0.
    JumpIfZero(Pc),
    /// Opens a call and jumps.
    Gosub(Pc),
    /// Closes the newest call.
    Return,
    /// Pops a direction and faces it. Ends the tick.
    Turn,
    /// Chooses an action on the world. Ends the tick.
    Act(Action),
    /// Ends the tick.
    Wait,
    /// Puts the robot to sleep.
    End,
}

impl Op {
    /// The ops that a `return` can lead to: each that follows a `gosub`.
    pub fn return_sites(ops: &[Self]) -> impl Iterator<Item = Pc> {
        (1..).zip(ops).filter(|(_, op)| matches!(op, Self::Gosub(_))).map(|(pc, _)| pc)
    }

    /// How many values the op takes from the stack of the given type.
    pub fn operand_count(self, stack: Type) -> usize {
        let count = |operand: Type| usize::from(operand == stack);
        let number = count(Type::Number);
        match self {
            Self::Push(_) | Self::PushText(_) | Self::Load(_) | Self::State(_) => 0,
            Self::Jump(_) | Self::Gosub(_) | Self::Return | Self::Act(_) | Self::Wait | Self::End => 0,
            Self::Store(_) | Self::JumpIfZero(_) | Self::Turn => number,
            Self::LoadMem | Self::Unary(_) | Self::Sense(_) => number,
            Self::StoreMem | Self::Binary(_) => 2 * number,
            Self::Search(search) => search.arity() * number,
            Self::Concat(left, right) => count(left) + count(right),
            Self::Print(operand) => count(operand),
        }
    }

    /// The type of the value that the op pushes, if it pushes one.
    pub const fn result(self) -> Option<Type> {
        match self {
            Self::Push(_) | Self::Load(_) | Self::State(_) | Self::LoadMem => Some(Type::Number),
            Self::Unary(_) | Self::Binary(_) | Self::Sense(_) | Self::Search(_) => Some(Type::Number),
            Self::PushText(_) | Self::Concat(..) => Some(Type::Text),
            Self::Store(_) | Self::StoreMem | Self::Print(_) => None,
            Self::Jump(_) | Self::JumpIfZero(_) | Self::Gosub(_) | Self::Return => None,
            Self::Turn | Self::Act(_) | Self::Wait | Self::End => None,
        }
    }

    /// How much deeper the op leaves the stack of the given type.
    pub fn stack_effect(self, stack: Type) -> isize {
        isize::from(self.result() == Some(stack)) - self.operand_count(stack).cast_signed()
    }

    /// Whether it is the last op of a statement. The condition of an `if` counts as one.
    pub const fn ends_statement(self) -> bool {
        self.result().is_none()
    }

    /// Whether a robot's thinking stops for the tick after this op.
    pub const fn ends_tick(self) -> bool {
        matches!(self, Self::Turn | Self::Act(_) | Self::Wait | Self::End)
    }

    /// Whether nothing outside the robot can tell when the op runs: it does not read or change the world,
    /// report, fail or branch.
    #[inline]
    pub const fn is_unobservable(self) -> bool {
        match self {
            Self::Push(_) | Self::Load(_) | Self::Store(_) | Self::State(_) | Self::Unary(_) => true,
            Self::Binary(operator) => !operator.divides(),
            _ => false,
        }
    }

    /// Where control can go from this op, if it stands at `pc`.
    pub const fn successors(self, pc: Pc) -> Successors {
        let none = Successors { next: None, jump: None, callee: None, after_unmatched_return: None };
        let next = pc.checked_add(1);
        match self {
            Self::Jump(target) => Successors { jump: Some(target), ..none },
            Self::JumpIfZero(target) => Successors { next, jump: Some(target), ..none },
            Self::Gosub(target) => Successors { next, callee: Some(target), ..none },
            Self::Return => Successors { after_unmatched_return: next, ..none },
            Self::End => none,
            _ => Successors { next, ..none },
        }
    }
}

/// The edges of the control-flow graph that leave an op. The way back from a `return` to its caller is not
/// among them, since it depends on the open calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Successors {
    /// The following op, if control falls through. After a `gosub` it does so once the call returns.
    pub next: Option<Pc>,
    /// The target of a jump or a branch.
    pub jump: Option<Pc>,
    /// The subroutine that a `gosub` enters.
    pub callee: Option<Pc>,
    /// Where a `return` goes on if no call is open, once it has recorded the error.
    pub after_unmatched_return: Option<Pc>,
}

impl Successors {
    /// The op that it names: the target of a jump, a branch or a call.
    pub fn target(self) -> Option<Pc> {
        self.jump.or(self.callee)
    }

    /// `next` and `jump`: the ops that can follow at the same depth of calls.
    pub fn intraprocedural(self) -> impl Iterator<Item = Pc> {
        self.next.into_iter().chain(self.jump)
    }

    /// Those, and then `callee`.
    pub fn including_callee(self) -> impl Iterator<Item = Pc> {
        self.intraprocedural().chain(self.callee)
    }
}

/// Which stack an operand is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Type {
    /// A 32-bit integer.
    Number,
    /// A text, inside `print` only.
    Text,
}

/// Declares a field-less enum whose variants have a word in R-BASIC or in listings.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, IntoStaticStr, VariantArray)]
        #[strum(serialize_all = "snake_case")]
        #[repr(u8)]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
        }

        impl $name {
            /// Every variant.
            pub const ALL: &[Self] = Self::VARIANTS;

            /// Its name, in lower case.
            pub fn name(self) -> &'static str {
                self.into()
            }
        }
    };
}

named! {
    /// An operator with one operand.
    UnaryOp {
        /// `-`
        Neg,
        /// `!`
        Not,
    }
}

impl UnaryOp {
    /// The operator's result.
    #[inline]
    pub const fn apply(self, operand: i32) -> i32 {
        match self {
            Self::Neg => operand.wrapping_neg(),
            Self::Not => (operand == 0) as i32,
        }
    }
}

named! {
    /// An operator with two operands.
    BinaryOp {
        /// `*`
        Mul,
        /// `/`
        Div,
        /// `%`
        Rem,
        /// `+`
        Add,
        /// `-`
        Sub,
        /// `==`
        Eq,
        /// `!=`
        Ne,
        /// `<`
        Lt,
        /// `<=`
        Le,
        /// `>`
        Gt,
        /// `>=`
        Ge,
        /// `&&`
        And,
        /// `||`
        Or,
    }
}

impl BinaryOp {
    /// The operator's result, or `None` for a division by zero.
    #[inline]
    pub const fn apply(self, left: i32, right: i32) -> Option<i32> {
        Some(match self {
            Self::Div | Self::Rem if right == 0 => return None,
            Self::Mul => left.wrapping_mul(right),
            Self::Div => left.wrapping_div(right),
            Self::Rem => left.wrapping_rem(right),
            Self::Add => left.wrapping_add(right),
            Self::Sub => left.wrapping_sub(right),
            Self::Eq => (left == right) as i32,
            Self::Ne => (left != right) as i32,
            Self::Lt => (left < right) as i32,
            Self::Le => (left <= right) as i32,
            Self::Gt => (left > right) as i32,
            Self::Ge => (left >= right) as i32,
            Self::And => (left != 0 && right != 0) as i32,
            Self::Or => (left != 0 || right != 0) as i32,
        })
    }

    /// Whether it fails on a right operand of 0.
    pub const fn divides(self) -> bool {
        matches!(self, Self::Div | Self::Rem)
    }
}

named! {
    /// Something that a robot knows about itself. Only its own actions and searches change it.
    StateValue {
        /// The material in hand.
        Carrying,
        /// The units in hand.
        Units,
        /// Where it stands.
        PosX,
        /// Where it stands.
        PosY,
        /// Where it stands.
        PosZ,
        /// The way that it faces.
        Dir,
        /// The material assigned to it.
        AssignedMat,
        /// The part assigned to it.
        AssignedPart,
        /// Whether it has a target.
        HasTarget,
        /// Where its target is, or -1.
        TargetX,
        /// Where its target is, or -1.
        TargetY,
        /// Where its target is, or -1.
        TargetZ,
        /// Where it will stand to work, or -1.
        DestX,
        /// Where it will stand to work, or -1.
        DestY,
        /// Where it will stand to work, or -1.
        DestZ,
        /// How its last `go` ended.
        GoResult,
        /// Its index in the world.
        RobotId,
    }
}

impl StateValue {
    /// The category of its values, unless they are plain numbers.
    pub const fn category(self) -> Option<Category> {
        match self {
            Self::Carrying | Self::AssignedMat => Some(Category::Material),
            Self::AssignedPart => Some(Category::Part),
            Self::Dir => Some(Category::Absolute),
            _ => None,
        }
    }
}

named! {
    /// A function that looks into a neighbouring column.
    Sensor {
        /// The kind of cell.
        Check,
        /// The facing stack's material.
        Material,
        /// The facing part's kind.
        Order,
        /// The marker.
        Marker,
    }
}

impl Sensor {
    /// The category of its readings.
    pub const fn category(self) -> Category {
        match self {
            Self::Check => Category::CellKind,
            Self::Material => Category::Material,
            Self::Order => Category::Part,
            Self::Marker => Category::Marker,
        }
    }
}

named! {
    /// A function that sets the robot's target.
    Search {
        /// The nearest thing of a kind.
        Find,
        /// The thing in a given cell.
        TargetAt,
        /// A given cell to stand in.
        MoveTo,
    }
}

impl Search {
    /// The number of its arguments.
    pub const fn arity(self) -> usize {
        if matches!(self, Self::Find) { 1 } else { 3 }
    }
}

named! {
    /// What a robot can do to the world in a tick. `turn` and `wait` concern the robot alone.
    #[derive(FromRepr)]
    Action {
        /// One move ahead. Scripts also write it `move`.
        Step,
        /// One move towards the destination.
        Go,
        /// Takes a unit.
        Get,
        /// Gives or drops a unit.
        Put,
    }
}
