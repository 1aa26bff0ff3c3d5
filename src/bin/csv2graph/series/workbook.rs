//! The sheets of an `.xlsx` or `.ods` workbook, as CSV text for the table reader.

use std::io::Cursor;

use anyhow::{Context, Result, anyhow, bail};
use calamine::{Data, Ods, OdsError, Reader, Xlsx, XlsxError};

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

    /// Returns the sheet that is `wanted`, or else all of them.
    pub fn sheets(&self, wanted: Option<&str>) -> Result<Vec<String>> {
        let all = match self {
            Self::Excel(book) => book.sheet_names(),
            Self::OpenDocument(book) => book.sheet_names(),
        };
        let Some(wanted) = wanted else { return Ok(all) };
        match all.iter().find(|name| name.trim().to_lowercase() == wanted.trim().to_lowercase()) {
            Some(name) => Ok(vec![name.clone()]),
            None => bail!(
                "--sheet: there is no sheet '{}'; the sheets are {}",
                clipped(wanted),
                list(&all)
            ),
        }
    }

    /// Each line of the text has the number of its row in the sheet.
    pub fn text(&mut self, name: &str) -> Result<Vec<u8>> {
        let mut sheet = Sheet::default();
        match self {
            // The cells are taken one at a time, as a whole range has room for every empty one.
            Self::Excel(book) => match book.worksheet_cells_reader(name) {
                // A chart can have a sheet of its own, which has no cells.
                Err(XlsxError::NotAWorksheet(_)) => {}
                cells => {
                    let mut cells = cells.context(UNREADABLE)?;
                    while let Some(cell) = cells.next_cell().context(UNREADABLE)? {
                        let text = cell_text(&cell.get_value().clone().into());
                        sheet.add(cell.get_position(), &text)?;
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
        sheet.into_csv()
    }
}

pub fn list(sheets: &[String]) -> String {
    sheets.iter().map(|name| format!("'{}'", clipped(name))).collect::<Vec<_>>().join(", ")
}

fn cell_text(cell: &Data) -> String {
    match cell {
        // Spreadsheets keep a time of day as a part of their first day.
        Data::DateTime(date) if date.is_datetime() && date.as_f64() < 1.0 => {
            let (.., hour, minute, second, milli) = date.to_ymd_hms_milli();
            format!("{hour:02}:{minute:02}:{second:02}.{milli:03}")
        }
        Data::DurationIso(text) => {
            text.trim_start_matches("PT").trim_end_matches('S').replace(['H', 'M'], ":")
        }
        Data::DateTime(date) if date.is_datetime() => {
            let (year, month, day, hour, minute, second, milli) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}.{milli:03}")
        }
        // With an exponent, 1.234 cannot be taken for over a thousand.
        Data::Float(value) if value.fract() != 0.0 => format!("{value:e}"),
        other => other.to_string().replace(['\r', '\n'], " "),
    }
}
