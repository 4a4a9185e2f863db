//! The best runs, as a table for a person.

use std::cmp::Ordering;

use indicatif::HumanCount;
use rbsc_runtime::scene::Measure;
use unicode_width::UnicodeWidthStr;

use super::codec::{cell_text, setting_cells, setting_columns};
use super::{RunMetrics, SweepPlan, SweepRows};

/// The measures that are shown, and that break ties in this order.
const SHOWN: [Measure; 6] =
    [Measure::Ticks, Measure::Funds, Measure::Errors, Measure::Overruns, Measure::Built, Measure::Unfinished];

/// A table of the `top` best runs that did not fail. It is empty if there are none.
///
/// The best run has the best value of `first`, if that is given. Then it has missed the fewest expectations,
/// built the greatest share of its parts, and taken the fewest ticks.
pub fn ranked_table(plan: &SweepPlan, rows: &SweepRows, first: Option<Measure>, top: usize) -> String {
    let mut ranked: Vec<_> = rows.iter().filter_map(|(&run, row)| Some((run, row.as_ref().ok()?))).collect();
    ranked.sort_by(|(_, a), (_, b)| compare(a, b, first));
    ranked.truncate(top);
    if ranked.is_empty() {
        return String::new();
    }

    let count = |name: &str, of: &dyn Fn(&RunMetrics) -> u64| {
        RankingColumn::new(name, true, ranked.iter().map(|(_, metrics)| HumanCount(of(metrics))))
    };
    let mut columns = vec![
        RankingColumn::new("rank", true, 1..=ranked.len()),
        RankingColumn::new("run", true, ranked.iter().map(|(run, _)| run)),
    ];
    let settings: Vec<_> = ranked.iter().map(|(run, _)| setting_cells(plan, *run, &rows[run])).collect();
    for (index, name) in setting_columns(plan).enumerate() {
        let cells = settings.iter().map(|cells| &cells[index]);
        if !cells.clone().all(|cell| cell.is_null()) {
            let is_numeric = cells.clone().all(|cell| cell.is_number());
            columns.push(RankingColumn::new(
                name.strip_prefix("set.").unwrap_or(&name),
                is_numeric,
                cells.map(cell_text),
            ));
        }
    }
    columns.push(RankingColumn::new(
        "ending",
        false,
        ranked.iter().map(|(_, metrics)| metrics.ending.word()),
    ));
    let measures = Measure::ALL.iter().filter(|&&measure| SHOWN.contains(&measure) || first == Some(measure));
    columns.extend(measures.map(|&measure| count(measure.word(), &|metrics| metrics.measure(measure))));
    if ranked.iter().any(|(_, metrics)| metrics.missed > 0) {
        columns.push(count("missed", &|metrics| metrics.missed));
    }

    let line =
        |index| columns.iter().map(|column| column.padded(index)).collect::<Vec<_>>().join("  ") + "\n";
    (0..=ranked.len()).map(line).collect()
}

/// `Less` if `a` is the better run.
fn compare(a: &RunMetrics, b: &RunMetrics, first: Option<Measure>) -> Ordering {
    let by = |measure| match measure {
        Measure::Built | Measure::Funds => b.measure(measure).cmp(&a.measure(measure)),
        _ => a.measure(measure).cmp(&b.measure(measure)),
    };
    let order = first.map_or(Ordering::Equal, by).then(a.missed.cmp(&b.missed));
    let order = order.then_with(|| unfinished_share(a).total_cmp(&unfinished_share(b)));
    SHOWN.into_iter().fold(order, |order, measure| order.then_with(|| by(measure)))
}

/// A share, because more robots get a larger world with more orders.
fn unfinished_share(metrics: &RunMetrics) -> f64 {
    let [built, unfinished] = [Measure::Built, Measure::Unfinished].map(|it| metrics.measure(it) as f64);
    unfinished / (built + unfinished).max(1.0)
}

struct RankingColumn {
    /// The heading, then a cell for each run.
    cells: Vec<String>,
    width: usize,
    is_numeric: bool,
}

impl RankingColumn {
    fn new(heading: &str, is_numeric: bool, cells: impl Iterator<Item = impl ToString>) -> Self {
        let cells: Vec<_> = [heading.into()].into_iter().chain(cells.map(|cell| cell.to_string())).collect();
        Self { width: cells.iter().map(|cell| cell.width()).max().unwrap_or(0), cells, is_numeric }
    }

    fn padded(&self, index: usize) -> String {
        let cell = &self.cells[index];
        let gap = " ".repeat(self.width - cell.width());
        if self.is_numeric { gap + cell } else { cell.clone() + &gap }
    }
}
