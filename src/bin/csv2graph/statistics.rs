//! The CSV that `csv2graph` prints for `--stats` and `--fit`.

use anyhow::Result;

use super::series::Table;
use crate::fit::Fit;
use greenfly::text::{csv_text, decimal};

pub const HEADER: &str = "file,series,rows,min,max,mean,period,lag\n";
pub const FIT_HEADER: &str = "file,parameter,value\n";

pub fn fit_rows(file: &str, fit: &Fit) -> Result<String> {
    let mut out = csv::Writer::from_writer(Vec::new());
    for &(name, value) in fit.parameters.iter().chain([&("r_squared", fit.r_squared)]) {
        out.write_record([&csv_text(file), name, &decimal(value, 6)])?;
    }
    Ok(String::from_utf8(out.into_inner()?)?)
}

pub fn rows(file: &str, table: &Table) -> Result<String> {
    let mut out = csv::Writer::from_writer(Vec::new());
    let cell = |value: Option<f64>, digits: usize| {
        value.map_or(String::new(), |value| decimal(value, digits))
    };
    for (label, run) in &table.runs {
        let cycle = table.roles.pair.and_then(|pair| run.cycle(pair).ok());
        for (series, name) in table.names.iter().enumerate() {
            let summary = run.summary(series);
            let (period, lag) = match table.roles.pair {
                Some([prey, _]) if series == prey => (cycle.and_then(|it| it.periods[0]), None),
                Some([_, predator]) if series == predator => {
                    cycle.map_or((None, None), |cycle| (cycle.periods[1], cycle.lag))
                }
                pair => (run.period(series, pair.map(|[prey, _]| prey)), None),
            };
            out.write_record([
                csv_text(file),
                csv_text(&if table.runs.len() > 1 {
                    format!("{name} ({label})")
                } else {
                    name.clone()
                }),
                summary.map_or(0, |summary| summary.count).to_string(),
                cell(summary.map(|summary| summary.min), 17),
                cell(summary.map(|summary| summary.max), 17),
                cell(summary.map(|summary| summary.mean), 10),
                cell(period, 4),
                cell(lag, 4),
            ])?;
        }
    }
    Ok(String::from_utf8(out.into_inner()?)?)
}
