//! Lays a script out in one style. Every statement stays on its line, so the program stays the same.

mod indent;
mod spacing;

use rbsc_runtime::program::limits::SOURCE_LENGTH;
use unicode_width::UnicodeWidthStr;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::source::{Source, lines};
use crate::syntax::ast::SyntaxTree;
use crate::syntax::{self, Located, SyntaxMistake};

/// The spaces between the longest code and the comments that are lined up behind it.
const COMMENT_GAP: usize = 2;
/// Longer code does not push the comments of its neighbours to the right.
const WIDEST_ALIGNED: usize = 72;

/// Why a script is not formatted. It converts into a [`Diagnostic`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FormatMistake<'a> {
    /// A line cannot be parsed.
    Syntax(Located<'a, SyntaxMistake<'a>>),
    /// The formatted script would be over the length limit.
    ResultTooLong,
}

/// As [`format_text`], with the mistakes worded.
pub fn format(source: &Source) -> Result<Source, Diagnostics> {
    match format_text(&source.text) {
        Ok(text) => Ok(Source { text, ..source.clone() }),
        Err(mistakes) => {
            Err(Diagnostics::new(source.clone(), mistakes.into_iter().map(Diagnostic::from).collect()))
        }
    }
}

/// A script in the standard layout, with its comments and line ends as they were.
pub fn format_text(text: &str) -> Result<String, Vec<FormatMistake<'_>>> {
    let script = syntax::parse(text);
    if !script.mistakes.is_empty() {
        return Err(script.mistakes.into_iter().map(FormatMistake::Syntax).collect());
    }
    let formatted = join(text, &lay_out(&script));
    if syntax::source_length(&formatted) > SOURCE_LENGTH {
        return Err(vec![FormatMistake::ResultTooLong]);
    }
    Ok(formatted)
}

/// The text of each line, without a line end.
fn lay_out(script: &SyntaxTree) -> Vec<String> {
    let formatted: Vec<_> = (script.lines.iter().zip(indent::columns(script)))
        .map(|(line, indent)| FormattedLine {
            indent,
            code: spacing::code(script.text, &line.tokens.code),
            comment: line.tokens.comment.map_or("", |comment| script.text[comment].trim_ascii_end()),
        })
        .collect();
    let mut texts = Vec::with_capacity(formatted.len());
    for run in formatted.chunk_by(|a, b| a.has_trailing_comment() && b.has_trailing_comment()) {
        let column =
            run.iter().map(FormattedLine::width).filter(|&width| width <= WIDEST_ALIGNED).max().unwrap_or(0);
        texts.extend(run.iter().map(|line| line.text(column)));
    }
    texts
}

struct FormattedLine<'a> {
    indent: usize,
    code: String,
    comment: &'a str,
}

impl FormattedLine<'_> {
    fn has_trailing_comment(&self) -> bool {
        !self.code.is_empty() && !self.comment.is_empty()
    }

    fn width(&self) -> usize {
        self.indent + self.code.width()
    }

    /// The line's text, with its code padded to `column` if a comment follows.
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
