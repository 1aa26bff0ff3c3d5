//! The rows under the header.

use std::collections::HashMap;
use std::io::Read;

use anyhow::{Context, Result, anyhow, bail, ensure};
use csv::ByteRecord;

use super::columns::{Columns, is_species, names_both_species};
use super::decimals::Decimals;
use super::head::{Head, csv_reader, tidy};
use super::numbers::{self, DecimalMark, Number};
use crate::text::clipped;

/// Time, prey and predators, in the file's order. A gap is not a number.
#[derive(Default)]
pub struct Rows {
    pub values: Vec<[f64; 3]>,
    /// For each row: its line, and its place in `labels`.
    pub origins: Vec<(u32, u32)>,
    /// What the run columns say, for each run. Empty text where there are none.
    pub labels: Vec<String>,
}

struct Body<'a> {
    head: &'a Head,
    columns: &'a Columns,
    rows: Rows,
    runs: HashMap<Vec<u8>, u32>,
    decimals: Decimals,
    /// Lines that are no fault if no more rows follow: a footer, or a row cut short.
    doubts: Vec<(u64, anyhow::Error)>,
}

pub fn read(
    text: impl Read,
    head: &Head,
    columns: &Columns,
    mark: Option<DecimalMark>,
    notes: &mut Vec<String>,
) -> Result<Rows> {
    let decimals = Decimals::new(mark);
    let mut body = Body {
        head,
        columns,
        rows: Rows::default(),
        runs: HashMap::new(),
        decimals,
        doubts: Vec::new(),
    };
    // With a last line end, the reader is always one line past the record.
    let mut reader = csv_reader(head.delimiter).from_reader(text.chain(&b"\n"[..]));
    let mut record = ByteRecord::new();
    while reader.read_byte_record(&mut record)? {
        if head.delimiter == b' ' {
            record = record.iter().filter(|cell| !cell.is_empty()).collect();
        }
        let next_line = head.lines + reader.position().line();
        check_quotes(&record, head.delimiter, next_line)?;
        let line = next_line - 1;
        if !body.take(&record, line)? {
            break;
        }
    }
    body.note_doubts(notes);
    ensure!(!body.rows.values.is_empty(), "it has no rows of numbers under its header");
    body.decimals.settle(&mut body.rows.values, head.delimiter, notes)?;
    for species in 1..3 {
        ensure!(
            body.rows.values.iter().any(|row| !row[species].is_nan()),
            "the column '{}' has no numbers",
            columns.names[species]
        );
    }
    Ok(body.rows)
}

/// A cell may hold line breaks, but one that holds rows of the table has lost its closing quote.
fn check_quotes(record: &ByteRecord, delimiter: u8, next_line: u64) -> Result<()> {
    let text = record.as_slice();
    let lines = || text.split(|&byte| byte == b'\n').skip(1);
    let is_row = |line: &[u8]| {
        line.split(|&byte| byte == delimiter).filter(|cell| numbers::is_number(&tidy(cell))).count()
            > 1
    };
    if text.contains(&b'\n') && lines().any(is_row) {
        let line = next_line - lines().count() as u64 - u64::from(!text.ends_with(b"\n"));
        bail!("line {line}: a quote is opened and never closed");
    }
    Ok(())
}

impl Body<'_> {
    /// Returns whether the table goes on.
    fn take(&mut self, record: &ByteRecord, line: u64) -> Result<bool> {
        let Columns { time, species: [prey, predator], .. } = *self.columns;
        let simple = |column: usize| numbers::parse_simple(record.get(column)?.trim_ascii());
        let counted = Number::Plain(self.rows.values.len() as f64);
        let usual = (record.len() == self.head.width
            && !self.head.has_pens
            && !record[0].starts_with(b"#"))
        .then(|| Some([time.map_or(Some(counted), simple)?, simple(prey)?, simple(predator)?]));
        match usual.flatten() {
            Some(numbers) => self.push(numbers, record, line).map(|()| true),
            None => self.take_unusual(record, counted, line),
        }
    }

    fn take_unusual(&mut self, record: &ByteRecord, counted: Number, line: u64) -> Result<bool> {
        let mut cells: Vec<String> = record.iter().map(tidy).collect();
        if let Some(remark) =
            cells.iter().position(|cell| cell == "#").filter(|_| self.head.delimiter == b' ')
        {
            cells.truncate(remark);
        }
        let is_rule = |cell: &String| cell.chars().all(|c| "-=:+".contains(c));
        if cells.iter().all(is_rule) || numbers::is_comment(&cells[0]) {
            return Ok(true);
        }
        let is_header = |names: &Vec<String>| {
            let filled = |cells: &[String]| {
                cells
                    .iter()
                    .filter(|cell| !cell.is_empty())
                    .map(|cell| cell.to_lowercase())
                    .collect::<Vec<_>>()
            };
            filled(names) == filled(&cells)
        };
        if self.head.names.as_ref().is_some_and(is_header) {
            // Another table follows, and the lines before it were its title.
            self.doubts.retain(|(_, doubt)| doubt.is::<CutShort>());
            self.runs.clear();
            return Ok(true);
        }
        let has_number = cells.iter().any(|cell| numbers::is_number(cell));
        if !has_number && (self.head.has_pens || self.rows.values.is_empty()) {
            // The next plot, or a row of units.
            return Ok(!self.head.has_pens);
        }
        if !has_number && names_both_species(&cells) && cells.len() == self.head.width {
            self.doubts.push((
                line,
                anyhow!(
                    "it is a second header, unlike the first; give each table a file of its own"
                ),
            ));
            return Ok(true);
        }
        let Columns { mut time, species, ref names, .. } = *self.columns;
        if self.head.has_pens {
            cells.resize(self.head.width, String::new());
            let [first, second] = species.map(|column| column / 4 * 4);
            let agree = cells[first] == cells[second]
                || cells[first].is_empty()
                || cells[second].is_empty();
            ensure!(
                agree,
                "line {line}: the two pens were plotted at different times, which cannot be drawn as one table"
            );
            time = Some(if cells[first].is_empty() { second } else { first });
            if cells[first].is_empty() && cells[second].is_empty() {
                return Ok(true);
            }
        }
        let when = time.map_or(Some(counted), |time| numbers::parse(cells.get(time)?));
        if cells.len() < self.head.width && (when.is_some() && has_number) {
            self.doubts
                .push((line, CutShort { cells: cells.len(), width: self.head.width }.into()));
            return Ok(true);
        }
        let Some(when) = when.filter(|_| has_number) else {
            let cell = time.and_then(|time| cells.get(time)).unwrap_or(&cells[0]);
            let advice = "to count the rows instead, use --columns=-,PREY,PREDATOR";
            let doubt = anyhow!(
                "'{}' is not a number, in the column '{}'; {advice}",
                clipped(cell),
                names[0]
            );
            ensure!(!self.rows.values.is_empty(), "line {line}: {doubt}");
            self.doubts.push((line, doubt));
            return Ok(true);
        };
        if let Some(extra) = cells[self.head.width..]
            .iter()
            .find(|cell| !cell.is_empty())
            .filter(|cell| !numbers::is_comment(cell))
        {
            bail!(
                "line {line}: '{}' is beyond the table's {} columns; a number with a comma in it needs quotes",
                clipped(extra),
                self.head.width
            );
        }
        let count = |which: usize| {
            let cell = cells[species[which]].split(" #").next().unwrap_or_default().trim();
            ensure!(
                !is_species(cell),
                "line {line}: the table has a row for each species; give each species a column instead"
            );
            ensure!(
                !cell
                    .parse::<f64>()
                    .is_ok_and(|value| value.is_finite() && value.abs() > numbers::LARGEST),
                "line {line}: {} is too large; the limit is 1e100",
                clipped(cell)
            );
            let gap = numbers::is_missing(cell).then_some(Number::Plain(f64::NAN));
            gap.or_else(|| numbers::parse(cell)).with_context(|| {
                format!("line {line}: '{}' is not a number, in the column '{}'; leave a missing one empty, or write NA", clipped(cell), names[which + 1])
            })
        };
        self.push([when, count(0)?, count(1)?], record, line).map(|()| true)
    }

    fn push(&mut self, numbers: [Number; 3], record: &ByteRecord, line: u64) -> Result<()> {
        // A second table may follow a row that was cut short; no other row may.
        if !self.doubts.is_empty() && !self.runs.is_empty() {
            let after_last_row = self.rows.origins.last().map_or(0, |origin| u64::from(origin.0));
            if let Some((line, doubt)) = self.doubts.iter().find(|(line, _)| *line > after_last_row)
            {
                bail!("line {line}: {doubt}");
            }
        }
        let mut values = [0.0; 3];
        for (column, number) in numbers.into_iter().enumerate() {
            values[column] = self.decimals.value(number, (self.rows.values.len(), column), line)?;
        }
        let run = self.run_of(record);
        self.rows.values.push(values);
        self.rows.origins.push((line as u32, run));
        Ok(())
    }

    fn run_of(&mut self, record: &ByteRecord) -> u32 {
        if let (Some(&(_, run)), true) =
            (self.rows.origins.last(), self.columns.run.is_empty() && !self.runs.is_empty())
        {
            return run;
        }
        let cells = || self.columns.run.iter().filter_map(|&column| record.get(column));
        let key = cells().flat_map(|cell| cell.trim_ascii().iter().chain(b"\n")).copied().collect();
        *self.runs.entry(key).or_insert_with(|| {
            self.rows
                .labels
                .push(cells().map(|cell| clipped(&tidy(cell))).collect::<Vec<_>>().join("/"));
            self.rows.labels.len() as u32 - 1
        })
    }

    fn note_doubts(&self, notes: &mut Vec<String>) {
        let reason = |doubt: &anyhow::Error| {
            if doubt.is::<CutShort>() { "it is cut short" } else { "it is not a row of the table" }
        };
        notes.extend(
            self.doubts
                .iter()
                .take(5)
                .map(|(line, doubt)| format!("line {line} is left out: {}", reason(doubt))),
        );
        if self.doubts.len() > 5 {
            notes.push(format!("so are {} more lines", self.doubts.len() - 5));
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the row has {cells} of the table's {width} cells; leave a missing one empty, or write NA")]
struct CutShort {
    cells: usize,
    width: usize,
}
