//! Random plans: runs of all lengths, with edits between them.

use std::num::NonZeroUsize;

use rbsc_runtime::{Cell, Point, Terrain};

use crate::fuzz::generate::profile::CaseProfile;
use crate::fuzz::generate::{CaseRng, world};
use crate::fuzz::{CasePlan, Step};

pub(super) fn plan(
    rng: &mut CaseRng,
    profile: &CaseProfile,
    terrain: &Terrain,
    robots: u32,
    scripts: usize,
) -> CasePlan {
    let filled: Vec<_> = terrain.contents().map(|(point, _)| point).collect();
    let mut steps = Vec::new();
    let mut left = rng.within(&profile.ticks);
    let longest = rng.pick(&[4, 20, left, left, 4 * left]).max(left / 16);
    let edit_chance = rng.pick(&[0, 0, 20, 60]);
    let orders = terrain.contents().filter_map(|(_, cell)| cell.unfinished()).count();
    let build_chance = if (1..8).contains(&orders) { 60 } else { 5 };
    while left > 0 {
        let ticks = rng.within(&(1..=longest)).min(left);
        left -= ticks;
        steps.push(if rng.percent(build_chance) {
            Step::Build(ticks.into())
        } else {
            Step::Run(ticks.into())
        });
        while left > 0 && rng.percent(edit_chance) {
            steps.push(match rng.weighted(&[6, 6, 3, 1, 2, 4, 4]) {
                0 if !filled.is_empty() => Step::SetCell(rng.pick(&filled), Cell::Empty),
                0 | 1 => {
                    let point = rng.point(terrain.size());
                    Step::SetCell(Point { z: rng.pick(&[0, point.z]), ..point }, world::cell(rng))
                }
                2 => {
                    let first = rng.below(robots);
                    Step::Apply(first..rng.within(&(first + 1..=robots)), rng.below(scripts as u32) as usize)
                }
                3 => Step::Remove(rng.below(robots)),
                4 => Step::Snapshot,
                5 => Step::Resume,
                _ => Step::Forge(rng.below(robots), rng.below(u32::MAX).into()),
            });
        }
    }
    // Starting threads costs as much as a small case does.
    let more_threads =
        if robots > 1 && rng.percent(if robots > 8 { 40 } else { 15 }) { 1 + rng.below(5) } else { 0 };
    CasePlan {
        threads: NonZeroUsize::MIN.saturating_add(more_threads as usize),
        eager: rng.percent(if more_threads > 0 { 80 } else { 50 }),
        work_limit: Some(profile.work_limit),
        steps,
    }
}
