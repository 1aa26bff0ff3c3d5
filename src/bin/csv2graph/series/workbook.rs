//! The sheets of an `.xlsx` or `.ods` workbook, as CSV text for the table reader.

use std::io::Cursor;

use anyhow::{Context, Result, anyhow, bail};
use calamine::ExcelDateTimeType::DateTime;
use calamine::{
    Data, DataRef, ExcelDateTime, Ods, OdsError, Reader, SheetVisible, Xlsx, XlsxError,
};

use super::names::is_same;
use super::ods_span::spanned_cells;
use super::sheet::Sheet;
use greenfly::machine::{check_memory, has_room_for};
use greenfly::text::{clipped, with_commas};

/// Both kinds are zip archives, which start with this.
pub const SIGNATURE: [u8; 4] = *b"PK\x03\x04";
/// Cells take about this many times as much memory as their compressed text.
const EXPANSION: u64 = 40;
/// The reader keeps a value and a formula for each cell, in two lists each, which grow by doubling.
const BYTES_PER_ODS_CELL: u64 = 4 * (size_of::<Data>() + size_of::<String>()) as u64;
const DAMAGED: &str = "it is an archive, or a damaged or locked workbook; \
                       unpack it, or save it again as .xlsx, .ods or CSV";
const UNREADABLE: &str = "its cells cannot be read; save it as CSV";
const NO_RESULTS: &str = "its formulas hold no results, or only zeros; \
                          to calculate them, open it in a spreadsheet program and save it";

pub enum Workbook<'a> {
    Excel(Box<Xlsx<Cursor<&'a [u8]>>>),
    OpenDocument(Box<Ods<Cursor<&'a [u8]>>>),
}

impl<'a> Workbook<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        check_memory(EXPANSION * bytes.len() as u64)?;
        match Xlsx::new(Cursor::new(bytes)) {
            Ok(book) if !book.sheet_names().is_empty() => Ok(Self::Excel(book.into())),
            _ => Self::open_ods(bytes),
        }
    }

    fn open_ods(bytes: &'a [u8]) -> Result<Self> {
        let Ok(cells) = spanned_cells(bytes) else { bail!(DAMAGED) };
        let too_wide = |reason: &str| {
            anyhow!(
                "its sheets span {} cells, {reason}, perhaps because one is far from the table; \
                 delete that cell, or save the workbook as .xlsx",
                with_commas(cells)
            )
        };
        if !has_room_for(cells.saturating_mul(BYTES_PER_ODS_CELL)) {
            return Err(too_wide("more than the free memory holds"));
        }
        match Ods::new(Cursor::new(bytes)) {
            Ok(book) => Ok(Self::OpenDocument(book.into())),
            Err(OdsError::CellLimitExceeded { max, .. }) => {
                Err(too_wide(&format!("and a sheet may span {}", with_commas(max as u64))))
            }
            Err(_) => bail!(DAMAGED),
        }
    }

    fn all_sheets(&self) -> &[calamine::Sheet] {
        match self {
            Self::Excel(book) => book.sheets_metadata(),
            Self::OpenDocument(book) => book.sheets_metadata(),
        }
    }

    /// Returns the name of every sheet, in quotes.
    pub fn list(&self) -> Vec<String> {
        self.all_sheets().iter().map(|sheet| format!("'{}'", clipped(&sheet.name))).collect()
    }

    /// Returns the sheet that is `wanted`, or else those that are not hidden.
    pub fn sheets(&self, wanted: Option<&str>) -> Result<Vec<String>> {
        let found = self.all_sheets().iter().filter(|sheet| match wanted {
            Some(wanted) => is_same(sheet.name.trim(), wanted.trim()),
            None => sheet.visible == SheetVisible::Visible,
        });
        let found: Vec<String> = found.map(|sheet| sheet.name.clone()).collect();
        if let Some(wanted) = wanted.filter(|_| found.is_empty()).map(clipped) {
            let all = self.list().join(", ");
            bail!("--sheet: there is no sheet '{wanted}'; the sheets are {all}");
        }
        Ok(found)
    }

    /// Returns a sheet as text with a line for each row, and a warning if its formulas are empty.
    pub fn text(&mut self, name: &str) -> Result<(Vec<u8>, Option<&'static str>)> {
        let (mut has_formulas, mut has_results) = (false, false);
        let mut sheet = Sheet::default();
        match self {
            // The cells are taken one at a time, as a whole range has room for every empty one.
            Self::Excel(book) => match book.worksheet_cells_reader(name) {
                // A chart can have a sheet of its own, which has no cells.
                Err(XlsxError::NotAWorksheet(_)) => {}
                cells => {
                    let mut cells = cells.context(UNREADABLE)?;
                    let mut next = || cells.next_cell_with_formula_metadata().context(UNREADABLE);
                    while let Some(cell) = next()? {
                        let is_blank = matches!(cell.value, DataRef::Empty | DataRef::Float(0.0));
                        has_formulas |= cell.formula.is_some();
                        has_results |= cell.formula.is_some() && !is_blank;
                        sheet.add(cell.pos, &cell_text(&cell.value.into()))?;
                    }
                }
            },
            Self::OpenDocument(book) => {
                let cells = book.worksheet_range(name).context(UNREADABLE)?;
                let (top, left) = cells.start().unwrap_or_default();
                for (row, column, cell) in cells.used_cells() {
                    sheet.add((top + row as u32, left + column as u32), &cell_text(cell))?;
                }
            }
        }
        Ok((sheet.into_csv()?, (has_formulas && !has_results).then_some(NO_RESULTS)))
    }
}

fn cell_text(cell: &Data) -> String {
    let is_clock =
        |it: &ExcelDateTime| it.as_f64() >= 0.0 && (it.is_duration() || it.as_f64() < 1.0);
    match cell {
        // Spreadsheets keep a time of day or an elapsed time as a number of days.
        Data::DateTime(time) if is_clock(time) => {
            let milli = (time.as_f64() * 86_400e3).round() as u64;
            let (hours, minutes) = (milli / 3_600_000, milli / 60_000 % 60);
            format!("{hours:02}:{minutes:02}:{:06.3}", (milli % 60_000) as f64 / 1e3)
        }
        Data::DurationIso(text) => {
            text.trim_start_matches("PT").trim_end_matches('S').replace(['H', 'M'], ":")
        }
        Data::DateTime(date) if date.is_datetime() => {
            let (mut parts, days) = (date.to_ymd_hms_milli(), date.as_f64());
            if days < 0.0 {
                // The library stops at the calendar's first day, but dates repeat after 1,200 years.
                let later = ExcelDateTime::new(days + 438_291.0, DateTime, parts.0 == 1904);
                parts = later.to_ymd_hms_milli();
                parts.0 -= 1200;
            }
            let (year, month, day, hour, minute, second, milli) = parts;
            format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}.{milli:03}")
        }
        // With an exponent, 1.234 cannot be taken for over a thousand.
        Data::Float(value) if value.fract() != 0.0 => format!("{value:e}"),
        other => other.to_string().replace(['\r', '\n'], " "),
    }
}
