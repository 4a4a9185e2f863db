//! What is certain about a value before the script runs.

use rbsc_runtime::program::{BinaryOp, StateValue, UnaryOp};
use rbsc_runtime::value::Category;

/// What is known about a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum AbstractValue {
    Unknown,
    Exactly(i32),
    /// It is 0 or 1.
    Boolean,
    /// It is a count or a coordinate, far below every tagged constant.
    Small,
    /// It is some constant of a category.
    Tagged(Category),
    /// It is `dir` plus a number.
    Heading(i32),
}

/// The largest divisor whose remainders count as small.
const SMALL: u32 = 1 << 24;

impl AbstractValue {
    pub fn of_state(state: StateValue) -> Self {
        match state {
            StateValue::Dir => Self::Heading(0),
            StateValue::HasTarget => Self::Boolean,
            _ => state.category().map_or(Self::Small, Self::Tagged),
        }
    }

    pub fn unary(self, op: UnaryOp) -> Self {
        match (op, self) {
            (_, Self::Exactly(value)) => Self::Exactly(op.apply(value)),
            (UnaryOp::Not, _) => Self::Boolean,
            (UnaryOp::Neg, _) => Self::Unknown,
        }
    }

    pub fn binary(self, op: BinaryOp, right: Self) -> Self {
        use BinaryOp::{Add, Div, Mul, Rem, Sub};
        match (self, op, right) {
            (Self::Exactly(left), _, Self::Exactly(right)) => {
                op.apply(left, right).map_or(Self::Unknown, Self::Exactly)
            }
            (Self::Heading(turns), Add | Sub, Self::Exactly(more))
            | (Self::Exactly(more), Add, Self::Heading(turns))
                if more.unsigned_abs() < SMALL =>
            {
                op.apply(turns, more).map_or(Self::Unknown, Self::Heading)
            }
            (_, Rem, Self::Exactly(divisor)) if divisor.unsigned_abs() <= SMALL => Self::Small,
            (_, Add | Sub | Mul | Div | Rem, _) => Self::Unknown,
            _ => Self::Boolean,
        }
    }

    /// A value that it may have. All that it may have are of the same category as this one, or of none.
    pub fn sample(self) -> Option<i32> {
        match self {
            Self::Exactly(value) => Some(value),
            Self::Boolean | Self::Small => Some(0),
            Self::Tagged(category) => Some(category.tag(0)),
            Self::Heading(0) => Some(Category::Absolute.tag(0)),
            Self::Unknown | Self::Heading(_) => None,
        }
    }

    /// Its category, if it is certain to be a tagged constant.
    pub fn category(self) -> Option<Category> {
        Category::of(self.sample()?).map(|(category, _)| category)
    }
}
