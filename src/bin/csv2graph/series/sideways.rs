//! Tables that have their times across the top, and a row for each series.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use chrono::Month;

use super::dates::is_date;
use super::line::{Line, is_value};
use super::names::{GROUP, SPECIES, is_index, is_just, is_time};
use super::numbers::{self, is_missing};

/// With fewer, the top row could be a header whose series have numbers for names.
const FEWEST_TIMES: usize = 4;

/// Returns such a table as text with a line for each time, or `None` for any other table.
pub fn turn(lines: &[Line], delimiter: u8) -> Result<Option<Vec<u8>>> {
    let Some(first) = lines.iter().position(|line| line.is_data) else { return Ok(None) };
    // The top row is a row of values itself, unless its times have words in them.
    let width = lines[first].filled_width();
    let top =
        lines[..first].iter().rposition(|line| line.filled_width() + 1 >= width).unwrap_or(first);
    let rows: Vec<&Line> = lines[top + 1..].iter().filter(|line| line.is_data).collect();
    let top = &lines[top].cells[..lines[top].filled_width()];
    let Some((start, times)) = times_in(top, rows.len()) else { return Ok(None) };
    let cells =
        |column: usize| rows.iter().map(move |row| row.cells.get(column).map_or("", |it| it));
    let is_word = |cell: &str| !is_missing(cell) && !is_value(cell);
    let is_text = |&column: &usize| cells(column).any(is_word) && !cells(column).any(is_value);
    // Numbers or dates before the times are labels only under a label's name.
    let is_code = |&column: &usize| {
        let name = &top[column];
        (is_index(name) && !name.is_empty()) || is_just(name, GROUP) || is_just(name, SPECIES)
    };
    let holds_times = |column: usize| is_time(&top[column]) && cells(column).any(is_value);
    let mut labels: Vec<usize> = (0..start).filter(is_text).collect();
    if labels.is_empty() {
        labels.extend((0..start).filter(is_code));
    }
    let is_ragged = rows.iter().any(|row| row.filled_width() > top.len());
    if rows.is_empty() || labels.is_empty() || is_ragged || (0..start).any(holds_times) {
        return Ok(None);
    }
    let is_whole = lines[first..].iter().all(|line| !line.has_open_quote);
    ensure!(
        is_whole,
        "its times go across, and a cell has a line break or an open quote; remove it"
    );
    // A series is named by as few labels as tell the rows apart, starting with its species.
    labels.sort_by_key(|&column| !is_just(&top[column], SPECIES));
    let distinct = |names: &[String]| names.iter().collect::<HashSet<_>>().len();
    let heading = if is_text(&labels[0]) { String::new() } else { format!("{} ", top[labels[0]]) };
    // A row of totals may have only its first label.
    let name =
        |(cell, first): (&str, &str)| heading.clone() + if cell.is_empty() { first } else { cell };
    let mut names: Vec<String> = cells(labels[0]).zip(cells(0)).map(name).collect();
    for column in labels.iter().copied().chain(0..start) {
        let longer =
            Vec::from_iter(names.iter().zip(cells(column)).map(|(a, b)| format!("{a} {b}")));
        names = if distinct(&longer) > distinct(&names) { longer } else { names };
    }
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
    writer.write_record([times[0]].into_iter().chain(names.iter().map(String::as_str)))?;
    for (column, &time) in (start..).zip(&times[1..]) {
        writer.write_record([time].into_iter().chain(cells(column)))?;
    }
    Ok(Some(writer.into_inner()?))
}

/// If the top row has times after its labels, returns their first column, and a name for them
/// followed by each of them. Columns such as `Total` may come last.
fn times_in(top: &[String], rows: usize) -> Option<(usize, Vec<&str>)> {
    let is_month = |cell: &String| cell.parse::<Month>().is_ok();
    let could_be_time =
        |cell: &String| is_month(cell) || cell.contains(|it: char| it.is_ascii_digit());
    let end = top.iter().rposition(could_be_time)? + 1;
    let start = top[..end].iter().rposition(|cell| !could_be_time(cell)).unwrap_or(0) + 1;
    let (labels, cells) = (&top[..start], &top[start..end]);
    if cells.len() < FEWEST_TIMES || labels.iter().any(|cell| is_value(cell)) {
        return None;
    }
    let corner = &labels[start - 1];
    let name = if is_time(corner) { corner } else { "Time" };
    let named = |name, times: Vec<_>| Some((start, [vec![name], times].concat()));
    if cells.iter().all(|cell| is_date(cell) || is_month(cell)) {
        let name = if is_month(&cells[0]) { "Month" } else { name };
        return named(name, cells.iter().map(String::as_str).collect());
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
                || labels.iter().any(|label| is_just(label, SPECIES))
                || (times.len() > rows && (is_time(corner) || is_even))
        }
        _ => !is_time(corner) && (is_time(word) || (word == "X" && are_years)),
    };
    let name = if are_years && !is_time(corner) { "Year" } else { name };
    let name = if is_time(word) { word.trim_end_matches(['_', '.', ' ']) } else { name };
    named(name, times).filter(|_| are_times && values.is_sorted_by(|a, b| a < b))
}
