//! The one world that small programs run in. Its robots differ, so that each test goes both ways.

use std::num::NonZeroUsize;

use rbsc_runtime::scene::{Fill, Preset, Region, Scene, Slot, Team};
use rbsc_runtime::value::Direction::{self, East, North, South, West};
use rbsc_runtime::value::{Category, Marker, Material, Part};
use rbsc_runtime::{Cell, Point};

use crate::fuzz::{CasePlan, FuzzCase, Step};

const SIZE: [u32; 3] = [5, 4, 2];

const CELLS: [([i32; 2], Cell); 6] = [
    ([0, 1], Cell::Stack(Material::Heavy, 3)),
    ([2, 2], Cell::Stack(Material::Light, 1)),
    ([2, 0], Cell::Order(Part::Wall)),
    ([3, 3], Cell::Order(Part::Floor)),
    ([3, 1], Cell::Marker(Marker::RedCone)),
    ([0, 3], Cell::Ground),
];

/// Where each robot stands, how it faces, and its starting values of `a` and `b`.
const ROBOTS: [([i32; 2], Direction, [i32; 2]); 8] = [
    ([0, 0], North, [0, 0]),
    ([1, 0], East, [1, -1]),
    ([1, 1], North, [i32::MIN, -1]),
    ([2, 1], West, [-7, 2]),
    ([3, 0], South, [63, 64]),
    ([4, 1], East, [i32::MAX, 63]),
    ([1, 2], South, [Category::Relative.tag(1), 0]),
    ([4, 3], West, [West.value(), West.value() + 1]),
];

impl FuzzCase {
    /// The case in which a small program is checked.
    pub fn of_small_program(source: &str) -> Self {
        let on_ground = |[x, y]: [i32; 2]| Region::point(Point::new(x, y, 0));
        let cells = CELLS.map(|(at, cell)| Fill { region: on_ground(at), cell });
        let robots = ROBOTS.map(|(at, direction, [a, b])| Team {
            region: on_ground(at),
            direction,
            presets: [preset(source, "a", a), preset(source, "b", b)].into_iter().flatten().collect(),
            ..Team::default()
        });
        Self {
            scripts: vec![format!("{source}\n")],
            scene: Scene { cells: cells.into(), robots: robots.into(), ..Scene::new(SIZE) },
            plan: CasePlan {
                threads: NonZeroUsize::MIN,
                eager: false,
                work_limit: None,
                // In the second run, robots that have overrun may get ahead of the tick.
                steps: vec![Step::Run(2), Step::Run(6)],
            },
        }
    }
}

/// The scenario of a finding may set only variables that its script has.
fn preset(source: &str, variable: &str, value: i32) -> Option<Preset> {
    let mut words = source.split(|character: char| !character.is_ascii_alphanumeric());
    words.any(|word| word == variable).then(|| Preset { slot: Slot::Variable(variable.into()), value })
}
