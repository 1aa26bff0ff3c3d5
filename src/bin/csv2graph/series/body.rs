//! The rows under the header.

use std::collections::HashMap;
use std::io::Read;

use anyhow::{Context, Result, anyhow, bail, ensure};
use csv::ByteRecord;

use super::columns::{Columns, Time, flag};
use super::decimals::Decimals;
use super::fill_down;
use super::head::{BYTES_PER_CELL, Head};
use super::line::{csv_reader, is_border, is_value, trim_cell};
use super::memory::{RecordGuard, push_allocated};
use super::names::{SUMMARY, is_in, is_measure, is_time, names_both_species};
use super::numbers::{self, DecimalMark, Number};
use greenfly::machine::{check_memory, reserve};
use greenfly::text::clipped;

/// The rows in the file's order.
#[derive(Default)]
pub struct Rows {
    /// The rows, one after another. Each is a time and then its counts. A missing count is NaN.
    pub cells: Vec<f64>,
    pub width: usize,
    /// Each row's line number, and the index of its run in `labels`.
    pub origins: Vec<(u32, u32)>,
    pub labels: Vec<Label>,
}

/// The cells that tell one group of rows from another. Each is empty without such columns.
#[derive(Clone)]
pub struct Label {
    pub run: String,
    pub species: String,
}

struct Body<'a> {
    head: &'a Head,
    columns: &'a Columns,
    rows: Rows,
    runs: HashMap<Vec<u8>, u32>,
    decimals: Decimals,
    /// The time and the counts of the row that is being read.
    numbers: Vec<Number>,
    /// Lines that were left out, such as a footer or a row cut short. Each becomes an error if more
    /// rows follow it.
    skipped_lines: Vec<(u64, anyhow::Error)>,
    skipped_in_earlier_tables: usize,
    /// In a table without a time column, the lines of rows that have no counts. They are added when
    /// a row with counts follows, because at the end of a table they are only padding.
    gaps: Vec<u64>,
}

pub fn read(
    text: impl Read,
    head: &Head,
    columns: &Columns,
    mark: Option<DecimalMark>,
    notes: &mut Vec<String>,
) -> Result<Rows> {
    let mut body = Body {
        head,
        columns,
        rows: Rows { width: columns.series.len() + 1, ..Rows::default() },
        numbers: Vec::new(),
        runs: HashMap::new(),
        decimals: Decimals::new(mark),
        skipped_lines: Vec::new(),
        skipped_in_earlier_tables: 0,
        gaps: Vec::new(),
    };
    // With a last line end, the reader is always one line past the record.
    let text = RecordGuard { text: text.chain(&b"\n"[..]), record_bytes: 0 };
    let mut reader = csv_reader(head.delimiter).from_reader(text);
    let (mut record, mut above) = (ByteRecord::new(), ByteRecord::new());
    let mut next_line = head.lines + 1;
    while reader.read_byte_record(&mut record).with_context(|| format!("line {next_line}"))? {
        reader.get_mut().record_bytes = 0;
        if head.delimiter == b' ' {
            record = record.iter().filter(|cell| !cell.is_empty()).collect();
        }
        next_line = head.lines + reader.position().line();
        check_quotes(&record, head.delimiter, next_line)?;
        if !head.fill_down_columns.is_empty() {
            fill_down::fill_row(&mut record, &mut above, &head.fill_down_columns);
        }
        if !body.read_row(&record, next_line - 1)? {
            break;
        }
    }
    body.note_skipped_lines(notes);
    ensure!(!body.rows.cells.is_empty(), "it has no rows of numbers under its header");
    body.decimals.resolve(&mut body.rows.cells, body.rows.width, head.delimiter, notes)?;
    for (series, name) in columns.names.iter().enumerate() {
        let mut rows = body.rows.cells.chunks_exact(body.rows.width);
        // A measure may never exist, as the mean trait of no creatures does not.
        let has_numbers = rows.any(|row| !row[series + 1].is_nan());
        ensure!(has_numbers || is_measure(name), "the column '{name}' has no numbers");
    }
    Ok(body.rows)
}

/// A cell may hold line breaks, but one that holds rows of the table has lost its closing quote.
fn check_quotes(record: &ByteRecord, delimiter: u8, next_line: u64) -> Result<()> {
    let text = record.as_slice();
    let lines = || text.split(|&byte| byte == b'\n').skip(1);
    let is_number = |cell: &&[u8]| numbers::is_number(&trim_cell(cell));
    let is_row = |line: &[u8]| line.split(|&it| it == delimiter).filter(is_number).count() > 1;
    if text.contains(&b'\n') && lines().any(is_row) {
        let line = next_line - lines().count() as u64 - u64::from(!text.ends_with(b"\n"));
        bail!("line {line}: a quote is opened and never closed");
    }
    Ok(())
}

/// Parses a species' count from a cell of the column `name`.
fn count_in(cell: &str, name: &str, line: u64) -> Result<Number> {
    let cell = cell.split(" #").next().unwrap_or_default().trim();
    let shown = || clipped(cell);
    let is_huge = cell.parse().is_ok_and(|it: f64| it.is_finite() && it.abs() > numbers::LARGEST);
    ensure!(!is_huge, "line {line}: {} is too large; the limit is 1e100", shown());
    let gap = numbers::is_missing(cell).then_some(Number::Plain(f64::NAN));
    gap.or_else(|| numbers::parse(cell)).with_context(|| {
        let advice = "leave a missing one empty, or write NA";
        format!("line {line}: '{}' is not a number, in the column '{name}'; {advice}", shown())
    })
}

/// Without a time column, only its first cell tells a line of totals from a row of counts.
fn is_summary(cell: &[u8]) -> bool {
    !cell.first().is_some_and(u8::is_ascii_digit) && is_in(SUMMARY, &trim_cell(cell).to_lowercase())
}

impl Body<'_> {
    /// Reads one record, and returns whether the table goes on.
    fn read_row(&mut self, record: &ByteRecord, line: u64) -> Result<bool> {
        match self.parse_usual_row(record) {
            Some(()) => self.push(record, line).map(|()| true),
            None => self.read_unusual_row(record, line),
        }
    }

    /// Returns the next row's time, in a table whose rows are counted.
    fn row_number(&self) -> Number {
        Number::Plain((self.rows.origins.len() + self.gaps.len()) as f64)
    }

    /// Quickly fills `numbers` from a whole row of simple numbers, or returns `None`.
    fn parse_usual_row(&mut self, record: &ByteRecord) -> Option<()> {
        let is_usual = record.len() == self.head.width && !record[0].starts_with(b"#");
        (is_usual && !self.head.is_netlogo_plot).then_some(())?;
        let simple = |column: usize| numbers::parse_simple(record.get(column)?.trim_ascii());
        self.numbers.clear();
        self.numbers.push(match self.columns.time {
            Time::Rows if self.columns.series.len() == record.len() => self.row_number(),
            Time::Rows => Some(self.row_number()).filter(|_| !is_summary(&record[0]))?,
            Time::Number(column) => simple(column)?,
            time => time.parse(|column| str::from_utf8(record.get(column)?.trim_ascii()).ok())?,
        });
        for &column in &self.columns.series {
            let is_gap = record[column].is_empty() && self.columns.time != Time::Rows;
            self.numbers.push(if is_gap { Number::Plain(f64::NAN) } else { simple(column)? });
        }
        Some(())
    }

    fn read_unusual_row(&mut self, record: &ByteRecord, line: u64) -> Result<bool> {
        check_memory(record.len() as u64 * BYTES_PER_CELL + 6 * record.as_slice().len() as u64)?;
        let starts_comment = |cell: &String| self.head.delimiter == b' ' && cell == "#";
        let cells =
            Vec::from_iter(record.iter().map(trim_cell).take_while(|it| !starts_comment(it)));
        let has_number = cells.iter().any(|cell| is_value(cell));
        if !has_number && self.is_counted_gap(&cells) {
            reserve(&mut self.gaps, 1)?;
            self.gaps.push(line);
        } else if cells.iter().all(|cell| is_border(cell)) || numbers::is_comment(&cells[0]) {
            // The line is only a border or a comment.
        } else if self.repeats_header(&cells) {
            // Another table follows, and the lines before it were its title.
            let latest = self.skipped_in_earlier_tables..;
            let is_title = |skipped: &mut (u64, anyhow::Error)| !skipped.1.is::<CutShort>();
            self.skipped_lines.extract_if(latest, is_title).for_each(drop);
            self.skipped_in_earlier_tables = self.skipped_lines.len();
            self.runs.clear();
            self.gaps.clear();
        } else if !has_number && self.head.is_netlogo_plot {
            // The next plot starts here.
            return Ok(false);
        } else if !has_number && self.rows.cells.is_empty() {
            // The row gives the columns' units.
        } else if !has_number
            && cells.len() == self.head.width
            && (names_both_species(&cells) || is_time(&cells[0]))
        {
            let fault =
                "it is a second header, unlike the first; give each table a file of its own";
            push_allocated(&mut self.skipped_lines, (line, anyhow!(fault)))?;
        } else if let Some(numbers) = self.numbers_in(cells, line)? {
            self.numbers = numbers;
            self.push(record, line)?;
        }
        Ok(true)
    }

    /// With no time column, a row without counts still takes up a step of time.
    fn is_counted_gap(&self, cells: &[String]) -> bool {
        let under_markdown_header = self.head.delimiter == b'|'
            && self.rows.cells.is_empty()
            && cells.iter().all(|cell| is_border(cell));
        let is_marked = |&column: &usize| {
            cells.get(column).is_some_and(|cell| !cell.is_empty() && numbers::is_missing(cell))
        };
        self.columns.time == Time::Rows
            && cells.len() >= self.head.width
            && !under_markdown_header
            && !numbers::is_comment(&cells[0])
            && (cells.iter().all(|cell| numbers::is_missing(cell))
                || self.columns.series.iter().all(is_marked))
    }

    fn repeats_header(&self, cells: &[String]) -> bool {
        let filled = |cells: &[String]| -> Vec<String> {
            cells.iter().filter(|cell| !cell.is_empty()).map(|cell| cell.to_lowercase()).collect()
        };
        self.head.names.as_ref().is_some_and(|names| filled(names) == filled(cells))
    }

    /// Returns the time and the counts, or `None` if the line is skipped.
    fn numbers_in(&mut self, mut cells: Vec<String>, line: u64) -> Result<Option<Vec<Number>>> {
        let (mut time, width) = (self.columns.time, self.head.width);
        if self.head.is_netlogo_plot {
            cells.resize(width, String::new());
            let Some(column) = self.time_of_pens(&cells, line)? else { return Ok(None) };
            time = Time::Number(column);
        }
        let when = match time {
            Time::Rows => Some(self.row_number()).filter(|_| !is_summary(cells[0].as_bytes())),
            time => time.parse(|column| cells.get(column).map(String::as_str)),
        };
        let Some(when) = when.filter(|_| cells.iter().any(|cell| is_value(cell))) else {
            let written = time.columns().into_iter().filter_map(|column| cells.get(column));
            let written = written.cloned().reduce(|all, cell| format!("{all} {cell}"));
            self.skip_line_without_time(&written.unwrap_or(cells[0].clone()), line)?;
            return Ok(None);
        };
        if cells.len() < width {
            let fault = CutShort { cells: cells.len(), width };
            push_allocated(&mut self.skipped_lines, (line, fault.into()))?;
            return Ok(None);
        }
        let extra = cells[width..].iter().find(|cell| !cell.is_empty());
        if let Some(extra) = extra.filter(|cell| !numbers::is_comment(cell)).map(|it| clipped(it)) {
            let advice = "a number with a comma in it needs quotes";
            bail!("line {line}: '{extra}' is beyond the table's {width} columns; {advice}");
        }
        let counts = self.columns.series.iter().zip(&self.columns.names);
        let counts = counts.map(|(&column, name)| count_in(&cells[column], name, line));
        [Ok(when)].into_iter().chain(counts).collect::<Result<_>>().map(Some)
    }

    /// Returns a time column that is filled in this row. Each NetLogo pen has one of its own.
    fn time_of_pens(&self, cells: &[String], line: u64) -> Result<Option<usize>> {
        let columns = self.columns.series.iter().map(|column| column / 4 * 4);
        let mut filled = columns.filter(|&column| !cells[column].is_empty());
        let first = filled.next();
        ensure!(
            first.is_none_or(|first| filled.all(|other| cells[other] == cells[first])),
            "line {line}: the pens were plotted at different times, \
             which cannot be drawn as one table"
        );
        Ok(first)
    }

    /// A line without a time may be a footer, unless it comes first.
    fn skip_line_without_time(&mut self, cell: &str, line: u64) -> Result<()> {
        let Columns { time, time_name, series, .. } = self.columns;
        let cell = clipped(cell);
        let kind = match time {
            Time::Date { clock: Some(_), .. } => "a date and a time of day like the others",
            Time::Hours(_) => "a time like the others",
            _ if time.has_dates() => "a date like the others",
            _ => "a number",
        };
        let fault = match time {
            Time::Rows => anyhow!("'{cell}' is not a row of counts; remove the line"),
            _ => anyhow!(
                "'{cell}' is not {kind}, in the column '{time_name}'; correct it, or count the rows instead with {}",
                flag(Time::Rows, series)
            ),
        };
        ensure!(!self.rows.cells.is_empty(), "line {line}: {fault}");
        Ok(push_allocated(&mut self.skipped_lines, (line, fault))?)
    }

    /// Adds the row that is in `numbers`.
    fn push(&mut self, record: &ByteRecord, line: u64) -> Result<()> {
        // A second table may follow a row that was cut short; no other row may.
        if !self.skipped_lines.is_empty() && !self.runs.is_empty() {
            let after_last_row = self.rows.origins.last().map_or(0, |origin| u64::from(origin.0));
            let earlier = self.skipped_lines.partition_point(|(line, _)| *line <= after_last_row);
            if let Some((line, fault)) = self.skipped_lines.get(earlier) {
                bail!("line {line}: {fault}");
            }
        }
        let run = self.run_of(record)?;
        reserve(&mut self.rows.cells, (self.gaps.len() + 1) * self.rows.width)?;
        reserve(&mut self.rows.origins, self.gaps.len() + 1)?;
        for gap in self.gaps.drain(..) {
            self.rows.cells.push(self.rows.origins.len() as f64);
            self.rows.cells.extend(self.columns.series.iter().map(|_| f64::NAN));
            self.rows.origins.push((gap as u32, run));
        }
        for &number in &self.numbers {
            self.rows.cells.push(self.decimals.value(number, self.rows.cells.len(), line)?);
        }
        self.rows.origins.push((line as u32, run));
        Ok(())
    }

    fn run_of(&mut self, record: &ByteRecord) -> Result<u32> {
        let (run, species) = (&self.columns.labels.run, self.columns.labels.species);
        let cells = || run.iter().filter_map(|&column| record.get(column));
        if let Some(&(_, only)) = self.rows.origins.last()
            && run.is_empty()
            && species.is_none()
            && !self.runs.is_empty()
        {
            return Ok(only);
        }
        // A species is the same in any letter case, and with any spaces between its words.
        let species = species.and_then(|column| record.get(column)).map(trim_cell);
        let species = Vec::from_iter(species.iter().flat_map(|it| it.split_whitespace())).join(" ");
        let mut key = species.to_lowercase().into_bytes();
        key.extend(cells().flat_map(|cell| b"\n".iter().chain(cell.trim_ascii())));
        if let Some(&run) = self.runs.get(&key) {
            return Ok(run);
        }
        if self.runs.len() == self.runs.capacity() {
            check_memory(self.runs.len() as u64 * 80)?;
        }
        let parts: Vec<String> = cells().map(|cell| clipped(&trim_cell(cell))).collect();
        let label = Label { run: parts.join("/"), species: clipped(&species) };
        let run = self.rows.labels.len() as u32;
        push_allocated(&mut self.rows.labels, label)?;
        self.runs.insert(key, run);
        Ok(run)
    }

    fn note_skipped_lines(&self, notes: &mut Vec<String>) {
        for (line, fault) in self.skipped_lines.iter().take(5) {
            let reason =
                if fault.is::<CutShort>() { "cut short" } else { "not a row of the table" };
            notes.push(format!("line {line} is left out: it is {reason}"));
        }
        if self.skipped_lines.len() > 5 {
            notes.push(format!("{} more lines are left out", self.skipped_lines.len() - 5));
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the row has {cells} of the table's {width} cells; leave a missing one empty, or write NA")]
struct CutShort {
    cells: usize,
    width: usize,
}
