//! The first lines of a table, split into cells at whatever separates them.

use std::io::Cursor;

use super::dates::is_date;
use super::numbers::{is_comment, is_missing, is_number};
use greenfly::formats::plain_text::decode;

pub const DELIMITERS: [u8; 5] = *b" |,\t;";

pub struct Line {
    pub index: usize,
    pub cells: Vec<String>,
    pub is_comment: bool,
    /// How many of its cells are numbers or dates.
    pub values: usize,
    /// Whether it looks like a row of the table.
    pub is_data: bool,
    /// Whether it ends inside quotes, as the start of a row with a line break in a cell does.
    pub has_open_quote: bool,
}

impl Line {
    pub fn filled_width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }
}

pub fn is_value(cell: &str) -> bool {
    is_number(cell) || is_date(cell)
}

pub fn csv_reader(delimiter: u8) -> csv::ReaderBuilder {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    builder
}

/// Decodes a cell, without the spaces and quotes around it.
pub fn trim_cell(cell: &[u8]) -> String {
    let is_padding = |it: char| it.is_whitespace() || matches!(it, '"' | '\'' | '\u{feff}');
    decode(cell).trim_matches(is_padding).to_owned()
}

/// Whether the cell is empty, or is part of a line drawn across the table.
pub fn is_border(cell: &str) -> bool {
    cell.chars().all(|c| "-=:+".contains(c))
}

/// Splits the lines at the one of `delimiters` that makes the most rows of data. Spaces must win
/// clearly, because they also pad cells.
pub fn split_best(raw: &[Vec<u8>], delimiters: &[u8]) -> (u8, Vec<Line>) {
    let mut splits: Vec<_> =
        delimiters.iter().map(|&delimiter| (delimiter, split(raw, delimiter))).collect();
    let rows = |lines: &[Line]| lines.iter().filter(|line| line.is_data).count();
    let most = splits.iter().map(|(_, lines)| rows(lines)).max().unwrap_or(0);
    // One series without a column of times has only one number in a row.
    for (_, lines) in splits.iter_mut().filter(|(delimiter, _)| most == 0 && *delimiter != b' ') {
        lines.iter_mut().for_each(|line| line.is_data = !line.is_comment && line.values > 0);
    }
    let score =
        |(delimiter, lines): &(u8, Vec<Line>)| rows(lines) * if *delimiter == b' ' { 1 } else { 2 };
    splits.into_iter().max_by_key(score).unwrap_or_default()
}

pub fn split_one(text: &[u8], delimiter: u8) -> Option<Line> {
    split(&[text.to_vec()], delimiter).pop()
}

/// Splits the lines into cells, and leaves out those with nothing in them.
fn split(raw: &[Vec<u8>], delimiter: u8) -> Vec<Line> {
    let mut reader = csv_reader(delimiter).buffer_capacity(256).from_reader(Cursor::new(&[][..]));
    let mut record = csv::ByteRecord::new();
    let mut lines = Vec::new();
    for (index, text) in raw.iter().enumerate() {
        // Each line is parsed alone, so that a stray quote in a title cannot take in the lines
        // after it.
        *reader.get_mut() = Cursor::new(text);
        let rewound = reader.seek_raw(std::io::SeekFrom::Start(0), csv::Position::new());
        if !rewound.and_then(|()| reader.read_byte_record(&mut record)).unwrap_or(false) {
            continue;
        }
        let mut cells: Vec<String> = record.iter().map(trim_cell).collect();
        let is_comment = is_comment(&cells[0]);
        if is_comment {
            cells[0] = cells[0].trim_start_matches('#').trim().to_owned();
        }
        cells.retain(|cell| delimiter != b' ' || !cell.is_empty());
        if cells.iter().any(|cell| !is_border(cell)) {
            let values = cells.iter().filter(|cell| is_value(cell)).count();
            let gaps = cells.iter().filter(|cell| is_missing(cell)).count();
            let is_lone_value = values == 1 && gaps > 0 && gaps + 1 == cells.len();
            let is_data = !is_comment && (values >= 2 || is_lone_value);
            let has_open_quote = record.as_slice().ends_with(b"\n");
            lines.push(Line { index, cells, is_comment, values, is_data, has_open_quote });
        }
    }
    lines
}
