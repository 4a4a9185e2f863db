//! Pieces that messages are made of.

/// The most characters of a user's word that a message repeats, or that are compared for a suggestion.
const LONGEST_WORD: usize = 48;

/// Finding a near spelling among a script's own names is slow, so only this many diagnostics get one.
pub const SUGGESTIONS: usize = 20;

/// A user's text in backquotes, cut short if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(LONGEST_WORD) {
        Some((cut, _)) => format!("`{}...`", &text[..cut]),
        None => format!("`{text}`"),
    }
}

/// The candidate that `word` is most likely a misspelling of, ignoring case.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > LONGEST_WORD {
        return None;
    }
    let word = word.to_ascii_lowercase();
    let tolerance = word.len() / 3;
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= tolerance)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_ascii_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .min()
        .map(|(_, candidate)| candidate)
}
