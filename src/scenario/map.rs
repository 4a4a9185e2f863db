//! Layers drawn as text: a character for each cell, with north at the top.

use std::collections::BTreeMap;

use rbsc_runtime::scene::{Fill, Region};
use rbsc_runtime::{Cell, Point};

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

/// What a `[[cells]]` entry with a `map` fills.
pub(super) fn fills(table: Table, drawing: Value, size: [u32; 3], legend: &Legend) -> Read<Vec<Fill>> {
    let corner = table.optional("at", |at| cells::point(at, size))?.unwrap_or_default();
    let layers =
        table.optional("layers", |layers| layers.number(1..=size[2] as i32 - corner.z))?.unwrap_or(1);
    let map = drawing.text()?;
    let rows: Vec<_> = map.lines().map(str::trim).filter(|row| !row.is_empty()).collect();
    let width = rows.first().map_or(0, |row| symbols(row).count());
    if corner.x as usize + width > size[0] as usize || corner.y as usize + rows.len() > size[1] as usize {
        let message = format!("a map of {width} x {} cells at {corner} leaves the world", rows.len());
        let hint = format!("`at` is the map's lower left corner, and `size` is {} x {}", size[0], size[1]);
        return Err(Diagnostic::error(drawing.key_span, message).with_hint(hint));
    }

    let mut fills: Vec<Fill> = Vec::new();
    for (&row, y) in rows.iter().zip((corner.y..corner.y + rows.len() as i32).rev()) {
        let length = symbols(row).count();
        if length != width {
            let message = format!("this row has {length} cells, but the first has {width}");
            return Err(Diagnostic::error(legend.locate(drawing, map, row), message)
                .with_hint("write `.` for a cell that stays as it is; spaces do not count"));
        }
        for ((offset, symbol), x) in symbols(row).zip(corner.x..).filter(|&((_, symbol), _)| symbol != BLANK)
        {
            let Some(&cell) = legend.cells.get(&symbol) else {
                let written = &row[offset..offset + symbol.len_utf8()];
                let message = format!("{} is not in the legend", quoted(written));
                return Err(Diagnostic::error(legend.locate(drawing, map, written), message).with_hint(
                    format!("under `[legend]`, add a line such as `{written:?} = {{ order = \"wall\" }}`"),
                ));
            };
            let top = Point::new(x, y, corner.z + layers - 1);
            match fills.last_mut() {
                Some(run) if run.cell == cell && run.region.to == (Point { x: x - 1, ..top }) => {
                    run.region.to = top
                }
                _ => fills.push(Fill { region: Region::between(Point { z: corner.z, ..top }, top), cell }),
            }
        }
    }
    Ok(fills)
}

fn symbols(row: &str) -> impl Iterator<Item = (usize, char)> {
    row.char_indices().filter(|(_, symbol)| !symbol.is_whitespace())
}
