//! The CSV that `csv2graph --stats` prints.

use anyhow::Result;

use super::series::Series;
use crate::text::{csv_text, decimal};

pub const HEADER: &str = "file,series,rows,min,max,mean,period,lag\n";

pub fn rows(file: &str, series: &Series) -> Result<String> {
    let mut out = csv::Writer::from_writer(Vec::new());
    let cell = |value: Option<f64>, digits: usize| {
        value.map_or(String::new(), |value| decimal(value, digits))
    };
    for (label, run) in &series.runs {
        let cycle = run.cycle().ok();
        for (species, name) in series.names[1..].iter().enumerate() {
            let summary = run.summary(species);
            out.write_record([
                csv_text(file),
                csv_text(&if series.runs.len() > 1 {
                    format!("{name} ({label})")
                } else {
                    name.clone()
                }),
                summary.map_or(0, |summary| summary.count).to_string(),
                cell(summary.map(|summary| summary.min), 17),
                cell(summary.map(|summary| summary.max), 17),
                cell(summary.map(|summary| summary.mean), 10),
                cell(cycle.and_then(|cycle| cycle.periods[species]), 4),
                cell(cycle.and_then(|cycle| cycle.lag).filter(|_| species == 1), 4),
            ])?;
        }
    }
    Ok(String::from_utf8(out.into_inner()?)?)
}
