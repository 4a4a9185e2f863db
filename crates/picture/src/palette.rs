//! The colours and the light that pictures and the studio share.

use rbsc_runtime::value::{Marker, Material, Part};

/// Red, green and blue, in sRGB.
pub type Color = [u8; 3];

/// What lies behind the site.
pub(crate) const SKY: Color = [238, 244, 250];
/// The top of the ground.
pub const GRASS: Color = [166, 205, 140];
/// The sides of the ground.
pub const SOIL: Color = [176, 138, 104];
/// A robot's body.
pub const ROBOT: Color = [255, 118, 38];
/// A robot's head.
pub(crate) const SHELL: Color = [252, 252, 255];
/// A robot's tracks and visor.
pub(crate) const RUBBER: Color = [44, 50, 64];
/// A robot's eyes.
pub(crate) const EYES: Color = [120, 245, 255];
/// The pallet under a stack.
pub(crate) const PALLET: Color = [128, 96, 68];

/// The direction of the sun, of length 1.
pub const SUN: [f32; 3] = [-0.42, -0.30, 0.856];
/// The brightness of a face that the sun grazes.
pub const AMBIENT: f32 = 0.80;
/// What the sun adds to a face that looks straight at it.
pub const SUNLIGHT: f32 = 0.235;
/// The brightness of an outline, relative to its face.
pub const OUTLINE: f32 = 0.80;
/// The brightness of a grid line, relative to the grass.
pub const GRID: f32 = 0.93;
/// The brightness of the ground in a shadow.
pub const SHADOW: f32 = 0.83;
/// How much the face of an order hides what is behind it.
pub const GHOST_OPACITY: f32 = 0.44;
/// The same for its outline.
pub const GHOST_OUTLINE_OPACITY: f32 = 0.85;

/// Timber, steel, concrete and carbon fibre.
pub(crate) const fn material(material: Material) -> Color {
    match material {
        Material::Light => [236, 184, 108],
        Material::Balanced => [104, 140, 184],
        Material::Heavy => [216, 213, 206],
        Material::Tensile => [94, 86, 116],
    }
}

/// The ghost of an order.
pub(crate) const fn order(part: Part) -> Color {
    match part {
        Part::Pillar => [164, 132, 255],
        Part::Floor => [150, 232, 255],
        Part::Wall => [84, 168, 255],
        Part::Stair => [255, 136, 228],
    }
}

/// The colour in a marker's name.
pub(crate) const fn marker(marker: Marker) -> Color {
    match marker {
        Marker::RedCone => [236, 52, 58],
        Marker::BlueCube => [44, 104, 245],
        Marker::GreenSphere => [22, 176, 78],
        Marker::YellowDiamond => [255, 216, 32],
        Marker::PurpleCylinder => [166, 72, 226],
    }
}

/// How bright a face with this normal is.
pub(crate) fn brightness(normal: [f32; 3]) -> f32 {
    AMBIENT + SUNLIGHT * normal.iter().zip(SUN).map(|(normal, sun)| normal * sun).sum::<f32>()
}

/// A colour made brighter or darker.
pub(crate) fn shaded(color: Color, brightness: f32) -> Color {
    color.map(|channel| (f32::from(channel) * brightness).round() as u8)
}
