//! Dividing by the strides of a world.

/// A divisor with its reciprocal, which makes a division one multiplication.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Divisor {
    /// For every 32-bit `n`, `n / value` is the high half of `n * reciprocal`.
    pub reciprocal: u64,
    /// The divisor, at least 2.
    pub value: u32,
}

impl Divisor {
    pub(crate) const fn new(value: u32) -> Self {
        Self { reciprocal: u64::MAX / value as u64 + 1, value }
    }

    /// The quotient and the remainder.
    #[inline(always)]
    pub(crate) const fn divide(self, number: u32) -> (u32, u32) {
        let quotient = ((number as u128 * self.reciprocal as u128) >> u64::BITS) as u32;
        (quotient, number - quotient * self.value)
    }
}
