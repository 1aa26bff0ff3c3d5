//! Matches up the series and the names of the tables in one figure.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, ensure};

use super::input::Input;
use crate::series::{MOST_SERIES, Table};
use greenfly::plot::populations::Quantity;
use greenfly::text::display_path;

/// For each series of a figure, its index in one table.
pub type Places = Vec<Option<usize>>;

/// The name that all the tables use, or else a general one.
pub fn shared_name<'a>(mut names: impl Iterator<Item = &'a String>, general: &str) -> String {
    let first = names.next().filter(|first| names.all(|name| name.eq_ignore_ascii_case(first)));
    first.map_or(general, |first| first).to_owned()
}

/// Returns the series of a figure, and where each table has them. Tables of a prey and a predator
/// are matched by those roles, and others by name.
pub fn match_series(inputs: &[Input]) -> Result<(Vec<String>, Vec<Places>)> {
    let tables = || inputs.iter().map(|input| &input.table);
    let count = inputs[0].table.names.len();
    let is_pair = |table: &Table| {
        table.names.len() == 2 && table.roles.are_known && table.roles.pair == Some([0, 1])
    };
    let is_alike = tables().all(|table| table.names == inputs[0].table.names);
    if is_alike || tables().all(is_pair) {
        let name = |series: usize| {
            shared_name(
                tables().map(|table| &table.names[series]),
                ["Prey", "Predator"][series.min(1)],
            )
        };
        let places: Places = (0..count).map(Some).collect();
        return Ok(((0..count).map(name).collect(), vec![places; inputs.len()]));
    }
    let place = |names: &[String], name: &str| {
        names.iter().position(|other| other.eq_ignore_ascii_case(name))
    };
    let mut names = inputs[0].table.names.clone();
    for name in tables().flat_map(|table| &table.names) {
        if place(&names, name).is_none() {
            names.push(name.clone());
        }
        ensure!(
            names.len() <= MOST_SERIES,
            "the tables have over {MOST_SERIES} different series; draw them without --overlay"
        );
    }
    let places = tables()
        .map(|table| names.iter().map(|name| place(&table.names, name)).collect())
        .collect();
    Ok((names, places))
}

/// Returns what each series of a figure is, according to the first table that has it.
pub fn quantities(inputs: &[Input], places: &[Places]) -> Vec<Quantity> {
    let of_series = |series: usize| {
        let mut tables = inputs.iter().zip(places);
        tables.find_map(|(input, places)| Some(input.table.roles.quantities[places[series]?]))
    };
    (0..places[0].len()).map(|series| of_series(series).unwrap_or(Quantity::Unknown)).collect()
}

/// Names the files as briefly as still tells them apart.
pub fn file_labels(inputs: &[Input]) -> Vec<String> {
    let stem = |path: &Path| display_path(path.file_stem().map_or(path, Path::new));
    let labels = |label: &dyn Fn(&Path) -> String| {
        inputs.iter().map(|input| label(&input.path)).collect::<Vec<_>>()
    };
    let are_distinct =
        |labels: &Vec<String>| labels.iter().collect::<HashSet<_>>().len() == labels.len();
    let brief = [labels(&stem), labels(&|path| display_path(&path.with_extension("")))];
    brief.into_iter().find(are_distinct).unwrap_or_else(|| labels(&display_path))
}
