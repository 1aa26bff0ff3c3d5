//! Finds the series among the columns that are neither the time nor labels.

use super::profile::{Content, Order, Profile};
use super::time::Times;
use crate::series::choice::MOST_SERIES;
use crate::series::names::{
    COUNT, MEASUREMENT, PAIRS, PREDATOR, PREY, SUMMARY, is_index, is_just, is_measure, mentions,
    mentions_species, mentions_time,
};

/// Why these series were taken, in this order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    /// Their names or the user's choice make the first two a prey and its predator.
    Pair,
    /// One is named as a prey or a predator, and has that place among the first two.
    OneName,
    /// They are the columns of a Table, which stay in their order.
    Table,
    /// They are the columns of a Measures file, which are not populations.
    Measures,
    /// They hold numbers, and nothing more is known.
    Numbers,
}

fn is_just_species(column: &Profile) -> bool {
    is_just(column.name, PREY) || is_just(column.name, PREDATOR)
}

/// Chooses the series of a table that has a column for each. In one that was turned from rows,
/// a named pair does not leave out the other series.
pub fn find(free: &[&Profile], times: &Times, is_turned: bool) -> (Vec<usize>, Basis) {
    if times.is_table {
        return of_table(free, times);
    }
    let mut found = candidates(free, times);
    if let Some(mut series) = named_pair(free) {
        found.retain(|it| !series.contains(&it.column) && !mentions(it.name, SUMMARY));
        let has_room = series.len() + found.len() <= MOST_SERIES;
        series.extend(found.iter().filter(|_| is_turned && has_room).map(|it| it.column));
        return (series, Basis::Pair);
    }
    // A species' column full of mistakes must be reported, not passed over.
    if found.len() < 2 && found.iter().all(|it| mentions_species(it.name)) {
        found.extend(free.iter().find(|it| !it.is_numbers() && is_just_species(it)));
    }
    let mut named = (0..found.len()).filter(|&at| mentions_species(found[at].name));
    let mut basis = Basis::Numbers;
    if let (Some(at), None, 2..) = (named.next(), named.next(), found.len()) {
        let species = found.remove(at);
        found.insert(usize::from(!mentions(species.name, PREY)), species);
        basis = Basis::OneName;
    }
    (found.iter().map(|it| it.column).collect(), basis)
}

/// After `TimeStep`, every column of numbers is a series. A measure is one even while it is empty.
fn of_table(free: &[&Profile], times: &Times) -> (Vec<usize>, Basis) {
    let mut series = free.to_vec();
    let is_empty_measure = |it: &Profile| it.content == Content::Empty && is_measure(it.name);
    series.retain(|it| Some(it.column) > times.column);
    series.retain(|it| it.is_numbers() || is_just_species(it) || is_empty_measure(it));
    let are_measures = series.iter().all(|it| is_measure(it.name));
    if let [first, second] = series[..]
        && (mentions(first.name, PREDATOR) && mentions(second.name, PREY) && !are_measures)
    {
        series.reverse();
    }
    let basis = if are_measures { Basis::Measures } else { Basis::Table };
    (series.iter().map(|it| it.column).collect(), basis)
}

/// Chooses the one column of counts in a table with a row for each species.
pub fn of_long_table(free: &[&Profile], times: &Times) -> Option<usize> {
    let found = candidates(free, times);
    found.iter().find(|it| mentions(it.name, COUNT)).or(found.last()).map(|it| it.column)
}

/// Returns the columns of a prey and a predator, if both are named. Any further ones follow them.
pub fn named_pair(free: &[&Profile]) -> Option<Vec<usize>> {
    let named = |list: &str, taken: &[usize]| {
        let mut found = free.to_vec();
        found.retain(|it| matches!(it.content, Content::Numbers | Content::Empty));
        found.retain(|it| mentions(it.name, list) && !taken.contains(&it.column));
        let rank = |it: &&Profile| (is_just(it.name, list), it.is_numbers());
        let best = found.iter().map(rank).max();
        Vec::from_iter(found.iter().filter(|it| Some(rank(it)) == best).map(|it| it.column))
    };
    PAIRS.into_iter().find_map(|[prey, predator]| {
        let prey = named(prey, &[]);
        let predators = named(predator, &prey);
        Some([&[*prey.first()?, *predators.first()?], &prey[1..], &predators[1..]].concat())
    })
}

/// Returns the columns of numbers that could be counts.
pub fn candidates<'a>(free: &[&'a Profile<'a>], times: &Times) -> Vec<&'a Profile<'a>> {
    // Any two of these signs make a column a second time, such as the year beside the step.
    let is_second_time = |it: &Profile| {
        let is_years = it.is_years() && it.order < Order::Unordered;
        let signs = [it.rises_evenly() || it.is_constant(), is_years, mentions_time(it.name)];
        signs.into_iter().filter(|&sign| sign).count() > 1
    };
    let mut found = free.to_vec();
    found.retain(|it| it.is_numbers());
    let mut leave_out = |fewest_left: usize, test: &dyn Fn(&Profile) -> bool| {
        let is_kept = |it: &&Profile| !test(it) || is_just_species(it);
        if found.iter().copied().filter(is_kept).count() >= fewest_left {
            found.retain(is_kept);
        }
    };
    leave_out(1, &|it| is_index(it.name) && !it.name.is_empty());
    leave_out(1, &|it| it.is_row_numbers() && Some(it.column) < times.column);
    leave_out(1, &is_second_time);
    leave_out(1, &|it| times.is_setting(it));
    leave_out(1, &|it| mentions(it.name, MEASUREMENT));
    leave_out(1, &|it| it.name.is_empty());
    leave_out(2, &|it| it.is_constant());
    found
}
