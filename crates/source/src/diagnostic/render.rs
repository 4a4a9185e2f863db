//! Diagnostics as text for a terminal.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use rbsc_console::printable;

use super::{Diagnostic, Diagnostics, OmittedDiagnostics, Severity};
use crate::source::{LineIndex, Span};

/// Diagnostics after this many are shown in one line each.
const SHOWN_IN_FULL: usize = 20;
/// Diagnostics after this many are only counted.
const SHOWN: usize = 200;
/// The renderer shows less than this many characters of a span, or after it.
const LONGEST_PART: usize = 200;

impl Diagnostics {
    /// The first diagnostic in one line, as `FILE:LINE:COLUMN: message`.
    pub fn brief(&self) -> String {
        let Self { source, list } = self;
        let Some(Diagnostic { message, span, hint, .. }) = list.first() else { return String::new() };
        let place = span.map(|span| {
            let Excerpt { line, text, marked } =
                Excerpt::new(&source.text, &LineIndex::new(&source.text), span);
            format!("{}:{line}:{}: ", source.name, text[..marked.start].chars().count() + 1)
        });
        let hint = hint.as_ref().map(|hint| format!("; {hint}"));
        printable(&[place.unwrap_or_default(), message.clone(), hint.unwrap_or_default()].concat())
            .into_owned()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&render(self, f.alternate()))
    }
}

/// As `Display`, so that `unwrap` and `?` in `main` show what a user should see.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl std::error::Error for Diagnostics {}

fn render(diagnostics: &Diagnostics, is_coloured: bool) -> String {
    let Diagnostics { source, list } = diagnostics;
    let renderer = if is_coloured { Renderer::styled() } else { Renderer::plain() };
    let name = printable(&source.name);
    let lines = LineIndex::new(&source.text);
    let mut output = String::new();
    for (index, diagnostic) in list.iter().take(SHOWN).enumerate() {
        let is_short = index >= SHOWN_IN_FULL;
        let excerpt = diagnostic.span.map(|span| Excerpt::new(&source.text, &lines, span));
        output += &renderer.clone().short_message(is_short).render(&[group(diagnostic, &name, excerpt)]);
        output += if is_short { "\n" } else { "\n\n" };
    }
    if list.len() > SHOWN {
        output += &OmittedDiagnostics(list.len() - SHOWN).to_string();
    }
    output.truncate(output.trim_end().len());
    output
}

fn group<'a>(diagnostic: &'a Diagnostic, name: &'a str, excerpt: Option<Excerpt>) -> Group<'a> {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let snippet = excerpt.map(|Excerpt { line, text, marked }| {
        let caret = AnnotationKind::Primary.span(marked.start..marked.end);
        Snippet::source(text).path(name).line_start(line).annotation(caret)
    });
    Group::with_title(level.primary_title(printable(&diagnostic.message)))
        .elements(snippet)
        .elements(diagnostic.hint.as_deref().map(|hint| Level::HELP.message(printable(hint))))
}

/// The line that a span starts in, safe to show.
struct Excerpt {
    line: usize,
    text: String,
    marked: Span,
}

impl Excerpt {
    fn new(source: &str, lines: &LineIndex, span: Span) -> Self {
        let (index, line) = lines.locate(span.start);
        let start = source.floor_char_boundary(span.start.min(line.end));
        let end = source.floor_char_boundary(span.end).clamp(start, line.end);

        // The renderer counts the column, so all that comes before the span must stay.
        let mut text = printable_with_tabs(&source[line.start..start]);
        let mark = text.len();
        text += &printable_with_tabs(truncated(&source[start..end]));
        let marked = (mark..text.len()).into();
        text += &printable_with_tabs(truncated(&source[end..line.end]));
        Self { line: index + 1, text, marked }
    }
}

/// Tabs stay, since the renderer expands them.
fn printable_with_tabs(text: &str) -> String {
    text.split('\t').map(printable).collect::<Vec<_>>().join("\t")
}

fn truncated(text: &str) -> &str {
    text.char_indices().nth(LONGEST_PART).map_or(text, |(cut, _)| &text[..cut])
}
