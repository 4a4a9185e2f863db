//! Deciding whether to try a method that is quick when it works, and wasted when it does not.

/// Failures may waste one part in this many of the work that other methods then have to do.
const WORK_PER_WASTE: i64 = 16;
/// Neither successes nor failures are remembered beyond this much work.
const MEMORY: i64 = 4_096;

/// What a method has lately saved, less what it has wasted.
#[derive(Default)]
pub(super) struct Payoff(i64);

impl Payoff {
    pub fn is_worth_trying(&self) -> bool {
        self.0 >= 0
    }

    /// A success is taken to have saved as much work as it did.
    pub fn note_attempt(&mut self, succeeded: bool, work: u64) {
        self.add(if succeeded { work as i64 } else { -(work as i64) });
    }

    pub fn note_other_method(&mut self, work: u64) {
        self.add(work as i64 / WORK_PER_WASTE + 1);
    }

    fn add(&mut self, work: i64) {
        self.0 = (self.0 + work).clamp(-MEMORY, MEMORY);
    }
}
