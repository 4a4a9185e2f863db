//! Layers drawn as text: a character for each cell, with north at the top.

use std::collections::BTreeMap;

use rbsc_runtime::Cell;
use rbsc_runtime::scene::Drawing;

use super::cells::{self, CONTENT_KEYS};
use super::mistake::{ReadResult, ScenarioMistakeKind};
use super::table::{TomlTable, TomlValue};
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
    pub fn read(legend: Option<TomlValue>, text: &'a str) -> ReadResult<Self> {
        let mut cells = BTreeMap::new();
        for entry in legend.map(TomlValue::pairs).transpose()?.into_iter().flatten() {
            let symbol =
                entry.key.parse().ok().filter(|&symbol: &char| symbol != BLANK && !symbol.is_whitespace());
            let symbol = symbol.ok_or_else(|| ScenarioMistakeKind::BadLegendKey.at(entry.key_span))?;
            cells.insert(symbol, cells::content(entry.table(CONTENT_KEYS)?)?);
        }
        Ok(Self { text, cells })
    }

    /// The span of a part of a map. A map with escapes differs from its source, and gives its whole span.
    fn locate(&self, drawing: TomlValue, map: &str, part: &str) -> Span {
        let whole = drawing.span();
        let offset = part.as_ptr().addr() - map.as_ptr().addr();
        let start = self.text[whole].find(map).map(|start| whole.start + start + offset);
        start.map_or(whole, |start| (start..start + part.len()).into())
    }
}

/// What a `[[cells]]` entry with a `map` draws.
pub(super) fn read(
    table: TomlTable,
    drawing: TomlValue,
    size: [u32; 3],
    legend: &Legend,
) -> ReadResult<Drawing> {
    let corner = table.optional("at", |at| cells::point(at, size))?.unwrap_or_default();
    let layers =
        table.optional("layers", |layers| layers.number(1..=size[2] as i32 - corner.z))?.unwrap_or(1);
    let map = drawing.text()?;
    let rows = || map.lines().map(str::trim).filter(|row| !row.is_empty());
    let width = rows().next().map_or(0, |row| symbols(row).count());
    let height = rows().count();
    if corner.x as usize + width > size[0] as usize || corner.y as usize + height > size[1] as usize {
        return Err(ScenarioMistakeKind::MapOutsideWorld { width, height, corner, size }.at(drawing.key_span));
    }

    let mut cells = Vec::new();
    for row in rows() {
        let length = symbols(row).count();
        if length != width {
            return Err(ScenarioMistakeKind::UnevenRow { length, width }.at(legend.locate(drawing, map, row)));
        }
        for (offset, symbol) in symbols(row) {
            let cell = legend.cells.get(&symbol).copied();
            if cell.is_none() && symbol != BLANK {
                let written = &row[offset..offset + symbol.len_utf8()];
                return Err(
                    ScenarioMistakeKind::SymbolNotInLegend(symbol).at(legend.locate(drawing, map, written))
                );
            }
            cells.push(cell);
        }
    }
    Ok(Drawing { corner, layers, width, cells })
}

fn symbols(row: &str) -> impl Iterator<Item = (usize, char)> {
    row.char_indices().filter(|(_, symbol)| !symbol.is_whitespace())
}
