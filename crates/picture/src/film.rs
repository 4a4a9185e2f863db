//! A whole run as an animated GIF, of bounded size however long the run and however large the world.

use std::borrow::Cow;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use rbsc_runtime::Simulation;

use super::color_table::{ColorTable, UNCHANGED};
use super::draw_list::DrawList;
use super::error::PictureError;
use super::isometric::IsometricRenderer;

const LARGEST_SIZE: [u32; 2] = [880, 660];
/// The limits on the number of frames kept. A long run ends with between half as many and that many.
const FEWEST_FRAMES: usize = 8;
const MOST_FRAMES: usize = 160;
/// The figures in all frames together. A crowded world gets fewer frames.
const MOST_FIGURES: usize = 6_000_000;
/// Looking at this many cells takes about as long as drawing a figure.
const CELLS_PER_FIGURE: usize = 64;
/// Times in the format's unit, a hundredth of a second.
const PLAYING_TIME: usize = 1200;
const SHORTEST_DELAY: usize = 6;
const LONGEST_DELAY: usize = 40;
const FINAL_DELAY: u16 = 250;

/// Frames at even intervals of a run whose length is not known beforehand.
pub struct Film {
    frames: Vec<(u64, DrawList)>,
    capacity: usize,
    /// The ticks between two frames. It doubles whenever the film is full.
    interval: u64,
}

impl Film {
    /// A film that opens with this state.
    pub fn new(simulation: &Simulation) -> Self {
        let draw_list = DrawList::of(simulation);
        let cells: usize = draw_list.size.iter().map(|&side| side as usize).product();
        let cost = 1 + draw_list.figures.len() + cells / CELLS_PER_FIGURE;
        let capacity = (MOST_FIGURES / cost).clamp(FEWEST_FRAMES, MOST_FRAMES);
        // Frames that are dropped later are wasted, which matters where each is costly.
        let interval = (MOST_FRAMES / capacity) as u64;
        Self { frames: vec![(simulation.tick(), draw_list)], capacity, interval }
    }

    /// The tick of the next frame.
    pub fn next_tick(&self) -> u64 {
        self.last_tick().saturating_add(self.interval)
    }

    /// Adds a frame, if one is due.
    pub fn record(&mut self, simulation: &Simulation) {
        if simulation.tick() < self.next_tick() {
            return;
        }
        self.frames.push((simulation.tick(), DrawList::of(simulation)));
        if self.frames.len() > self.capacity {
            self.frames = std::mem::take(&mut self.frames).into_iter().step_by(2).collect();
            self.interval *= 2;
        }
    }

    /// The bytes of a GIF that ends with this state, rests there, and starts again.
    pub fn finish(&mut self, simulation: &Simulation) -> Result<Vec<u8>, PictureError> {
        if simulation.tick() != self.last_tick() {
            self.frames.push((simulation.tick(), DrawList::of(simulation)));
        }
        encode(&self.frames.iter().map(|(_, draw_list)| draw_list).collect::<Vec<_>>())
            .map_err(PictureError::Gif)
    }

    fn last_tick(&self) -> u64 {
        self.frames.last().map_or(0, |&(tick, _)| tick)
    }
}

fn encode(draw_lists: &[&DrawList]) -> Result<Vec<u8>, gif::EncodingError> {
    let mut renderer = IsometricRenderer::new(draw_lists, LARGEST_SIZE);
    let last = draw_lists.len() - 1;
    let samples = [0, last / 3, last * 2 / 3, last].map(|index| renderer.draw(draw_lists[index]));
    let (width, height) = (samples[0].width() as u16, samples[0].height() as u16);
    let mut table = ColorTable::of(&samples);
    let mut encoder = Encoder::new(Vec::new(), width, height, &table.bytes())?;
    encoder.set_repeat(Repeat::Infinite)?;

    let delay = (PLAYING_TIME / draw_lists.len()).clamp(SHORTEST_DELAY, LONGEST_DELAY) as u16;
    let mut shown = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    for (index, draw_list) in draw_lists.iter().enumerate() {
        let mut changes = table.indices(&renderer.draw(draw_list));
        for (change, shown) in changes.iter_mut().zip(&mut shown) {
            if *shown == *change {
                *change = UNCHANGED;
            } else {
                *shown = *change;
            }
        }
        let delay = if index == last { FINAL_DELAY } else { delay };
        encoder.write_frame(&Frame { delay, ..cropped(&changes, width.into()) })?;
    }
    encoder.into_inner()
}

/// A frame that covers just the pixels that change.
fn cropped(changes: &[u8], width: usize) -> Frame<'static> {
    let is_change = |&index: &u8| index != UNCHANGED;
    let spans = changes.chunks(width).enumerate().filter_map(|(y, row)| {
        Some([row.iter().position(is_change)?, row.iter().rposition(is_change)?, y, y])
    });
    let [left, right, top, bottom] =
        spans.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1]), a[2], b[3]]).unwrap_or_default();
    let rows = changes.chunks(width).take(bottom + 1).skip(top);
    Frame {
        left: left as u16,
        top: top as u16,
        width: (right + 1 - left) as u16,
        height: (bottom + 1 - top) as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        buffer: Cow::Owned(rows.flat_map(|row| &row[left..=right]).copied().collect()),
        ..Frame::default()
    }
}
