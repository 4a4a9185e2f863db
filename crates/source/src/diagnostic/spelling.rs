//! A user's words in messages: quoting them, and finding what they are misspellings of.

/// The most characters of a user's word that a message repeats, or that are compared for a suggestion.
const LONGEST_WORD: usize = 48;

/// Finding a near spelling among a script's own names is slow, so only this many diagnostics get one.
pub const SUGGESTIONS: usize = 10;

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
    let tolerance = (word.len() / 3).min(3);
    let letters = letter_set(&word);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= tolerance)
        // An edit adds one letter at most, and removes one at most. This is far cheaper than the distance.
        .filter(|candidate| (letter_set(candidate) ^ letters).count_ones() as usize <= 2 * tolerance)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_ascii_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .min()
        .map(|(_, candidate)| candidate)
}

/// One bit for each letter that a word has, in either case. Other bytes share those bits.
fn letter_set(word: &str) -> u32 {
    word.bytes().fold(0, |set, byte| set | 1 << (byte % 32))
}
