//! The random choices that generators make.

use std::ops::RangeInclusive;

use rbsc_runtime::Point;

pub(super) struct CaseRng(fastrand::Rng);

impl CaseRng {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn percent(&mut self, chance: u32) -> bool {
        self.below(100) < chance
    }

    pub fn below(&mut self, bound: u32) -> u32 {
        self.0.u32(..bound)
    }

    pub fn within(&mut self, range: &RangeInclusive<u32>) -> u32 {
        self.0.u32(range.clone())
    }

    pub fn signed(&mut self, range: RangeInclusive<i32>) -> i32 {
        self.0.i32(range)
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u32) as usize]
    }

    /// An index, each as likely as its weight says.
    pub fn weighted(&mut self, weights: &[u32]) -> usize {
        let drawn = self.below(weights.iter().sum());
        let mut sum = 0;
        let passed = weights.iter().take_while(|&weight| {
            sum += weight;
            sum <= drawn
        });
        passed.count()
    }

    /// Drops some weights and raises others. Cases that each do a few things a lot reach states that an
    /// even mix never does (Groce et al., "Swarm Testing"). The first weight is never dropped.
    pub fn skew<const N: usize>(&mut self, weights: [u32; N]) -> [u32; N] {
        let mut skewed = weights.map(|weight| weight * self.pick(&[0, 1, 1, 1, 2, 4]));
        skewed[0] = skewed[0].max(1);
        skewed
    }

    /// A point inside a box.
    pub fn point(&mut self, size: [u32; 3]) -> Point {
        size.map(|length| self.below(length) as i32).into()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.0.shuffle(items);
    }
}
