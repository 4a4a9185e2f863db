//! Naming the first thing in which two simulations differ.

use std::fmt::{self, Debug};

use rbsc_runtime::program::Program;
use rbsc_runtime::{Event, Navigation, Placement, RobotId, RobotState, ScriptState, Simulation};
use serde::{Deserialize, Serialize};

/// A field whose value is not the reference's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Difference {
    /// The robot that it belongs to, if any.
    pub robot: Option<RobotId>,
    /// Its name.
    pub field: String,
    /// The reference's value.
    pub expected: String,
    /// The other value.
    pub found: String,
}

/// Compares the whole state of two simulations: the tick, every robot, the funds and every cell.
pub fn first_difference(reference: &Simulation, other: &Simulation) -> Option<Difference> {
    difference_from(reference, (0..reference.robot_count()).map(|id| reference.robot(id)), other)
}

/// The same, for a caller that reads the reference's robots itself.
pub(super) fn difference_from(
    reference: &Simulation,
    robots: impl Iterator<Item = RobotState>,
    other: &Simulation,
) -> Option<Difference> {
    let in_robot = |(id, expected): (RobotId, RobotState)| {
        let found = other.robot(id);
        if expected == found {
            return None;
        }
        let difference = robot_difference(&expected, &found, reference.script(id).program())?;
        Some(Difference { robot: Some(id), ..difference })
    };
    differ("tick", &reference.tick(), &other.tick())
        .or_else(|| differ("robots", &reference.robot_count(), &other.robot_count()))
        .or_else(|| (0..).zip(robots).find_map(in_robot))
        .or_else(|| differ("awake robots", &reference.awake_robots(), &other.awake_robots()))
        .or_else(|| differ("funds", &reference.world().funds(), &other.world().funds()))
        .or_else(|| cell_difference(reference, other))
}

pub(super) fn event_difference(expected: &[Event], found: &[Event]) -> Option<Difference> {
    let index =
        (0..expected.len().max(found.len())).find(|&index| expected.get(index) != found.get(index))?;
    let (expected, found) = (expected.get(index), found.get(index));
    let earlier = expected.into_iter().chain(found).min_by_key(|event| (event.tick, event.robot))?;
    Some(Difference { robot: Some(earlier.robot), ..differ("events", &expected, &found)? })
}

pub(super) fn differ<T: PartialEq + Debug>(
    field: impl fmt::Display,
    expected: &T,
    found: &T,
) -> Option<Difference> {
    (expected != found).then(|| Difference {
        robot: None,
        field: field.to_string(),
        expected: format!("{expected:?}"),
        found: format!("{found:?}"),
    })
}

/// The first difference among a struct's fields. It does not compile unless all of them are listed.
macro_rules! fields {
    ($expected:expr, $found:expr, $name:ident { $($field:ident),* }) => {{
        let $name { $($field),* } = $expected;
        None$(.or_else(|| differ(stringify!($field), $field, &$found.$field)))*
    }};
}

fn robot_difference(expected: &RobotState, found: &RobotState, program: &Program) -> Option<Difference> {
    let (script_state, other) = (&expected.script_state, &found.script_state);
    let mut variables = program.variables.iter().zip(script_state.variables.iter().zip(&other.variables));
    let mut places = script_state.mem.iter().zip(&other.mem).enumerate();
    variables
        .find_map(|(name, (expected, found))| differ(format_args!("variable {name}"), expected, found))
        .or_else(|| {
            places
                .find_map(|(index, (expected, found))| differ(format_args!("mem[{index}]"), expected, found))
        })
        .or_else(|| {
            fields!(
                &expected.navigation,
                found.navigation,
                Navigation { target, route, go_result, jams, sidesteps, way }
            )
        })
        .or_else(|| {
            fields!(&expected.placement, found.placement, Placement { position, direction, material, part })
        })
        .or_else(|| {
            fields!(
                script_state,
                other,
                ScriptState {
                    pc,
                    asleep,
                    calls,
                    numbers,
                    texts,
                    errors,
                    last_error,
                    overruns,
                    variables,
                    mem
                }
            )
        })
        .or_else(|| fields!(expected, found, RobotState { load, log, placement, navigation, script_state }))
}

fn cell_difference(reference: &Simulation, other: &Simulation) -> Option<Difference> {
    let (expected, found) = (reference.world().terrain(), other.world().terrain());
    if expected == found {
        return None;
    }
    differ("size", &expected.size(), &found.size()).or_else(|| {
        let mut filled = expected.contents().chain(found.contents());
        filled.find_map(|(point, _)| {
            differ(format_args!("cell {point}"), &expected.get(point), &found.get(point))
        })
    })
}
