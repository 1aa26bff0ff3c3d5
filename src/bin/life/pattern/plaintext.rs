//! `.cells`: a row a line, of `.` and `O`, with `!` before a comment.

use std::io::Write;

use anyhow::{Result, bail, ensure};

use super::lines::{Lines, quoted};
use super::rules::{read_comment, write_comments};
use super::{Pattern, check_place, each_dense_row};
use greenfly::life::{Area, Board, Point};

/// Reads a row of cells into the pattern, and returns the row's width.
pub fn read_row(row: &str, (left, y): Point, pattern: &mut Pattern) -> Result<u64> {
    for (x, symbol) in (left..).zip(row.trim_end().chars()) {
        match symbol {
            '.' | ' ' => {}
            'O' | 'o' | '*' | 'X' | 'x' => {
                check_place((x, y), pattern.edges)?;
                pattern.cells.set((x, y), true)?;
            }
            _ => bail!(
                "{} is not a cell; use . for a dead one and O or * for a live one",
                quoted(&symbol.to_string())
            ),
        }
    }
    Ok(row.trim_end().len() as u64)
}

pub fn read(mut lines: Lines) -> Result<Pattern> {
    let mut pattern = Pattern::empty_plane();
    let (mut extent, mut y) = (Area { corner: (0, 0), width: 0, height: 0 }, 0);
    lines.each(|line, number| {
        match line.strip_prefix(['!', '#']) {
            Some(comment) => read_comment(comment, number, &mut pattern),
            None if line.trim().is_empty() => y += i64::from(extent.height > 0),
            None => {
                extent.width = extent.width.max(read_row(line, (0, y), &mut pattern)?);
                y += 1;
                extent.height = y as u64;
            }
        }
        Ok(())
    })?;
    ensure!(extent.height > 0, "it has no rows of cells");
    Ok(Pattern { extent: Some(extent), ..pattern })
}

pub fn write(out: &mut dyn Write, board: &Board) -> Result<()> {
    write_comments(out, ["!", "!Rule"], board)?;
    each_dense_row(board.cells(), board.area(), *b".O", |row| out.write_all(&[row, b"\n"].concat()))
}
