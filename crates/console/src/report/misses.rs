//! Holding the end of a run against what its scenario expects.

use rbsc_runtime::RobotId;
use rbsc_runtime::RobotState;
use rbsc_runtime::Simulation;
use rbsc_runtime::scene::Check;
use rbsc_runtime::scene::Fill;
use rbsc_runtime::scene::Preset;
use rbsc_runtime::scene::Slot;
use rbsc_runtime::value::PrintedValue;

/// A sentence for each check that does not hold.
pub fn misses(simulation: &Simulation, checks: &[Check]) -> Vec<String> {
    checks.iter().filter_map(|check| miss(simulation, check)).collect()
}

/// A sentence on a check, unless it holds.
pub(crate) fn miss(simulation: &Simulation, check: &Check) -> Option<String> {
    hold(simulation, check).err()
}

fn hold(simulation: &Simulation, check: &Check) -> Result<(), String> {
    match check {
        Check::Total(measure, bounds) => match measure.of(simulation) {
            total if (bounds.min..=bounds.max).contains(&total) => Ok(()),
            total => Err(format!("expected `{}` to be {bounds}, but it is {total}", measure.word())),
        },
        Check::Cells(Fill { region, cell: wanted }) => {
            region.points().try_for_each(|point| match simulation.world().terrain().get(point) {
                Some(cell) if cell == *wanted => Ok(()),
                cell => {
                    let found = cell.map_or_else(|| "no such cell".to_owned(), |cell| cell.to_string());
                    Err(format!("expected {wanted} at {point}, but there is {found}"))
                }
            })
        }
        Check::Position(id, wanted) => match robot(simulation, *id)?.placement.position {
            position if position == *wanted => Ok(()),
            position => Err(format!("expected robot {id} at {wanted}, but it is at {position}")),
        },
        Check::Value(id, Preset { slot, value: wanted }) => {
            let machine = robot(simulation, *id)?.machine;
            let value = match slot {
                Slot::Variable(name) => {
                    simulation.script(*id).program().variable(name).map(|index| machine.variables[index])
                }
                Slot::Mem(index) => machine.mem.get(usize::from(*index)).copied(),
            };
            let found = match value {
                Some(value) if value == *wanted => return Ok(()),
                Some(value) => format!("it is {}", PrintedValue(value)),
                None => "its script has no such variable".to_owned(),
            };
            Err(format!("expected `{slot}` of robot {id} to be {}, but {found}", PrintedValue(*wanted)))
        }
        Check::Printed(id, wanted) => {
            let log = robot(simulation, *id)?.log;
            let found = match log.last() {
                _ if log.contains(wanted) => return Ok(()),
                Some(last) => format!("its log lacks that, and ends with \"{last}\""),
                None => "it printed nothing".to_owned(),
            };
            Err(format!("expected robot {id} to print \"{wanted}\", but {found}"))
        }
    }
}

fn robot(simulation: &Simulation, id: RobotId) -> Result<RobotState, String> {
    let exists = id < simulation.robot_count();
    exists.then(|| simulation.robot(id)).ok_or_else(|| format!("expected a robot {id}, but there is none"))
}
