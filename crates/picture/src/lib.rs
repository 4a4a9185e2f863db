//! Isometric pictures of a world, made without a window. The studio draws the same shapes in the same colours.

mod color_table;
pub mod figure;
mod film;
mod isometric;
pub mod palette;
mod scene;
pub mod shape;
pub mod solid;
mod sprite;

use std::io;

use rbsc_runtime::Simulation;

pub use film::Film;
pub use sprite::icon;

use isometric::Easel;
use scene::Scene;

const LARGEST_PNG: [u32; 2] = [1600, 1200];

/// The bytes of a PNG that shows the world as it is.
pub fn png(simulation: &Simulation) -> io::Result<Vec<u8>> {
    let scene = Scene::of(simulation);
    Easel::new(&[&scene], LARGEST_PNG).draw(&scene).encode_png().map_err(io::Error::other)
}
