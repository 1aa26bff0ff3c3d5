//! Sorts a file's rows into runs, each going forward in time.

use anyhow::{Result, bail};

use super::body::{Label, Rows};
use super::columns::{Columns, Time, flag};
use greenfly::machine::{check_memory, reserve};
use greenfly::plot::ticks::date_label;
use greenfly::stats::Run;

/// The memory that a run takes beside its rows: its labels, and its places in lists.
const RUN_BYTES: u64 = 320;

pub fn separate(
    rows: Rows,
    columns: &Columns,
    notes: &mut Vec<String>,
) -> Result<Vec<(Label, Run)>> {
    let Rows { cells, width, origins, labels } = rows;
    let row_bytes = (width * size_of::<f64>()) as u64;
    check_memory(labels.len() as u64 * RUN_BYTES)?;
    let mut groups = vec![Vec::new(); labels.len()];
    if let [only] = &mut groups[..] {
        *only = cells;
    } else {
        let mut lengths = vec![0; groups.len()];
        origins.iter().for_each(|origin| lengths[origin.1 as usize] += width);
        check_memory(origins.len() as u64 * row_bytes + groups.len() as u64 * RUN_BYTES)?;
        groups.iter_mut().zip(lengths).for_each(|(rows, length)| rows.reserve_exact(length));
        for (row, origin) in cells.chunks_exact(width).zip(&origins) {
            groups[origin.1 as usize].extend(row);
        }
        drop(cells);
    }
    let mut runs = Vec::new();
    let mut sorted_any = false;
    for (group, (label, mut rows)) in labels.into_iter().zip(groups).enumerate() {
        let (count, time) = (rows.len() / width, |row: usize| rows[row * width]);
        let mut steps_back = Vec::new();
        for row in (1..count).filter(|&row| time(row) <= time(row - 1)) {
            reserve(&mut steps_back, 1)?;
            steps_back.push(row);
        }
        let starts_again = |&row: &usize| time(row) == time(0) && time(row - 1) > time(0);
        if steps_back.iter().all(starts_again) {
            let note = "where the time starts again, a new run is taken to start";
            notes.extend((group == 0 && !steps_back.is_empty()).then(|| note.to_owned()));
            let moved = steps_back.first().map_or(0, |first| count - first) as u64;
            check_memory(moved * row_bytes + steps_back.len() as u64 * RUN_BYTES)?;
            reserve(&mut runs, steps_back.len() + 1)?;
            let mut pieces: Vec<_> =
                steps_back.iter().rev().map(|&row| rows.split_off(row * width)).collect();
            rows.shrink_to_fit();
            pieces.push(rows);
            runs.extend(pieces.into_iter().rev().map(|it| (label.clone(), Run::new(it, width))));
            continue;
        }
        let line_of = |row: usize| {
            let mut lines = origins.iter().filter(|origin| origin.1 as usize == group);
            lines.nth(row).map_or(0, |origin| origin.0)
        };
        let count_rows =
            format!("count the rows instead with {}", flag(Time::Rows, &columns.series));
        // A clock that passes midnight must not be sorted.
        if let Time::Hours(_) = columns.time {
            bail!("line {}: the time does not go forward; {count_rows}", line_of(steps_back[0]));
        }
        // Sorting needs the order, room to merge it, and a copy of the rows.
        check_memory(count as u64 * (row_bytes + 16))?;
        reserve(&mut runs, 1)?;
        let mut order: Vec<usize> = (0..count).collect();
        order.sort_by(|&a, &b| time(a).total_cmp(&time(b)));
        if let Some(pair) = order.windows(2).find(|pair| time(pair[0]) == time(pair[1])) {
            let ([first, second], time) = ([pair[0], pair[1]].map(line_of), time(pair[0]));
            let when = match columns.time.has_dates() {
                true => format!("the date {}", date_label(time)),
                false => format!("time {time}"),
            };
            bail!(
                "lines {first} and {second} are both for {when}; correct one, \
                 tell runs apart with a column named 'run', or {count_rows}"
            );
        }
        sorted_any = true;
        let mut sorted = Vec::with_capacity(rows.len());
        order.into_iter().for_each(|row| sorted.extend(&rows[row * width..][..width]));
        runs.push((label, Run::new(sorted, width)));
    }
    let note = "the rows were not in order of time, and have been sorted";
    notes.extend(sorted_any.then(|| note.to_owned()));
    Ok(runs)
}

/// Names each run by `word` and its label, or numbers the runs if their labels do not all differ.
pub fn named(runs: Vec<(Label, Run)>, word: &str) -> Result<Vec<(String, Run)>> {
    check_memory(runs.len() as u64 * RUN_BYTES / 2)?;
    let distinct: std::collections::HashSet<&String> =
        runs.iter().map(|(label, _)| &label.run).filter(|label| !label.is_empty()).collect();
    let keep_labels = distinct.len() == runs.len();
    let named = |(number, (label, run)): (usize, (Label, Run))| {
        (if keep_labels { format!("{word} {}", label.run) } else { format!("run {number}") }, run)
    };
    Ok((1..).zip(runs).map(named).collect())
}
