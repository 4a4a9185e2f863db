//! The wording of the warnings about expressions.

use rbsc_runtime::program::Sensor;
use rbsc_runtime::program::limits::MEM;
use rbsc_runtime::value::{Category, Direction, PrintedValue};

use crate::diagnostic::{Diagnostic, quoted};
use crate::source::Span;
use crate::syntax::ast::{Node, NodeKind};
use crate::syntax::words;

pub(super) fn always_true(text: &str, node: &Node, category: Category) -> Diagnostic {
    let shown = quoted(&text[node.span]);
    let hint = match (&node.kind, category) {
        (NodeKind::Value(_), _) => {
            "write each comparison in full, as in `x == LIGHT OR x == HEAVY`".to_owned()
        }
        (_, Category::Relative | Category::Absolute) => "compare it with a direction".to_owned(),
        _ => {
            let none = category.names()[0];
            format!("even `{none}` is not 0; compare {shown} with `{none}`")
        }
    };
    let message = format!("{shown} always counts as true, since {} is never 0", words::noun(category));
    Diagnostic::warning(node.span, message).with_hint(hint)
}

/// The warning for a comparison whose sides are of different categories, at least one of them tagged.
pub(super) fn across_categories(
    text: &str,
    span: Span,
    outcome: bool,
    [left, right]: [(&Node, Option<Category>); 2],
) -> Diagnostic {
    let describe = |(node, category): (&Node, Option<Category>)| {
        format!("{} is {}", quoted(&text[node.span]), category.map_or("a plain number", words::noun))
    };
    let message = format!("this comparison is always {outcome}: {}, and {}", describe(left), describe(right));
    let (subject, other) =
        if matches!(left.0.kind, NodeKind::Value(_)) { (right, left) } else { (left, right) };
    let hint = match subject {
        (node, Some(category)) => better_comparison(node, category, other.0)
            .unwrap_or_else(|| format!("compare it with one of `{}`", category.names().join("`, `"))),
        (_, None) => {
            "a constant carries its category in its top byte, so it is a very large number".to_owned()
        }
    };
    Diagnostic::warning(span, message).with_hint(hint)
}

/// A hint for those mistaken comparisons whose intent is plain.
fn better_comparison(subject: &Node, category: Category, other: &Node) -> Option<String> {
    let NodeKind::Value(value) = other.kind else { return None };
    let is_check = subject.kind == NodeKind::Sense(Sensor::Check);
    let name = PrintedValue(value);
    Some(match (category, Category::of(value)) {
        (Category::Relative | Category::Absolute, _) => return None,
        (_, Some((_, 0))) => format!("here, \"nothing\" is `{}`", category.names()[0]),
        (_, None) if value == 0 => format!("here, \"nothing\" is `{}`", category.names()[0]),
        (_, Some((Category::Part, _))) if is_check => {
            format!(
                "`check` gives `BUILT_{name}` for a finished one; `order` gives `{name}` for an unfinished one"
            )
        }
        (_, Some((Category::Material, 1))) if is_check => "`check` gives `CELL_SOLID` for ground".to_owned(),
        (_, Some((Category::Material, _))) if is_check => {
            "`material` tells what a stack is made of".to_owned()
        }
        (_, Some((Category::Marker, _))) if is_check => "`marker` tells which marker is there".to_owned(),
        _ => return None,
    })
}

pub(super) fn not_binds_tightly(text: &str, not: &Node, right: &Node) -> Diagnostic {
    let word = &text[not.token];
    let (operand, comparison) = (&text[not.token.end..not.span.end], &text[not.token.end..right.span.end]);
    let message = format!("`{word}` applies to {} alone, not to the comparison", quoted(operand.trim()));
    let gap = if word == "!" { "" } else { " " };
    Diagnostic::warning(not.span, message)
        .with_hint(format!("write {}", quoted(&format!("{word}{gap}({})", comparison.trim()))))
}

pub(super) fn chained_comparison(span: Span) -> Diagnostic {
    Diagnostic::warning(span, "this compares the result of a comparison, which is 0 or 1")
        .with_hint("join two comparisons with `&&`, as in `0 < x && x < 10`")
}

pub(super) fn search_always_runs(text: &str, search: Span, operator: Span) -> Diagnostic {
    let message = format!(
        "this `{}` always runs, whatever the left side of `{}` gives",
        &text[search], &text[operator]
    );
    Diagnostic::warning(search, message).with_hint(
        "it can change the target even when the left side decides; test that in an `if` of its own",
    )
}

pub(super) fn past_the_compass(text: &str, span: Span, turns: i32) -> Diagnostic {
    let last = if turns > 0 { Direction::West } else { Direction::North };
    let relative = PrintedValue(Category::Relative.tag(turns.rem_euclid(4) as u8));
    let message = format!("{} is no direction when the robot faces {}", quoted(&text[span]), last.word());
    Diagnostic::warning(span, message).with_hint(format!("directions do not wrap around; write `{relative}`"))
}

pub(super) fn not_a_direction(text: &str, span: Span) -> Diagnostic {
    Diagnostic::warning(span, format!("{} is never a direction", quoted(&text[span]))).with_hint(
        "use `FRONT`, `RIGHT`, `BACK`, `LEFT` or a compass point; `NORTH + n` works for n from 0 to 3",
    )
}

pub(super) fn not_a_find_target(text: &str, span: Span) -> Diagnostic {
    Diagnostic::warning(span, format!("`find` cannot look for {}", quoted(&text[span]))).with_hint(
        "it finds a material, a part or a marker, or any of them by `MATERIAL`, `ORDER` or `MARKER`",
    )
}

pub(super) fn index_out_of_range(span: Span) -> Diagnostic {
    Diagnostic::warning(span, "this index is outside `mem`")
        .with_hint(format!("its places are `mem[0]` to `mem[{}]`", MEM - 1))
}

pub(super) fn division_by_zero(span: Span) -> Diagnostic {
    Diagnostic::warning(span, "this divides by zero")
        .with_hint("the robot records an error, and the result is 0")
}
