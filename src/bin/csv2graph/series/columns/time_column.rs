//! Finds the column that is the time.

use std::cmp::Reverse;

use anyhow::Result;

use super::clock;
use super::profile::{Content, Order, Profile};
use super::time::{Time, month_in};
use crate::series::dates::{DateFormat, DateOrder};
use crate::series::head::Head;
use crate::series::names::{CALENDAR, STEP, TIME_OR_COUNT, is_index, is_just, is_label, is_time};
use crate::series::names::{mentions, mentions_species, mentions_time};
use crate::series::numbers;

impl Time {
    /// Decides how to read the column `times`.
    pub fn in_column(
        times: &Profile,
        all: &[Profile],
        head: &Head,
        order: Option<DateOrder>,
    ) -> Result<Self> {
        let format = match times.content {
            Content::Dates => DateFormat::of_column(&times.cells, order)?,
            Content::Numbers => numeric_dates(times),
            _ if times.is_elapsed() => return Ok(Self::Hours(times.column)),
            _ => None,
        };
        Ok(match (format, calendar(all)) {
            (Some(format), _) => {
                let clock = clock::beside(times, format, all, head);
                Self::Date { date: times.column, format, clock }
            }
            (_, Some(time @ Self::Calendar { year, .. })) if year == times.column => time,
            _ => Self::Number(times.column),
        })
    }
}

/// Why a column could be the time. The strongest reason comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// It goes forward, and is named as a simulation's steps.
    Steps,
    /// It holds dates, or goes forward and is named as a unit of the calendar.
    Calendar,
    /// It goes forward, and has a rarer name for a time.
    OtherName,
    /// It holds rising years, or goes forward and has a time in its name, as `DeerYear` does.
    PartOfName,
    Elapsed,
    /// It is named as a time, but its rows need sorting.
    Shuffled,
    /// Only its values show it: they rise evenly, or rise in the first of several columns.
    Values,
    RowNumbers,
    /// It is named as a time, but never changes.
    Constant,
    /// Either its values or its name suggest a time, but the other does not.
    Unclear,
}

/// `counts` are the columns of numbers that could be counts, were this not the time.
fn evidence(column: &Profile, counts: &[&Profile]) -> Option<Evidence> {
    let Profile { name, order, .. } = *column;
    match column.content {
        Content::Dates => return Some(Evidence::Calendar),
        Content::Numbers => {}
        _ => return column.is_elapsed().then_some(Evidence::Elapsed),
    }
    let (is_even, is_species) = (column.is_even_when_sorted(), mentions_species(name));
    let goes_forward = order < Order::Unordered;
    // Ticks are also animals, and `Winter` may head a count, so only their values can tell.
    let is_plain = is_time(name) && (is_even || !is_just(name, TIME_OR_COUNT));
    let is_named = mentions_time(name) && (!is_species || column.rises_evenly());
    let is_unnamed = !is_species && !is_label(name);
    let first_unnamed = counts.iter().find(|it| !mentions_species(it.name));
    let is_first = first_unnamed.is_some_and(|it| it.column == column.column);
    let is_leftmost = is_first && column.column == 0;
    let is_rising = column.values.is_sorted_by(|a, b| a < b);
    // A population can rise too, so an uneven column needs two others to be the counts.
    let is_in_place = is_rising || is_leftmost || counts.len() == 3;
    let leads_counts = is_first && is_in_place && order <= Order::Loose && counts.len() > 2;
    let has_counts = counts.iter().any(|it| it.column != column.column);
    Some(match () {
        _ if name == "[step]" => Evidence::Steps,
        _ if is_named && column.is_constant() => Evidence::Constant,
        _ if is_plain && !goes_forward && !is_even => Evidence::Shuffled,
        _ if is_plain && is_just(name, STEP) => Evidence::Steps,
        _ if is_plain && is_just(name, CALENDAR) => Evidence::Calendar,
        _ if is_plain => Evidence::OtherName,
        _ if is_named && goes_forward => Evidence::PartOfName,
        _ if is_named && (is_even || column.is_years()) => Evidence::Shuffled,
        _ if !is_unnamed || !has_counts => return None,
        _ if is_first && order == Order::Strict && column.is_years() => Evidence::PartOfName,
        _ if column.rises_evenly() || leads_counts => {
            // pandas and R leave their row numbers unnamed.
            let is_spare = is_leftmost && column.is_row_numbers() && counts.len() > 3;
            let is_numbering = is_index(name) && (is_spare || !name.is_empty());
            if is_numbering { Evidence::RowNumbers } else { Evidence::Values }
        }
        _ if is_named && !is_time(name) => Evidence::Unclear,
        _ if is_leftmost && is_rising && column.distinct > 4 => Evidence::Unclear,
        _ => return None,
    })
}

/// Returns the likeliest column to be the time, and whether it could as well be a count.
pub fn find<'a>(free: &[&'a Profile], all: &'a [Profile]) -> (Option<&'a Profile<'a>>, bool) {
    let mut counts = free.to_vec();
    counts.retain(|it| it.is_numbers() && !is_label(it.name));
    counts.retain(|it| it.name.is_empty() || !is_index(it.name));
    let rank = |it: &&Profile| {
        let evidence = evidence(it, &counts)?;
        let is_date = it.content == Content::Dates || mentions(it.name, "date");
        let finest = (it.name != "[step]", it.order, Reverse(it.distinct), is_date);
        Some((evidence, (evidence < Evidence::Values).then_some(finest), it.column))
    };
    let Some((evidence, _, best)) = free.iter().filter_map(rank).min() else {
        return (None, false);
    };
    // An hour, a day or a month that comes round again is only a part of the time.
    let best = &all[best];
    let date = all.iter().find(|it| it.content == Content::Dates && clock::is_hour_of(best, it));
    let is_part = |day: Option<usize>| best.order != Order::Strict || day.is_some();
    let year = match calendar(all).filter(|_| is_just(best.name, "year month day")) {
        Some(Time::Calendar { year, day, .. }) if is_part(day) => Some(&all[year]),
        _ => None,
    };
    (date.or(year).or(Some(best)), evidence == Evidence::Unclear)
}

/// Returns the format of numbers such as 20240331 or 202403, if they are dates.
fn numeric_dates(times: &Profile) -> Option<DateFormat> {
    // Turns that count past 20 million look like dates for a month at most.
    if mentions(times.name, "timestep turn step tick generation") {
        return None;
    }
    let fits = |&(format, length): &(DateFormat, usize)| {
        let is_date = |cell: &str| {
            cell.len() == length && ("17".."22").contains(&cell) && format.parse(cell).is_some()
        };
        // Weeks such as 202415 and days such as 210514 start out like months.
        let are_months = || {
            let mut numbers = times.cells.iter().filter(|cell| numbers::is_number(cell));
            (mentions(times.name, "date month") || times.distinct > 12)
                && numbers.all(|&cell| is_date(cell) && cell < "21")
        };
        times.mostly(is_date) && (format == DateFormat::COMPACT || are_months())
    };
    DateFormat::NUMERIC.into_iter().find(fits).map(|(format, _)| format)
}

/// Finds a year that needs the month beside it, and perhaps the day, to tell its rows apart.
fn calendar(all: &[Profile]) -> Option<Time> {
    let named = |word| all.iter().find(|it| is_just(it.name, word) && !it.is_constant());
    let year = all.iter().find(|it| is_just(it.name, "year yr") && it.is_numbers())?;
    let month = named("month").filter(|it| it.mostly(|cell| month_in(cell).is_some()))?.column;
    let is_day = |it: &&Profile| it.values.iter().all(|day| (1.0..=31.0).contains(day));
    let day = named("day").filter(|it| it.is_numbers()).filter(is_day).map(|it| it.column);
    (year.order != Order::Strict).then_some(Time::Calendar { year: year.column, month, day })
}
