//! Isometric pictures of a world, made without a window. The studio draws the same models in the same colours.

mod color_table;
mod draw_list;
mod error;
mod figure;
mod film;
mod isometric;
mod model;
pub mod palette;
mod solid;
mod sprite;
mod still;
#[cfg(test)]
mod tests;
mod wording;

pub use self::error::PictureError;
pub use self::figure::{Figure, UNFINISHED_WIDTH, WHOLE, cell_figures, robot_figures, terrain_figures};
pub use self::film::Film;
pub use self::model::{Model, ROBOT_HEIGHT};
pub use self::solid::{Face, Solid, SolidColor, bounding_box};
pub use self::sprite::icon;
pub use self::still::png;
