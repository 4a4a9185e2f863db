//! Layers drawn as text: a character for each cell, with north at the top.

use std::collections::BTreeMap;

use rbsc_runtime::Cell;
use rbsc_runtime::scene::Drawing;

use super::cells::{self, CONTENT_KEYS};
use super::table::{Read, Table, Value};
use crate::diagnostic::{Diagnostic, quoted};
use crate::source::Span;

/// Leaves a cell as it is.
const BLANK: char = '.';

/// What the characters of a map stand for.
#[derive(Default)]
pub(super) struct Legend<'a> {
    /// The whole scenario, in which a faulty row is looked up.
    text: &'a str,
    cells: BTreeMap<char, Cell>,
}

impl<'a> Legend<'a> {
    pub fn read(legend: Option<Value>, text: &'a str) -> Read<Self> {
        let mut cells = BTreeMap::new();
        for entry in legend.map(Value::pairs).transpose()?.into_iter().flatten() {
            let symbol =
                entry.key.parse().ok().filter(|&symbol: &char| symbol != BLANK && !symbol.is_whitespace());
            let symbol = symbol.ok_or_else(|| {
                Diagnostic::error(
                    entry.key_span,
                    "a key of `legend` is one character, other than `.` and space",
                )
            })?;
            cells.insert(symbol, cells::content(entry.table(CONTENT_KEYS)?)?);
        }
        Ok(Self { text, cells })
    }

    /// Where a part of a map's text is written. A map with escapes differs from its source, and stands as a whole.
    fn locate(&self, drawing: Value, map: &str, part: &str) -> Span {
        let whole = drawing.span();
        let offset = part.as_ptr().addr() - map.as_ptr().addr();
        let start = self.text[whole].find(map).map(|start| whole.start + start + offset);
        start.map_or(whole, |start| (start..start + part.len()).into())
    }
}

/// What a `[[cells]]` entry with a `map` draws.
pub(super) fn read(table: Table, drawing: Value, size: [u32; 3], legend: &Legend) -> Read<Drawing> {
    let corner = table.optional("at", |at| cells::point(at, size))?.unwrap_or_default();
    let layers =
        table.optional("layers", |layers| layers.number(1..=size[2] as i32 - corner.z))?.unwrap_or(1);
    let map = drawing.text()?;
    let rows = || map.lines().map(str::trim).filter(|row| !row.is_empty());
    let width = rows().next().map_or(0, |row| symbols(row).count());
    let height = rows().count();
    if corner.x as usize + width > size[0] as usize || corner.y as usize + height > size[1] as usize {
        let message = format!("a map of {width} x {height} cells at {corner} leaves the world");
        let hint = format!("`at` is the map's lower left corner, and `size` is {} x {}", size[0], size[1]);
        return Err(Diagnostic::error(drawing.key_span, message).with_hint(hint));
    }

    let mut cells = Vec::new();
    for row in rows() {
        let length = symbols(row).count();
        if length != width {
            let message = format!("this row has {length} cells, but the first has {width}");
            return Err(Diagnostic::error(legend.locate(drawing, map, row), message)
                .with_hint("write `.` for a cell that stays as it is; spaces do not count"));
        }
        for (offset, symbol) in symbols(row) {
            let cell = legend.cells.get(&symbol).copied();
            if cell.is_none() && symbol != BLANK {
                let written = &row[offset..offset + symbol.len_utf8()];
                let message = format!("{} is not in the legend", quoted(written));
                return Err(Diagnostic::error(legend.locate(drawing, map, written), message).with_hint(
                    format!("under `[legend]`, add a line such as `{written:?} = {{ order = \"wall\" }}`"),
                ));
            }
            cells.push(cell);
        }
    }
    Ok(Drawing { corner, layers, width, cells })
}

fn symbols(row: &str) -> impl Iterator<Item = (usize, char)> {
    row.char_indices().filter(|(_, symbol)| !symbol.is_whitespace())
}
