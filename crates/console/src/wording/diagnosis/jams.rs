//! The paragraph on a jam.

use std::fmt::{Display, Formatter, Result};

use crate::inspect::diagnosis::jams::{Jam, JamAim, TrappedRobots};
use crate::report::counted;
use crate::wording::phrases::named_robots;

impl Display for Jam {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let Self { centre, robot_count, pressing, aim, trapped, parked } = self;
        write!(f, "Jam at {centre}: {} keep blocking one another there.", counted(*robot_count, "robot"))?;
        write!(f, "\n  Pressing on to {aim}: {}.", named_robots(pressing))?;
        if let Some(TrappedRobots { robots, position, aim }) = trapped {
            let who =
                if robots.count == 1 { "It".to_owned() } else { format!("Robot {}", robots.examples[0]) };
            let names = named_robots(robots);
            write!(f, "\n  Trapped by them: {names}. {who} is at {position}, on its way to {aim}.")?;
        }
        if parked.count > 0 {
            write!(f, "\n  In their way, and not trying to move: {}.", named_robots(parked))?;
        }
        Ok(())
    }
}

impl Display for JamAim {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Stack(target) => write!(f, "a stack, such as the one at {target}"),
            Self::Order(target) => write!(f, "an order, such as the one at {target}"),
            Self::Cell(target) => target.fmt(f),
        }
    }
}
