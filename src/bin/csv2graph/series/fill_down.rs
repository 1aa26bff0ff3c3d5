//! Labels that are written only where they change, as a year is beside its months. Merged cells
//! are saved in that way too.

use csv::ByteRecord;

use super::columns::in_words;
use super::head::Head;
use super::line::{is_value, trim_cell};
use super::names::{GROUP, is_just, is_label, is_time};

/// Finds such columns, and fills their empty cells in the head's sample. Returns a note if any were.
pub fn fill_sample(head: &mut Head) -> Option<String> {
    let is_key = |name: &&String| is_time(name) || is_label(name) || is_just(name, GROUP);
    let keys = head.names.iter().flatten().take_while(is_key).count();
    let is_empty = |row: &Vec<String>, column: usize| row.get(column).is_some_and(String::is_empty);
    let is_sparse = |&column: &usize| {
        let empty = head.sample.iter().filter(|row| is_empty(row, column)).count();
        head.sample.first().is_some_and(|first| !is_empty(first, column))
            && 3 * empty >= head.sample.len()
    };
    // The last key changes in every row.
    let columns: Vec<usize> = (0..keys.saturating_sub(1)).filter(is_sparse).collect();
    for &column in &columns {
        let mut above = String::new();
        for cell in head.sample.iter_mut().filter_map(|row| row.get_mut(column)) {
            if cell.is_empty() { cell.clone_from(&above) } else { above.clone_from(cell) }
        }
    }
    let list = columns.first().map(|_| in_words(head, &columns));
    head.fill_down_columns = columns;
    list.map(|list| format!("took each empty cell in {list} to repeat the one above it"))
}

/// Fills a row's empty cells from `above`, the last row that this was given.
pub fn fill_row(row: &mut ByteRecord, above: &mut ByteRecord, columns: &[usize]) {
    // A row without a number is a footer, a border or a comment.
    if !row.iter().any(|cell| is_value(&trim_cell(cell))) {
        return;
    }
    let cells = row.iter().enumerate().map(|(column, cell)| {
        let is_repeated = cell.trim_ascii().is_empty() && columns.contains(&column);
        above.get(column).filter(|_| is_repeated).unwrap_or(cell)
    });
    *above = cells.collect();
    row.clone_from(above);
}
