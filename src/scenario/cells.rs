//! The keys that say where something is, and what a cell holds.

use std::num::NonZeroU32;

use rbsc_runtime::scene::Region;
use rbsc_runtime::value::{Marker, Material, Part};
use rbsc_runtime::{Cell, Point};

use super::mistake::{ReadResult, ScenarioMistakeKind};
use super::table::{TomlTable, TomlValue};

/// The keys of a cell's content. The first [`KINDS`] of them exclude each other.
pub(super) const CONTENT_KEYS: &[&str] =
    &["order", "built", "stack", "marker", "terrain", "material", "units"];
const KINDS: usize = 5;

const DEFAULT_MATERIAL: Material = Material::Light;
const DEFAULT_UNITS: u16 = 4;

pub(super) fn content(table: TomlTable) -> ReadResult<Cell> {
    let mut kinds = CONTENT_KEYS[..KINDS].iter().filter_map(|&key| Some((key, table.get(key)?)));
    let Some((kind, value)) = kinds.next() else {
        return Err(ScenarioMistakeKind::NoContent { keys: &CONTENT_KEYS[..KINDS] }.at(table.span));
    };
    if let Some((second, value)) = kinds.next() {
        return Err(ScenarioMistakeKind::TwoContents { first: kind, second }.at(value.key_span));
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
        if kind != owner {
            table.forbid_without(key, owner)?;
        }
    }
    Ok(cell)
}

fn part(value: TomlValue) -> ReadResult<Part> {
    value.choice(Part::ALL, Part::word)
}

fn material(value: TomlValue) -> ReadResult<Material> {
    value.choice(Material::ALL, Material::word)
}

/// The cells that `at`, `to`, `every` and `hollow` describe.
pub(super) fn regions(table: TomlTable, size: [u32; 3]) -> ReadResult<Vec<Region>> {
    let whole = region(table, size)?;
    Ok(if table.optional("hollow", TomlValue::flag)? == Some(true) { sides(whole) } else { vec![whole] })
}

/// The box that `at`, `to` and `every` describe.
pub(super) fn region(table: TomlTable, size: [u32; 3]) -> ReadResult<Region> {
    let at = point(table.required("at", "[1, 1, 0]")?, size)?;
    let mut region = Region::point(at);
    if let Some(value) = table.get("to") {
        region.to = point(value, size)?;
        if region.to.x < at.x || region.to.y < at.y || region.to.z < at.z {
            return Err(ScenarioMistakeKind::ToBelowAt { at }.at(value.span()));
        }
    }
    if let Some(every) = table.optional("every", |every| every.axes(1))? {
        region.every = every.map(|stride| NonZeroU32::new(stride).unwrap_or(NonZeroU32::MIN));
    }
    Ok(region)
}

/// A point inside `size`.
pub(super) fn point(value: TomlValue, size: [u32; 3]) -> ReadResult<Point> {
    let coordinates = value.axes(0)?;
    let point = Point::from(coordinates.map(u32::cast_signed));
    match (0..3).find(|&axis| coordinates[axis] >= size[axis]) {
        Some(axis) => {
            Err(ScenarioMistakeKind::OutsideWorld { point, axis, length: size[axis] }.at(value.span()))
        }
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
