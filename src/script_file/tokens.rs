//! Which tokens of an edited script are still those of the original.

use std::collections::{HashMap, VecDeque};

use similar::{Algorithm, DiffTag};

use crate::source::{Span, lines};
use crate::syntax::{self, TokenKind};

/// The key of every kind of line end.
const LINE_END: &str = "\n";

/// The places of a token, comment or line end in two versions of a script.
pub(super) struct UneditedToken {
    pub original: Span,
    pub edited: Span,
}

/// The tokens, comments and line ends that have stayed or moved. Layout does not count as an edit.
pub(super) fn unedited(original: &str, edited: &str) -> Vec<UneditedToken> {
    let (original_keys, original_spans) = keys_and_spans(original);
    let (edited_keys, edited_spans) = keys_and_spans(edited);
    let mut pairs = Vec::new();
    let mut removed: HashMap<&str, VecDeque<usize>> = HashMap::new();
    let mut added = Vec::new();
    for change in similar::capture_diff_slices(Algorithm::Myers, &original_keys, &edited_keys) {
        let (tag, before, after) = change.as_tag_tuple();
        if tag == DiffTag::Equal {
            pairs.extend(before.zip(after));
            continue;
        }
        // Line ends are all alike, so they are not matched up as moved.
        for index in before.filter(|&index| original_keys[index] != LINE_END) {
            removed.entry(&original_keys[index]).or_default().push_back(index);
        }
        added.extend(after);
    }
    // A diff shows a token that has moved as removed in one place and added in another.
    for after in added {
        if let Some(before) = removed.get_mut(edited_keys[after].as_str()).and_then(VecDeque::pop_front) {
            pairs.push((before, after));
        }
    }
    let places = |(before, after): (usize, usize)| UneditedToken {
        original: original_spans[before],
        edited: edited_spans[after],
    };
    pairs.into_iter().map(places).collect()
}

/// Each token as text that formatting does not change, and where it is.
fn keys_and_spans(text: &str) -> (Vec<String>, Vec<Span>) {
    let mut tokens = Vec::new();
    for (parsed, line) in syntax::parse(text).lines.iter().zip(lines(text)) {
        for token in &parsed.tokens.code {
            let mut key = text[token.span].to_owned();
            if token.kind != TokenKind::String {
                key.make_ascii_lowercase();
            }
            tokens.push((key, token.span));
        }
        if let Some(comment) = parsed.tokens.comment {
            let key = text[comment].trim_ascii_end();
            tokens.push((key.to_owned(), Span { start: comment.start, end: comment.start + key.len() }));
        }
        if !line.ending.is_empty() {
            let span = Span { start: line.span.end, end: line.span.end + line.ending.len() };
            tokens.push((LINE_END.to_owned(), span));
        }
    }
    tokens.into_iter().unzip()
}
