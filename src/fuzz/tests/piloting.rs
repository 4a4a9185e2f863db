//! The oracle for piloted robots.

use rbsc_runtime::program::{Action, Sensor, StateValue};
use rbsc_runtime::value::{CellKind, Direction};
use rbsc_runtime::{Engine, Pilot, Point, Script, Settings, Simulation};

use crate::bytecode;
use crate::fuzz::pilot::{compare_with_script, difference_from_script};
use crate::fuzz::{FuzzCase, PilotCommand};
use crate::source::Source;

/// It stands at (2, 1) and faces west, where another robot is.
const ROBOT: u32 = 3;

/// The world of the small programs, in which the robot has a target.
fn simulation() -> Simulation {
    let script = Script::interpreted(bytecode::compile(&Source::new("test.bas", "wait")).unwrap());
    let scene = FuzzCase::of_small_program("wait").scene;
    let mut simulation = scene.start(&[script], Settings::new(Engine::Interp)).unwrap();
    assert!(simulation.pilot(ROBOT).move_to(Point::new(4, 2, 0)));
    simulation
}

#[test]
fn each_command_passes_and_a_pilot_that_does_something_else_is_caught() {
    use PilotCommand::*;
    let [north, west] = [Direction::North, Direction::West].map(Direction::value);
    let simulation = simulation();
    for (command, wrong, field) in [
        (State(StateValue::PosX), State(StateValue::PosY), "result"),
        (Sense(Sensor::Check, west), Sense(Sensor::Check, north), "result"),
        (Sense(Sensor::Check, i32::MIN), Sense(Sensor::Check, -1), "result"),
        (Find(CellKind::Order.value()), Find(CellKind::Marker.value()), "target"),
        (TargetAt(Point::new(2, 2, 0)), TargetAt(Point::new(2, 0, 0)), "target"),
        (MoveTo(Point::new(3, 2, 0)), MoveTo(Point::new(4, 2, 0)), "target"),
        (Turn(north), Turn(west), "direction"),
        (Act(Action::Go), Act(Action::Step), "route"),
    ] {
        assert_eq!(difference_from_script(&simulation, ROBOT, command), None, "{command:?}");
        let difference = compare_with_script(&simulation, ROBOT, command, |pilot: Pilot| wrong.give(pilot));
        assert_eq!(difference.map(|it| it.field).as_deref(), Some(field), "{command:?}");
    }
}
