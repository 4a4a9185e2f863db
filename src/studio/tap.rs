//! Sliders miss a press that ends within its frame, as a tap on a touchpad does.

use eframe::egui::{Response, Sense, remap_clamp};

/// Where such a tap was on a slider, from 0 at its left or bottom to 1.
pub fn on_slider(slider: &Response) -> Option<f64> {
    let tap = slider.interact(Sense::CLICK);
    let pointer = tap.interact_pointer_pos().filter(|_| tap.clicked() && !slider.changed())?;
    // The handle's middle stops short of the ends.
    let rail = slider.rect.shrink(slider.rect.size().min_elem() * 0.4);
    Some(f64::from(if rail.width() > rail.height() {
        remap_clamp(pointer.x, rail.x_range(), 0.0..=1.0)
    } else {
        remap_clamp(pointer.y, rail.y_range(), 1.0..=0.0)
    }))
}
