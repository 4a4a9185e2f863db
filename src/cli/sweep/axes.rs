//! The options that say what a sweep varies, with their lists of values such as `1,2,10..20`.

use std::path::PathBuf;

use rbsc_runtime::MAX_ROBOTS;

use crate::scenario::parse_preset;
use crate::source::{Encoding, encoding_named};
use crate::sweep::{MAX_RUNS, Parameter, SweepAxes, SweepError};

/// What a sweep varies, as the command line gives it.
#[derive(Clone, Debug, clap::Args)]
pub struct AxesOptions {
    /// Scenarios (.toml) and scripts (.bas); each script runs on all robots of each scenario
    #[arg(required = true)]
    files: Vec<PathBuf>,

    /// One more scenario; can be repeated [default: the built-in site]
    #[arg(long, value_name = "SCENARIO")]
    world: Vec<PathBuf>,

    /// Use each of these numbers of robots, such as 1,10,100 or 1..8
    #[arg(long, value_name = "COUNTS", value_parser = parse_counts)]
    robots: Vec<RobotCounts>,

    /// Start every robot with each of these values in a variable or in mem[INDEX]; can be repeated
    #[arg(long, value_name = "NAME=VALUES", value_parser = parse_parameter)]
    set: Vec<Parameter>,

    /// The encoding of files without a byte order mark, such as cp932 [default: detected]
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    encoding: Option<&'static Encoding>,
}

impl AxesOptions {
    pub fn into_axes(self) -> SweepAxes {
        SweepAxes {
            files: self.files,
            worlds: self.world,
            robots: self.robots.into_iter().flat_map(|counts| counts.0).collect(),
            parameters: self.set,
            encoding: self.encoding,
        }
    }
}

/// The robot counts of one `--robots`.
#[derive(Clone, Debug)]
struct RobotCounts(Vec<u32>);

fn parse_parameter(text: &str) -> Result<Parameter, String> {
    let (name, list) = text.split_once('=').ok_or("write it as NAME=VALUES, such as `laps=1,2,3`")?;
    let preset = |value: &str| parse_preset(&format!("{name}={value}")).map_err(|error| error.to_string());
    Ok(Parameter { slot: preset("0")?.slot, values: parse_list(list, |value| Ok(preset(value)?.value))? })
}

fn parse_counts(list: &str) -> Result<RobotCounts, String> {
    let count = |text: &str| {
        let count = text.trim().parse().ok().filter(|count| (1..=MAX_ROBOTS.cast_signed()).contains(count));
        count
            .ok_or_else(|| format!("a number of robots goes from 1 to {MAX_ROBOTS}, and commas part numbers"))
    };
    Ok(RobotCounts(parse_list(list, count)?.into_iter().map(i32::cast_unsigned).collect()))
}

fn parse_list(list: &str, parse: impl Fn(&str) -> Result<i32, String>) -> Result<Vec<i32>, String> {
    let mut values = Vec::new();
    for item in list.split(',') {
        let (first, last) = item.split_once("..").unwrap_or((item, item));
        let (first, last) = (parse(first)?, parse(last)?);
        if last < first {
            return Err("a range goes upwards, as in `1..5`".into());
        } else if values.len() as u64 + u64::from(last.abs_diff(first)) >= MAX_RUNS.into() {
            return Err(SweepError::TooManyRuns { limit: MAX_RUNS }.to_string());
        }
        values.extend(first..=last);
    }
    Ok(values)
}
