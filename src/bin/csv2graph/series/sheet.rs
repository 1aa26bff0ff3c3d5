//! The filled cells of a workbook's sheet. Its size follows their number, and not how far apart
//! they are, since a stray cell can be a million rows from the table.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Result, ensure};

use greenfly::machine::reserve;

/// These are Excel's limits.
const MOST_ROWS: u32 = 1 << 20;
const MOST_COLUMNS: u32 = 1 << 14;
/// A column is put at most this far from the filled one before it. Nearer columns keep their
/// numbers, which `--columns` may use.
const WIDEST_GAP: u32 = 26;

#[derive(Default)]
pub struct Sheet {
    cells: Vec<Cell>,
    /// It holds the text of every cell.
    text: Vec<u8>,
}

struct Cell {
    row: u32,
    column: u32,
    text: Range<usize>,
}

impl Sheet {
    pub fn add(&mut self, (row, column): (u32, u32), text: &str) -> Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        ensure!(
            row < MOST_ROWS && column < MOST_COLUMNS,
            "it has a cell beyond row 1,048,576 or column XFD; save it as CSV"
        );
        reserve(&mut self.cells, 1)?;
        reserve(&mut self.text, text.len())?;
        let start = self.text.len();
        self.text.extend(text.as_bytes());
        self.cells.push(Cell { row, column, text: start..self.text.len() });
        Ok(())
    }

    /// Each line of the text has the number of its row in the sheet.
    pub fn into_csv(mut self) -> Result<Vec<u8>> {
        self.cells.sort_unstable_by_key(|cell| (cell.row, cell.text.start));
        let places = self.places_of_columns();
        let width = places.last_key_value().map_or(0, |(_, place)| place + 1);
        let (mut csv, mut line, mut next_row) = (Vec::new(), Vec::new(), 0);
        for row in self.cells.chunk_by(|a, b| a.row == b.row) {
            let mut fields: Vec<&[u8]> = vec![b""; width];
            for cell in row {
                fields[places[&cell.column]] = &self.text[cell.text.clone()];
            }
            line.resize((row[0].row - next_row) as usize, b'\n');
            let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(&mut line);
            writer.write_record(fields)?;
            drop(writer);
            reserve(&mut csv, line.len())?;
            csv.append(&mut line);
            next_row = row[0].row + 1;
        }
        Ok(csv)
    }

    /// Returns the place in a line of each column that has a filled cell.
    fn places_of_columns(&self) -> BTreeMap<u32, usize> {
        let mut places = BTreeMap::new();
        self.cells.iter().for_each(|cell| _ = places.insert(cell.column, 0));
        let (mut before, mut next) = (None, 0);
        for (&column, place) in &mut places {
            next += before.map_or(0, |before| WIDEST_GAP.min(column - before)) as usize;
            (before, *place) = (Some(column), next);
        }
        places
    }
}
