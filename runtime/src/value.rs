//! The values that scripts compute with: 32-bit integers, some of which are tagged constants.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{FromRepr, IntoStaticStr, VariantArray};

/// The top byte of a tagged constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, FromRepr, VariantArray)]
#[repr(u8)]
pub enum Category {
    /// `NONE`, `GROUND`, `LIGHT` and the other materials.
    Material = 0x71,
    /// `PART_NONE`, `PILLAR` and the other parts.
    Part,
    /// What `check` gives.
    CellKind,
    /// `MK_NONE` and the marker shapes.
    Marker,
    /// `FRONT`, `RIGHT`, `BACK` and `LEFT`.
    Relative,
    /// `NORTH`, `EAST`, `SOUTH` and `WEST`.
    Absolute,
}

impl Category {
    /// The constant of this category with the given low value.
    pub const fn tag(self, low: u8) -> i32 {
        (self as i32) << 24 | low as i32
    }

    /// The category and low value of `value`, if it is a tagged constant.
    #[inline]
    pub fn of(value: i32) -> Option<(Self, u8)> {
        let category = Self::from_repr((value >> 24) as u8)?;
        let low = value & 0xFF_FFFF;
        ((low as usize) < category.names().len()).then_some((category, low as u8))
    }

    /// The names of this category's constants, by low value.
    pub const fn names(self) -> &'static [&'static str] {
        match self {
            Self::Material => &["NONE", "GROUND", "LIGHT", "BALANCED", "HEAVY", "TENSILE"],
            Self::Part => &["PART_NONE", "PILLAR", "FLOOR", "WALL", "STAIR"],
            Self::CellKind => &[
                "EMPTY",
                "MATERIAL",
                "ORDER",
                "CONSTRUCTION",
                "BUILT_PILLAR",
                "BUILT_FLOOR",
                "BUILT_WALL",
                "BUILT_STAIR",
                "MARKER",
                "CELL_ROBOT",
                "CELL_SOLID",
            ],
            Self::Marker => &[
                "MK_NONE",
                "MK_RED_CONE",
                "MK_BLUE_CUBE",
                "MK_GREEN_SPHERE",
                "MK_YELLOW_DIAMOND",
                "MK_PURPLE_CYLINDER",
            ],
            Self::Relative => &["FRONT", "RIGHT", "BACK", "LEFT"],
            Self::Absolute => &["NORTH", "EAST", "SOUTH", "WEST"],
        }
    }
}

/// Every tagged constant, with its name.
pub fn constants() -> impl Iterator<Item = (&'static str, i32)> {
    Category::VARIANTS
        .iter()
        .flat_map(|category| category.names().iter().zip(0..).map(|(&name, low)| (name, category.tag(low))))
}

/// A value as `print` shows it: a tagged constant by its name, and any other in decimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PrintedValue(pub i32);

impl fmt::Display for PrintedValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Category::of(self.0) {
            Some((category, low)) => f.pad(category.names()[usize::from(low)]),
            None => self.0.fmt(f),
        }
    }
}

/// Declares an enum whose discriminants are the low values of one category.
macro_rules! tagged {
    ($(#[$doc:meta])* $name:ident in $category:ident { $($(#[$variant_doc:meta])* $variant:ident = $low:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, FromRepr, IntoStaticStr)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        #[repr(u8)]
        pub enum $name {
            $($(#[$variant_doc])* $variant = $low,)*
        }

        impl $name {
            /// Every variant, by rising value.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The constant that a script sees.
            pub const fn value(self) -> i32 {
                Category::$category.tag(self as u8)
            }

            /// The name of that constant, such as `HEAVY`.
            pub const fn name(self) -> &'static str {
                Category::$category.names()[self as usize]
            }

            /// The lower-case word for scenarios and prose, such as `heavy`.
            pub fn word(self) -> &'static str {
                self.into()
            }
        }
    };
}

tagged! {
    /// What robots carry and build with.
    Material in Material {
        /// Timber.
        Light = 2,
        /// Steel.
        Balanced = 3,
        /// Concrete.
        Heavy = 4,
        /// Carbon fibre.
        Tensile = 5,
    }
}

impl Material {
    /// How well a part made of it stands an earthquake.
    pub const fn quake_rating(self) -> u32 {
        match self {
            Self::Light => 25,
            Self::Balanced => 35,
            Self::Heavy => 50,
            Self::Tensile => 40,
        }
    }
}

tagged! {
    /// What an order asks for.
    Part in Part {
        /// Blocks the way.
        Pillar = 1,
        /// Robots stand on it.
        Floor = 2,
        /// Blocks the way.
        Wall = 3,
        /// Robots stand on it.
        Stair = 4,
    }
}

impl Part {
    /// The units of material that finish it.
    pub const fn units(self) -> u8 {
        if matches!(self, Self::Pillar) { 4 } else { 2 }
    }

    /// What finishing it adds to the funds.
    pub const fn reward(self) -> u64 {
        if matches!(self, Self::Pillar) { 100 } else { 50 }
    }
}

tagged! {
    /// A signpost that robots can find and walk through.
    Marker in Marker {
        /// `MK_RED_CONE`.
        RedCone = 1,
        /// `MK_BLUE_CUBE`.
        BlueCube = 2,
        /// `MK_GREEN_SPHERE`.
        GreenSphere = 3,
        /// `MK_YELLOW_DIAMOND`.
        YellowDiamond = 4,
        /// `MK_PURPLE_CYLINDER`.
        PurpleCylinder = 5,
    }
}

tagged! {
    /// What `check` tells a robot.
    CellKind in CellKind {
        /// Nothing.
        Empty = 0,
        /// A stack in reach.
        Material = 1,
        /// An untouched order in reach.
        Order = 2,
        /// A part in reach that has some of its units.
        Construction = 3,
        /// A finished pillar.
        BuiltPillar = 4,
        /// A finished floor.
        BuiltFloor = 5,
        /// A finished wall.
        BuiltWall = 6,
        /// A finished stair.
        BuiltStair = 7,
        /// A marker.
        Marker = 8,
        /// Another robot.
        Robot = 9,
        /// Ground, or the edge of the world.
        Solid = 10,
    }
}

tagged! {
    /// A compass direction, in clockwise order.
    #[derive(Default)]
    Direction in Absolute {
        /// Towards rising y.
        #[default]
        North = 0,
        /// Towards rising x.
        East = 1,
        /// Towards falling y.
        South = 2,
        /// Towards falling x.
        West = 3,
    }
}

impl Direction {
    /// The direction that many quarter turns clockwise from north.
    #[inline]
    pub const fn from_quarters(quarters: u8) -> Self {
        match quarters % 4 {
            0 => Self::North,
            1 => Self::East,
            2 => Self::South,
            _ => Self::West,
        }
    }

    /// This direction after some quarter turns clockwise.
    #[inline]
    pub const fn turned(self, quarters: u8) -> Self {
        Self::from_quarters(self as u8 + quarters % 4)
    }

    /// The direction that `value` means to a robot that faces this way, if it is one.
    #[inline]
    pub fn resolve(self, value: i32) -> Option<Self> {
        match Category::of(value)? {
            (Category::Relative, quarters) => Some(self.turned(quarters)),
            (Category::Absolute, quarters) => Some(Self::from_quarters(quarters)),
            _ => None,
        }
    }
}

/// How a robot's last `go` ended. Scripts see plain numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[repr(i8)]
pub enum GoResult {
    /// It had no target, or the way was blocked.
    Failed = -1,
    /// No `go` has run since the target was set.
    #[default]
    None = 0,
    /// It made one move.
    Moved = 1,
    /// It was at its destination already.
    Arrived = 2,
}
