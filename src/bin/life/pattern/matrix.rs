//! `.csv`: a matrix of 0 and 1.

use std::io::{Read, Write};

use anyhow::{Context, Result, ensure};

use super::lines::{Lines, quoted, without_comment};
use super::{Pattern, board_size, each_dense_row};
use greenfly::formats::plain_text::SPREADSHEET_ERRORS;
use greenfly::life::{Area, Cells};

pub fn read(input: &mut dyn Read) -> Result<Pattern> {
    let (mut cells, mut width, mut y) = (Cells::default(), None, 0);
    Lines::new(input)?.each(|line, _| {
        let has_error = SPREADSHEET_ERRORS.iter().any(|error| line.contains(error));
        ensure!(!has_error, "a cell holds a spreadsheet's error");
        let line = without_comment(line).trim_end_matches([',', ';']);
        if line.is_empty() || line.starts_with("sep=") {
            return Ok(());
        }
        let mut length = 0;
        for field in split(line) {
            if is_alive(field).with_context(|| format!("column {}", length + 1))? {
                cells.set((length, y), true)?;
            }
            length += 1;
        }
        let width = *width.get_or_insert(length);
        ensure!(length == width, "the row has {length} cells, and the first has {width}");
        y += 1;
        Ok(())
    })?;
    ensure!(y > 0, "it is empty");
    Ok(Pattern::on_board(cells, board_size(width.unwrap_or(0), y)?))
}

fn split(line: &str) -> Box<dyn Iterator<Item = &str> + '_> {
    match [';', '\t', ','].into_iter().find(|&mark| line.contains(mark)) {
        Some(mark) => Box::new(line.split(mark)),
        None => Box::new(line.split_whitespace()),
    }
}

fn is_alive(field: &str) -> Result<bool> {
    let field = field.trim_matches([' ', '"']);
    if matches!(field, "0" | "1") {
        return Ok(field == "1");
    }
    let number = field.replace(',', ".").parse::<f64>().ok();
    let is = |value: f64, word: &str| number == Some(value) || field.eq_ignore_ascii_case(word);
    ensure!(
        is(0.0, "false") || is(1.0, "true"),
        "{} is not 0 or 1; the matrix must have no header and no index column",
        quoted(field)
    );
    Ok(is(1.0, "true"))
}

pub fn write(out: &mut dyn Write, cells: &Cells, area: Area) -> Result<()> {
    each_dense_row(cells, area, *b"01", |row| {
        let mut line: Vec<u8> = row.iter().flat_map(|&cell| [cell, b',']).collect();
        line.pop();
        line.push(b'\n');
        out.write_all(&line)
    })
}
