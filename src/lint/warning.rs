//! Every warning that a script can get. Their text is in `wording/lint.rs`.

use rbsc_runtime::value::{Category, Direction};

/// Why valid code can hardly be what its author meant.
///
/// "This" is the code that the warning is [located](crate::syntax::Located) at.
#[derive(Clone, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantNames)]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum ScriptWarning<'a> {
    // Found in `expressions.rs`.
    /// This is tested for truth, and no value of its category is 0. It may be a bare constant.
    AlwaysTrue { category: Category, is_constant: bool },
    /// This compares values of different categories, and so always gives `outcome`.
    ComparisonAcrossCategories {
        outcome: bool,
        left: ComparedValue<'a>,
        right: ComparedValue<'a>,
        advice: ComparisonAdvice,
    },
    /// This `!` or `NOT`, spelt `not`, applies to `operand` alone, and was meant for all of `comparison`.
    NotBeforeComparison { not: &'a str, operand: &'a str, comparison: &'a str },
    /// This compares the result of another comparison, as in `0 < x < 10`.
    ChainedComparison,
    /// This search is on the right of `operator`, which does not short-circuit.
    SearchAlwaysRuns { operator: &'a str },
    /// This adds to `dir`, and is no direction when the robot is `facing` that way. `replacement` is the value
    /// of the relative direction that was meant.
    DirectionOverflow { facing: Direction, replacement: i32 },
    /// This is used as a direction, and never is one.
    NotADirection,
    /// This is the argument of `find`, which cannot look for it.
    NotAFindTarget,
    /// This index is outside `mem`.
    IndexOutOfRange,
    /// This divides by zero.
    DivisionByZero,

    // Found in `semicolons.rs`.
    /// This comment was meant as the next value of a `print`.
    PrintedValueInComment,

    // Found in `variables.rs`.
    /// This variable is read and never assigned. It may be a misspelling of `suggestion`.
    NeverAssigned { suggestion: Option<String> },

    // Found in `flow.rs`.
    /// No path leads to this line, nor to the `label` before it.
    Unreachable { label: Option<&'a str> },
    /// This line's `return` can run with no call open.
    ReturnWithoutGosub,
    /// This label of a `goto` is that of a subroutine.
    GotoIntoSubroutine,
    /// The script starts with the subroutine of this label.
    StartsInSubroutine,
    /// The line before this label goes on into its subroutine.
    FallsIntoSubroutine,
    /// The subroutine of this label is called again and again, and never returns.
    SubroutineNeverReturns,
}

/// One side of a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ComparedValue<'a> {
    /// Its code.
    pub text: &'a str,
    /// Its category, unless it is a plain number.
    pub category: Option<Category>,
}

/// How to put a comparison across categories right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ComparisonAdvice {
    /// Compare with the constant that stands for nothing in this category.
    UseNone(Category),
    /// Compare `check` with the finished part's kind of cell, or ask `order`.
    UseBuiltPartOrOrder {
        /// The value of the part's constant.
        part: i32,
    },
    /// Compare `check` with `CELL_SOLID` in place of `GROUND`.
    UseCellSolid,
    /// Ask `material` in place of `check`.
    UseMaterialSensor,
    /// Ask `marker` in place of `check`.
    UseMarkerSensor,
    /// Compare with some constant of this category.
    UseConstantOf(Category),
    /// No constant fits, since the other side is a plain number.
    ConstantsAreLarge,
}
