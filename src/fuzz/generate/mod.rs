//! Random cases. A seed always gives the same one.

mod dice;
mod expression;
mod host;
mod machine;
mod plan;
mod script;
mod world;

use std::ops::RangeInclusive;

use rbsc_runtime::scene::Fill;
use rbsc_runtime::scene::Region;
use rbsc_runtime::scene::Scene;

use crate::fuzz::Case;
use dice::Dice;
pub(super) use machine::forge;
use script::Style;

/// A kind of case, with the ranges that its sizes are drawn from.
struct Theme {
    /// Its share of the cases.
    weight: u32,
    style: Style,
    /// The ops of a script, roughly.
    ops: RangeInclusive<u32>,
    /// The cells along x and y.
    side: RangeInclusive<u32>,
    robots: RangeInclusive<u32>,
    ticks: RangeInclusive<u32>,
    work_limit: u64,
}

const THEMES: [Theme; 7] = [
    // Loops that use up the budget.
    Theme {
        weight: 300,
        style: Style::Compute,
        ops: 6..=60,
        side: 1..=6,
        robots: 1..=4,
        ticks: 8..=120,
        work_limit: 60_000,
    },
    // A bit of everything.
    Theme {
        weight: 330,
        style: Style::Mixed,
        ops: 6..=70,
        side: 2..=12,
        robots: 1..=10,
        ticks: 20..=150,
        work_limit: 80_000,
    },
    // Crowded building sites.
    Theme {
        weight: 250,
        style: Style::Errands,
        ops: 15..=50,
        side: 3..=20,
        robots: 2..=30,
        ticks: 40..=250,
        work_limit: 200_000,
    },
    // Long walks, in worlds wider than a machine word has bits.
    Theme {
        weight: 30,
        style: Style::Errands,
        ops: 15..=50,
        side: 20..=140,
        robots: 4..=60,
        ticks: 60..=300,
        work_limit: 5_000_000,
    },
    // Swarms, which is where most robot-ticks are run.
    Theme {
        weight: 72,
        style: Style::Brisk,
        ops: 4..=36,
        side: 30..=70,
        robots: 400..=1500,
        ticks: 120..=300,
        work_limit: 4_000_000,
    },
    // Long programs.
    Theme {
        weight: 17,
        style: Style::Mixed,
        ops: 100..=400,
        side: 2..=12,
        robots: 1..=10,
        ticks: 50..=200,
        work_limit: 200_000,
    },
    // Programs near the limits.
    Theme {
        weight: 1,
        style: Style::Compute,
        ops: 1000..=3400,
        side: 2..=12,
        robots: 2..=10,
        ticks: 50..=200,
        work_limit: 500_000,
    },
];

/// The case of a seed. With `script`, every robot runs that source, and only the rest varies.
pub fn generate(seed: u64, script: Option<&str>) -> Case {
    let dice = &mut Dice::new(seed);
    let theme = &THEMES[dice.weighted(&THEMES.map(|theme| theme.weight))];
    let terrain = world::terrain(dice, &theme.side);
    let (size, cells): (_, Vec<_>) = (terrain.size(), terrain.contents().collect());
    let scripts = match script {
        Some(script) => vec![script.to_owned()],
        None => (0..1 + dice.weighted(&[80, 15, 5]))
            .map(|index| {
                // Robots that think ahead of the tick should meet others that change the world.
                let is_thinker = index > 0 && theme.style == Style::Errands && dice.percent(50);
                let (style, ops) =
                    (if is_thinker { Style::Compute } else { theme.style }, dice.within(&theme.ops));
                script::script(dice, style, ops, size, &cells)
            })
            .collect(),
    };
    let count = dice.within(&theme.robots);
    let robots = world::robots(dice, &terrain, count, scripts.len());
    let mut plan = plan::plan(dice, theme, &terrain, robots.len() as u32, scripts.len());
    host::add_to_plan(dice, &mut plan, &terrain, robots.len() as u32, scripts.len());
    let cells = cells.into_iter().map(|(point, cell)| Fill { region: Region::point(point), cell }).collect();
    Case { scripts, scene: Scene { cells, robots, ..Scene::new(size) }, plan }
}
