//! What `moonfall sim` says about many games.

use serde::Serialize;

use crate::text::{grouped, printable, shorten};

const BINS: i128 = 8;
const BAR: usize = 16;
const COLUMN: usize = 24;

#[derive(Serialize)]
pub struct GameResult {
    pub seed: u64,
    pub score: i64,
    pub lines: u32,
    pub pieces: u32,
    pub ticks: u32,
    pub over: bool,
    pub won: bool,
}

#[derive(Serialize)]
pub struct Results<'a> {
    pub rules: &'a str,
    pub score: Spread,
    pub lines: Spread,
    pub pieces: Spread,
    pub games: &'a [GameResult],
}

#[derive(Serialize)]
pub struct Spread {
    mean: f64,
    /// The sample standard deviation.
    deviation: f64,
    min: i64,
    median: i64,
    max: i64,
    #[serde(skip)]
    sorted: Vec<i64>,
}

impl Spread {
    /// There must be at least one value. Of an even number, the median is the lower middle one.
    pub fn of(mut values: Vec<i64>) -> Spread {
        values.sort_unstable();
        let count = values.len();
        let mean = values.iter().map(|value| *value as f64).sum::<f64>() / count as f64;
        let squares: f64 = values.iter().map(|value| (*value as f64 - mean).powi(2)).sum();
        let deviation = (squares / (count.max(2) - 1) as f64).sqrt();
        Spread {
            mean,
            deviation,
            min: values[0],
            median: values[(count - 1) / 2],
            max: values[count - 1],
            sorted: values,
        }
    }
}

/// A column for each rule set. Their histograms share their bins, so that they can be compared.
pub fn table(reports: &[Results]) -> Vec<String> {
    let row = |label: &str, cell: &dyn Fn(&Results) -> String| {
        let cells: String = reports.iter().map(|report| format!("  {:COLUMN$}", cell(report))).collect();
        format!("{label:22}{cells}").trim_end().to_owned()
    };
    let mut lines = vec![
        row("", &|report| shorten(&printable(report.rules), COLUMN - 1)),
        row("games", &|report| report.games.len().to_string()),
        row("  won", &|report| report.games.iter().filter(|game| game.won).count().to_string()),
        row("  lost", &|report| {
            report.games.iter().filter(|game| game.over && !game.won).count().to_string()
        }),
        row("  stopped at the limit", &|report| {
            report.games.iter().filter(|game| !game.over).count().to_string()
        }),
    ];
    type Figure = for<'a> fn(&'a Results) -> &'a Spread;
    let figures: [(&str, Figure); 3] = [
        ("score", |report| &report.score),
        ("lines", |report| &report.lines),
        ("pieces", |report| &report.pieces),
    ];
    for (name, of) in figures {
        lines.push(String::new());
        lines.push(row(name, &|report| format!("{:.1} ± {:.1}", of(report).mean, of(report).deviation)));
        lines.push(row("  min, median, max", &|report| {
            format!("{}, {}, {}", of(report).min, of(report).median, of(report).max)
        }));
        let low = i128::from(reports.iter().map(|report| of(report).min).min().unwrap_or(0));
        let high = i128::from(reports.iter().map(|report| of(report).max).max().unwrap_or(0));
        let width = (high - low) / BINS + 1;
        for start in (0..BINS).map(|bin| low + bin * width).take_while(|start| *start <= high) {
            lines.push(row(&format!("  from {}", grouped(start as i64)), &|report| {
                let values = &of(report).sorted;
                let count = values
                    .iter()
                    .filter(|value| (start..start + width).contains(&i128::from(**value)))
                    .count();
                if count == 0 {
                    "·".to_owned()
                } else {
                    format!("{} {count}", "█".repeat((count * BAR).div_ceil(values.len())))
                }
            }));
        }
    }
    lines
}
