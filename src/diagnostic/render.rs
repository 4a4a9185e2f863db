//! Diagnostics as text for a terminal.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use rbsc_runtime::printable::printable;

use super::{Diagnostic, Diagnostics, Severity};
use crate::source::{Source, Span, lines};

/// Diagnostics after this many are shown in one line each.
const SHOWN_IN_FULL: usize = 20;
/// Diagnostics after this many are only counted.
const SHOWN: usize = 200;
/// The characters of a line that are shown before a span, within it, and after it.
const EXCERPT: usize = 60;

pub(super) fn render(diagnostics: &Diagnostics, is_coloured: bool) -> String {
    let Diagnostics { source, list } = diagnostics;
    // Excerpts are cut to size here, so the renderer must not cut them again.
    let renderer = if is_coloured { Renderer::styled() } else { Renderer::plain() }.term_width(16 * EXCERPT);
    let mut output = String::new();
    for (index, diagnostic) in list.iter().take(SHOWN).enumerate() {
        let is_short = index >= SHOWN_IN_FULL;
        output += &renderer.clone().short_message(is_short).render(&[group(source, diagnostic)]);
        output += if is_short { "\n" } else { "\n\n" };
    }
    if list.len() > SHOWN {
        output += &format!("... and {} more", list.len() - SHOWN);
    }
    output.truncate(output.trim_end().len());
    output
}

fn group(source: &Source, diagnostic: &Diagnostic) -> Group<'static> {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let mut group = Group::with_title(level.primary_title(printable(&diagnostic.message).to_string()));
    if let Some(span) = diagnostic.span {
        let excerpt = Excerpt::new(&source.text, span);
        let origin = Origin::path(printable(&source.name).to_string());
        group = group.element(origin.line(excerpt.line).char_column(excerpt.column));
        if !excerpt.text.is_empty() {
            let snippet = Snippet::source(excerpt.text).line_start(excerpt.line);
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(excerpt.marked)));
        }
    }
    group.elements(diagnostic.hint.iter().map(|hint| Level::HELP.message(printable(hint).to_string())))
}

/// The part of a line around a span, safe to show.
struct Excerpt {
    line: usize,
    column: usize,
    text: String,
    marked: Range<usize>,
}

impl Excerpt {
    fn new(text: &str, span: Span) -> Self {
        let start = text.floor_char_boundary(span.start);
        let (index, line) = lines(text)
            .enumerate()
            .take_while(|(_, line)| line.span.start <= start)
            .last()
            .expect("the first line starts at 0");
        let start = start.min(line.span.end);
        let end = text.floor_char_boundary(span.end).clamp(start, line.span.end);
        let (before, inside, after) =
            (&text[line.span.start..start], &text[start..end], &text[end..line.span.end]);

        let mut text = shown(&last_part(before));
        let mark = text.len();
        text += &shown(&first_part(inside));
        let marked = mark..text.len();
        text += &shown(&first_part(after));
        Self { line: index + 1, column: before.chars().count() + 1, text, marked }
    }
}

fn shown(text: &str) -> String {
    printable(&text.replace('\t', "    ")).to_string()
}

fn first_part(text: &str) -> String {
    text.char_indices()
        .nth(EXCERPT)
        .map_or_else(|| text.to_owned(), |(cut, _)| format!("{}...", &text[..cut]))
}

fn last_part(text: &str) -> String {
    text.char_indices()
        .nth_back(EXCERPT)
        .map_or_else(|| text.to_owned(), |(cut, _)| format!("...{}", &text[cut..]))
}
