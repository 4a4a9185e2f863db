//! The model of everything that can stand in a cell. Each one faces north.

use std::f32::consts::PI;

use rbsc_runtime::MAX_LOAD;
use rbsc_runtime::value::{Direction, Marker};

use super::palette::{EYES, PALLET, RUBBER, SHELL, SOIL};
use super::solid::Solid;

/// The height of a robot without its load.
pub const ROBOT_HEIGHT: f32 = 0.86;
/// The crates of the largest stack.
pub const MAX_CRATES: u8 = 12;

/// What a figure looks like, apart from its colour and direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Model {
    /// A block of earth.
    Ground,
    /// A round column.
    Pillar,
    /// A deck on its beams.
    Floor,
    /// Steps that rise to the north.
    Stair,
    /// A robot with empty hands.
    Robot,
    /// A disc on the ground.
    Halo,
    /// A small disc on the ground.
    Dot,
    /// A box around the whole cell.
    Cage,
    /// One of the five markers.
    Marker(Marker),
    /// A wall that reaches out in each direction whose bit is set.
    Wall(u8),
    /// A pallet with this many crates.
    Stack(u8),
    /// This many units on a robot's head.
    Load(u8),
}

impl Model {
    /// Every model, in the order of [`Model::index`].
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Ground, Self::Pillar, Self::Floor, Self::Stair, Self::Robot, Self::Halo, Self::Dot, Self::Cage]
            .into_iter()
            .chain(Marker::ALL.iter().copied().map(Self::Marker))
            .chain((0..16).map(Self::Wall))
            .chain((1..=MAX_CRATES).map(Self::Stack))
            .chain((1..=MAX_LOAD).map(Self::Load))
    }

    /// A small number that no other model has.
    pub const fn index(self) -> usize {
        (match self {
            Self::Ground => 0,
            Self::Pillar => 1,
            Self::Floor => 2,
            Self::Stair => 3,
            Self::Robot => 4,
            Self::Halo => 5,
            Self::Dot => 6,
            Self::Cage => 7,
            Self::Marker(marker) => 7 + marker as u8,
            Self::Wall(joins) => 13 + joins,
            Self::Stack(crates) => 28 + crates,
            Self::Load(units) => 28 + MAX_CRATES + units,
        }) as usize
    }

    /// The solids that it is made of. They do not overlap.
    pub fn solids(self) -> Vec<Solid> {
        match self {
            Self::Ground => vec![Solid::block(0.5, 0.0, 0.84).painted(SOIL), Solid::block(0.5, 0.84, 1.0)],
            Self::Pillar => vec![column(0.5, 0.0, 0.08).tinted(0.88), column(0.46, 0.08, 1.0)],
            Self::Floor => vec![Solid::block(0.45, 0.0, 0.7).tinted(0.86), Solid::block(0.5, 0.7, 1.0)],
            Self::Stair => (0..4).map(step).collect(),
            Self::Robot => robot(),
            Self::Halo => vec![column(0.64, 0.0, 0.02)],
            Self::Dot => vec![column(0.14, 0.0, 0.05)],
            Self::Cage => vec![Solid::block(0.53, 0.0, 1.03)],
            Self::Marker(kind) => marker(kind),
            Self::Wall(joins) => wall(joins),
            Self::Stack(count) => {
                let pallet = Solid::block(0.46, 0.0, 0.08).painted(PALLET);
                crates(count, 0.42, 0.29, 0.08).chain([pallet]).collect()
            }
            Self::Load(count) => crates(count, 0.25, 0.17, ROBOT_HEIGHT).collect(),
        }
    }
}

fn column(radius: f32, bottom: f32, top: f32) -> Solid {
    Solid::revolved(&[(radius, bottom), (radius, top)], 20)
}

fn step(index: u8) -> Solid {
    let rise = f32::from(index) / 4.0;
    Solid::cuboid([-0.5, rise - 0.5, rise], [0.5, 0.5, rise + 0.25])
}

fn wall(joins: u8) -> Vec<Solid> {
    const HALF: f32 = 0.3;
    let reaches = |direction: Direction| joins & 1 << direction as u8 != 0;
    let reach = |direction| if reaches(direction) { 0.5 } else { HALF };
    let along_y = |south, north| Solid::cuboid([-HALF, south, 0.0], [HALF, north, 1.0]);
    if !reaches(Direction::East) && !reaches(Direction::West) {
        return vec![along_y(-reach(Direction::South), reach(Direction::North))];
    }
    let mut solids =
        vec![Solid::cuboid([-reach(Direction::West), -HALF, 0.0], [reach(Direction::East), HALF, 1.0])];
    solids.extend(reaches(Direction::North).then(|| along_y(HALF, 0.5)));
    solids.extend(reaches(Direction::South).then(|| along_y(-0.5, -HALF)));
    solids
}

/// Crates in layers of four.
fn crates(count: u8, side: f32, height: f32, base: f32) -> impl Iterator<Item = Solid> {
    const GAP: f32 = 0.012;
    (0..count).map(move |index| {
        let [x, y] = [[-side, 0.0], [0.0, 0.0], [-side, -side], [0.0, -side]][usize::from(index % 4)];
        let z = base + f32::from(index / 4) * height;
        Solid::cuboid([x + GAP, y + GAP, z], [x + side - GAP, y + side - GAP, z + height])
    })
}

fn marker(marker: Marker) -> Vec<Solid> {
    match marker {
        Marker::RedCone => {
            vec![
                Solid::block(0.33, 0.0, 0.06).tinted(0.85),
                Solid::revolved(&[(0.29, 0.06), (0.0, 0.88)], 20),
            ]
        }
        Marker::BlueCube => vec![Solid::block(0.26, 0.0, 0.52)],
        Marker::GreenSphere => {
            let latitudes = (0..=10u8).map(|ring| f32::from(ring) * PI / 10.0);
            let profile: Vec<_> =
                latitudes.map(|angle| (0.34 * angle.sin().max(0.0), 0.34 - 0.34 * angle.cos())).collect();
            vec![Solid::revolved(&profile, 20)]
        }
        Marker::YellowDiamond => vec![Solid::revolved(&[(0.0, 0.02), (0.36, 0.47), (0.0, 0.92)], 4)],
        Marker::PurpleCylinder => vec![column(0.25, 0.0, 0.7)],
    }
}

fn robot() -> Vec<Solid> {
    let mut solids = vec![
        Solid::cuboid([-0.23, -0.27, 0.1], [0.23, 0.22, 0.48]),
        Solid::cuboid([-0.28, -0.24, 0.5], [0.28, 0.22, ROBOT_HEIGHT]).painted(SHELL),
        Solid::cuboid([-0.23, 0.22, 0.56], [0.23, 0.25, 0.8]).painted(RUBBER),
        // The blade shows the heading from behind and from above, where the face is hidden.
        Solid::prism(&[[-0.23, 0.22], [0.23, 0.22], [0.0, 0.52]], 0.06, 0.16),
    ];
    for side in [-1.0f32, 1.0] {
        let mirrored = |[x0, y0, z0]: [f32; 3], [x1, y1, z1]: [f32; 3]| {
            Solid::cuboid([(side * x0).min(side * x1), y0, z0], [(side * x0).max(side * x1), y1, z1])
        };
        solids.push(mirrored([0.23, -0.34, 0.0], [0.38, 0.28, 0.2]).painted(RUBBER));
        solids.push(mirrored([0.23, -0.06, 0.31], [0.34, 0.42, 0.42]).tinted(0.92));
        let mut eye = mirrored([0.05, 0.25, 0.62], [0.17, 0.26, 0.75]).painted(EYES);
        eye.faces.iter_mut().for_each(|face| face.has_outline = false);
        solids.push(eye);
    }
    solids
}
