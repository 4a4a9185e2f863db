//! The scenario of a finding. It leaves out the goal, which plays no part in a comparison.

use rbsc_runtime::Cell;
use rbsc_runtime::program::limits::MEM;
use rbsc_runtime::scene::{Region, Scene, Slot, Team};

pub(super) fn write(scene: &Scene, scripts: &[String]) -> String {
    let mut text = format!("size = {:?}\ntile = {:?}\n", scene.size, scene.tile);
    text.extend(scene.population.map(|population| format!("population = {population}\n")));
    for fill in &scene.cells {
        text += &format!("\n[[cells]]\n{}\n{}", content(fill.cell), region(fill.region));
    }
    for team in &scene.robots {
        let (script, direction) = (&scripts[team.script], team.direction.word());
        text +=
            &format!("\n[[robots]]\n{}script = \"{script}\"\ndir = \"{direction}\"\n", region(team.region));
        text.extend(team.material.map(|material| format!("material = \"{}\"\n", material.word())));
        text.extend(team.part.map(|part| format!("part = \"{}\"\n", part.word())));
        text += &presets(team);
    }
    text
}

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
    if at == to { format!("at = {at:?}\n") } else { format!("at = {at:?}\nto = {to:?}\nevery = {every:?}\n") }
}

fn presets(team: &Team) -> String {
    let (mut variables, mut mem) = (std::collections::BTreeMap::new(), [0; MEM]);
    for preset in &team.presets {
        match &preset.slot {
            Slot::Variable(name) => _ = variables.insert(name, preset.value),
            Slot::Mem(index) => mem[usize::from(*index) % MEM] = preset.value,
        }
    }
    let mem = (mem != [0; MEM]).then(|| format!("mem = {mem:?}\n"));
    variables.iter().map(|(name, value)| format!("vars.{name} = {value}\n")).chain(mem).collect()
}
