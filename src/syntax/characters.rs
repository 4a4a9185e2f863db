//! Errors about characters that do not belong in code, above all those that an input method leaves behind.

use rbsc_source::look_alikes::{code_point, last_false_quote, meant, name_of};
use unicode_width::UnicodeWidthChar;

use crate::diagnostic::{Diagnostic, quoted};
use crate::source::Span;

/// The error for a stray token.
pub(super) fn stray(source: &str, span: Span) -> Diagnostic {
    let (start, run) = (span.start, &source[span]);
    let first = run.chars().next().expect("tokens are not empty");
    let look_alikes = run.find(|character| meant(character).is_none()).unwrap_or(run.len());
    if look_alikes > 0 {
        return look_alike(source, (start..start + look_alikes).into());
    }
    if first.width().is_none_or(|width| width == 0) {
        let hint = match first {
            '\0' => "if the file is UTF-16 without a byte order mark, read it with `--encoding utf-16le`",
            _ => "delete it",
        };
        let message = format!("the invisible character {} cannot be part of the code", code_point(first));
        return Diagnostic::error(start..start + first.len_utf8(), message).with_hint(hint);
    }
    let hint = match first {
        '\'' => "a string goes between `\"` and `\"`, and a comment starts with `;`, `//` or `REM`",
        '#' => "a comment starts with `;`, `//` or `REM`",
        '&' => "write `&&` or `AND`; in `print`, `+` joins text",
        '|' => "write `||` or `OR`",
        '.' => "all numbers are whole numbers, and a name is letters, digits and `_`",
        '$' => "a variable holds a whole number, never text, and its name is letters, digits and `_`",
        '^' => "there is no power operator; multiply instead",
        '\\' => "a statement must fit on one line, and `/` divides whole numbers",
        '?' => "write `print` to show a value",
        _ if first.is_ascii() => "a name is letters, digits and `_`",
        _ => {
            "a name is ASCII letters, digits and `_`; other text goes in a string, or in a comment after `;`"
        }
    };
    Diagnostic::error(span, format!("{} cannot be part of the code", quoted(run))).with_hint(hint)
}

/// The error for an unclosed string, if its author closed it with something that looks like a quote.
pub(super) fn false_quote(source: &str, string: Span) -> Option<Diagnostic> {
    let (index, quote) = last_false_quote(&source[string])?;
    let start = string.start + index;
    Some(look_alike(source, (start..start + quote.len_utf8()).into()))
}

fn look_alike(source: &str, span: Span) -> Diagnostic {
    let run = &source[span];
    let (name, ascii) = (name_of(run), quoted(&run.chars().filter_map(meant).collect::<String>()));
    let is_full_width = run.chars().all(|character| character.width() == Some(2));
    let kind = if is_full_width { "full-width" } else { "not ASCII" };
    Diagnostic::error(span, format!("{name} is {kind}; the code needs {ascii}"))
        .with_hint(format!("switch the input method to half-width letters, and type {ascii}"))
}
