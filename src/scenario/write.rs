//! From a scene, or a simulation as it is now, to the text of a scenario.

use std::collections::BTreeMap;

use rbsc_runtime::program::limits::MEM;
use rbsc_runtime::scene::{Fill, Preset, Region, Scene, Slot, Team};
use rbsc_runtime::{Cell, Point, RobotId, Simulation};

/// The text of a scenario for a scene, whose scripts have these paths. It leaves out the expected outcome.
pub fn write(scene: &Scene, scripts: &[impl AsRef<str>]) -> String {
    let mut text = format!("size = {:?}\n", scene.size);
    if scene.tile != [1, 1] {
        text += &format!("tile = {:?}\n", scene.tile);
    }
    if let Some(population) = scene.population {
        text += &format!("population = {population}\n");
    }
    if let Some(ticks) = scene.goal.tick_limit {
        text += &format!("ticks = {ticks}\n");
    }
    for fill in scene.fills() {
        text += &format!("\n[[cells]]\n{}\n{}", content(fill.cell), region(fill.region));
    }
    for team in &scene.robots {
        let script = toml::Value::from(scripts[team.script].as_ref());
        let direction = team.direction.word();
        text += &format!("\n[[robots]]\n{}script = {script}\ndir = \"{direction}\"\n", region(team.region));
        text.extend(team.material.map(|material| format!("material = \"{}\"\n", material.word())));
        text.extend(team.part.map(|part| format!("part = \"{}\"\n", part.word())));
        text += &presets(team);
    }
    text
}

/// A scene with the cells and robots that a simulation has now. Its script indices are those of
/// [`Simulation::distinct_scripts`]. Robots start afresh in it, with nothing in hand.
pub fn scene_of(simulation: &Simulation) -> Scene {
    let terrain = simulation.world().terrain();
    let mut scene = Scene::new(terrain.size());
    for (point, cell) in terrain.contents() {
        match scene.cells.last_mut() {
            Some(run) if run.cell == cell && continues(run.region, point) => run.region.to = point,
            _ => scene.cells.push(Fill { region: Region::point(point), cell }),
        }
    }
    for (((robot, _), script), id) in simulation.placements().zip(simulation.distinct_scripts().1).zip(0..) {
        let presets = starting_values(simulation, id);
        let (direction, material, part) = (robot.direction, robot.material, robot.part);
        let team = |region| Team { region, script, direction, material, part, presets: presets.clone() };
        match scene.robots.last_mut() {
            Some(row) if *row == team(row.region) && continues(row.region, robot.position) => {
                row.region.to = robot.position;
            }
            _ => scene.robots.push(team(Region::point(robot.position))),
        }
    }
    scene
}

/// Before the first tick, what a robot holds can only have come from its scenario.
fn starting_values(simulation: &Simulation, robot: RobotId) -> Vec<Preset> {
    if simulation.tick() > 0 {
        return Vec::new();
    }
    let script_state = simulation.robot(robot).script_state;
    let names = simulation.script(robot).program().variables.iter().cloned().map(Slot::Variable);
    let values = names.zip(script_state.variables).chain((0..=u8::MAX).map(Slot::Mem).zip(script_state.mem));
    values.filter(|&(_, value)| value != 0).map(|(slot, value)| Preset { slot, value }).collect()
}

fn continues(row: Region, point: Point) -> bool {
    point == Point { x: row.to.x + 1, ..row.to }
}

/// A scenario has no half-built parts, so they become orders again.
fn content(cell: Cell) -> String {
    match cell {
        Cell::Empty => "terrain = \"empty\"".into(),
        Cell::Ground => "terrain = \"ground\"".into(),
        Cell::Marker(marker) => format!("marker = \"{}\"", marker.word()),
        Cell::Stack(material, units) => format!("stack = \"{}\"\nunits = {units}", material.word()),
        Cell::Order(part) | Cell::Construction(part, ..) => format!("order = \"{}\"", part.word()),
        Cell::Built(part, material) => {
            format!("built = \"{}\"\nmaterial = \"{}\"", part.word(), material.word())
        }
    }
}

fn region(Region { at, to, every }: Region) -> String {
    let [at, to] = [at, to].map(<[i32; 3]>::from);
    let mut text = format!("at = {at:?}\n");
    if to != at {
        text += &format!("to = {to:?}\n");
    }
    if every != Region::default().every {
        text += &format!("every = {every:?}\n");
    }
    text
}

fn presets(team: &Team) -> String {
    let mut variables = BTreeMap::new();
    let mut mem = [0; MEM];
    for preset in &team.presets {
        match &preset.slot {
            Slot::Variable(name) => _ = variables.insert(name, preset.value),
            Slot::Mem(index) => mem[usize::from(*index) % MEM] = preset.value,
        }
    }
    let mem = mem.iter().rposition(|&value| value != 0).map(|last| format!("mem = {:?}\n", &mem[..=last]));
    variables.iter().map(|(name, value)| format!("vars.{name} = {value}\n")).chain(mem).collect()
}
