//! Gives each species a column, in a table that has a row for each species and time.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};

use super::body::Label;
use super::choice::MOST_SERIES;
use super::names::{SUMMARY, is_in, is_same};
use super::roles;
use greenfly::machine::check_memory;
use greenfly::stats::Run;
use greenfly::text::clipped;

/// Returns the species to draw, which are those `wanted` or else all. A named prey and predator
/// come first.
pub fn species(
    runs: &[(Label, Run)],
    wanted: &[String],
    notes: &mut Vec<String>,
) -> Result<Vec<String>> {
    let all = || runs.iter().map(|(label, _)| &label.species);
    let nameless = runs.iter().filter(|(label, _)| label.species.is_empty());
    ensure!(
        nameless.map(|(_, run)| run.row_count()).sum::<usize>() < 2,
        "several rows name no species; write its name in every row"
    );
    let is_total = |name: &String| name.is_empty() || is_in(SUMMARY, &name.to_lowercase());
    let mut names: Vec<String> = Vec::new();
    for name in all().filter(|name| !is_total(name)) {
        if names.len() <= MOST_SERIES && !names.iter().any(|it| is_same(it, name)) {
            names.push(name.clone());
        }
    }
    let known = names.join(", ");
    let find = |wanted: &String| {
        let fault = format!("there is no column or species '{}'", clipped(wanted));
        let found = all().find(|name| is_same(name, wanted)).cloned();
        found.context(format!("--columns: {fault}; the species are {known}"))
    };
    if !wanted.is_empty() {
        return wanted.iter().map(find).collect();
    }
    ensure!(!names.is_empty(), "no row names a species; write its name in every row");
    let totals = "rows of totals, or with no species, are left out";
    notes.extend(all().any(is_total).then(|| totals.to_owned()));
    ensure!(
        names.len() <= MOST_SERIES,
        "it has over {MOST_SERIES} species; name the time's column and some of them, as in --columns \"TIME,{},{}\"",
        names[0],
        names[1]
    );
    if let Some(pair) = roles::by_name(&names) {
        let others = (0..names.len()).filter(|index| !pair.contains(index));
        names = pair.into_iter().chain(others).map(|index| names[index].clone()).collect();
    }
    Ok(names)
}

/// A time, a series, and its count then.
type Count = (f64, usize, f64);

/// Joins runs of one species each into runs of all `species`. Where rows were counted, each
/// species' rows are counted apart.
pub fn widen(
    runs: &[(Label, Run)],
    species: &[String],
    counts_rows: bool,
) -> Result<Vec<(Label, Run)>> {
    let (width, rows) =
        (species.len() + 1, runs.iter().map(|(_, run)| run.row_count()).sum::<usize>());
    check_memory((rows * (8 * width + 48) + 400 * runs.len()) as u64)?;
    let (mut repeats, mut places) = (HashMap::new(), HashMap::new());
    let mut joined: Vec<(&str, Vec<Count>)> = Vec::new();
    for (label, run) in runs {
        let Some(series) = species.iter().position(|name| is_same(name, &label.species)) else {
            continue;
        };
        // A species' second run under one label goes with the other species' second.
        let repeat =
            *repeats.entry((&label.run, series)).and_modify(|count| *count += 1).or_insert(0);
        let place = *places.entry((&label.run, repeat)).or_insert_with(|| {
            joined.push((&label.run, Vec::new()));
            joined.len() - 1
        });
        let time = |index: usize, row: &[f64]| if counts_rows { index as f64 } else { row[0] };
        joined[place]
            .1
            .extend(run.rows().enumerate().map(|(index, row)| (time(index, row), series, row[1])));
    }
    let widen = |(label, mut counts): (&str, Vec<Count>)| {
        counts.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut cells = Vec::new();
        for same_time in counts.chunk_by(|a, b| a.0 == b.0) {
            let start = cells.len();
            cells.resize(start + width, f64::NAN);
            cells[start] = same_time[0].0;
            same_time.iter().for_each(|&(_, series, count)| cells[start + 1 + series] = count);
        }
        (Label { run: label.to_owned(), species: String::new() }, Run::new(cells, width))
    };
    Ok(joined.into_iter().map(widen).collect())
}
