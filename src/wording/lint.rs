//! Warnings about scripts.

use std::fmt::{self, Display, Formatter};

use rbsc_runtime::program::limits::{CALLS, MEM};
use rbsc_runtime::value::{Category, PrintedValue};

use crate::diagnostic::{Diagnostic, quoted};
use crate::lint::{ComparedValue, ComparisonAdvice, ScriptWarning};
use crate::syntax::Located;
use crate::syntax::words::CategoryNoun;

impl From<Located<'_, ScriptWarning<'_>>> for Diagnostic {
    fn from(Located { span, text, kind }: Located<ScriptWarning>) -> Self {
        use ScriptWarning::*;

        let warning = |message: &str| Self::warning(span, message);
        let this = quoted(text);
        match kind {
            AlwaysTrue { category, is_constant } => {
                let hint = if is_constant {
                    "write each comparison in full, as in `x == LIGHT OR x == HEAVY`".to_owned()
                } else if matches!(category, Category::Relative | Category::Absolute) {
                    "compare it with a direction".to_owned()
                } else {
                    let none = category.names()[0];
                    format!("even `{none}` is not 0; compare {this} with `{none}`")
                };
                warning(&format!("{this} always counts as true, since {} is never 0", CategoryNoun(category)))
                    .with_hint(hint)
            }
            ComparisonAcrossCategories { outcome, left, right, advice } => {
                let (left, right) = (describe(left), describe(right));
                warning(&format!("this comparison is always {outcome}: {left}, and {right}"))
                    .with_hint(comparison_hint(advice))
            }
            NotBeforeComparison { not, operand, comparison } => {
                let gap = if not == "!" { "" } else { " " };
                warning(&format!("`{not}` applies to {} alone, not to the comparison", quoted(operand)))
                    .with_hint(format!("write {}", quoted(&format!("{not}{gap}({comparison})"))))
            }
            ChainedComparison => warning("this compares the result of a comparison, which is 0 or 1")
                .with_hint("join two comparisons with `&&`, as in `0 < x && x < 10`"),
            SearchAlwaysRuns { operator } => {
                let hint = "it can change the target even when the left side decides; \
                            test that in an `if` of its own";
                warning(&format!("this `{text}` always runs, whatever the left side of `{operator}` gives"))
                    .with_hint(hint)
            }
            DirectionOverflow { facing, replacement } => {
                warning(&format!("{this} is no direction when the robot faces {}", facing.word())).with_hint(
                    format!("directions do not wrap around; write `{}`", PrintedValue(replacement)),
                )
            }
            NotADirection => warning(&format!("{this} is never a direction")).with_hint(
                "use `FRONT`, `RIGHT`, `BACK`, `LEFT` or a compass point; \
                 `NORTH + n` works for n from 0 to 3",
            ),
            NotAFindTarget => warning(&format!("`find` cannot look for {this}")).with_hint(
                "it finds a material, a part or a marker, or any of them by `MATERIAL`, \
                 `ORDER` or `MARKER`",
            ),
            IndexOutOfRange => warning("this index is outside `mem`")
                .with_hint(format!("its places are `mem[0]` to `mem[{}]`", MEM - 1)),
            DivisionByZero => {
                warning("this divides by zero").with_hint("the robot records an error, and the result is 0")
            }

            PrintedValueInComment => warning("`;` starts a comment, so what follows it is not printed")
                .with_hint(
                    "join text and values with `+`, as in `print \"x=\" + x`; a comment can start with `//`",
                ),

            NeverAssigned { suggestion } => {
                let hint = match suggestion {
                    Some(name) => format!("it stays 0; did you mean `{name}`?"),
                    None => "it stays 0, unless a scenario or `--set` gives it a starting value".to_owned(),
                };
                warning(&format!("the variable {this} is read, but never assigned")).with_hint(hint)
            }

            Unreachable { label } => warning("this code is never reached").with_hint(match label {
                Some(label) => format!("no `goto` or `gosub` that runs leads to {}", quoted(label)),
                None => "the statement before it never goes on to the next line".to_owned(),
            }),
            ReturnWithoutGosub => warning("this `return` can be reached without a `gosub`")
                .with_hint("enter a subroutine with `gosub`, and put `end` or `goto` before it"),
            GotoIntoSubroutine => warning(&format!("this `goto` enters the subroutine {this}"))
                .with_hint("its `return` will have nowhere to go; use `gosub`"),
            StartsInSubroutine => warning(&format!("the program falls into the subroutine {this}"))
                .with_hint("jump over it with `goto`, or move it below the main program"),
            FallsIntoSubroutine => warning(&format!("the program falls into the subroutine {this}"))
                .with_hint("its `return` will have nowhere to go; put `end` or a `goto` before this label"),
            SubroutineNeverReturns => warning(&format!("the subroutine {this} never returns")).with_hint(
                format!("after {CALLS} calls, `gosub` stops working; add `return`, or enter it with `goto`"),
            ),
        }
    }
}

fn describe(ComparedValue { text, category }: ComparedValue) -> String {
    match category {
        Some(category) => format!("{} is {}", quoted(text), CategoryNoun(category)),
        None => format!("{} is a plain number", quoted(text)),
    }
}

fn comparison_hint(advice: ComparisonAdvice) -> String {
    match advice {
        ComparisonAdvice::UseNone(category) => format!("here, \"nothing\" is `{}`", category.names()[0]),
        ComparisonAdvice::UseBuiltPartOrOrder { part } => {
            let name = PrintedValue(part);
            format!(
                "`check` gives `BUILT_{name}` for a finished one; \
                 `order` gives `{name}` for an unfinished one"
            )
        }
        ComparisonAdvice::UseCellSolid => "`check` gives `CELL_SOLID` for ground".to_owned(),
        ComparisonAdvice::UseMaterialSensor => "`material` tells what a stack is made of".to_owned(),
        ComparisonAdvice::UseMarkerSensor => "`marker` tells which marker is there".to_owned(),
        ComparisonAdvice::UseConstantOf(category) => {
            format!("compare it with one of `{}`", category.names().join("`, `"))
        }
        ComparisonAdvice::ConstantsAreLarge => {
            "a constant carries its category in its top byte, so it is a very large number".to_owned()
        }
    }
}

impl Display for CategoryNoun {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            Category::Material => "a material",
            Category::Part => "a part",
            Category::CellKind => "a kind of cell",
            Category::Marker => "a marker",
            Category::Relative => "a relative direction",
            Category::Absolute => "a compass direction",
        })
    }
}
