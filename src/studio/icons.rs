//! Small pictures of the things in the world, for buttons and the key.

use eframe::egui::{
    Color32, ColorImage, IconData, Id, Image, TextureFilter, TextureHandle, TextureOptions, Ui, Vec2,
};
use rbsc_picture::{Figure, cell_figures, robot_figures};
use rbsc_runtime::value::Direction;
use rbsc_runtime::{Cell, Point};
use tiny_skia::{FillRule, Mask, PathBuilder, Transform};

const SIDE: u32 = 48;

/// The figures of a cell that stands alone.
pub fn of_cell(cell: Cell) -> Vec<Figure> {
    cell_figures(cell, Point::default(), |_| None).collect()
}

pub fn logo() -> Vec<Figure> {
    robot_figures(Direction::East, None).collect()
}

pub fn image(ui: &Ui, figures: Vec<Figure>, points: f32) -> Image<'static> {
    // A ghost would be too faint on a dark button.
    let opaque = figures.iter().map(|&figure| Figure { is_ghost: false, ..figure });
    cached(ui, Id::unique(&figures), points, || rbsc_picture::icon(opaque, SIDE))
}

/// The icons of the playback controls, which no built-in font has.
#[derive(Clone, Copy, Debug, Hash)]
pub enum PlaybackIcon {
    Play,
    Pause,
    Step,
    Previous,
    StepBack,
    Rewind,
}

impl PlaybackIcon {
    pub fn image(self, ui: &Ui, color: Color32) -> Image<'static> {
        cached(ui, Id::unique(self), 12.0, || self.pixels().unwrap_or_default()).tint(color)
    }

    fn pixels(self) -> Option<Vec<u8>> {
        // From where to where, of 12, each part reaches, and whether it narrows to a point there.
        let parts: &[(f32, f32, bool)] = match self {
            Self::Play => &[(2.0, 11.0, true)],
            Self::Pause => &[(2.0, 5.0, false), (7.0, 10.0, false)],
            Self::Step => &[(1.0, 9.0, true), (9.0, 11.0, false)],
            Self::Previous => &[(10.0, 1.0, true)],
            Self::StepBack => &[(11.0, 3.0, true), (1.0, 3.0, false)],
            Self::Rewind => &[(12.0, 6.0, true), (7.0, 1.0, true), (0.0, 1.5, false)],
        };
        let mut path = PathBuilder::new();
        for &(from, to, is_pointed) in parts {
            let inset = if is_pointed { 5.0 } else { 0.0 };
            path.move_to(from, 1.0);
            [[to, 1.0 + inset], [to, 11.0 - inset], [from, 11.0]]
                .into_iter()
                .for_each(|[x, y]| path.line_to(x, y));
            path.close();
        }
        let (mut mask, scale) = (Mask::new(SIDE, SIDE)?, SIDE as f32 / 12.0);
        mask.fill_path(&path.finish()?, FillRule::Winding, true, Transform::from_scale(scale, scale));
        Some(mask.data().iter().flat_map(|&cover| [cover; 4]).collect())
    }
}

fn cached(ui: &Ui, id: Id, points: f32, pixels: impl FnOnce() -> Vec<u8>) -> Image<'static> {
    let texture = ui.data(|data| data.get_temp::<TextureHandle>(id)).unwrap_or_else(|| {
        let image = ColorImage::from_rgba_premultiplied([SIDE as usize; 2], &pixels());
        let smooth = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
        let texture = ui.ctx().load_texture("icon", image, smooth);
        ui.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    });
    Image::new((texture.id(), Vec2::splat(points)))
}

pub fn of_window() -> IconData {
    IconData { rgba: rbsc_picture::icon(logo(), SIDE), width: SIDE, height: SIDE }
}
