//! How a run has ended.

/// Why a run has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Ending {
    /// The last order is built.
    Built,
    /// Every robot sleeps.
    Asleep,
    /// The ticks that were asked for have run.
    Ticks,
    /// It is proved that nothing new can ever happen.
    Stuck,
    /// Orders are left, and nothing has been built for as long as the run was told to wait.
    Stalled,
    /// It has reached its tick limit.
    Limit,
    /// A signal has come, or nobody can read the output any more.
    Interrupted,
}

impl Ending {
    /// Its name in lower case.
    pub fn word(self) -> &'static str {
        self.into()
    }

    /// Whether the run has ended before it had done what it was started for.
    pub fn is_premature(self) -> bool {
        !matches!(self, Self::Built | Self::Asleep | Self::Ticks)
    }
}
