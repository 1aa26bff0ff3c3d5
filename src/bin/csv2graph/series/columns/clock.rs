//! Finds a column of times of day that belongs with a column of dates.

use std::collections::HashSet;

use super::profile::{Content, Profile};
use crate::series::dates::part_of_day;
use crate::series::head::Head;
use crate::series::names::{GROUP, RUN, is_just, mentions_species};

/// Whether a column has the hours of each date. Hours since the start never come round again.
pub fn is_hour_of(own: &Profile, date: &Profile) -> bool {
    let pairs: HashSet<_> = own.cells.iter().zip(&date.cells).collect();
    is_just(own.name, "hour hr")
        && own.values.iter().all(|hour| (0.0..=24.0).contains(hour))
        && pairs.len() > own.distinct
}

/// Returns such a column if it tells apart rows that the date and the labels do not.
pub fn beside(date: &Profile, all: &[Profile], head: &Head) -> Option<usize> {
    let is_clock = |own: &&Profile| {
        (own.content == Content::Text || is_hour_of(own, date))
            && own.mostly(|cell| part_of_day(cell).is_some())
    };
    let clock = all.iter().find(is_clock)?.column;
    // Plots or plants that are numbered have about a row each on every date.
    let is_numbering = |own: &Profile| {
        !mentions_species(own.name) && 4 * own.distinct * date.distinct <= 5 * own.cells.len()
    };
    let is_label = |own: &&Profile| {
        let is_named = is_just(own.name, RUN) || is_just(own.name, GROUP);
        (own.content == Content::Text || is_named || is_numbering(own))
            && 2 * own.distinct <= own.cells.len()
            && own.column != clock
    };
    let labels: Vec<usize> = all.iter().filter(is_label).map(|own| own.column).collect();
    let distinct = |more: &[usize]| {
        let columns = || labels.iter().chain(more);
        let rows = head.sample.iter().map(|row| columns().map(|&column| row.get(column)).collect());
        rows.collect::<HashSet<Vec<_>>>().len()
    };
    (distinct(&[date.column, clock]) > distinct(&[date.column])).then_some(clock)
}
