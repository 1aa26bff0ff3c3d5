//! `series.csv`, which has the Table and the measures of every run.

use std::io::Write;

use anyhow::Result;

use super::columns::DIGITS;
use super::plan::Plan;
use super::result::RunResult;
use super::words::unused_name;
use crate::text::{csv_text, decimal};

/// A long run's rows are handed on in pieces of about this many bytes.
const PIECE: usize = 1 << 16;

pub struct SeriesWriter<'a> {
    plan: &'a Plan,
    /// The names of the series of all the combinations.
    names: Vec<String>,
    runs_written: u64,
    buffer: Vec<u8>,
}

impl<'a> SeriesWriter<'a> {
    /// Writes the header.
    pub fn start(plan: &'a Plan, out: &mut dyn Write) -> Result<Self> {
        let names: Vec<String> = plan.series().into_iter().map(|series| series.name).collect();
        let mut header = vec!["run".to_owned(), "TimeStep".to_owned()];
        for name in names.iter().chain(&plan.measures) {
            header.push(unused_name(&csv_text(name), |name| {
                header.iter().any(|taken| taken == name)
            }));
        }
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(header)?;
        csv.flush()?;
        Ok(Self { plan, names, runs_written: 0, buffer: Vec::new() })
    }

    /// Writes the rows of the run that is next in `runs.csv`.
    pub fn write_run(&mut self, out: &mut dyn Write, result: &RunResult) -> Result<()> {
        self.runs_written += 1;
        let (model, step) = (self.plan.model_of(result.run), self.plan.series_step.unwrap_or(1));
        let columns: Vec<Option<usize>> =
            self.names.iter().map(|name| model.names().position(|known| known == name)).collect();
        let (start, mut digits) = (format!("{},", self.runs_written), itoa::Buffer::new());
        for (index, row) in result.rows.chunks_exact(model.series_count()).enumerate() {
            self.buffer.extend_from_slice(start.as_bytes());
            self.buffer.extend_from_slice(digits.format(index as u64 * step).as_bytes());
            for column in &columns {
                self.buffer.push(b',');
                if let Some(series) = *column {
                    self.buffer.extend_from_slice(digits.format(row[series]).as_bytes());
                }
            }
            for measure in 0..self.plan.measures.len() {
                self.buffer.push(b',');
                let value =
                    result.measures.get(measure).and_then(|measured| *measured.rows.get(index)?);
                self.buffer
                    .extend(value.map(|value| decimal(value, DIGITS)).unwrap_or_default().bytes());
            }
            self.buffer.push(b'\n');
            if self.buffer.len() >= PIECE {
                out.write_all(&self.buffer)?;
                self.buffer.clear();
            }
        }
        out.write_all(&self.buffer)?;
        self.buffer.clear();
        Ok(())
    }
}
