//! The last lines of a run: why it ended, and what it achieved.

use std::fmt;

use anstyle::{AnsiColor, Style};
use indicatif::HumanCount;
use rbsc_runtime::Simulation;

use crate::ending::Ending;
use crate::report::counted;

pub(super) struct RunSummary<'a> {
    pub simulation: &'a Simulation,
    pub ending: Ending,
    /// Robot-ticks a second, if any ran.
    pub speed: Option<f64>,
}

/// Why a run has ended, in one line.
pub(crate) fn headline(simulation: &Simulation, ending: Ending) -> String {
    let tick = simulation.tick();
    match ending {
        Ending::Built => "Finished: the last order is built.".into(),
        Ending::Asleep if simulation.robot_count() == 0 => {
            "Nothing ran: the world has no robots. A scenario places them with [[robots]].".into()
        }
        Ending::Asleep => "Finished: every robot has reached `end` and sleeps.".into(),
        Ending::Ticks => "Finished: the ticks that you asked for have run.".into(),
        Ending::Stuck => format!("Stopped at tick {tick}: the run is stuck, and can only repeat itself."),
        Ending::Stalled => format!(
            "Stopped at tick {tick}: the run has stalled, with nothing built for the {} of `--patience`.",
            counted(simulation.ticks_without_building(), "tick")
        ),
        Ending::Limit => {
            format!("Stopped at tick {tick}: that is the tick limit. `--max-ticks N` sets another.")
        }
        Ending::Interrupted => format!("Stopped at tick {tick}: interrupted."),
    }
}

impl fmt::Display for RunSummary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (simulation, world) = (self.simulation, self.simulation.world());
        let style = match self.ending {
            Ending::Built => AnsiColor::Green.on_default().bold(),
            Ending::Asleep | Ending::Ticks => Style::new().bold(),
            Ending::Stuck | Ending::Stalled | Ending::Limit | Ending::Interrupted => {
                AnsiColor::Yellow.on_default().bold()
            }
        };
        writeln!(f, "{style}{}{style:#}", headline(simulation, self.ending))?;
        let mut row = |name: &str, value: &dyn fmt::Display| writeln!(f, "  {name:<14}{value}");
        row("ticks", &HumanCount(simulation.tick()))?;
        let robots = u64::from(simulation.robot_count());
        match robots - simulation.awake_robots() as u64 {
            0 => row("robots", &HumanCount(robots))?,
            asleep => row("robots", &format_args!("{} ({} asleep)", HumanCount(robots), HumanCount(asleep)))?,
        }
        let achievement = world.achievement();
        let (built, all) = (achievement.parts, achievement.parts + world.unfinished_parts());
        row("parts built", &format_args!("{} of {}", HumanCount(built), HumanCount(all)))?;
        row("funds", &HumanCount(world.funds()))?;
        if let Some(rating) = achievement.mean_quake_rating() {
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
