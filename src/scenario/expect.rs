//! The `[expect]` table.

use rbsc_runtime::scene::Bounds;
use rbsc_runtime::scene::Check;
use rbsc_runtime::scene::Measure;
use rbsc_runtime::{MAX_ROBOTS, Point};

use super::cells::Entry;
use super::map::Legend;
use super::table::{Read, Value};
use super::{cells, memory, presets};

/// The checks of an `[expect]` table. Its coordinates are those of the whole world, of this `size`.
pub(super) fn checks(expect: Value, size: [u32; 3], legend: &Legend) -> Read<Vec<Check>> {
    let keys: Vec<_> = Measure::ALL.iter().map(|measure| measure.word()).chain(["cells", "robots"]).collect();
    let table = expect.table(&keys)?;
    let mut checks = Vec::new();
    for &measure in Measure::ALL {
        checks.extend(table.optional(measure.word(), bounds)?.map(|bounds| Check::Total(measure, bounds)));
    }
    for entry in table.optional("cells", Value::entries)?.into_iter().flatten() {
        match cells::entry(entry, size, legend)? {
            (Entry::Boxes(fills), _) => checks.extend(fills.into_iter().map(Check::Cells)),
            (Entry::Map(drawing), span) => {
                memory::reserve(&mut checks, drawing.fills().count(), span)?;
                checks.extend(drawing.fills().map(Check::Cells));
            }
        }
    }
    for entry in table.optional("robots", Value::entries)?.into_iter().flatten() {
        checks.extend(robot_checks(entry, size)?);
    }
    Ok(checks)
}

fn bounds(value: Value) -> Read<Bounds> {
    let count = |value: Value| value.number(0..=u64::MAX);
    if !value.is_table() {
        let exact =
            count(value).map_err(|_| value.must_be("a number, or bounds such as `{ min = 1, max = 9 }`"))?;
        return Ok(Bounds { min: exact, max: exact });
    }
    let table = value.table(&["min", "max"])?;
    let (min, max) =
        (table.optional("min", count)?.unwrap_or(0), table.optional("max", count)?.unwrap_or(u64::MAX));
    if min <= max { Ok(Bounds { min, max }) } else { Err(value.error("`max` is below `min`")) }
}

fn robot_checks(entry: Value, size: [u32; 3]) -> Read<Vec<Check>> {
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
