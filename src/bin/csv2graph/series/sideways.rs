//! Tables that have their times across the top, and a row for each series.

use anyhow::Result;
use chrono::Month;

use super::dates::is_date;
use super::line::{Line, is_value};
use super::names::{SPECIES, is_just, is_time};
use super::numbers;

/// With fewer, the top row could be a header whose series have numbers for names.
const FEWEST_TIMES: usize = 4;

/// Returns such a table as text with a line for each time, or `None` for any other table.
pub fn turn(lines: &[Line], delimiter: u8) -> Result<Option<Vec<u8>>> {
    let Some(first) = lines.iter().position(|line| line.is_data) else { return Ok(None) };
    // The top row is a row of values itself, unless its times have words in them.
    let width = lines[first].filled_width();
    let top = lines[..first].iter().rposition(|line| line.filled_width() + 1 >= width);
    let (top, below) = (&lines[top.unwrap_or(first)], &lines[top.unwrap_or(first) + 1..]);
    let rows: Vec<&Line> = below.iter().filter(|line| line.is_data).collect();
    let is_series = |row: &&Line| {
        row.cells[0].starts_with(char::is_alphabetic)
            && !is_value(&row.cells[0])
            && row.filled_width() <= top.filled_width()
    };
    let has_series = !rows.is_empty() && rows.iter().all(is_series);
    let Some(times) = has_series.then(|| times_in(top, rows.len())).flatten() else {
        return Ok(None);
    };
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
    for (column, time) in times.iter().enumerate() {
        writer.write_field(time)?;
        writer
            .write_record(rows.iter().map(|row| row.cells.get(column).map_or("", |cell| cell)))?;
    }
    Ok(Some(writer.into_inner()?))
}

/// Returns a name for the times and then each of them, if the line is a row of times.
fn times_in(line: &Line, rows: usize) -> Option<Vec<&str>> {
    let (corner, cells) = line.cells[..line.filled_width()].split_first()?;
    if cells.len() < FEWEST_TIMES || is_value(corner) {
        return None;
    }
    let named = |name| Some([name].into_iter().chain(cells.iter().map(String::as_str)).collect());
    let name = if is_time(corner) { corner } else { "Time" };
    if cells.iter().all(|cell| is_date(cell)) {
        return named(name);
    }
    if cells.iter().all(|cell| cell.parse::<Month>().is_ok()) {
        return named("Month");
    }
    // A word may come before each number, as in `Day 7`, or `X1990` from R.
    let word = &cells[0][..cells[0].find(|letter: char| letter.is_ascii_digit())?];
    let times: Vec<&str> =
        cells.iter().map(|cell| cell.strip_prefix(word)).collect::<Option<_>>()?;
    let values: Vec<f64> =
        times.iter().map(|time| Some(numbers::parse(time)?.value())).collect::<Option<_>>()?;
    let are_years = values.iter().all(|year| (1700.0..2200.0).contains(year));
    let is_even = values.windows(2).all(|pair| pair[1] - pair[0] == values[1] - values[0]);
    // Numbers that only rise could be a row of counts, or names for the series.
    let are_times = match word {
        "" => {
            are_years
                || is_just(corner, SPECIES)
                || (times.len() > rows && (is_time(corner) || is_even))
        }
        _ => !is_time(corner) && (is_time(word) || (word == "X" && are_years)),
    };
    let name = if is_time(word) { word.trim_end_matches(['_', '.', ' ']) } else { name };
    (are_times && values.is_sorted_by(|a, b| a < b))
        .then(|| [name].into_iter().chain(times).collect())
}
