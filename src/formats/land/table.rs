//! A table of habitats, as spreadsheets, pandas, R and NumPy save it.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};

use super::cells::{Line, check_cells, checked_size, code_of_text, fault, key, number};
use crate::machine::reserve;
use crate::model::{Land, Model};
use crate::text::pluralise;

/// A comma comes last, since beside any other it is a decimal comma.
const DELIMITERS: [char; 4] = [';', '\t', '|', ','];

/// It is `None` if spaces separate the cells. The last lines decide, since the first may be a title.
pub fn delimiter(first_lines: &[Line]) -> Option<char> {
    let mut rows = first_lines.iter().rev().filter(|line| !line.text.starts_with("# "));
    let last = rows.find(|line| !line.text.trim().is_empty())?;
    DELIMITERS.into_iter().find(|&delimiter| last.text.contains(delimiter))
}

fn split(line: &str, delimiter: Option<char>) -> Vec<&str> {
    let cells: Vec<&str> = match delimiter {
        Some(delimiter) => line.split(delimiter).map(str::trim).collect(),
        None => line.split_whitespace().collect(),
    };
    cells.into_iter().map(unquoted).collect()
}

fn unquoted(cell: &str) -> &str {
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell)
}

/// Whether the cells count up from 0 or from 1.
fn are_counted<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    let counts_from = |first: u32| {
        cells.clone().zip(first..).all(|(cell, place)| number(cell) == Some(place.into()))
    };
    counts_from(0) || counts_from(1)
}

/// A line above the first row.
struct Heading {
    width: usize,
    /// Whether it leaves room for a first column of the rows' labels.
    has_corner: bool,
}

/// It is `None` unless the line is a title, a comment or the names of the columns.
fn heading(line: &str, cells: &[&str], model: &Model) -> Option<Heading> {
    let has_corner = cells.len() > 1 && ["", "Unnamed: 0"].contains(&cells[0]);
    let width = cells.iter().rposition(|cell| !cell.is_empty())? + 1;
    let names = &cells[usize::from(has_corner)..width];
    let is_word = |cell: &str| number(cell).is_none() && code_of_text(cell, model).is_none();
    // A row of mistyped habitats is told from names by its repeats.
    let mut seen = HashSet::new();
    let are_words = names.iter().any(|cell| is_word(cell))
        && names.iter().all(|&cell| cell.is_empty() || (is_word(cell) && seen.insert(cell)));
    // Numbers that could all be habitats are a row, unless they follow a corner.
    let is_long = names.len() > model.habitats.len();
    let are_places =
        (is_long || (has_corner && width == cells.len())) && are_counted(names.iter().copied());
    let is_comment = line.starts_with("# ") && cells.iter().any(|cell| is_word(cell));
    (are_words || are_places || is_comment).then_some(Heading { width, has_corner })
}

fn refuse_empty(place: &str) -> Result<()> {
    bail!(
        "{place} has only empty cells, which could be rock or a margin; write NA in them, or delete it"
    )
}

pub fn read(
    lines: impl Iterator<Item = Result<Line>>,
    delimiter: Option<char>,
    model: &Model,
) -> Result<Land> {
    // Only the whole of the first column shows whether it is of labels, so it waits as text.
    let (mut first_column, mut codes): (Vec<(u64, String)>, Vec<u8>) = Default::default();
    let (mut last_heading, mut width, mut has_last_column) = (None, 0, false);
    let mut empty_line = None;
    for line in lines {
        let Line { number, text } = line?;
        let mut cells = split(&text, delimiter);
        if cells.iter().all(|cell| cell.is_empty()) {
            empty_line = empty_line.or(Some(number));
            continue;
        }
        if first_column.is_empty()
            && let Some(heading) = heading(&text, &cells, model)
        {
            (last_heading, empty_line) = (Some(heading), None);
            continue;
        }
        // Empty cells beyond a header are a margin.
        if let Some(Heading { width: named @ 3.., has_corner: true }) = last_heading {
            while cells.len() > named && cells.pop_if(|cell| cell.is_empty()).is_some() {}
        }
        if first_column.is_empty() {
            width = cells.len();
        }
        if let Some((first, _)) = first_column.first().filter(|_| cells.len() != width) {
            let length = pluralise(cells.len() as u64, "cell");
            bail!("line {number} has {length}, and line {first} has {width}; make them alike");
        }
        has_last_column |= !cells[width - 1].is_empty();
        first_column.push((number, cells[0].chars().take(100).collect()));
        check_cells(((width - 1) * first_column.len()) as u64)?;
        checked_size(1, first_column.len() as u64)?;
        reserve(&mut codes, width)?;
        codes.push(0);
        for (cell, place) in cells.iter().zip(1..).skip(1) {
            let code = code_of_text(cell, model);
            codes.push(
                code.with_context(|| {
                    format!("line {number}, cell {place}: {}", fault(cell, model))
                })?,
            );
        }
    }
    let height = first_column.len();
    ensure!(height > 0, "it has no row of habitats; number the cells {}", key(model));
    let labels = || first_column.iter().map(|(_, cell)| cell.as_str());
    // R's `write.table` gives the labels' column no cell in the header.
    let is_announced = last_heading.as_ref().is_some_and(|heading| match heading.has_corner {
        true => heading.width == width,
        false => heading.width + 1 == width && are_counted(labels()),
    });
    let has_labels =
        width > 1 && (is_announced || (height > model.habitats.len() && are_counted(labels())));
    // Labels show which empty rows and columns belong.
    if let Some(number) = empty_line.filter(|_| !has_labels) {
        refuse_empty(&format!("line {number}"))?;
    }
    if last_heading.is_none_or(|heading| heading.width != width) || !has_labels {
        if !has_last_column {
            refuse_empty("the last column")?;
        }
        if labels().all(str::is_empty) {
            refuse_empty("the first column")?;
        }
    }
    if has_labels {
        let mut places = 0..;
        codes.retain(|_| places.next().is_some_and(|place: usize| !place.is_multiple_of(width)));
    } else {
        for ((number, cell), row) in first_column.iter().zip(codes.chunks_exact_mut(width)) {
            row[0] = code_of_text(cell, model)
                .with_context(|| format!("line {number}, cell 1: {}", fault(cell, model)))?;
        }
    }
    let size = checked_size((width - usize::from(has_labels)) as u64, height as u64)?;
    Ok(Land::new(size, codes))
}
