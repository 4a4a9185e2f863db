//! One moment of a run as a PNG.

use rbsc_runtime::Simulation;
use tiny_skia::Pixmap;

use super::draw_list::DrawList;
use super::error::PictureError;
use super::isometric::IsometricRenderer;

const LARGEST_SIZE: [u32; 2] = [1600, 1200];

/// The bytes of a PNG that shows the world as it is.
pub fn png(simulation: &Simulation) -> Result<Vec<u8>, PictureError> {
    render(&DrawList::of(simulation)).encode_png().map_err(PictureError::Png)
}

pub(super) fn render(draw_list: &DrawList) -> Pixmap {
    IsometricRenderer::new(&[draw_list], LARGEST_SIZE).draw(draw_list)
}
