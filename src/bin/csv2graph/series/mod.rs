//! Reads any table of populations over time, as people and programs really save it.
//!
//! The steps are: find the header (`head`), choose the columns (`columns`), read the rows (`body`),
//! sort them into runs (`runs`, `long`), and say what the series are (`roles`). A choice that could
//! be wrong gives a note or an error.

mod body;
mod choice;
mod columns;
mod dates;
mod decimals;
mod fill_down;
mod head;
mod line;
mod long;
mod memory;
mod moment;
mod names;
mod netlogo;
mod numbers;
mod ods_span;
mod roles;
mod runs;
mod sheet;
mod sideways;
mod suspect_numbers;
#[cfg(test)]
mod tests;
mod workbook;

use std::io::{BufReader, Read};

use anyhow::{Context, Result, bail, ensure};

pub use choice::{ColumnChoice, MOST_SERIES};
pub use dates::DateOrder;
pub use moment::Moment;
pub use numbers::DecimalMark;

use columns::Time;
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
    /// Whether the text was made from a table with a row for each series.
    pub is_turned: bool,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub time_name: String,
    pub time: Time,
    /// The file's name for each series, made printable.
    pub names: Vec<String>,
    pub roles: roles::Roles,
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

/// Reads the chosen sheet, or else the first visible one that has a table.
fn read_workbook(bytes: &[u8], options: &Options) -> Result<Table> {
    let mut book = Workbook::open(bytes)?;
    let (sheets, all) = (book.sheets(options.sheet.as_deref())?, book.list());
    let is_numbers = |row: &&Vec<String>| row.iter().filter(|it| line::is_value(it)).count() > 1;
    let is_table = |head: &head::Head| {
        head.turned.is_some()
            || (head.sample.len() > 2 && head.sample.iter().filter(is_numbers).count() > 1)
    };
    for sheet in &sheets {
        let place = format!("sheet '{}'", clipped(sheet));
        let (text, warning) = book.text(sheet).context(place.clone())?;
        let has_table = || head::read(&mut &text[..], b",", None).is_ok_and(|it| is_table(&it.0));
        if sheets.len() == 1 || has_table() {
            let context = warning.map_or(place.clone(), |warning| format!("{place}: {warning}"));
            let mut table = read_text(&mut &text[..], b",", options).context(context)?;
            let had_choice = options.sheet.is_none() && all.len() > 1;
            let choice = format!("took {place} of {}; choose another with --sheet", all.join(", "));
            table.notes.splice(..0, had_choice.then_some(choice));
            table.notes.extend(warning.map(String::from));
            return Ok(table);
        }
    }
    bail!("no sheet has a clear table of numbers; choose one of {} with --sheet", all.join(", "))
}

fn read_text(input: &mut dyn Read, delimiters: &[u8], options: &Options) -> Result<Table> {
    let mut text = BufReader::with_capacity(1 << 16, PlainText::new(input)?);
    let (mut head, first_rows) = head::read(&mut text, delimiters, options.columns.as_ref())?;
    if let Some(turned) = head.turned.take() {
        ensure!(!options.is_turned, "its rows and its columns could both be the times");
        let options = Options { is_turned: true, ..options.clone() };
        let table = read_text(&mut &turned[..], &[head.delimiter], &options);
        let mut table = table.context("with each of its columns read as a line")?;
        table.notes.insert(0, "its times go across, so each column was read as a line".to_owned());
        return Ok(table);
    }
    let mut notes = Vec::from_iter(fill_down::fill_sample(&mut head));
    let mut columns = columns::choose(&head, options)?;
    notes.extend(columns.time.note(&columns.time_name));
    let rows = first_rows.chain(&mut text);
    let mut rows = body::read(rows, &head, &columns, options.decimal_mark, &mut notes)?;
    let last_column = columns.series.iter().position(|&column| column + 1 == head.width);
    if let Some(series) = last_column.filter(|_| text.get_ref().is_mid_line()) {
        suspect_numbers::note_cut_number(&rows, series, &mut notes);
    }
    suspect_numbers::clear_gap_codes(&mut rows, &columns.names, &mut notes);
    let mut runs = runs::separate(rows, &columns, &mut notes)?;
    let mut names = columns.names.clone();
    if columns.labels.species.is_some() {
        names = long::species(&runs, &columns.wanted_species, &mut notes)?;
        runs = long::widen(&runs, &names, columns.time == Time::Rows)?;
    }
    let mut runs = runs::named(runs, &columns.labels.run_word)?;
    let roles =
        roles::assign(&mut names, &mut runs, &mut columns, head.names.is_some(), &mut notes);
    if columns.had_choice || (head.has_other_plots && options.columns.is_none()) {
        notes.insert(0, columns.note(&head, &names, roles.are_known));
    }
    Ok(Table { time_name: columns.time_name, time: columns.time, names, roles, runs, notes })
}
