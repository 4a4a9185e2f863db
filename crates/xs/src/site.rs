//! A building site: an R-BASIC world, one of whose robots an XS program drives.

use rbsc_runtime::program::{Action, Sensor, StateValue};
use rbsc_runtime::value::{Category, GoResult, PrintedValue, constants};
use rbsc_runtime::{Pilot, Point, RobotId, Simulation, Until};

use super::link::{EvalErrorKind, SiteFunction, TaggedWord};

/// The categories of R-BASIC's tagged constants. In XS a constant is its low value plus a hundred times
/// its category's place here. Relative directions come first, so that `:back` is 2 as for a motor.
const CATEGORIES: [Category; 6] = [
    Category::Relative,
    Category::Material,
    Category::Part,
    Category::CellKind,
    Category::Marker,
    Category::Absolute,
];

const CATEGORY_SPACING: i32 = 100;

/// A simulation, with the robot that XS drives.
pub struct BuildingSite {
    /// The world and all its robots.
    pub simulation: Simulation,
    robot: RobotId,
}

impl BuildingSite {
    /// Takes the controls of a robot, if there is one with that number.
    pub fn new(mut simulation: Simulation, robot: RobotId) -> Option<Self> {
        if robot >= simulation.robot_count() {
            return None;
        }
        simulation.pilot(robot);
        Some(Self { simulation, robot })
    }

    /// R-BASIC's constants under XS names: `MK_RED_CONE` is `mk-red-cone`.
    pub(super) fn constants() -> Vec<(String, i16)> {
        let results = [("go-failed", GoResult::Failed), ("go-none", GoResult::None)]
            .into_iter()
            .chain([("go-moved", GoResult::Moved), ("go-arrived", GoResult::Arrived)]);
        let tagged =
            constants().map(|(name, value)| (name.to_lowercase().replace('_', "-"), to_xs(value) as i16));
        tagged.chain(results.map(|(name, result)| (name.to_owned(), result as i16))).collect()
    }

    /// Applies a function to as many of the arguments as it takes. An error is about the first.
    pub(super) fn call(
        &mut self,
        function: SiteFunction,
        [a, b, c]: [i32; 3],
    ) -> Result<TaggedWord, EvalErrorKind> {
        use SiteFunction::*;
        let count = |count: u64| TaggedWord::integer(count.min(TaggedWord::MAX_INTEGER as u64) as i32);
        Ok(match function {
            Step | Move => {
                let before = self.place();
                self.act(Some(Action::Step));
                TaggedWord::boolean(self.place() != before)
            }
            Go => self.act(Some(Action::Go)).state(StateValue::GoResult),
            Get => self.act(Some(Action::Get)).state(StateValue::Units),
            Put => self.act(Some(Action::Put)).state(StateValue::Units),
            Turn => {
                self.pilot().turn(from_xs(a)).map_err(|_| EvalErrorKind::BadDirection)?;
                self.act(None).state(StateValue::Dir)
            }
            Wait => {
                self.act(None);
                TaggedWord::NIL
            }
            End => {
                self.act(None);
                return Err(EvalErrorKind::SwitchedOff);
            }

            Check => self.sense(Sensor::Check, a)?,
            Material => self.sense(Sensor::Material, a)?,
            Order => self.sense(Sensor::Order, a)?,
            Marker => self.sense(Sensor::Marker, a)?,
            Find => TaggedWord::boolean(self.pilot().find(from_xs(a)).map_err(|_| EvalErrorKind::BadTarget)?),
            TargetAt => TaggedWord::boolean(self.pilot().target_at(Point::new(a, b, c))),
            MoveTo => TaggedWord::boolean(self.pilot().move_to(Point::new(a, b, c))),

            HasTarget => TaggedWord::boolean(self.pilot().state(StateValue::HasTarget) != 0),
            Carrying => self.state(StateValue::Carrying),
            Units => self.state(StateValue::Units),
            PosX => self.state(StateValue::PosX),
            PosY => self.state(StateValue::PosY),
            PosZ => self.state(StateValue::PosZ),
            Dir => self.state(StateValue::Dir),
            AssignedMat => self.state(StateValue::AssignedMat),
            AssignedPart => self.state(StateValue::AssignedPart),
            TargetX => self.state(StateValue::TargetX),
            TargetY => self.state(StateValue::TargetY),
            TargetZ => self.state(StateValue::TargetZ),
            DestX => self.state(StateValue::DestX),
            DestY => self.state(StateValue::DestY),
            DestZ => self.state(StateValue::DestZ),
            GoResult => self.state(StateValue::GoResult),
            RobotId => self.state(StateValue::RobotId),
            Ticks => TaggedWord::integer(self.simulation.tick() as i32),
            Funds => count(self.simulation.world().funds()),
            OrdersLeft => count(self.simulation.world().unfinished_parts()),
        })
    }

    fn pilot(&mut self) -> Pilot<'_> {
        self.simulation.pilot(self.robot)
    }

    /// Runs one tick, in which every other robot runs its script.
    fn act(&mut self, action: Option<Action>) -> &mut Self {
        if let Some(action) = action {
            self.pilot().act(action);
        }
        self.simulation.run(1, Until::Asleep);
        self
    }

    fn sense(&mut self, sensor: Sensor, direction: i32) -> Result<TaggedWord, EvalErrorKind> {
        let reading =
            self.pilot().sense(sensor, from_xs(direction)).map_err(|_| EvalErrorKind::BadDirection)?;
        Ok(TaggedWord::integer(to_xs(reading)))
    }

    fn state(&mut self, value: StateValue) -> TaggedWord {
        TaggedWord::integer(to_xs(self.pilot().state(value)))
    }

    fn place(&mut self) -> [i32; 3] {
        let pilot = self.pilot();
        [StateValue::PosX, StateValue::PosY, StateValue::PosZ].map(|axis| pilot.state(axis))
    }

    /// One line on the robot and the work.
    pub(super) fn status(&mut self) -> String {
        let tick = self.simulation.tick();
        let left = self.simulation.world().unfinished_parts();
        let [x, y, z] = self.place();
        let robot = self.robot;
        let pilot = self.pilot();
        let [facing, units, material] = [StateValue::Dir, StateValue::Units, StateValue::Carrying]
            .map(|value| PrintedValue(pilot.state(value)).to_string().to_lowercase());
        let load = if units == "0" { "nothing".to_owned() } else { format!("{units} {material}") };
        format!(
            "robot {robot} at {x},{y},{z} facing {facing} with {load} | tick {tick} | orders left: {left}"
        )
    }
}

fn to_xs(value: i32) -> i32 {
    let Some((category, low)) = Category::of(value) else { return value };
    let place = CATEGORIES.iter().position(|&known| known == category).expect("every category has a place");
    place as i32 * CATEGORY_SPACING + i32::from(low)
}

/// The tagged constant that an XS integer stands for. Any other integer is left as it is.
fn from_xs(value: i32) -> i32 {
    let category =
        usize::try_from(value).ok().and_then(|value| CATEGORIES.get(value / CATEGORY_SPACING as usize));
    category.map_or(value, |category| category.tag((value % CATEGORY_SPACING) as u8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_constant_survives_the_trip_through_a_word() {
        for (name, value) in constants() {
            assert_eq!(from_xs(TaggedWord::integer(to_xs(value)).value()), value, "{name}");
        }
    }
}
