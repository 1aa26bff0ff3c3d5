//! Reads any table of populations over time, as people and programs really save it.
//!
//! The steps are: find the header (`head`), choose the columns (`columns`), read the rows (`body`),
//! and sort them into runs (`runs`, `long`). A choice that could be wrong gives a note or an error.

mod body;
mod choice;
mod columns;
mod dates;
mod decimals;
mod ditto;
mod doubts;
mod head;
mod line;
mod long;
mod memory;
mod moment;
mod names;
mod netlogo;
mod numbers;
mod ods_span;
mod pair;
mod runs;
mod sheet;
mod sideways;
mod spellings;
#[cfg(test)]
mod tests;
mod workbook;

use std::io::{BufReader, Read};

use anyhow::{Context, Result, bail};

pub use choice::{ColumnChoice, MOST_SERIES};
pub use dates::DateOrder;
pub use moment::Moment;
pub use numbers::DecimalMark;

use columns::{Columns, Roles, Time};
use greenfly::formats::plain_text::PlainText;
use greenfly::machine::reserve;
use greenfly::stats::Run;
use greenfly::text::clipped;
use workbook::Workbook;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub columns: Option<ColumnChoice>,
    pub decimal_mark: Option<DecimalMark>,
    pub date_order: Option<DateOrder>,
    pub sheet: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub time_name: String,
    /// Whether the times are dates, as days since the start of 1970.
    pub has_dates: bool,
    /// Whether the times are the starts of months, as years with a fraction.
    pub has_months: bool,
    /// The file's name for each series, made printable.
    pub names: Vec<String>,
    /// The series of the prey and the predator, if there are two or more.
    pub pair: Option<[usize; 2]>,
    /// The runs, each with its label. There is at least one.
    pub runs: Vec<(String, Run)>,
    /// What was assumed or left out.
    pub notes: Vec<String>,
}

pub fn read(mut input: impl Read, options: &Options) -> Result<Table> {
    let mut bytes = Vec::new();
    input.by_ref().take(4).read_to_end(&mut bytes)?;
    if bytes != workbook::SIGNATURE {
        let mut table = read_text(&mut bytes.chain(input), &line::DELIMITERS, options)?;
        let unused = "it is not a workbook, so --sheet does not apply";
        table.notes.extend(options.sheet.as_ref().map(|_| unused.to_owned()));
        return Ok(table);
    }
    const PIECE: usize = 1 << 20;
    loop {
        reserve(&mut bytes, PIECE)?;
        if input.by_ref().take(PIECE as u64).read_to_end(&mut bytes)? == 0 {
            return read_workbook(&bytes, options);
        }
    }
}

/// Reads the chosen sheet, or else the first that has a table.
fn read_workbook(bytes: &[u8], options: &Options) -> Result<Table> {
    let mut book = Workbook::open(bytes)?;
    let sheets = book.sheets(options.sheet.as_deref())?;
    let has_table = |mut text: &[u8]| {
        head::read(&mut text, b",", None).is_ok_and(|(head, _)| {
            head.sample.len() > 2
                && head
                    .sample
                    .iter()
                    .filter(|row| row.iter().filter(|cell| line::is_value(cell)).count() > 1)
                    .count()
                    > 1
        })
    };
    for sheet in &sheets {
        let place = || format!("sheet '{}'", clipped(sheet));
        let text = book.text(sheet).with_context(place)?;
        if sheets.len() == 1 || has_table(&text) {
            let mut table = read_text(&mut &text[..], b",", options).with_context(place)?;
            if sheets.len() > 1 {
                let all = workbook::list(&sheets);
                table
                    .notes
                    .insert(0, format!("took {} of {all}; choose another with --sheet", place()));
            }
            return Ok(table);
        }
    }
    bail!(
        "no sheet has a clear table of numbers; choose one of {} with --sheet",
        workbook::list(&sheets)
    )
}

fn read_text(input: &mut dyn Read, delimiters: &[u8], options: &Options) -> Result<Table> {
    let mut text = BufReader::with_capacity(1 << 16, PlainText::new(input)?);
    let (mut head, first_rows) = head::read(&mut text, delimiters, options.columns.as_ref())?;
    if let Some(turned) = head.turned.take() {
        let table = read_text(&mut &turned[..], &[head.delimiter], options);
        let mut table = table.context("with each of its columns read as a line")?;
        table.notes.insert(0, "its times go across, so each column was read as a line".to_owned());
        return Ok(table);
    }
    head.ditto_columns = ditto::fill_sample(&mut head);
    let mut columns = columns::choose(&head, options.columns.as_ref(), options.date_order)?;
    let mut notes = Vec::from_iter(note_on_dates(&columns));
    notes.extend(ditto::note(&head));
    let rows = first_rows.chain(&mut text);
    let mut rows = body::read(rows, &head, &columns, options.decimal_mark, &mut notes)?;
    let last_column = columns.series.iter().position(|&column| column + 1 == head.width);
    if let Some(series) = last_column.filter(|_| text.get_ref().is_mid_line()) {
        doubts::note_cut_number(&rows, series, &mut notes);
    }
    doubts::clear_gap_codes(&mut rows, &columns.names, &mut notes);
    let mut runs = runs::separate(rows, &columns, &mut notes)?;
    let mut names = columns.names.clone();
    if columns.species.is_some() {
        names = long::species(&runs, &columns.wanted_species, &mut notes)?;
        runs = long::widen(&runs, &names, columns.time == Time::Rows)?;
    }
    let mut table = Table {
        time_name: columns.time_name.clone(),
        has_dates: columns.time.has_dates(),
        has_months: matches!(columns.time, Time::Calendar { day: None, .. }),
        pair: (names.len() > 1).then_some([0, 1]),
        names,
        runs: runs::named(runs, &columns.run_word)?,
        notes,
    };
    find_roles(&mut table, &mut columns, head.names.is_some());
    if columns.had_choice || (head.has_other_plots && options.columns.is_none()) {
        table.notes.insert(0, columns.note(&head, &table.names));
    }
    Ok(table)
}

fn note_on_dates(columns: &Columns) -> Option<String> {
    let (Time::Date(_, format) | Time::DateAndClock { format, .. }) = columns.time else {
        return None;
    };
    if format.is_numeric() {
        return Some(format!(
            "took the numbers in '{}' as dates, so times are in days",
            columns.time_name
        ));
    }
    format.has_short_years().then(|| "took years of two digits to be from 1970 to 2069".to_owned())
}

/// Where names do not tell the prey from the predator, the numbers can: predators peak later.
fn find_roles(table: &mut Table, columns: &mut Columns, has_header: bool) {
    if table.pair.is_none() || columns.roles == Roles::Known {
        return;
    }
    let is_table = columns.roles == Roles::AsInTable;
    let preset = is_table.then(|| pair::of_preset(&table.names)).flatten();
    if let Some(pair) = preset.or_else(|| pair::by_name(&table.names).filter(|_| has_header)) {
        table.pair = Some(pair);
    } else if pair::first_peaks_later(&table.runs[0].1) {
        if is_table {
            table.pair = Some([1, 0]);
            return;
        }
        table.runs.iter_mut().for_each(|(_, run)| run.swap_series(0, 1));
        // Without a header, the series are named for their roles.
        if has_header || table.names.len() > 2 {
            table.names.swap(0, 1);
        }
        if columns.species.is_none() {
            columns.series.swap(0, 1);
        }
        table.notes.push(
            "the names do not tell which is the predator, so it is the one that peaks later"
                .to_owned(),
        );
    }
}
