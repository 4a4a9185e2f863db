//! The summary of a campaign, for people and as JSON.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use indicatif::HumanCount;
use rbsc_console::printable;
use serde::{Serialize, Serializer};

use crate::fuzz::finding::CASE_FILE;
use crate::fuzz::{Coverage, Fault, Finding, Origin};

/// What a campaign has run and found. Those of shards merge by adding numbers and joining lists.
#[derive(Debug, Default, Serialize)]
pub struct Report {
    /// What it has run.
    #[serde(flatten)]
    pub coverage: Coverage,
    /// What it has found.
    pub findings: Vec<Filed>,
    /// Whether Ctrl-C ended it.
    pub interrupted: bool,
}

/// A finding that has been shrunk and written.
#[derive(Debug, Serialize)]
pub struct Filed {
    /// The seed that repeats it, if it is a random case.
    pub seed: Option<u64>,
    /// How the case failed before it was shrunk.
    pub fault: Fault,
    /// How the written case fails.
    pub shrunk_fault: Fault,
    /// Where it is written.
    #[serde(serialize_with = "as_text")]
    pub folder: PathBuf,
}

fn as_text<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

impl Report {
    /// Writes a shrunk case to a new folder inside `parent`, and lists it.
    pub fn add(
        &mut self,
        origin: Option<&Origin>,
        fault: Fault,
        shrunk: &Finding,
        parent: &Path,
    ) -> io::Result<()> {
        let folder = shrunk.write(parent, &origin.map_or("given".into(), Origin::folder_name))?;
        let seed = origin.and_then(Origin::seed);
        self.findings.push(Filed { seed, fault, shrunk_fault: shrunk.fault.clone(), folder });
        Ok(())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Coverage { cases, programs, robot_ticks, ref groups } = self.coverage;
        for (group, counts) in groups {
            let items = counts.iter().map(|(name, &count)| format!("{name} {}", HumanCount(count)));
            write_wrapped(f, group, items)?;
        }
        let totals = [
            ("cases", cases),
            ("programs", programs),
            ("robot-ticks", robot_ticks),
            ("small programs", self.coverage.small_programs()),
        ];
        write_wrapped(
            f,
            "total",
            totals.into_iter().map(|(name, count)| format!("{name} {}", HumanCount(count))),
        )?;
        writeln!(f)?;
        for Filed { shrunk_fault, folder, .. } in &self.findings {
            writeln!(f, "Shrunk to: {}", printable(&shrunk_fault.to_string()))?;
            writeln!(f, "Its scripts and scenario are in {}", printable(&folder.to_string_lossy()))?;
            writeln!(f, "To repeat it, give rbsc fuzz the file {CASE_FILE} there.")?;
        }
        f.write_str(match (self.findings.is_empty(), self.interrupted) {
            (true, false) => "No mismatch, crash or hang.",
            (true, true) => "Interrupted, with no mismatch, crash or hang so far.",
            (false, _) => "The fault is in rbsc, not in the script.",
        })
    }
}

fn write_wrapped(
    f: &mut fmt::Formatter<'_>,
    heading: &str,
    items: impl Iterator<Item = String>,
) -> fmt::Result {
    const MARGIN: usize = 11;
    const WIDTH: usize = 80;
    let mut line = format!("{heading:MARGIN$}");
    for item in items {
        if line.len() + item.len() > WIDTH {
            writeln!(f, "{}", line.trim_end())?;
            line = " ".repeat(MARGIN);
        }
        line += &format!("{item}   ");
    }
    writeln!(f, "{}", line.trim_end())
}
