//! One table of colours for a whole GIF, so that what stands still neither flickers nor takes up space.

use std::cmp::Reverse;
use std::collections::HashMap;

use tiny_skia::Pixmap;

use super::palette::Color;

/// The index of a transparent pixel, which lets the frame before it show. No colour has it.
pub(super) const UNCHANGED: u8 = u8::MAX;

pub(super) struct ColorTable {
    colors: Vec<Color>,
    nearest: HashMap<Color, u8>,
}

impl ColorTable {
    /// Takes the commonest colours that differ enough. Flat faces thus keep theirs exactly.
    pub fn of(samples: &[Pixmap]) -> Self {
        let mut counts = HashMap::<Color, usize>::new();
        for (color, length) in samples.iter().flat_map(runs) {
            *counts.entry(color).or_default() += length;
        }
        let mut by_count: Vec<_> = counts.into_iter().collect();
        by_count.sort_unstable_by_key(|&(color, count)| (Reverse(count), color));
        let spread = |least_distance| {
            let mut colors = Vec::new();
            for &(color, _) in &by_count {
                if colors.iter().all(|&chosen| distance(chosen, color) >= least_distance) {
                    colors.push(color);
                }
                if colors.len() > usize::from(UNCHANGED) {
                    return None;
                }
            }
            Some(colors)
        };
        let colors = (4..).find_map(|steps| spread(steps * steps)).unwrap_or_default();
        Self { colors, nearest: HashMap::new() }
    }

    /// The table as a GIF holds it.
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = self.colors.concat();
        bytes.resize(3 * (usize::from(UNCHANGED) + 1), 0);
        bytes
    }

    /// The index of the nearest colour for each pixel.
    pub fn indices(&mut self, picture: &Pixmap) -> Vec<u8> {
        let mut indices = Vec::with_capacity(picture.pixels().len());
        for (color, length) in runs(picture) {
            let index = *self.nearest.entry(color).or_insert_with(|| {
                let candidates = self.colors.iter().zip(0..=UNCHANGED);
                candidates.min_by_key(|&(&other, _)| distance(other, color)).map_or(0, |(_, index)| index)
            });
            indices.resize(indices.len() + length, index);
        }
        indices
    }
}

/// Each stretch of equal pixels in an opaque picture.
fn runs(picture: &Pixmap) -> impl Iterator<Item = (Color, usize)> {
    let runs = picture.data().as_chunks::<4>().0.chunk_by(|a, b| a == b);
    runs.map(|run| ([run[0][0], run[0][1], run[0][2]], run.len()))
}

/// The square of the distance between two colours.
fn distance(a: Color, b: Color) -> u32 {
    a.iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
