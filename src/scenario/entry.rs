//! A `[[cells]]` entry: boxes of equal cells, or a map.

use rbsc_runtime::scene::{Drawing, Fill};

use super::cells::{CONTENT_KEYS, content, regions};
use super::map::{self, Legend};
use super::mistake::ReadResult;
use super::table::TomlValue;
use crate::source::Span;

const ENTRY_KEYS: &[&str] = &[
    "order", "built", "stack", "marker", "terrain", "material", "units", "map", "layers", "at", "to",
    "every", "hollow",
];

/// What one `[[cells]]` entry holds.
pub(super) enum CellsEntry {
    Boxes(Vec<Fill>),
    Map(Drawing),
}

/// One `[[cells]]` entry, and the span that errors about it point to.
pub(super) fn read(entry: TomlValue, size: [u32; 3], legend: &Legend) -> ReadResult<(CellsEntry, Span)> {
    let table = entry.table(ENTRY_KEYS)?;
    let entry = if let Some(drawing) = table.get("map") {
        table.forbid_beside(CONTENT_KEYS, "map")?;
        table.forbid_beside(&["to", "every", "hollow"], "map")?;
        CellsEntry::Map(map::read(table, drawing, size, legend)?)
    } else {
        table.forbid_without("layers", "map")?;
        let cell = content(table)?;
        CellsEntry::Boxes(regions(table, size)?.into_iter().map(|region| Fill { region, cell }).collect())
    };
    Ok((entry, table.span))
}
