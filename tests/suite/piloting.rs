//! Robots that are driven from outside.

use std::num::NonZeroUsize;

use rbsc::source::Source;
use rbsc::{bytecode, codegen};
use rbsc_runtime::program::{Action, Sensor, StateValue};
use rbsc_runtime::value::{CellKind, Direction, Material};
use rbsc_runtime::{
    Cell, Engine, Placement, Point, Script, Settings, Simulation, Stop, Terrain, Until, World,
};

const STACK: Point = Point::new(3, 4, 0);

fn script(text: &str) -> Script {
    codegen::load(bytecode::compile(&Source::new("test.bas", text)).unwrap(), Engine::Jit).unwrap()
}

/// A row of robots that face north, one for each script, under each choice of engine and threads.
fn simulations(scripts: &[&str]) -> Vec<Simulation> {
    let mut terrain = Terrain::new([5, 5, 1]).unwrap();
    terrain.set(STACK, Cell::Stack(Material::Heavy, 1)).unwrap();
    let mut simulation = Simulation::new(World::new(terrain).unwrap(), Settings::new(Engine::Interp));
    for (x, text) in (0..).zip(scripts) {
        let placement = Placement { position: Point::new(x, 0, 0), ..Placement::default() };
        simulation.add_robot(placement, &script(text)).unwrap();
    }
    let choices = [(Engine::Interp, 1), (Engine::Interp, 2), (Engine::Jit, 1), (Engine::Jit, 2)];
    let settings =
        |(engine, threads)| Settings { engine, threads: NonZeroUsize::new(threads).unwrap(), eager: true };
    choices.map(|choice| simulation.with_settings(settings(choice))).into()
}

fn position(simulation: &Simulation, robot: u32) -> Point {
    simulation.robot(robot).placement.position
}

#[test]
fn the_only_robot_can_be_piloted() {
    for mut simulation in simulations(&["wait"]) {
        simulation.pilot(0).act(Action::Step);
        assert_eq!(simulation.run(3, Until::Asleep), Stop::Ticks);
        assert_eq!((simulation.tick(), position(&simulation, 0)), (3, Point::new(0, 1, 0)));
    }
}

#[test]
fn a_piloted_robot_goes_on_once_the_others_sleep_and_in_a_snapshot() {
    for mut simulation in simulations(&["end", "wait", "end"]) {
        simulation.pilot(1);
        simulation.run(2, Until::Asleep);
        simulation.pilot(1).act(Action::Step);
        let mut snapshot = simulation.clone();
        assert_eq!(snapshot.run(1, Until::Asleep), Stop::Ticks);
        assert_eq!((snapshot.awake_robots(), position(&snapshot, 1)), (1, Point::new(1, 1, 0)));
    }
}

#[test]
fn a_sleeper_stays_asleep_and_as_it_is() {
    for mut simulation in simulations(&["end"]) {
        simulation.run(1, Until::Asleep);
        let before = simulation.robot(0);
        let mut pilot = simulation.pilot(0);
        assert!(pilot.is_asleep());
        assert_eq!(pilot.state(StateValue::PosY), 0);
        assert_eq!(pilot.sense(Sensor::Check, Direction::West.value()), Ok(CellKind::Solid.value()));
        assert_eq!(pilot.find(Material::Heavy.value()), Ok(false));
        assert!(!pilot.target_at(STACK) && !pilot.move_to(Point::new(1, 1, 0)));
        pilot.turn(Direction::East.value()).unwrap();
        pilot.act(Action::Step);
        drop(pilot);

        assert_eq!(simulation.awake_robots(), 0);
        assert_eq!(simulation.run(5, Until::Asleep), Stop::Asleep);
        assert_eq!((simulation.tick(), simulation.robot(0)), (1, before));

        simulation.apply(0..1, &script("wait"));
        assert!(!simulation.pilot(0).is_asleep());
        assert_eq!(simulation.awake_robots(), 1);
    }
}

#[test]
fn a_piloted_robot_acts_in_its_turn_just_as_a_script_does() {
    // All five want the one unit, so they meet on the way.
    let fetch =
        "if !has_target then found = target_at(3, 4, 0)\nif material(FRONT) == HEAVY then get else go";
    for piloted in 0..5 {
        for mut simulation in simulations(&[fetch; 5]) {
            let mut scripted = simulation.clone();
            for _ in 0..12 {
                let mut pilot = simulation.pilot(piloted);
                if pilot.state(StateValue::HasTarget) == 0 {
                    pilot.target_at(STACK);
                }
                let ahead = pilot.sense(Sensor::Material, pilot.state(StateValue::Dir));
                pilot.act(if ahead == Ok(Material::Heavy.value()) { Action::Get } else { Action::Go });
                drop(pilot);
                simulation.run(1, Until::Asleep);
                scripted.run(1, Until::Asleep);
                assert!(simulation.placements().eq(scripted.placements()), "robot {piloted}");
            }
            assert_eq!(simulation.world().terrain().get(STACK), Some(Cell::Empty));
        }
    }
}

/// A host may catch the panic and go on. Half of the change would leave one script's code on another's frames.
#[test]
fn applying_a_script_past_the_last_robot_changes_nothing() {
    for mut simulation in simulations(&["step", "step"]) {
        simulation.run(1, Until::Asleep);
        let other = script("mem[0] = 1\nwait");
        let outcome =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| simulation.apply(1..3, &other)));
        assert!(outcome.is_err());
        simulation.run(1, Until::Asleep);
        assert_eq!(position(&simulation, 1), Point::new(1, 2, 0));
    }
}

#[test]
fn setting_its_machine_or_resuming_a_session_releases_a_robot() {
    for mut simulation in simulations(&["step"]) {
        simulation.pilot(0);
        simulation.run(1, Until::Asleep);
        assert_eq!(position(&simulation, 0), Point::new(0, 0, 0));

        let saved = rbsc_runtime::session::save(&simulation);
        let resumed = rbsc::session::load(&saved, simulation.settings()).unwrap();
        simulation.set_script_state(0, simulation.robot(0).script_state).unwrap();
        for mut released in [simulation, resumed] {
            released.run(1, Until::Asleep);
            assert_eq!(position(&released, 0), Point::new(0, 1, 0));
        }
    }
}
