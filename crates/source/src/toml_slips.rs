//! Slips in typing that TOML's own messages do not name: an input method's characters, and Windows paths.

use std::ops::Range;

use crate::diagnostic::Diagnostic;
use crate::look_alikes::{last_false_quote, replacement_hint};

/// The error for a text that cannot be parsed, with a hint if its line shows such a slip.
pub fn syntax_error(error: &toml::de::Error, text: &str) -> Diagnostic {
    hinted_error(error.span().unwrap_or_default(), error.message(), text)
}

/// As [`syntax_error`], from any parser's place and message.
pub fn hinted_error(span: Range<usize>, message: &str, text: &str) -> Diagnostic {
    let start = text.get(..span.start).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    Diagnostic::error(span, message).with_optional_hint(line_hint(line))
}

/// The hint for a path, as it is written, that has a backslash.
pub fn path_hint(path: &str) -> Option<String> {
    path.contains('\\').then(|| "write `/` between folders in place of `\\`, on Windows too".to_owned())
}

/// Comments and closed strings may hold any character, so the search goes around them.
fn line_hint(mut line: &str) -> Option<String> {
    loop {
        let (code, rest) = line.split_at(line.find(['"', '\'', '#']).unwrap_or(line.len()));
        if let Some(hint) = replacement_hint(code) {
            return Some(hint);
        }
        let quote = rest.chars().next().filter(|&quote| quote != '#')?;
        let Some((string, after)) = rest[1..].split_once(quote) else {
            return replacement_hint(&rest[last_false_quote(rest)?.0..]);
        };
        if quote == '"'
            && code.to_ascii_lowercase().contains("script")
            && let Some(hint) = path_hint(string)
        {
            return Some(hint);
        }
        line = after;
    }
}
