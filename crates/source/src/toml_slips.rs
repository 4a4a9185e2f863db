//! Slips in typing that TOML's own messages do not name: an input method's characters, and Windows paths.

use crate::diagnostic::Diagnostic;
use crate::look_alikes::{LookAlikes, last_look_alike_quote};

/// The likely cause of an error in a TOML file. `Display` says how to put it right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TomlSlip {
    /// Characters outside strings and comments that only look like ASCII.
    LookAlikes(LookAlikes),
    /// A path with `\` between its folders, which TOML reads as an escape.
    BackslashInPath,
    /// A key that is not ASCII, and so needs quotes.
    UnquotedKey(String),
}

impl TomlSlip {
    /// The slip in the line that holds an offset.
    pub fn at(text: &str, offset: usize) -> Option<Self> {
        let start = text.get(..offset).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
        Self::in_line(text[start..].lines().next()?)
    }

    /// The slip in a path, as it is written in the file.
    pub fn in_path(path: &str) -> Option<Self> {
        path.contains('\\').then_some(Self::BackslashInPath)
    }

    /// Comments and closed strings may hold any character, so the search skips them.
    fn in_line(mut line: &str) -> Option<Self> {
        loop {
            let (code, rest) = line.split_at(line.find(['"', '\'', '#']).unwrap_or(line.len()));
            if let Some(look_alikes) = LookAlikes::first_in(code) {
                return Some(Self::LookAlikes(look_alikes));
            }
            if let Some((key, _)) = code.split_once('=')
                && !key.is_ascii()
            {
                let key = key.rsplit(['{', ',']).next().unwrap_or(key);
                return Some(Self::UnquotedKey(key.trim().to_owned()));
            }
            let quote = rest.chars().next().filter(|&quote| quote != '#')?;
            let Some((string, after)) = rest[1..].split_once(quote) else {
                let (offset, _) = last_look_alike_quote(rest)?;
                return LookAlikes::first_in(&rest[offset..]).map(Self::LookAlikes);
            };
            if quote == '"'
                && code.to_ascii_lowercase().contains("script")
                && let Some(slip) = Self::in_path(string)
            {
                return Some(slip);
            }
            line = after;
        }
    }
}

/// The error for a text that cannot be parsed, with a hint if its line shows a slip.
pub fn syntax_error(error: &toml::de::Error, text: &str) -> Diagnostic {
    let span = error.span().unwrap_or_default();
    let slip = TomlSlip::at(text, span.start);
    Diagnostic::error(span, error.message()).with_optional_hint(slip.as_ref().map(TomlSlip::to_string))
}
