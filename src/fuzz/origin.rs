//! Where the cases of a campaign come from.

use crate::fuzz::{FuzzCase, SmallProgram, generate};

/// All that it takes to make a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CaseOrigin {
    /// The seed of a random case.
    Seed(u64),
    /// An enumerated program.
    Small(SmallProgram),
}

impl CaseOrigin {
    /// Its case. With `script`, every robot of a random case runs that source.
    pub fn case(&self, script: Option<&str>) -> FuzzCase {
        match self {
            Self::Seed(seed) => generate(*seed, script),
            Self::Small(program) => FuzzCase::of_small_program(&program.source),
        }
    }

    /// The seed, if the case is a random one.
    pub fn seed(&self) -> Option<u64> {
        if let Self::Seed(seed) = *self { Some(seed) } else { None }
    }

    /// What the folder of its finding is called.
    pub(super) fn folder_name(&self) -> String {
        match self {
            Self::Seed(seed) => format!("seed-{seed}"),
            Self::Small(program) => format!("small-{}", program.family),
        }
    }

    /// All of both kinds, with `ratio` small programs before each random case for as long as both last.
    /// So a campaign that is cut short has checked some of each.
    pub fn interleave(
        seeds: impl Iterator<Item = u64>,
        programs: impl Iterator<Item = SmallProgram>,
        ratio: u64,
    ) -> impl Iterator<Item = Self> {
        let (mut random, mut small) = (seeds.map(Self::Seed).fuse(), programs.map(Self::Small).fuse());
        (0..=ratio).cycle().map_while(move |turn| {
            if turn < ratio {
                small.next().or_else(|| random.next())
            } else {
                random.next().or_else(|| small.next())
            }
        })
    }
}
