//! Counts in words.

/// A count with its noun, such as `1 tick` or `2,000 ticks`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}
