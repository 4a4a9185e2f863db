//! Random plans: runs of all lengths, with edits between them.

use std::num::NonZeroUsize;

use rbsc_runtime::{Cell, Point, Terrain};

use crate::fuzz::generate::{Dice, Theme, world};
use crate::fuzz::{Plan, Step};

pub(super) fn plan(dice: &mut Dice, theme: &Theme, terrain: &Terrain, robots: u32, scripts: usize) -> Plan {
    let filled: Vec<_> = terrain.contents().map(|(point, _)| point).collect();
    let (mut steps, mut left) = (Vec::new(), dice.within(&theme.ticks));
    let longest = dice.pick(&[4, 20, left, left, 4 * left]).max(left / 16);
    let edit_chance = dice.pick(&[0, 0, 20, 60]);
    let build_chance =
        if (1..8).contains(&terrain.contents().filter_map(|(_, cell)| cell.unfinished()).count()) {
            60
        } else {
            5
        };
    while left > 0 {
        let ticks = dice.within(&(1..=longest)).min(left);
        left -= ticks;
        steps.push(if dice.percent(build_chance) {
            Step::Build(ticks.into())
        } else {
            Step::Run(ticks.into())
        });
        while left > 0 && dice.percent(edit_chance) {
            steps.push(match dice.weighted(&[6, 6, 3, 1, 2, 4, 4]) {
                0 if !filled.is_empty() => Step::SetCell(dice.pick(&filled), Cell::Empty),
                0 | 1 => {
                    let point = dice.point(terrain.size());
                    Step::SetCell(Point { z: dice.pick(&[0, point.z]), ..point }, world::cell(dice))
                }
                2 => {
                    let first = dice.below(robots);
                    Step::Apply(
                        first..dice.within(&(first + 1..=robots)),
                        dice.below(scripts as u32) as usize,
                    )
                }
                3 => Step::Remove(dice.below(robots)),
                4 => Step::Snapshot,
                5 => Step::Resume,
                _ => Step::Forge(dice.below(robots), dice.below(u32::MAX).into()),
            });
        }
    }
    // Starting threads costs as much as a small case does.
    let more_threads = if robots > 1 && dice.percent(15) { 1 + dice.below(3) } else { 0 };
    Plan {
        threads: NonZeroUsize::MIN.saturating_add(more_threads as usize),
        eager: dice.percent(if more_threads > 0 { 80 } else { 50 }),
        work_limit: Some(theme.work_limit),
        steps,
    }
}
