//! The summary of a campaign, for people and as JSON.

use std::fmt;
use std::path::{Path, PathBuf};

use indicatif::HumanCount;
use rbsc_console::printable;
use serde::{Serialize, Serializer};

use crate::fuzz::error::FindingWriteError;
use crate::fuzz::finding::CASE_FILE;
use crate::fuzz::small::small_program_count;
use crate::fuzz::{CaseFault, CaseOrigin, Coverage, FuzzFinding};

/// What a campaign has run and found. Those of shards merge by adding numbers and joining lists.
#[derive(Debug, Serialize)]
pub struct CampaignReport {
    #[serde(skip)]
    scope: CampaignScope,
    /// What it has run.
    #[serde(flatten)]
    pub coverage: Coverage,
    /// What it has found.
    pub findings: Vec<ReportedFinding>,
    /// Whether Ctrl-C ended it.
    pub interrupted: bool,
}

/// What a campaign is asked to check, which decides the totals that its summary shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CampaignScope {
    OneCase,
    ManyCases,
    OnlySmallPrograms,
}

/// A finding that has been shrunk.
#[derive(Debug, Serialize)]
pub struct ReportedFinding {
    /// The seed that repeats it, if it is a random case.
    pub seed: Option<u64>,
    /// How the case failed before it was shrunk.
    pub fault: CaseFault,
    /// How the written case fails.
    pub shrunk_fault: CaseFault,
    /// Where it is written, unless that has failed.
    #[serde(serialize_with = "as_text")]
    pub folder: Option<PathBuf>,
}

fn as_text<S: Serializer>(path: &Option<PathBuf>, serializer: S) -> Result<S::Ok, S::Error> {
    path.as_deref().map(Path::to_string_lossy).serialize(serializer)
}

impl CampaignReport {
    /// The report of a campaign that has checked nothing yet.
    pub fn new(scope: CampaignScope) -> Self {
        Self { scope, coverage: Coverage::default(), findings: Vec::new(), interrupted: false }
    }

    /// Writes a shrunk case to a new folder inside `parent`. It is listed even if that fails.
    pub fn add(
        &mut self,
        origin: Option<&CaseOrigin>,
        fault: CaseFault,
        shrunk: &FuzzFinding,
        parent: &Path,
    ) -> Result<(), FindingWriteError> {
        let written = shrunk.write(parent, &origin.map_or("given".into(), CaseOrigin::folder_name));
        let seed = origin.and_then(CaseOrigin::seed);
        let folder = written.as_ref().ok().cloned();
        self.findings.push(ReportedFinding { seed, fault, shrunk_fault: shrunk.fault.clone(), folder });
        written.map(drop)
    }

    fn totals(&self) -> Vec<String> {
        let Coverage { cases, programs, robot_ticks, .. } = self.coverage;
        let mut totals = Vec::new();
        if self.scope != CampaignScope::OnlySmallPrograms {
            for (name, count) in [("cases", cases), ("programs", programs), ("robot-ticks", robot_ticks)] {
                totals.push(format!("{name} {}", HumanCount(count)));
            }
        }
        let checked = self.coverage.small_programs();
        let all = small_program_count();
        totals.push(if self.scope == CampaignScope::OneCase || checked == all {
            format!("small programs {}", HumanCount(checked))
        } else {
            format!("small programs {} of {}", HumanCount(checked), HumanCount(all))
        });
        totals
    }
}

impl fmt::Display for CampaignReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (group, counts) in &self.coverage.groups {
            let items = counts.iter().map(|(name, &count)| format!("{name} {}", HumanCount(count)));
            write_wrapped(f, group, items)?;
        }
        write_wrapped(f, "total", self.totals().into_iter())?;
        writeln!(f)?;
        for ReportedFinding { shrunk_fault, folder, .. } in &self.findings {
            writeln!(f, "Shrunk to: {}", printable(&shrunk_fault.to_string()))?;
            let Some(folder) = folder else {
                writeln!(f, "Its files could not be written.")?;
                continue;
            };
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
