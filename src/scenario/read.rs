//! From the text of a scenario to its scene.

use std::collections::HashMap;

use rbsc_runtime::MAX_ROBOTS;
use rbsc_runtime::scene::Scene;
use rbsc_runtime::scene::Slot;
use rbsc_runtime::scene::Team;
use rbsc_runtime::value::{Direction, Material, Part};

use super::cells::Entry;
use super::map::Legend;
use super::table::{Read, Table, Value};
use super::{Places, ScriptName, cells, expect, memory, presets};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use rbsc_source::toml_slips::hinted_error;

const KEYS: &[&str] = &["size", "tile", "population", "ticks", "legend", "cells", "robots", "expect"];
const ROBOT_KEYS: &[&str] = &["at", "to", "every", "script", "dir", "material", "part", "vars", "mem"];

pub(super) fn read(text: &str) -> Result<(Scene, Vec<ScriptName>, Places), Vec<Diagnostic>> {
    memory::require_room_for(text).map_err(|error| vec![error])?;
    let arena = toml_spanner::Arena::new();
    let document = toml_spanner::parse(text, &arena)
        .map_err(|error| vec![hinted_error(error.span().range(), &error.message(text), text)])?;
    let mut reader = Reader {
        scene: Scene::new([1; 3]),
        scripts: Vec::new(),
        script_indices: HashMap::new(),
        places: Places::default(),
        errors: Vec::new(),
    };
    let outcome = reader.document(document.table(), text);
    reader.errors.extend(outcome.err());
    if reader.errors.is_empty() {
        Ok((reader.scene, reader.scripts, reader.places))
    } else {
        Err(reader.errors)
    }
}

struct Reader<'a> {
    scene: Scene,
    scripts: Vec<ScriptName>,
    script_indices: HashMap<Option<&'a str>, usize>,
    places: Places,
    /// The faults of single entries, after which reading goes on.
    errors: Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    fn document(&mut self, document: &'a toml_spanner::Table<'a>, text: &str) -> Read<()> {
        let table = Table::new(document, Span::at(0), KEYS)?;
        let size = table.required("size", "[24, 16, 8]")?;
        (self.scene.size, self.places.size) = (size.axes(1)?, size.span());
        if let Some(tile) = table.get("tile") {
            (self.scene.tile, self.places.tile) = (tile.axes(1)?, Some(tile.span()));
        }
        self.scene.population = table.optional("population", |count| count.number(0..=MAX_ROBOTS))?;
        self.scene.goal.tick_limit = table.optional("ticks", |ticks| ticks.number(0..=u64::MAX))?;

        let legend = Legend::read(table.get("legend"), text)?;
        for entry in table.optional("cells", Value::entries)?.into_iter().flatten() {
            match cells::entry(entry, self.scene.size, &legend) {
                Ok((entry, span)) => self.add_cells(entry, span),
                Err(error) => self.errors.push(error),
            }
        }
        for entry in table.optional("robots", Value::entries)?.into_iter().flatten() {
            let outcome = self.team(entry);
            self.errors.extend(outcome.err());
        }
        if let Some(expect) = table.get("expect") {
            let ([x, y, z], [columns, rows]) = (self.scene.size, self.scene.tile);
            let whole = [x.saturating_mul(columns), y.saturating_mul(rows), z];
            self.scene.goal.checks = expect::checks(expect, whole, &legend)?;
        }
        Ok(())
    }

    fn add_cells(&mut self, entry: Entry, span: Span) {
        let mut fill_count = self.places.entries.last().map_or(0, |&(end, _)| end);
        match entry {
            Entry::Boxes(fills) => {
                fill_count += fills.len();
                self.scene.cells.extend(fills);
            }
            Entry::Map(drawing) => {
                fill_count += drawing.fills().count();
                self.scene.drawings.push((self.scene.cells.len(), drawing));
            }
        }
        self.places.entries.push((fill_count, span));
    }

    fn team(&mut self, entry: Value<'a>) -> Read<()> {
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
                self.places.variables.push((self.scene.robots.len(), name.clone(), span));
            }
            team.presets.push(preset);
        }
        self.scene.robots.push(team);
        self.places.teams.push(table.get("at").map_or(table.span, Value::span));
        Ok(())
    }

    /// The index of the script that an entry names.
    fn script(&mut self, table: Table<'a>) -> Read<usize> {
        let path = table.optional("script", Value::text)?;
        Ok(*self.script_indices.entry(path).or_insert_with(|| {
            let span = table.get("script").map_or(table.span, Value::span);
            self.scripts.push(ScriptName { path: path.map(Into::into), span });
            self.scripts.len() - 1
        }))
    }
}

/// One of `choices`, or `none`.
fn assignment<T: Copy>(value: Option<Value>, choices: &[T], word: fn(T) -> &'static str) -> Read<Option<T>> {
    let Some(value) = value else { return Ok(None) };
    let choices: Vec<_> = choices.iter().copied().map(Some).chain([None]).collect();
    value.choice(&choices, |choice| choice.map_or("none", word))
}
