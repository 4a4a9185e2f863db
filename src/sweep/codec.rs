//! Rows as lines of CSV or JSON, and back. Both formats have the same columns.

use std::borrow::Cow;
use std::io::{Cursor, SeekFrom};
use std::iter;
use std::path::Path;

use csv::{QuoteStyle, ReaderBuilder, WriterBuilder};
use rbsc_console::printable;
use rbsc_runtime::scene::Measure;
use rbsc_runtime::value::{Category, PrintedValue};
use serde_json::{Map, Value};

use super::{FailureText, RowError, RunMetrics, SweepPlan, SweepRow, SweepRows};
use crate::source::BOM;

/// How rows are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SweepFormat {
    /// Comma-separated values, under a header.
    Csv,
    /// One JSON object on each line.
    JsonLines,
}

impl SweepFormat {
    /// The format that a file's extension stands for.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "csv" => Some(Self::Csv),
            "jsonl" | "ndjson" => Some(Self::JsonLines),
            _ => None,
        }
    }
}

/// Writes and reads the rows of one plan in one format. A row is one line, and starts with the plan's
/// fingerprint.
pub struct RowCodec<'a> {
    plan: &'a SweepPlan,
    format: SweepFormat,
    fingerprint: String,
    columns: Vec<String>,
}

/// A longer line is not a row, and is not read to its end.
pub const MAX_LINE_BYTES: u64 = 1 << 20;

impl<'a> RowCodec<'a> {
    pub fn new(plan: &'a SweepPlan, format: SweepFormat) -> Self {
        let measures = Measure::ALL.iter().map(|measure| measure.word());
        let results = iter::once("ending").chain(measures).chain(["missed", "hash", "failure"]);
        let columns = (["sweep", "run"].into_iter().map(String::from))
            .chain(setting_columns(plan))
            .chain(results.map(String::from));
        Self { plan, format, fingerprint: plan.fingerprint(), columns: columns.collect() }
    }

    /// What comes before the first row.
    pub fn header(&self) -> String {
        match self.format {
            SweepFormat::Csv => csv_line(self.columns.iter().map(|name| name.into())),
            SweepFormat::JsonLines => String::new(),
        }
    }

    /// What a file of these rows starts with. Excel needs a byte order mark in order to read CSV as UTF-8.
    pub(super) fn file_header(&self, rows: &SweepRows) -> String {
        let header = self.header();
        let mut inputs = self.plan.worlds.iter().map(|world| &world.scenario).chain(&self.plan.scripts);
        let mut failures = rows.values().filter_map(|row| row.as_ref().err());
        // Names and failures are the only free text in a row.
        let is_ascii = header.is_ascii()
            && inputs.all(|input| printable(&input.name).is_ascii())
            && failures.all(|failure| printable(&failure.0).is_ascii());
        if self.format == SweepFormat::Csv && !is_ascii { format!("{BOM}{header}") } else { header }
    }

    /// A row, with its line end.
    pub fn line(&self, run: u32, row: &SweepRow) -> String {
        let cells = self.cells(run, row);
        if self.format == SweepFormat::Csv {
            return csv_line(cells.iter().map(csv_field));
        }
        let pairs =
            self.columns.iter().zip(cells).map(|(name, cell)| format!("{}:{cell}", Value::from(&**name)));
        format!("{{{}}}\n", pairs.collect::<Vec<_>>().join(","))
    }

    /// Whether the bytes can be one of its rows whose writing was cut short.
    pub(super) fn is_truncated_row(&self, bytes: &[u8]) -> bool {
        let sample = self.line(1, &Err(FailureText(String::new())));
        let opening = sample.bytes().take_while(|&byte| byte != b',');
        opening.zip(bytes).all(|(wanted, &found)| wanted == found)
    }

    /// Makes a function that reads one line. It gives `None` for the header and for a blank line.
    pub fn reader(&self) -> impl FnMut(&[u8]) -> Result<Option<(u32, SweepRow)>, RowError> {
        let mut csv = ReaderBuilder::new().has_headers(false).flexible(true).from_reader(Default::default());
        move |line| {
            let line = str::from_utf8(line).map_err(|_| RowError::Foreign)?.trim_start_matches(BOM).trim();
            if line.is_empty() {
                return Ok(None);
            }
            let fields = match self.format {
                SweepFormat::Csv => csv_fields(&mut csv, line),
                SweepFormat::JsonLines => self.json_fields(line),
            };
            match fields {
                Some(fields) if fields == self.columns => Ok(None),
                fields => fields.and_then(|fields| self.row(&fields)).map(Some).ok_or(RowError::Foreign),
            }
        }
    }

    fn cells(&self, run: u32, row: &SweepRow) -> Vec<Value> {
        let mut cells = vec![self.fingerprint.as_str().into(), run.into()];
        cells.extend(setting_cells(self.plan, run, row));
        match row {
            Ok(RunMetrics { ending, measures, missed, hash, .. }) => {
                cells.push(ending.word().into());
                cells.extend(measures.iter().chain([missed]).map(|&number| Value::from(number)));
                cells.extend([hash.as_str().into(), Value::Null]);
            }
            Err(failure) => {
                cells.push("failed".into());
                cells.resize(self.columns.len() - 1, Value::Null);
                cells.push(printable(&failure.0).into());
            }
        }
        cells
    }

    fn json_fields(&self, line: &str) -> Option<Vec<String>> {
        let object: Map<_, _> = serde_json::from_str(line).ok()?;
        let fields = self.columns.iter().map(|name| Some(cell_text(object.get(name)?).into_owned()));
        fields.collect::<Option<_>>().filter(|_| object.len() == self.columns.len())
    }

    /// The row that has exactly these fields, if the plan has one.
    fn row(&self, fields: &[String]) -> Option<(u32, SweepRow)> {
        let text = |name: &str| fields.get(self.columns.iter().position(|column| column == name)?).cloned();
        let number = |name: &str| text(name)?.parse::<u64>().ok();
        let run = text("run")?.parse().ok().filter(|run| self.plan.runs().contains(run))?;
        let row = match text("failure")? {
            failure if !failure.is_empty() => Err(FailureText(failure)),
            _ => Ok(RunMetrics {
                robots: number("robots")?,
                ending: text("ending")?.parse().ok()?,
                measures: Measure::ALL.iter().map(|measure| number(measure.word())).collect::<Option<_>>()?,
                missed: number("missed")?,
                hash: text("hash").filter(|hash| hash.len() == self.fingerprint.len())?,
            }),
        };
        let is_exact = self.cells(run, &row).iter().map(cell_text).eq(fields.iter().map(String::as_str));
        if is_exact { Some((run, row)) } else { None }
    }
}

/// The names of the columns that say what a run was given.
pub(super) fn setting_columns(plan: &SweepPlan) -> impl Iterator<Item = String> {
    let parameters = plan.parameters.iter().map(|it| format!("set.{}", printable(&it.slot.to_string())));
    ["scenario", "script", "robots"].into_iter().map(String::from).chain(parameters)
}

/// A cell for each of [`setting_columns`].
pub(super) fn setting_cells(plan: &SweepPlan, run: u32, row: &SweepRow) -> Vec<Value> {
    let combination = plan.combination(run);
    let robots = row.as_ref().map(|metrics| metrics.robots).ok().or(combination.robots.map(u64::from));
    let mut cells = vec![
        printable(&plan.worlds[combination.world].scenario.name).into(),
        combination.script.map(|script| printable(&plan.scripts[script].name)).into(),
        robots.into(),
    ];
    cells.extend(combination.presets.iter().map(|preset| match Category::of(preset.value) {
        Some(_) => Value::from(PrintedValue(preset.value).to_string()),
        None => preset.value.into(),
    }));
    cells
}

/// A cell without quotes.
pub(super) fn cell_text(cell: &Value) -> Cow<'_, str> {
    match cell {
        Value::Null => "".into(),
        Value::String(text) => text.into(),
        number => number.to_string().into(),
    }
}

/// An apostrophe keeps a spreadsheet from taking text for a formula, a number or a date.
fn csv_field(cell: &Value) -> Cow<'_, str> {
    let is_misread = |text: &str| {
        text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠', '\''])
            || text.parse::<f64>().is_ok()
            || !text.contains(char::is_alphabetic)
    };
    match cell {
        Value::String(text) if is_misread(text) => format!("'{text}").into(),
        _ => cell_text(cell),
    }
}

fn csv_line<'a>(fields: impl Iterator<Item = Cow<'a, str>>) -> String {
    // Spreadsheets split at semicolons too, unless those are in quotes.
    let mut writer =
        WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).buffer_capacity(256).from_writer(Vec::new());
    let written = writer.write_record(fields.map(Cow::into_owned));
    let bytes = written.ok().and_then(|()| writer.into_inner().ok());
    bytes.and_then(|bytes| String::from_utf8(bytes).ok()).expect("text can be written to memory")
}

/// The fields of a line, as they were before [`csv_field`]. A reader is slow to make, so it is used again.
fn csv_fields(reader: &mut csv::Reader<Cursor<String>>, line: &str) -> Option<Vec<String>> {
    line.clone_into(reader.get_mut().get_mut());
    reader.seek_raw(SeekFrom::Start(0), csv::Position::new()).ok()?;
    let record = reader.records().next()?.ok()?;
    Some(record.iter().map(|field| field.strip_prefix('\'').unwrap_or(field).to_owned()).collect())
}
