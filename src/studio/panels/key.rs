//! The key: each thing in the world, with the name that scripts know it by.

use eframe::egui::{RichText, Ui};
use rbsc_runtime::Cell;
use rbsc_runtime::value::{Marker, Material, Part};

use crate::studio::icons;

pub fn show(ui: &mut Ui) {
    let stacks = Material::ALL.iter().map(|&material| (Cell::Stack(material, 8), material.name()));
    let orders = Part::ALL.iter().map(|&part| (Cell::Order(part), part.name()));
    let markers = Marker::ALL.iter().map(|&marker| (Cell::Marker(marker), marker.name()));
    ui.columns_const(|[left, right]| {
        stacks.for_each(|it| entry(left, it));
        orders.for_each(|it| entry(right, it));
    });
    markers.for_each(|it| entry(ui, it));
}

fn entry(ui: &mut Ui, (cell, name): (Cell, &str)) {
    ui.horizontal(|ui| {
        ui.add(icons::image(ui, icons::of_cell(cell), 28.0));
        ui.label(RichText::new(name).monospace());
    });
}
