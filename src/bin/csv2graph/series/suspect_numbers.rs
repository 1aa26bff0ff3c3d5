//! Numbers that are well written, but may not be counts.

use super::body::Rows;

/// Loggers and archives write these for a count that is missing.
const GAP_CODES: [f64; 7] = [-99.0, -999.0, -9999.0, -99999.0, -99.9, -999.9, -99.99];

/// Turns codes such as -999 into gaps, where nothing else in their column is below zero.
pub fn clear_gap_codes(rows: &mut Rows, names: &[String], notes: &mut Vec<String>) {
    if !rows.cells.iter().any(|&cell| cell < 0.0) {
        return;
    }
    for (name, column) in names.iter().zip(1..) {
        let values = || rows.cells.iter().skip(column).step_by(rows.width);
        let Some((row, &first)) = values().enumerate().find(|(_, value)| **value < 0.0) else {
            continue;
        };
        let line = rows.origins[row].0;
        if values().any(|value| *value < 0.0 && !GAP_CODES.contains(value)) {
            notes.push(format!(
                "line {line}: '{name}' goes below zero; if that marks a missing count, write NA instead"
            ));
            continue;
        }
        let values = rows.cells.iter_mut().skip(column).step_by(rows.width);
        let count = values.filter(|value| **value < 0.0).map(|value| *value = f64::NAN).count();
        let others =
            if count > 1 { format!(", as were {} more like it", count - 1) } else { String::new() };
        notes.push(format!("line {line}: {first} in '{name}' was taken as a gap{others}"));
    }
}

/// A file that stops without a line end may stop inside the last number of `series`.
pub fn note_cut_number(rows: &Rows, series: usize, notes: &mut Vec<String>) {
    let mut last_values = rows.cells.rchunks_exact(rows.width).map(|row| row[series + 1]);
    if let (Some(last), Some(before)) = (last_values.next(), last_values.next())
        && last < before / 5.0
    {
        notes.push(format!(
            "the file stops without a line end, so its last number, {last}, may be cut short"
        ));
    }
}
