//! Finds a column of times of day that belongs with a column of dates.

use std::collections::HashSet;

use super::profile::{Content, Profile};
use super::time::{Time, Times};
use crate::series::dates::{DateFormat, part_of_day};
use crate::series::head::Head;
use crate::series::names::{GROUP, RUN, is_just, mentions_species};

/// Whether a column has the hours of each date. Hours since the start never come round again.
pub fn is_hour_of(hours: &Profile, date: &Profile) -> bool {
    let pairs: HashSet<_> = hours.cells.iter().zip(&date.cells).collect();
    is_just(hours.name, "hour hr")
        && hours.values.iter().all(|hour| (0.0..=24.0).contains(hour))
        && pairs.len() > hours.distinct
}

/// Returns such a column if it tells apart rows that the date and the labels do not.
pub fn beside(date: &Profile, format: DateFormat, all: &[Profile], head: &Head) -> Option<usize> {
    let is_clock = |it: &&Profile| {
        (it.content == Content::Text || is_hour_of(it, date))
            && it.mostly(|cell| part_of_day(cell).is_some())
    };
    let clock = all.iter().find(is_clock)?.column;
    // Plots or plants that are numbered have about a row each on every date.
    let is_numbering = |it: &Profile| {
        !mentions_species(it.name) && 4 * it.distinct * date.distinct <= 5 * it.cells.len()
    };
    let is_label = |it: &&Profile| {
        let is_named = is_just(it.name, RUN) || is_just(it.name, GROUP);
        (it.content == Content::Text || is_named || is_numbering(it))
            && 2 * it.distinct <= it.cells.len()
            && it.column != clock
    };
    let labels: Vec<usize> = all.iter().filter(is_label).map(|it| it.column).collect();
    let times = Times::new(head, Time::Date { date: date.column, format, clock: None }, false);
    (times.repeats(&[&labels[..], &[clock]].concat()) < times.repeats(&labels)).then_some(clock)
}
