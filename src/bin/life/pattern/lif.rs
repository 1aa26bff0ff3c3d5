//! `.lif`: Life 1.05, in blocks of `.` and `*`, and Life 1.06, a list of `X Y`. It writes 1.06.

use std::io::Write;

use anyhow::{Result, ensure};

use super::lines::{Lines, parse_pair};
use super::plaintext::read_row;
use super::rules::{golly_origin, read_comment, read_rule, starts_rule, write_comments};
use super::{Pattern, check_place};
use greenfly::life::Board;

pub fn read(mut lines: Lines) -> Result<Pattern> {
    let mut pattern = Pattern::empty_plane();
    let (mut next_row, mut golly_board, mut is_blank) = (None, None, true);
    lines.each(|line, number| {
        let line = line.trim();
        is_blank &= line.is_empty();
        if let Some(corner) = line.strip_prefix("#P") {
            next_row = Some(parse_pair(corner, "X Y")?.unwrap_or_default());
        } else if let Some(rule) = line.strip_prefix("#R").filter(|rest| starts_rule(rest)) {
            golly_board = read_rule(rule, number, &mut pattern)?;
        } else if let Some(comment) = line.strip_prefix('#') {
            read_comment(comment.trim_start_matches('D'), number, &mut pattern);
        } else if line.starts_with(['.', '*', 'O']) || next_row.is_some() {
            let row = next_row.get_or_insert((0, 0));
            read_row(line, *row, &mut pattern)?;
            row.1 += 1;
        } else if let Some(point) = parse_pair(line, "X Y")? {
            check_place(point, pattern.edges)?;
            pattern.cells.set(point, true)?;
        }
        Ok(())
    })?;
    ensure!(!is_blank, "it is empty");
    pattern.note = lines.cut_short_note(|| Some(pattern.cells.bounds()?.last().1));
    if let Some(edges) = golly_board {
        (pattern.cells, pattern.edges) = (pattern.cells.shifted(golly_origin(edges))?, edges);
    }
    Ok(pattern)
}

pub fn write(out: &mut dyn Write, board: &Board) -> Result<()> {
    writeln!(out, "#Life 1.06")?;
    write_comments(out, ["#D ", "#R"], board)?;
    Ok(board.cells().live().try_for_each(|(x, y)| writeln!(out, "{x} {y}"))?)
}
