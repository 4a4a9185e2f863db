//! Lays a script out in one style. Every statement stays on its line, so the program stays the same.

mod indent;
mod spacing;

use rbsc_runtime::program::limits::SOURCE_LENGTH;
use unicode_width::UnicodeWidthStr;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::source::{Source, lines};
use crate::syntax::{self, ast::Script};

/// The spaces between the longest code and the comments that are lined up behind it.
const COMMENT_GAP: usize = 2;
/// Longer code does not push the comments of its neighbours to the right.
const WIDEST_ALIGNED: usize = 72;

/// The source in the standard layout, with its comments and line ends as they were.
///
/// A script with syntax errors is refused.
pub fn format(source: &Source) -> Result<Source, Diagnostics> {
    let script = syntax::parse(&source.text);
    if !script.errors.is_empty() {
        return Err(Diagnostics::new(source.clone(), script.errors));
    }
    let text = join(&source.text, &lay_out(&script));
    if syntax::source_length(&text) > SOURCE_LENGTH {
        let message = "formatting would take the script over its length limit".to_owned();
        return Err(Diagnostics::one(
            source.clone(),
            Diagnostic { message, ..rbsc_source::reading::script_too_long() },
        ));
    }
    Ok(Source { name: source.name.clone(), text })
}

/// The text of each line, without a line end.
fn lay_out(script: &Script) -> Vec<String> {
    let rows: Vec<_> = (script.lines.iter().zip(indent::columns(script)))
        .map(|(line, indent)| Row {
            indent,
            code: spacing::code(script.text, &line.tokens.code),
            comment: line.tokens.comment.map_or("", |comment| script.text[comment].trim_end()),
        })
        .collect();
    let mut texts = Vec::with_capacity(rows.len());
    for run in rows.chunk_by(|a, b| a.has_trailing_comment() && b.has_trailing_comment()) {
        let column = run.iter().map(Row::width).filter(|&width| width <= WIDEST_ALIGNED).max().unwrap_or(0);
        texts.extend(run.iter().map(|row| row.text(column)));
    }
    texts
}

struct Row<'a> {
    indent: usize,
    code: String,
    comment: &'a str,
}

impl Row<'_> {
    fn has_trailing_comment(&self) -> bool {
        !self.code.is_empty() && !self.comment.is_empty()
    }

    fn width(&self) -> usize {
        self.indent + self.code.width()
    }

    /// The row's text, with its code padded to `column` if a comment follows.
    fn text(&self, column: usize) -> String {
        let Self { indent, code, comment } = self;
        let indent = if code.is_empty() && comment.is_empty() { 0 } else { *indent };
        let gap =
            if self.has_trailing_comment() { column.saturating_sub(self.width()) + COMMENT_GAP } else { 0 };
        format!("{:indent$}{code}{:gap$}{comment}", "", "")
    }
}

/// Joins new lines by the line ends of the original. The last line gets one too, and no blank lines follow it.
fn join(original: &str, texts: &[String]) -> String {
    let count = texts.iter().rposition(|text| !text.is_empty()).map_or(0, |last| last + 1);
    let mut joined = String::with_capacity(original.len());
    let mut ending = "\n";
    for (text, line) in texts[..count].iter().zip(lines(original)) {
        // An LF directly after a CR would merge with it into one line end.
        let would_merge = text.is_empty() && ending == "\r" && line.ending == "\n";
        if !line.ending.is_empty() && !would_merge {
            ending = line.ending;
        }
        joined.extend([text, ending]);
    }
    joined
}
