//! The last lines of a run: why it ended, and what it achieved.

use std::fmt;

use anstyle::{AnsiColor, Style};
use indicatif::HumanCount;

use crate::report::counted;
use crate::run::Ending;
use crate::simulation::Simulation;

pub(super) struct Summary<'a> {
    pub simulation: &'a Simulation,
    pub ending: Ending,
    /// Robot-ticks a second, if any ran.
    pub speed: Option<f64>,
}

impl Summary<'_> {
    fn headline(&self) -> &'static str {
        match self.ending {
            Ending::Built => "Finished: the last order is built.",
            Ending::Asleep if self.simulation.robot_count() == 0 => {
                "Nothing ran: the world has no robots. A scenario places them with [[robots]]."
            }
            Ending::Asleep => "Finished: every robot has reached `end` and sleeps.",
            Ending::Ticks => "Finished: the ticks that you asked for have run.",
            Ending::Limit => "Stopped at the tick limit. `--ticks N` runs N ticks instead.",
            Ending::Stuck => "Stopped: nothing is progressing.",
            Ending::Interrupted => "Stopped: interrupted.",
        }
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (simulation, world) = (self.simulation, self.simulation.world());
        let style = match self.ending {
            Ending::Built => AnsiColor::Green.on_default().bold(),
            Ending::Asleep | Ending::Ticks => Style::new().bold(),
            Ending::Limit | Ending::Stuck | Ending::Interrupted => AnsiColor::Yellow.on_default().bold(),
        };
        writeln!(f, "{style}{}{style:#}", self.headline())?;
        let mut row = |name: &str, value: &dyn fmt::Display| writeln!(f, "  {name:<14}{value}");
        row("ticks", &HumanCount(simulation.tick()))?;
        let robots = u64::from(simulation.robot_count());
        match robots - simulation.awake_robots() as u64 {
            0 => row("robots", &HumanCount(robots))?,
            asleep => row("robots", &format_args!("{} ({} asleep)", HumanCount(robots), HumanCount(asleep)))?,
        }
        let (built, all) = (world.built_parts(), world.built_parts() + world.unfinished_parts());
        row("parts built", &format_args!("{} of {}", HumanCount(built), HumanCount(all)))?;
        row("funds", &HumanCount(world.funds()))?;
        if let Some(rating) = world.mean_quake_rating() {
            row("quake rating", &format_args!("{rating:.1}, the mean of the built parts"))?;
        }
        let totals = simulation.totals();
        if totals.errors > 0 {
            row("errors", &HumanCount(totals.errors))?;
        }
        if totals.overruns > 0 {
            row("overruns", &counted(totals.overruns, "robot-tick"))?;
        }
        self.speed
            .map_or(Ok(()), |speed| row("speed", &format_args!("{} robot-ticks a second", roughly(speed))))
    }
}

fn roughly(number: f64) -> String {
    match number {
        1e9.. => format!("{:.1} billion", number / 1e9),
        1e6.. => format!("{:.1} million", number / 1e6),
        _ => HumanCount(number as u64).to_string(),
    }
}
