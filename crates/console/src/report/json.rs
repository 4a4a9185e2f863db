//! The whole state as JSON, written as it is read.

use std::io::{self, Write};

use rbsc_runtime::value::Category;
use rbsc_runtime::{Cell, Point, RobotId, RobotState, Simulation};
use serde::{Serialize, Serializer};

use crate::ending::Ending;
use crate::printable::write_printable_json;

/// Writes the state as one JSON object, with a line for each robot and cell, and with the ending if it is
/// that of a run. `out` should be buffered.
pub fn write_json(simulation: &Simulation, ending: Option<Ending>, out: &mut impl Write) -> io::Result<()> {
    let world = simulation.world();
    write!(out, r#"{{"tick":{},"funds":{},"#, simulation.tick(), world.funds())?;
    if let Some(ending) = ending {
        write!(out, r#""ending":"{}","#, ending.word())?;
    }
    out.write_all(br#""robots":["#)?;
    for id in 0..simulation.robot_count() {
        out.write_all(if id == 0 { b"\n" } else { b",\n" })?;
        write_robot(simulation, id, out)?;
    }
    out.write_all(b"\n],\"cells\":[")?;
    // Neighbouring cells often hold the same, so the text after `at` is kept.
    let (mut last_cell, mut content) = (Cell::Empty, Vec::new());
    for (index, (at, cell)) in world.terrain().contents().enumerate() {
        out.write_all(if index == 0 { b"\n" } else { b",\n" })?;
        if std::mem::replace(&mut last_cell, cell) != cell {
            content.clear();
            serde_json::to_writer(&mut content, &CellJson::new(cell))?;
            content[0] = b',';
        }
        out.write_all(br#"{"at":"#)?;
        serde_json::to_writer(&mut *out, &at)?;
        out.write_all(&content)?;
    }
    out.write_all(b"\n]}\n")
}

fn write_robot(simulation: &Simulation, id: RobotId, out: &mut impl Write) -> io::Result<()> {
    let RobotState { placement, load, navigation, script_state, log } = simulation.robot(id);
    let robot = RobotJson {
        pos: placement.position,
        dir: placement.direction.name(),
        carrying: load.map_or(Category::Material.names()[0], |load| load.material.name()),
        units: load.map_or(0, |load| load.units),
        asleep: script_state.asleep,
        target: navigation.target.map(|target| target.cell),
        dest: navigation.target.map(|target| target.destination),
        go_result: navigation.go_result as i8,
        vars: Variables {
            names: &simulation.script(id).program().variables,
            values: &script_state.variables,
        },
        mem: &script_state.mem,
        errors: script_state.errors,
        last_error: script_state.last_error.map(|error| error.to_string()),
        overruns: script_state.overruns,
        log: &log,
    };
    write_printable_json(out, &robot)
}

#[derive(Serialize)]
struct RobotJson<'a> {
    pos: Point,
    dir: &'static str,
    carrying: &'static str,
    units: u8,
    asleep: bool,
    target: Option<Point>,
    dest: Option<Point>,
    go_result: i8,
    vars: Variables<'a>,
    mem: &'a [i32],
    errors: u64,
    last_error: Option<String>,
    overruns: u64,
    log: &'a [String],
}

struct Variables<'a> {
    names: &'a [String],
    values: &'a [i32],
}

impl Serialize for Variables<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.names.iter().zip(self.values))
    }
}

#[derive(Serialize)]
struct CellJson {
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    part: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    material: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    units: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    marker: Option<&'static str>,
}

impl CellJson {
    fn new(cell: Cell) -> Self {
        let (kind, part, material, units) = match cell {
            Cell::Empty => ("empty", None, None, None),
            Cell::Ground => ("ground", None, None, None),
            Cell::Marker(_) => ("marker", None, None, None),
            Cell::Stack(material, units) => ("stack", None, Some(material), Some(units)),
            Cell::Order(part) => ("order", Some(part), None, None),
            Cell::Construction(part, material, units) => {
                ("construction", Some(part), Some(material), Some(units.into()))
            }
            Cell::Built(part, material) => ("built", Some(part), Some(material), None),
        };
        Self {
            kind,
            part: part.map(|part| part.name()),
            material: material.map(|material| material.name()),
            units,
            marker: cell.marker().map(|marker| marker.name()),
        }
    }
}
