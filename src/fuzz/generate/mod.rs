//! Random cases. A seed always gives the same one.

mod expression;
mod host;

mod plan;
mod profile;
mod random;
mod script;
mod script_state;
mod world;

use profile::PROFILES;
use random::CaseRng;
use rbsc_runtime::scene::{Fill, Region, Scene};
use script::ScriptStyle;
pub(super) use script_state::forge;

use crate::fuzz::FuzzCase;

/// The case of a seed. With `script`, every robot runs that source, and only the rest varies.
pub fn generate(seed: u64, script: Option<&str>) -> FuzzCase {
    let rng = &mut CaseRng::new(seed);
    let profile = &PROFILES[rng.weighted(&PROFILES.map(|profile| profile.weight))];
    let terrain = world::terrain(rng, &profile.side);
    let size = terrain.size();
    let cells: Vec<_> = terrain.contents().collect();
    let scripts = match script {
        Some(script) => vec![script.to_owned()],
        None => (0..1 + rng.weighted(&[80, 15, 5]))
            .map(|index| {
                // Robots that think ahead of the tick should meet others that change the world.
                let only_computes = index > 0 && profile.style == ScriptStyle::Building && rng.percent(50);
                let style = if only_computes { ScriptStyle::Compute } else { profile.style };
                let ops = rng.within(&profile.ops);
                script::script(rng, style, ops, size, &cells)
            })
            .collect(),
    };
    let count = rng.within(&profile.robots);
    let robots = world::robots(rng, &terrain, count, scripts.len());
    let mut plan = plan::plan(rng, profile, &terrain, robots.len() as u32, scripts.len());
    host::add_to_plan(rng, &mut plan, &terrain, robots.len() as u32, scripts.len());
    let cells = cells.into_iter().map(|(point, cell)| Fill { region: Region::point(point), cell }).collect();
    FuzzCase { scripts, scene: Scene { cells, robots, ..Scene::new(size) }, plan }
}
