//! The keys that say where something is, and what a cell holds.

use std::num::NonZeroU32;

use rbsc_runtime::scene::Drawing;
use rbsc_runtime::scene::Fill;
use rbsc_runtime::scene::Region;
use rbsc_runtime::value::{Marker, Material, Part};
use rbsc_runtime::{Cell, Point};

use super::map::{self, Legend};
use super::table::{Read, Table, Value};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// The keys of a cell's content. The first [`KINDS`] of them exclude each other.
pub(super) const CONTENT_KEYS: &[&str] =
    &["order", "built", "stack", "marker", "terrain", "material", "units"];
const KINDS: usize = 5;

const ENTRY_KEYS: &[&str] = &[
    "order", "built", "stack", "marker", "terrain", "material", "units", "map", "layers", "at", "to",
    "every", "hollow",
];

pub(super) const DEFAULT_MATERIAL: Material = Material::Light;
pub(super) const DEFAULT_UNITS: u16 = 4;

/// What one `[[cells]]` entry holds.
pub(super) enum Entry {
    Boxes(Vec<Fill>),
    Map(Drawing),
}

/// One `[[cells]]` entry, and the place that stands for it.
pub(super) fn entry(entry: Value, size: [u32; 3], legend: &Legend) -> Read<(Entry, Span)> {
    let table = entry.table(ENTRY_KEYS)?;
    let entry = if let Some(drawing) = table.get("map") {
        table.forbid(CONTENT_KEYS, "does not go with `map`")?;
        table.forbid(&["to", "every", "hollow"], "does not go with `map`")?;
        Entry::Map(map::read(table, drawing, size, legend)?)
    } else {
        table.forbid(&["layers"], "only goes with `map`")?;
        let cell = content(table)?;
        Entry::Boxes(regions(table, size)?.into_iter().map(|region| Fill { region, cell }).collect())
    };
    Ok((entry, table.span))
}

pub(super) fn content(table: Table) -> Read<Cell> {
    let mut kinds = CONTENT_KEYS[..KINDS].iter().filter_map(|&key| Some((key, table.get(key)?)));
    let Some((kind, value)) = kinds.next() else {
        return Err(Diagnostic::error(table.span, "this entry does not say what its cells hold")
            .with_hint(format!("give one of `{}`", CONTENT_KEYS[..KINDS].join("`, `"))));
    };
    if let Some((other, second)) = kinds.next() {
        return Err(Diagnostic::error(
            second.key_span,
            format!("an entry cannot be both `{kind}` and `{other}`"),
        )
        .with_hint("give each its own entry"));
    }
    let cell = match kind {
        "order" => Cell::Order(part(value)?),
        "built" => {
            Cell::Built(part(value)?, table.optional("material", material)?.unwrap_or(DEFAULT_MATERIAL))
        }
        "stack" => {
            let units = table.optional("units", |units| units.number(1..=u16::MAX))?;
            Cell::Stack(material(value)?, units.unwrap_or(DEFAULT_UNITS))
        }
        "marker" => Cell::Marker(value.choice(Marker::ALL, Marker::word)?),
        _ => value.choice(&[Cell::Ground, Cell::Empty], |cell| {
            if cell == Cell::Ground { "ground" } else { "empty" }
        })?,
    };
    for (key, owner) in [("material", "built"), ("units", "stack")] {
        if kind != owner && table.get(key).is_some() {
            table.forbid(&[key], &format!("only goes with `{owner}`"))?;
        }
    }
    Ok(cell)
}

fn part(value: Value) -> Read<Part> {
    value.choice(Part::ALL, Part::word)
}

fn material(value: Value) -> Read<Material> {
    value.choice(Material::ALL, Material::word)
}

/// The cells that `at`, `to`, `every` and `hollow` describe.
fn regions(table: Table, size: [u32; 3]) -> Read<Vec<Region>> {
    let whole = region(table, size)?;
    Ok(if table.optional("hollow", Value::flag)? == Some(true) { sides(whole) } else { vec![whole] })
}

/// The box that `at`, `to` and `every` describe.
pub(super) fn region(table: Table, size: [u32; 3]) -> Read<Region> {
    let at = point(table.required("at", "[1, 1, 0]")?, size)?;
    let mut region = Region::point(at);
    if let Some(value) = table.get("to") {
        region.to = point(value, size)?;
        if region.to.x < at.x || region.to.y < at.y || region.to.z < at.z {
            return Err(value.error(format!("`to` is below `at`, which is {at}")).with_hint(
                "`at` is the corner with the lowest x, y and z, and `to` the one with the highest",
            ));
        }
    }
    if let Some(every) = table.optional("every", |every| every.axes(1))? {
        region.every = every.map(|stride| NonZeroU32::new(stride).unwrap_or(NonZeroU32::MIN));
    }
    Ok(region)
}

/// A point inside `size`.
pub(super) fn point(value: Value, size: [u32; 3]) -> Read<Point> {
    let coordinates = value.axes(0)?;
    let point = Point::from(coordinates.map(u32::cast_signed));
    match (0..3).find(|&axis| coordinates[axis] >= size[axis]) {
        Some(axis) => Err(value.error(format!("{point} is outside the world")).with_hint(format!(
            "with this `size`, {} goes from 0 to {}",
            ["x", "y", "z"][axis],
            size[axis] - 1
        ))),
        None => Ok(point),
    }
}

/// The four upright sides of a box.
fn sides(whole: Region) -> Vec<Region> {
    let Region { at, to, every } = whole;
    // With a stride, the last cells can fall short of `to`.
    let last = |at: i32, axis: usize| at + (whole.counts()[axis] as i32 - 1) * every[axis].get() as i32;
    vec![
        Region { to: Point { y: at.y, ..to }, ..whole },
        Region { at: Point { y: last(at.y, 1), ..at }, ..whole },
        Region { to: Point { x: at.x, ..to }, ..whole },
        Region { at: Point { x: last(at.x, 0), ..at }, ..whole },
    ]
}
