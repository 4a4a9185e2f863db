//! Keeps the stamp true: each encoding that an object file relies on is sampled, and compared with the
//! checksum that the stamp is made of.

use std::mem::offset_of;
use std::num::NonZeroU32;

use serde::Serialize;

use crate::abi::{EntryPoint, Layout};
use crate::image::stamp::{FRAME_ENCODING, IMAGE_ENCODING, TABLE_ENCODING};
use crate::image::{Image, ImageError, LinkedImage, STAMP};
use crate::program::{
    Action, BinaryOp, Op, Program, Search, Sensor, StateValue, Type, UnaryOp, UnverifiedProgram,
};
use crate::scene::{Bounds, Check, Drawing, Fill, Measure, Objective, Preset, Region, Scene, Slot, Team};
use crate::value::{self, Direction, Marker, Material, Part};
use crate::{
    Cell, Engine, Load, MachineCode, Placement, Point, Script, Settings, Simulation, Terrain, World,
};

#[track_caller]
fn assert_checksum(name: &str, stamped: u32, sample: &impl Serialize) {
    let actual = crc32fast::hash(&postcard::to_stdvec(sample).unwrap());
    assert!(actual == stamped, "an encoding has changed: set {name} in stamp.rs to {actual:#010X}");
}

fn program(ops: &[Op]) -> Program {
    let program = UnverifiedProgram {
        name: "name".into(),
        source: "source".into(),
        ops: [ops, &[Op::Jump(0)]].concat(),
        lines: vec![1; ops.len() + 1],
        variables: vec!["a".into(), "b".into()],
        texts: vec!["text".into()],
    };
    program.verify().unwrap()
}

/// The variants of an enum in the order of their names, so that a sample changes if they are reordered.
fn by_name<T: Copy>(variants: &[T], name: fn(T) -> &'static str) -> impl Iterator<Item = T> {
    let mut variants = variants.to_vec();
    variants.sort_by_key(|&variant| name(variant));
    variants.into_iter()
}

fn every_op() -> Vec<Op> {
    let mut ops = vec![
        Op::Push(-1),
        Op::PushText(0),
        Op::Load(1),
        Op::Store(2),
        Op::LoadMem,
        Op::StoreMem,
        Op::Concat(Type::Number, Type::Text),
        Op::Print(Type::Text),
        Op::Jump(3),
        Op::JumpIfZero(4),
        Op::Gosub(5),
        Op::Return,
        Op::Turn,
        Op::Wait,
        Op::End,
    ];
    ops.extend(by_name(StateValue::ALL, StateValue::name).map(Op::State));
    ops.extend(by_name(UnaryOp::ALL, UnaryOp::name).map(Op::Unary));
    ops.extend(by_name(BinaryOp::ALL, BinaryOp::name).map(Op::Binary));
    ops.extend(by_name(Sensor::ALL, Sensor::name).map(Op::Sense));
    ops.extend(by_name(Search::ALL, Search::name).map(Op::Search));
    ops.extend(by_name(Action::ALL, Action::name).map(Op::Act));
    ops
}

fn every_cell() -> Vec<Cell> {
    let mut cells = vec![Cell::Empty, Cell::Ground];
    cells.extend(by_name(Marker::ALL, Marker::word).map(Cell::Marker));
    cells.extend(by_name(Material::ALL, Material::word).map(|material| Cell::Stack(material, 3)));
    for part in by_name(Part::ALL, Part::word) {
        cells.extend([
            Cell::Order(part),
            Cell::Construction(part, Material::Heavy, 1),
            Cell::Built(part, Material::Light),
        ]);
    }
    cells
}

/// Fields hold different values, so that the bytes change if two are swapped.
fn sample_image() -> Image {
    let every = [7, 8, 9].map(|stride| NonZeroU32::new(stride).unwrap());
    let region = Region { at: Point::new(1, 2, 3), to: Point::new(4, 5, 6), every };
    let fill = Fill { region, cell: Cell::Ground };
    let presets = vec![
        Preset { slot: Slot::Variable("a".into()), value: 10 },
        Preset { slot: Slot::Mem(11), value: 12 },
    ];
    let mut checks = vec![
        Check::Cells(fill),
        Check::Position(13, region.at),
        Check::Value(14, presets[0].clone()),
        Check::Printed(15, "line".into()),
    ];
    checks.extend(
        by_name(Measure::ALL, Measure::word)
            .map(|measure| Check::Total(measure, Bounds { min: 16, max: 17 })),
    );
    let cells = every_cell().into_iter().map(Some).chain([None]).collect();
    let team = |direction| Team {
        region,
        script: 18,
        direction,
        material: Some(Material::Heavy),
        part: Some(Part::Pillar),
        presets: presets.clone(),
    };
    let scene = Scene {
        size: [19, 20, 21],
        tile: [22, 23],
        cells: vec![fill],
        drawings: vec![(24, Drawing { corner: region.to, layers: 25, width: 26, cells })],
        robots: by_name(Direction::ALL, Direction::word).map(team).collect(),
        population: Some(27),
        goal: Objective { tick_limit: Some(28), checks },
    };
    let code =
        MachineCode { bytes: vec![29], entry_points: vec![EntryPoint { pc: 30, entry: 31, need: 32 }] };
    Image { scene, scripts: vec![(program(&[Op::Wait]), code)] }
}

#[test]
fn the_stamp_follows_the_encoding_of_images() {
    let linked =
        [offset_of!(LinkedImage, bytes), offset_of!(LinkedImage, length), offset_of!(LinkedImage, functions)];
    assert_checksum("IMAGE_ENCODING", IMAGE_ENCODING, &(sample_image(), every_op(), linked));
}

#[test]
fn the_stamp_follows_the_layout_of_frames() {
    use Op::{End, Gosub, LoadMem, Push, Return, Store, Wait};
    let programs: [&[Op]; _] = [
        &[Wait],
        &[Push(0), LoadMem, Store(0)],
        &[Return],
        &[Return, Gosub(3), End, Return],
        &[Gosub(2), End, Gosub(4), Return, Push(0), LoadMem, Store(0), Return],
        &[Gosub(0)],
    ];
    let layouts = programs.map(|ops| {
        let Layout { variables, call_depth, calls, call_capacity, mem, words } = Layout::of(&program(ops));
        (variables, call_depth, calls, call_capacity, mem, words)
    });
    assert_checksum("FRAME_ENCODING", FRAME_ENCODING, &layouts);
}

#[test]
fn the_stamp_follows_the_encoding_of_tables() {
    let cells = every_cell();
    let mut terrain = Terrain::new([cells.len() as u64, 2, 2]).unwrap();
    for (x, &cell) in (0..).zip(&cells) {
        terrain.set(Point::new(x, 1, 0), cell).unwrap();
    }
    let mut simulation = Simulation::new(World::new(terrain).unwrap(), Settings::new(Engine::Interp));
    let script = Script::interpreted(program(&[Op::Wait]));
    for (x, direction) in (0..).zip(by_name(Direction::ALL, Direction::word)) {
        let placement = Placement {
            position: Point::new(x, 0, 0),
            direction,
            material: Some(Material::Heavy),
            part: Some(Part::Wall),
        };
        simulation.add_robot(placement, &script).unwrap();
    }
    simulation.set_load(0, Some(Load { material: Material::Light, units: 5 })).unwrap();
    let bodies: Vec<_> = simulation
        .bodies()
        .iter()
        .map(|body| {
            let bytes =
                [body.direction as u8, body.carrying, body.units, body.assigned_material, body.assigned_part];
            (body.cell_index.index(), bytes)
        })
        .collect();
    let constants: Vec<_> = value::constants().collect();
    assert_checksum(
        "TABLE_ENCODING",
        TABLE_ENCODING,
        &(
            simulation.world().tables.sensors.each_ref().map(|table| table.iter().collect::<Vec<_>>()),
            bodies,
            constants,
        ),
    );
}

#[test]
fn only_the_fingerprint_decides_whether_an_image_loads() {
    let image = sample_image();
    let body = postcard::to_stdvec(&image).unwrap();
    let stamped = |stamp: &str| postcard::to_stdvec(&(stamp, crc32fast::hash(&body), &body)).unwrap();
    assert_eq!(stamped(STAMP), image.to_bytes());

    let (version, fingerprint) = STAMP.rsplit_once('+').unwrap();
    assert_eq!(Image::from_bytes(&stamped(&format!("9.9.9+{fingerprint}"))).unwrap(), image);
    for other in [format!("{version}+00000000"), fingerprint.to_owned(), String::new()] {
        let error = Image::from_bytes(&stamped(&other)).unwrap_err();
        assert!(matches!(error, ImageError::OtherRuntime(stamp) if stamp == other));
    }
}
