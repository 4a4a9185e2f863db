//! From the text of a scenario to its scene.

use std::collections::HashMap;

use rbsc_runtime::MAX_ROBOTS;
use rbsc_runtime::scene::{Scene, Slot, Team};
use rbsc_runtime::value::{Direction, Material, Part};
use rbsc_source::toml_slips::TomlSlip;

use super::entry::{self, CellsEntry};
use super::map::Legend;
use super::mistake::{ReadResult, ScenarioMistake, ScenarioMistakeKind};
use super::spans::{SceneSpans, ScriptName};
use super::table::{TomlTable, TomlValue};
use super::{cells, expect, memory, presets};
use crate::source::Span;

const KEYS: &[&str] = &["size", "tile", "population", "ticks", "legend", "cells", "robots", "expect"];
const ROBOT_KEYS: &[&str] = &["at", "to", "every", "script", "dir", "material", "part", "vars", "mem"];

/// Reading stops at this many faulty entries.
const MAX_ERRORS: usize = 1000;

pub(super) fn read(text: &str) -> Result<(Scene, Vec<ScriptName>, SceneSpans), Vec<ScenarioMistake>> {
    memory::require_room_for(text).map_err(|error| vec![error])?;
    let arena = toml_spanner::Arena::new();
    let document = toml_spanner::parse(text, &arena).map_err(|error| {
        let span = Span::from(error.span().range());
        let slip = TomlSlip::at(text, span.start);
        vec![ScenarioMistakeKind::NotToml { reason: error.message(text), slip }.at(span)]
    })?;
    let mut reader = ScenarioReader {
        scene: Scene::new([1; 3]),
        scripts: Vec::new(),
        script_indices: HashMap::new(),
        spans: SceneSpans::default(),
        errors: Vec::new(),
    };
    let outcome = reader.document(document.table(), text);
    reader.errors.extend(outcome.err());
    if reader.errors.is_empty() {
        Ok((reader.scene, reader.scripts, reader.spans))
    } else {
        reader.errors.sort_by_key(|mistake| mistake.span);
        Err(reader.errors)
    }
}

struct ScenarioReader<'a> {
    scene: Scene,
    scripts: Vec<ScriptName>,
    script_indices: HashMap<Option<&'a str>, usize>,
    spans: SceneSpans,
    /// The faults of single entries, after which reading goes on.
    errors: Vec<ScenarioMistake>,
}

impl<'a> ScenarioReader<'a> {
    fn document(&mut self, document: &'a toml_spanner::Table<'a>, text: &str) -> ReadResult<()> {
        let table = TomlTable::new(document, Span::at(0), KEYS)?;
        let size = table.required("size", "[24, 16, 8]")?;
        self.scene.size = size.axes(1)?;
        self.spans.size = size.span();
        if let Some(tile) = table.get("tile") {
            self.scene.tile = tile.axes(1)?;
            self.spans.tile = Some(tile.span());
        }
        self.scene.population = table.optional("population", |count| count.number(0..=MAX_ROBOTS))?;
        self.scene.goal.tick_limit = table.optional("ticks", |ticks| ticks.number(0..=u64::MAX))?;

        let legend = Legend::read(table.get("legend"), text)?;
        for entry in table.optional("cells", TomlValue::entries)?.into_iter().flatten() {
            match entry::read(entry, self.scene.size, &legend) {
                Ok((entry, span)) => self.add_cells(entry, span)?,
                Err(error) => self.note(error)?,
            }
        }
        for entry in table.optional("robots", TomlValue::entries)?.into_iter().flatten() {
            memory::make_room(&mut self.scene.robots, 1, entry.span())?;
            self.team(entry).or_else(|error| self.note(error))?;
        }
        if let Some(expect) = table.get("expect") {
            let [x, y, z] = self.scene.size;
            let [columns, rows] = self.scene.tile;
            let whole = [x.saturating_mul(columns), y.saturating_mul(rows), z];
            self.scene.goal.checks = expect::checks(expect, whole, &legend)?;
        }
        Ok(())
    }

    /// Keeps the fault of an entry, or gives it back if there are so many that reading should stop.
    fn note(&mut self, error: ScenarioMistake) -> ReadResult<()> {
        if self.errors.len() + 1 == MAX_ERRORS {
            return Err(error);
        }
        self.errors.push(error);
        Ok(())
    }

    fn add_cells(&mut self, entry: CellsEntry, span: Span) -> ReadResult<()> {
        memory::make_room(&mut self.spans.entries, 1, span)?;
        let mut fill_count = self.spans.entries.last().map_or(0, |&(end, _)| end);
        match entry {
            CellsEntry::Boxes(fills) => {
                fill_count += fills.len();
                memory::make_room(&mut self.scene.cells, fills.len(), span)?;
                self.scene.cells.extend(fills);
            }
            CellsEntry::Map(drawing) => {
                fill_count += drawing.fills().count();
                memory::make_room(&mut self.scene.drawings, 1, span)?;
                self.scene.drawings.push((self.scene.cells.len(), drawing));
            }
        }
        self.spans.entries.push((fill_count, span));
        Ok(())
    }

    fn team(&mut self, entry: TomlValue<'a>) -> ReadResult<()> {
        let table = entry.table(ROBOT_KEYS)?;
        let mut team = Team {
            region: cells::region(table, self.scene.size)?,
            script: self.script(table)?,
            direction: table
                .optional("dir", |dir| dir.choice(Direction::ALL, Direction::word))?
                .unwrap_or_default(),
            material: assignment(table.get("material"), Material::ALL, Material::word)?,
            part: assignment(table.get("part"), Part::ALL, Part::word)?,
            presets: Vec::new(),
        };
        let presets = presets::read(table)?;
        team.presets.reserve_exact(presets.len());
        for (preset, span) in presets {
            if let Slot::Variable(name) = &preset.slot {
                self.spans.variables.push((self.scene.robots.len(), name.clone(), span));
            }
            team.presets.push(preset);
        }
        self.scene.robots.push(team);
        self.spans.teams.push(table.get("at").map_or(table.span, TomlValue::span));
        Ok(())
    }

    /// The index of the script that an entry names.
    fn script(&mut self, table: TomlTable<'a>) -> ReadResult<usize> {
        let path = table.optional("script", TomlValue::text)?;
        Ok(*self.script_indices.entry(path).or_insert_with(|| {
            let span = table.get("script").map_or(table.span, TomlValue::span);
            self.scripts.push(ScriptName { path: path.map(Into::into), span });
            self.scripts.len() - 1
        }))
    }
}

/// One of `choices`, or `none`.
fn assignment<T: Copy>(
    value: Option<TomlValue>,
    choices: &[T],
    word: fn(T) -> &'static str,
) -> ReadResult<Option<T>> {
    let Some(value) = value else { return Ok(None) };
    let choices: Vec<_> = choices.iter().copied().map(Some).chain([None]).collect();
    value.choice(&choices, |choice| choice.map_or("none", word))
}
