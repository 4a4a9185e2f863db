//! The `[expect]` table.

use rbsc_runtime::scene::{Bounds, Check, Measure};
use rbsc_runtime::{MAX_ROBOTS, Point};

use super::entry::{self, CellsEntry};
use super::map::Legend;
use super::mistake::{ReadResult, ScenarioMistakeKind, TomlValueKind};
use super::table::TomlValue;
use super::{cells, memory, presets};

/// The checks of an `[expect]` table. Its coordinates are those of the whole world, of this `size`.
pub(super) fn checks(expect: TomlValue, size: [u32; 3], legend: &Legend) -> ReadResult<Vec<Check>> {
    let keys: Vec<_> = Measure::ALL.iter().map(|measure| measure.word()).chain(["cells", "robots"]).collect();
    let table = expect.table(&keys)?;
    let mut checks = Vec::new();
    for &measure in Measure::ALL {
        checks.extend(table.optional(measure.word(), bounds)?.map(|bounds| Check::Total(measure, bounds)));
    }
    for entry in table.optional("cells", TomlValue::entries)?.into_iter().flatten() {
        match entry::read(entry, size, legend)? {
            (CellsEntry::Boxes(fills), span) => {
                memory::make_room(&mut checks, fills.len(), span)?;
                checks.extend(fills.into_iter().map(Check::Cells));
            }
            (CellsEntry::Map(drawing), span) => {
                memory::reserve(&mut checks, drawing.fills().count(), span)?;
                checks.extend(drawing.fills().map(Check::Cells));
            }
        }
    }
    for entry in table.optional("robots", TomlValue::entries)?.into_iter().flatten() {
        let of_robot = robot_checks(entry, size)?;
        memory::make_room(&mut checks, of_robot.len(), entry.span())?;
        checks.extend(of_robot);
    }
    Ok(checks)
}

fn bounds(value: TomlValue) -> ReadResult<Bounds> {
    let count = |value: TomlValue| value.number(0..=u64::MAX);
    if !value.is_table() {
        let exact = count(value).map_err(|_| value.must_be(TomlValueKind::CountOrBounds))?;
        return Ok(Bounds { min: exact, max: exact });
    }
    let table = value.table(&["min", "max"])?;
    let min = table.optional("min", count)?.unwrap_or(0);
    let max = table.optional("max", count)?.unwrap_or(u64::MAX);
    if min <= max { Ok(Bounds { min, max }) } else { Err(ScenarioMistakeKind::MaxBelowMin.at(value.span())) }
}

fn robot_checks(entry: TomlValue, size: [u32; 3]) -> ReadResult<Vec<Check>> {
    let table = entry.table(&["id", "at", "vars", "mem", "printed"])?;
    let id = table.optional("id", |id| id.number(0..=MAX_ROBOTS - 1))?.unwrap_or(0);
    let position: Option<Point> = table.optional("at", |at| cells::point(at, size))?;
    let mut checks = Vec::from_iter(position.map(|position| Check::Position(id, position)));
    checks.extend(presets::read(table)?.into_iter().map(|(preset, _)| Check::Value(id, preset)));
    if let Some(printed) = table.get("printed") {
        let lines = if printed.is_text() { vec![printed] } else { printed.list()?.collect() };
        for line in lines {
            checks.push(Check::Printed(id, line.text()?.to_owned()));
        }
    }
    Ok(checks)
}
