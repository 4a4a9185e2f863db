//! The report on an unfinished run: a heading, and paragraphs on jams, robots and orders.

mod jams;
mod orders;
mod robots;

use std::fmt::{Display, Formatter, Result};

use crate::inspect::diagnosis::Diagnosis;
use crate::inspect::diagnosis::brevity::OmittedGroups;
use crate::inspect::diagnosis::report::{RunReport, RunState};
use crate::report::counted;

impl Display for Diagnosis {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::StillAtWork => f.write_str("Unfinished: the robots were still at work."),
            Self::NoScriptBuilds => f.write_str("No script has a `put`, so the orders stay unbuilt."),
            Self::Examined(report) => report.fmt(f),
        }
    }
}

impl Display for RunReport {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        self.state.fmt(f)?;
        for jam in &self.jams {
            write!(f, "\n\n{jam}")?;
        }
        if let Some(OmittedGroups { groups, robots }) = self.omitted_jams {
            write!(f, "\n\nNot shown: {}, of {}.", counted(groups, "more jam"), counted(robots, "robot"))?;
        }
        for group in &self.groups {
            write!(f, "\n\n{group}")?;
        }
        if let Some(OmittedGroups { groups, robots }) = self.omitted_groups {
            let (robots, situations) = (counted(robots, "more robot"), counted(groups, "other situation"));
            write!(f, "\n\nNot shown: {robots}, in {situations}.")?;
        }
        if let Some(orders) = &self.orders {
            write!(f, "\n\n{orders}")?;
        }
        Ok(())
    }
}

impl Display for RunState {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match *self {
            Self::StuckWithoutMoving { since } => write!(f, "Stuck: nothing has moved since tick {since}."),
            Self::StuckWithoutChanges { since } => {
                write!(f, "Stuck: no cell has changed since tick {since}.")
            }
            Self::StuckWithoutBuilding { since } => {
                write!(f, "Stuck: nothing has been built since tick {since}.")
            }
            Self::StuckHauling => f.write_str("Stuck: the same units are taken and dropped for ever."),
            Self::Asleep { since } => {
                write!(f, "Unfinished: every robot sleeps, and nothing has been built since tick {since}.")
            }
            Self::Unfinished { idle_since, builds_at, watched_ticks } => {
                match idle_since {
                    Some(since) => write!(f, "Unfinished: nothing has been built since tick {since}.")?,
                    None => f.write_str("Unfinished: some robots are held up.")?,
                }
                if let Some(tick) = builds_at {
                    write!(f, " Building would have gone on by tick {tick}.")?;
                }
                if let Some(ticks) = watched_ticks {
                    write!(f, "\nThis is what would happen in the next {}.", counted(ticks, "tick"))?;
                }
                Ok(())
            }
        }
    }
}
