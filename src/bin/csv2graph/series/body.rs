//! The rows under the header.

use std::collections::HashMap;
use std::io::Read;

use anyhow::{Context, Result, anyhow, bail, ensure};
use csv::ByteRecord;

use super::columns::{Columns, Time, flag};
use super::decimals::Decimals;
use super::ditto;
use super::head::{BYTES_PER_CELL, Head};
use super::line::{csv_reader, is_border, is_value, trim_cell};
use super::memory::{RecordGuard, push_owner};
use super::names::{SUMMARY, is_in, is_time, names_both_species};
use super::numbers::{self, DecimalMark, Number};
use super::spellings::Spellings;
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
    spellings: Spellings,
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
    let decimals = Decimals::new(mark);
    let mut body = Body {
        head,
        columns,
        rows: Rows { width: columns.series.len() + 1, ..Rows::default() },
        numbers: Vec::new(),
        spellings: Spellings::default(),
        runs: HashMap::new(),
        decimals,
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
        if !head.ditto_columns.is_empty() {
            ditto::fill_row(&mut record, &mut above, &head.ditto_columns);
        }
        let line = next_line - 1;
        if !body.read_row(&record, line)? {
            break;
        }
    }
    body.note_skipped_lines(notes);
    ensure!(!body.rows.cells.is_empty(), "it has no rows of numbers under its header");
    body.decimals.resolve(&mut body.rows.cells, body.rows.width, head.delimiter, notes)?;
    for (series, name) in columns.names.iter().enumerate() {
        let mut rows = body.rows.cells.chunks_exact(body.rows.width);
        ensure!(rows.any(|row| !row[series + 1].is_nan()), "the column '{name}' has no numbers");
    }
    Ok(body.rows)
}

/// A cell may hold line breaks, but one that holds rows of the table has lost its closing quote.
fn check_quotes(record: &ByteRecord, delimiter: u8, next_line: u64) -> Result<()> {
    let text = record.as_slice();
    let lines = || text.split(|&byte| byte == b'\n').skip(1);
    let is_row = |line: &[u8]| {
        line.split(|&byte| byte == delimiter)
            .filter(|cell| numbers::is_number(&trim_cell(cell)))
            .count()
            > 1
    };
    if text.contains(&b'\n') && lines().any(is_row) {
        let line = next_line - lines().count() as u64 - u64::from(!text.ends_with(b"\n"));
        bail!("line {line}: a quote is opened and never closed");
    }
    Ok(())
}

/// Parses a species' count from a cell of the column `name`.
fn count_in(cell: &str, name: &str, line: u64) -> Result<Number> {
    let cell = cell.split(" #").next().unwrap_or_default().trim();
    let is_huge = |value: f64| value.is_finite() && value.abs() > numbers::LARGEST;
    ensure!(
        !cell.parse().is_ok_and(is_huge),
        "line {line}: {} is too large; the limit is 1e100",
        clipped(cell)
    );
    let gap = numbers::is_missing(cell).then_some(Number::Plain(f64::NAN));
    gap.or_else(|| numbers::parse(cell)).with_context(|| {
        format!(
            "line {line}: '{}' is not a number, in the column '{name}'; \
             leave a missing one empty, or write NA",
            clipped(cell)
        )
    })
}

/// Without a time column, only its first cell tells a line of totals from a row of counts.
fn is_summary(cell: &[u8]) -> bool {
    !cell.first().is_some_and(u8::is_ascii_digit) && is_in(SUMMARY, &trim_cell(cell).to_lowercase())
}

impl Body<'_> {
    /// Reads one record, and returns whether the table goes on.
    fn read_row(&mut self, record: &ByteRecord, line: u64) -> Result<bool> {
        let counted = Number::Plain((self.rows.origins.len() + self.gaps.len()) as f64);
        match self.parse_usual_row(record, counted) {
            Some(()) => self.push(record, line).map(|()| true),
            None => self.read_unusual_row(record, counted, line),
        }
    }

    /// Quickly fills `numbers` from a whole row of simple numbers, or returns `None`.
    fn parse_usual_row(&mut self, record: &ByteRecord, counted: Number) -> Option<()> {
        if record.len() != self.head.width
            || self.head.is_netlogo_plot
            || record[0].starts_with(b"#")
        {
            return None;
        }
        let simple = |column: usize| numbers::parse_simple(record.get(column)?.trim_ascii());
        self.numbers.clear();
        self.numbers.push(match self.columns.time {
            Time::Rows if self.columns.series.len() == record.len() => counted,
            Time::Rows => Some(counted).filter(|_| !is_summary(&record[0]))?,
            Time::Number(column) => simple(column)?,
            time => time.parse(|column| str::from_utf8(record.get(column)?.trim_ascii()).ok())?,
        });
        for &column in &self.columns.series {
            self.numbers.push(simple(column)?);
        }
        Some(())
    }

    fn read_unusual_row(
        &mut self,
        record: &ByteRecord,
        counted: Number,
        line: u64,
    ) -> Result<bool> {
        check_memory(record.len() as u64 * BYTES_PER_CELL + 6 * record.as_slice().len() as u64)?;
        let cells = self.cells_of(record);
        let has_number = cells.iter().any(|cell| is_value(cell));
        if !has_number && self.is_counted_gap(&cells) {
            reserve(&mut self.gaps, 1)?;
            self.gaps.push(line);
        } else if cells.iter().all(|cell| is_border(cell)) || numbers::is_comment(&cells[0]) {
            // The line is only a border or a comment.
        } else if self.repeats_header(&cells) {
            // Another table follows, and the lines before it were its title.
            let latest = self.skipped_in_earlier_tables..;
            self.skipped_lines
                .extract_if(latest, |(_, fault)| !fault.is::<CutShort>())
                .for_each(drop);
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
            let advice = "give each table a file of its own";
            push_owner(
                &mut self.skipped_lines,
                (line, anyhow!("it is a second header, unlike the first; {advice}")),
            )?;
        } else if let Some(numbers) = self.numbers_in(cells, has_number, counted, line)? {
            self.numbers = numbers;
            self.push(record, line)?;
        }
        Ok(true)
    }

    /// Returns the record's cells, without a comment at the end of the line.
    fn cells_of(&self, record: &ByteRecord) -> Vec<String> {
        let starts_comment = |cell: &String| self.head.delimiter == b' ' && cell == "#";
        record.iter().map(trim_cell).take_while(|cell| !starts_comment(cell)).collect()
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
    fn numbers_in(
        &mut self,
        mut cells: Vec<String>,
        has_number: bool,
        counted: Number,
        line: u64,
    ) -> Result<Option<Vec<Number>>> {
        let (mut time, width) = (self.columns.time, self.head.width);
        if self.head.is_netlogo_plot {
            cells.resize(width, String::new());
            let Some(column) = self.time_of_pens(&cells, line)? else { return Ok(None) };
            time = Time::Number(column);
        }
        let when = match time {
            Time::Rows => Some(counted).filter(|_| !is_summary(cells[0].as_bytes())),
            time => time.parse(|column| cells.get(column).map(String::as_str)),
        };
        let Some(when) = when.filter(|_| has_number) else {
            let written: Vec<&str> =
                time.columns().iter().filter_map(|&column| Some(&**cells.get(column)?)).collect();
            self.skip_line_without_time(
                &if written.is_empty() { cells[0].clone() } else { written.join(" ") },
                line,
            )?;
            return Ok(None);
        };
        if cells.len() < width {
            push_owner(
                &mut self.skipped_lines,
                (line, CutShort { cells: cells.len(), width }.into()),
            )?;
            return Ok(None);
        }
        let extra = cells[width..].iter().find(|cell| !cell.is_empty());
        if let Some(extra) = extra.filter(|cell| !numbers::is_comment(cell)) {
            bail!(
                "line {line}: '{}' is beyond the table's {width} columns; \
                 a number with a comma in it needs quotes",
                clipped(extra)
            );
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
        let fault = match time {
            Time::Rows => anyhow!("'{cell}' is not a row of counts; remove the line"),
            Time::DateAndClock { .. } => anyhow!(
                "'{cell}' is not a date and a time of day like the others; correct it, or remove the line"
            ),
            _ => anyhow!(
                "'{cell}' is not {}, in the column '{time_name}'; correct it, or count the rows instead with {}",
                if time.has_dates() { "a date like the others" } else { "a number" },
                flag(Time::Rows, series)
            ),
        };
        ensure!(!self.rows.cells.is_empty(), "line {line}: {fault}");
        push_owner(&mut self.skipped_lines, (line, fault))?;
        Ok(())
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
        let Columns { run, species, .. } = self.columns;
        let cells = || run.iter().filter_map(|&column| record.get(column));
        if let Some(&(_, only)) = self.rows.origins.last()
            && run.is_empty()
            && species.is_none()
            && !self.runs.is_empty()
        {
            return Ok(only);
        }
        let species = species
            .and_then(|column| record.get(column))
            .map(|cell| self.spellings.first(cell))
            .transpose()?;
        let species = species.as_deref().map(str::as_bytes);
        let key: Vec<u8> = cells()
            .chain(species)
            .flat_map(|cell| cell.trim_ascii().iter().chain(b"\n"))
            .copied()
            .collect();
        if let Some(&run) = self.runs.get(&key) {
            return Ok(run);
        }
        if self.runs.len() == self.runs.capacity() {
            check_memory(self.runs.len() as u64 * 80)?;
        }
        let text = |cell: &[u8]| clipped(&trim_cell(cell));
        let label = Label {
            run: cells().map(text).collect::<Vec<_>>().join("/"),
            species: species.map(text).unwrap_or_default(),
        };
        let run = self.rows.labels.len() as u32;
        push_owner(&mut self.rows.labels, label)?;
        self.runs.insert(key, run);
        Ok(run)
    }

    fn note_skipped_lines(&self, notes: &mut Vec<String>) {
        let reason = |fault: &anyhow::Error| {
            if fault.is::<CutShort>() { "it is cut short" } else { "it is not a row of the table" }
        };
        notes.extend(
            self.skipped_lines
                .iter()
                .take(5)
                .map(|(line, fault)| format!("line {line} is left out: {}", reason(fault))),
        );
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
