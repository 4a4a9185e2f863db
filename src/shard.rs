//! Splitting numbered work among processes or machines.

use std::str::FromStr;

/// One of several shares that together hold each item once. It is written `I/N`, with `I` from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    first: u32,
    stride: u32,
}

impl Shard {
    /// Its items among `0..count`. Shares take turns, so that they are alike in cost.
    pub fn indices(self, count: u64) -> impl Iterator<Item = u64> {
        (self.first.into()..count).step_by(self.stride as usize)
    }

    /// The number of its items among `0..count`.
    pub fn share_of(self, count: u64) -> u64 {
        count.saturating_sub(self.first.into()).div_ceil(self.stride.into())
    }
}

/// All of the work.
impl Default for Shard {
    fn default() -> Self {
        Self { first: 0, stride: 1 }
    }
}

/// A text that is not `I/N` with `I` from 1 to `N`.
#[derive(Debug, thiserror::Error)]
pub struct InvalidShard;

impl FromStr for Shard {
    type Err = InvalidShard;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |digits: &str| digits.trim().parse().ok();
        match text.split_once('/').and_then(|(index, count)| number(index).zip(number(count))) {
            Some((index, stride)) if (1..=stride).contains(&index) => Ok(Self { first: index - 1, stride }),
            _ => Err(InvalidShard),
        }
    }
}
