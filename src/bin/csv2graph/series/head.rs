//! The top of a table: what separates its cells, and which line is its header.

use std::io::BufRead;

use anyhow::{Result, bail, ensure};

use super::choice::ColumnChoice;
use super::line::{DELIMITERS, Line, is_value, split_best};
use super::names::{is_time, names_both_species};
use super::numbers::{is_missing, is_number};
use super::{netlogo, sideways};
use greenfly::formats::plain_text::read_line;
use greenfly::machine::{check_memory, reserve};

/// The header and the first rows are looked for in this many lines.
const MOST_LINES: usize = 2000;
const MOST_BYTES: usize = 32 << 20;
/// A very wide table's columns are judged by fewer rows.
const MOST_SAMPLED_CELLS: usize = 1 << 20;
/// The memory that a cell takes as a string in a list, beside its text.
pub const BYTES_PER_CELL: u64 = 80;

#[derive(Default)]
pub struct Head {
    pub delimiter: u8,
    /// The columns' names, or `None` if there is no header.
    pub names: Option<Vec<String>>,
    pub width: usize,
    /// The number of lines before the first row of data.
    pub lines: u64,
    /// Whether it is NetLogo's plot export, in which each series has four columns of its own.
    pub is_netlogo_plot: bool,
    /// Whether that export has other plots too.
    pub has_other_plots: bool,
    /// The cells of the first rows, which show what each column holds.
    pub sample: Vec<Vec<String>>,
    /// The columns in which an empty cell stands for the one above it.
    pub fill_down_columns: Vec<usize>,
    /// If the times go across the top, this is the whole table with its columns as lines.
    pub turned: Option<Vec<u8>>,
}

/// Reads the top of a table, and returns it with the text that was read beyond the header.
pub fn read(
    text: &mut impl BufRead,
    delimiters: &[u8],
    chosen: Option<&ColumnChoice>,
) -> Result<(Head, Vec<u8>)> {
    let is_wanted = |cells: &[String]| match chosen.filter(|chosen| chosen.has_names()) {
        Some(chosen) => chosen.is_named_in(&[cells, &["time".to_owned()]].concat()),
        None => names_both_species(cells),
    };
    let (raw, start, plots) = read_top(text, is_wanted)?;
    ensure!(raw.iter().any(|line| !line.trim_ascii().is_empty()), "it is empty");
    // The lines are split at each delimiter in turn, and every cell becomes a string.
    let top = &raw[start..raw.len().min(start + MOST_LINES)];
    let cells = top.iter().flatten().filter(|byte| DELIMITERS.contains(byte)).count();
    let bytes = |lines: &[Vec<u8>]| lines.iter().map(Vec::len).sum::<usize>() as u64;
    check_memory(cells as u64 * 3 * BYTES_PER_CELL + 8 * bytes(top) + bytes(&raw))?;
    let (delimiter, lines) = split_best(top, delimiters);
    if let turned @ Some(_) = sideways::turn(&lines, delimiter)? {
        ensure!(
            raw.len() < MOST_LINES && text.fill_buf()?.is_empty(),
            "its times go across, and it has too many rows to turn; keep only the series to draw"
        );
        return Ok((Head { delimiter, turned, ..Head::default() }, Vec::new()));
    }
    let plot = netlogo_head(&lines, is_wanted);
    let mut head = plot.map_or_else(|| ordinary_head(&lines, delimiter, chosen), Ok)?;
    let below = lines.into_iter().filter(|line| line.index as u64 >= head.lines);
    let rows = below
        .take_while(|line| !head.is_netlogo_plot || line.values > 0)
        // A row whose first label is left to the row above may have only one number.
        .filter(|line| line.is_data || (line.cells[0].is_empty() && line.values > 0));
    head.sample =
        rows.take(MOST_SAMPLED_CELLS / head.width.max(1) + 1).map(|line| line.cells).collect();
    (head.delimiter, head.has_other_plots) = (delimiter, plots > 1);
    head.lines += start as u64;
    let rest = raw[head.lines as usize..].concat();
    Ok((head, rest))
}

/// Reads the first lines. In a NetLogo export it goes on to the plot whose pens are wanted. Returns
/// them, the line from which to look for the header, and the number of plots that were seen.
fn read_top(
    text: &mut impl BufRead,
    is_wanted: impl Fn(&[String]) -> bool,
) -> Result<(Vec<Vec<u8>>, usize, usize)> {
    let (mut raw, mut bytes, mut plots) = (Vec::new(), 0, 0);
    let (mut start, mut seeks_plot) = (0, false);
    while seeks_plot || (raw.len() < start + MOST_LINES && bytes < MOST_BYTES) {
        let line = read_line(text)?;
        if line.is_empty() {
            break;
        }
        seeks_plot |= raw.is_empty() && netlogo::starts_export(&line);
        bytes += line.len();
        if raw.len() % 4096 == 4095 || line.len() > 4096 {
            check_memory(bytes as u64)?;
        }
        reserve(&mut raw, 1)?;
        raw.push(line);
        if let Some(pens) = netlogo::pens_of_last(&raw) {
            plots += 1;
            if seeks_plot && (plots == 1 || is_wanted(&pens)) {
                (start, seeks_plot, bytes) = (raw.len() - 2, !is_wanted(&pens), 0);
            }
        }
    }
    Ok((raw, start, plots))
}

/// Finds the first wanted plot in a NetLogo export, or else its first plot.
fn netlogo_head(lines: &[Line], is_wanted: impl Fn(&[String]) -> bool) -> Option<Head> {
    let plots = || lines.windows(2).filter(|pair| netlogo::is_plot_header(&pair[1]));
    let plot = plots().find(|pair| is_wanted(&pair[0].cells)).or(plots().next())?;
    let names = netlogo::column_names(&plot[0], &plot[1]);
    Some(Head { is_netlogo_plot: true, ..under(&plot[1], names) })
}

fn under(header: &Line, names: Vec<String>) -> Head {
    let (width, lines) = (names.len(), header.index as u64 + 1);
    Head { width, lines, names: Some(names), ..Head::default() }
}

fn ordinary_head(lines: &[Line], delimiter: u8, chosen: Option<&ColumnChoice>) -> Result<Head> {
    netlogo::refuse_without_counts(lines)?;
    let is_known = |line: &Line| {
        line.cells.iter().any(|cell| cell == "[step]")
            || line.cells[0] == "TimeStep"
            || names_both_species(&line.cells)
            || chosen.is_some_and(|chosen| chosen.is_named_in(&line.cells))
    };
    let is_header = |line: &Line| is_known(line) || (names_time(line) && line.filled_width() > 1);
    let Some(first) = (0..lines.len()).find(|&at| starts_data(lines, at, is_header)) else {
        bail!("it has no rows of numbers; a table needs a column of times and a column of counts");
    };
    let above = header_above(lines, first, delimiter, is_known);
    if let [line, next, ..] = &lines[first..]
        && has_numbers_for_names(line, next, above.is_some())
    {
        return Ok(under(line, names_in(line, &lines[first + 1..], delimiter)));
    }
    Ok(match above {
        Some(header) => under(header, names_in(header, &lines[first..], delimiter)),
        None => without_header(lines, first),
    })
}

fn names_time(line: &Line) -> bool {
    line.values == 0 && line.cells.iter().any(|cell| is_time(cell))
}

/// Whether a line such as `time,1,2` is a header, since a word in it stands over a number.
fn has_numbers_for_names(line: &Line, next: &Line, has_other_header: bool) -> bool {
    let is_heading = |(column, (cell, below)): (usize, (&String, &String))| {
        let is_word = cell.chars().all(char::is_alphabetic) && !is_missing(cell);
        is_value(below) && (is_time(cell) || (is_word && column == 0 && !has_other_header))
    };
    line.cells.iter().zip(&next.cells).enumerate().any(is_heading)
}

/// A lone row of numbers with a known header soon after it is a part of the preamble.
fn starts_data(lines: &[Line], at: usize, is_known: impl Fn(&Line) -> bool) -> bool {
    let (line, below) = (&lines[at], &lines[at + 1..]);
    let under_header = || {
        let above = lines[..at].last();
        above.is_some_and(|above| is_known(above) && above.filled_width() == line.filled_width())
    };
    let data_follows =
        || below.iter().find(|line| !line.is_comment).is_none_or(|line| line.is_data);
    let header_follows = || below.iter().take(12).take_while(|line| !line.is_data).any(&is_known);
    line.is_data && (under_header() || data_follows() || !header_follows())
}

/// Finds the header among the few lines above the data: the nearest with known names, or else the
/// first that names a time, since units may follow it, or else the nearest of the right width.
fn header_above(
    lines: &[Line],
    first: usize,
    delimiter: u8,
    is_known: impl Fn(&Line) -> bool,
) -> Option<&Line> {
    let data_width = lines[first].filled_width();
    let is_gap = |line: &Line| line.cells.iter().all(|cell| is_missing(cell));
    let nearest = lines[..first].iter().rev().filter(|it| !is_gap(it) && !it.has_open_quote);
    let mut above: Vec<&Line> = nearest.take(5).collect();
    above.retain(|it| it.values == 0 || is_known(it) || it.cells.iter().any(|cell| is_time(cell)));
    let is_as_wide = |line: &Line| line.filled_width() == data_width;
    let is_nearly_as_wide = |line: &Line| match delimiter {
        b' ' => line.filled_width() + 1 == data_width && is_known(line),
        _ => line.filled_width() + 1 >= data_width.max(3) && line.cells.len() > 1,
    };
    let fits = |line: &Line| is_as_wide(line) || (!line.is_comment && is_nearly_as_wide(line));
    let find = |test: &dyn Fn(&Line) -> bool| above.iter().copied().find(|line| test(line));
    let first_with_time =
        above.iter().rfind(|it| is_as_wide(it) && names_time(it) && !it.is_comment);
    find(&|line| fits(line) && is_known(line))
        .or(find(&|line| !line.is_comment && is_known(line) && delimiter != b' '))
        .or(first_with_time.copied())
        .or(find(&|line| !line.is_comment && fits(line)))
        .or(find(&|line| fits(line) && line.values == 0 && is_time(&line.cells[0])))
}

fn without_header(lines: &[Line], first: usize) -> Head {
    // A faulty first row must be reported, not taken for a title.
    let starts_with_number =
        |line: &&Line| !line.is_comment && line.cells.len() > 1 && is_number(&line.cells[0]);
    let faulty = lines[..first].iter().rev().take_while(starts_with_number).last();
    let start = faulty.unwrap_or(&lines[first]);
    // pandas heads unnamed columns with their numbers.
    let is_numbering = start.cells.iter().zip(0..).all(|(cell, column)| cell.parse() == Ok(column));
    let next = lines.get(first + 1).filter(|next| next.cells.len() > 1 && next.cells[0] == "0");
    let start = next.filter(|_| is_numbering).unwrap_or(start);
    let first_rows = lines[first..].iter().take(5).filter(|line| line.is_data);
    let width = first_rows.map(Line::filled_width).max().unwrap_or(0);
    Head { width, lines: start.index as u64, ..Head::default() }
}

/// Returns a name for each column of the lines `below`.
fn names_in(header: &Line, below: &[Line], delimiter: u8) -> Vec<String> {
    let mut names = header.cells[..header.filled_width()].to_vec();
    let rows = || below.iter().filter(|line| line.is_data);
    let counts_from =
        |first: i64| rows().zip(first..).all(|(line, number)| line.cells[0].parse() == Ok(number));
    // Between commas, one cell too many may be a decimal comma instead.
    let first = rows().next().and_then(|line| line.cells[0].parse::<i32>().ok());
    let has_row_names = counts_from(1)
        || (!names.iter().any(|name| is_time(name))
            && (delimiter != b',' || first.is_none_or(|first| counts_from(first.into()))));
    let is_one_short = rows().all(|line| line.filled_width() == names.len() + 1);
    if has_row_names && is_one_short && header.cells.len() == names.len() {
        // R gives no heading to its row names.
        names.insert(0, String::new());
    }
    names
}
