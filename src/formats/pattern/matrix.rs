//! `.csv`: a matrix of 0 and 1.

use std::io::{Read, Write};

use anyhow::{Result, bail, ensure};

use super::lines::{Lines, quoted, without_comment};
use super::{Pattern, board_size, each_dense_row};
use crate::life::{Area, Cells};

pub fn read(input: &mut dyn Read) -> Result<Pattern> {
    let (mut cells, mut width, mut y) = (Cells::default(), None, 0);
    Lines::new(input)?.each(|line, _| {
        ensure!(!["#N/A", "#DIV", "#VALUE", "#REF", "#NAME", "#NUM"].iter().any(|error| line.contains(error)), "a cell holds a spreadsheet's error");
        let line = without_comment(line).trim_end_matches([',', ';']);
        if line.is_empty() || line.starts_with("sep=") {
            return Ok(());
        }
        let fields: Vec<&str> = match [';', '\t', ','].into_iter().find(|&mark| line.contains(mark)) {
            Some(mark) => line.split(mark).collect(),
            None => line.split_whitespace().collect(),
        };
        for (x, field) in (0..).zip(&fields) {
            let field = field.trim_matches([' ', '"']);
            let number = || field.replace(',', ".").parse::<f64>().ok();
            if field == "1" || (field != "0" && (number() == Some(1.0) || field.eq_ignore_ascii_case("true"))) {
                cells.set((x, y), true)?;
            } else if field != "0" && number() != Some(0.0) && !field.eq_ignore_ascii_case("false") {
                bail!("column {}: {} is not 0 or 1; the matrix must have no header and no index column", x + 1, quoted(field));
            }
        }
        let width = *width.get_or_insert(fields.len());
        ensure!(fields.len() == width, "the row has {} cells, and the first has {width}", fields.len());
        y += 1;
        Ok(())
    })?;
    ensure!(y > 0, "it is empty");
    Ok(Pattern::on_board(cells, board_size(width.unwrap_or(0) as i64, y)?))
}

pub fn write(out: &mut dyn Write, cells: &Cells, area: Area) -> Result<()> {
    each_dense_row(cells, area, *b"01", |row| {
        let mut line: Vec<u8> = row.iter().flat_map(|&cell| [cell, b',']).collect();
        line.pop();
        line.push(b'\n');
        out.write_all(&line)
    })
}
