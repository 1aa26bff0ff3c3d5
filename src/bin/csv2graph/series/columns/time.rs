//! Finds the time: a column that is named as one and rises, or else one that only rises.

use std::cmp::Reverse;
use std::str::FromStr;

use anyhow::Result;
use chrono::Month;

use super::clock;
use super::profile::{Content, Order, Profile, order_of};
use crate::series::dates::{DateFormat, DateOrder, days_of, part_of_day, years_of};
use crate::series::head::Head;
use crate::series::names::{
    CALENDAR, OTHER_TIME, TIME, is_index, is_just, is_time, mentions, mentions_species,
};
use crate::series::numbers::{self, Number};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Time {
    /// There is no such column, so the rows are counted.
    Rows,
    Number(usize),
    Date(usize, DateFormat),
    /// The time of day has a column of its own.
    DateAndClock {
        date: usize,
        format: DateFormat,
        clock: usize,
    },
    /// These columns give years with a fraction, or dates if the day is there too.
    Calendar {
        year: usize,
        month: usize,
        day: Option<usize>,
    },
}

impl Time {
    pub fn columns(self) -> Vec<usize> {
        match self {
            Self::Rows => Vec::new(),
            Self::Number(column) | Self::Date(column, _) => vec![column],
            Self::DateAndClock { date, clock, .. } => vec![date, clock],
            Self::Calendar { year, month, day } => [year, month].into_iter().chain(day).collect(),
        }
    }

    pub fn has_dates(self) -> bool {
        matches!(
            self,
            Self::Date(..) | Self::DateAndClock { .. } | Self::Calendar { day: Some(_), .. }
        )
    }

    /// Reads a row's time. `cell` gives the row's cell in a column.
    pub fn parse<'a>(self, cell: impl Fn(usize) -> Option<&'a str>) -> Option<Number> {
        match self {
            Self::Rows => None,
            Self::Number(column) => numbers::parse(cell(column)?),
            Self::Date(column, format) => format.parse(cell(column)?).map(Number::Plain),
            Self::DateAndClock { date, format, clock } => {
                Some(Number::Plain(format.parse(cell(date)?)? + part_of_day(cell(clock)?)?))
            }
            Self::Calendar { year, month, day } => {
                let (year, month) = (whole(cell(year)?)?, month_in(cell(month)?)?);
                Some(Number::Plain(match day {
                    Some(day) => days_of(year, month, whole(cell(day)?)?)?,
                    None => years_of(year, month),
                }))
            }
        }
    }

    /// Decides how to read the times in the column `own`.
    pub fn in_column(
        own: &Profile,
        all: &[Profile],
        head: &Head,
        order: Option<DateOrder>,
    ) -> Result<Self> {
        let format = match own.content {
            Content::Dates => DateFormat::of_column(&own.cells, order)?,
            Content::Numbers => numeric_dates(own),
            _ => None,
        };
        Ok(match (format, calendar(all)) {
            (Some(format), _) => match clock::beside(own, all, head) {
                Some(clock) => Self::DateAndClock { date: own.column, format, clock },
                None => Self::Date(own.column, format),
            },
            (_, Some(time @ Self::Calendar { year, .. })) if year == own.column => time,
            _ => Self::Number(own.column),
        })
    }
}

/// Returns the format of numbers such as 20240331 or 202403, if they are dates.
fn numeric_dates(own: &Profile) -> Option<DateFormat> {
    // Turns that count past 20 million look like dates for a month at most.
    if mentions(own.name, "timestep turn step tick generation") {
        return None;
    }
    let fits = |&(format, length): &(DateFormat, usize)| {
        let is_date = |cell: &str| {
            cell.len() == length && ("17".."22").contains(&cell) && format.parse(cell).is_some()
        };
        // Weeks such as 202415 and days such as 210514 start out like months.
        let are_months = || {
            let mut numbers = own.cells.iter().filter(|cell| numbers::is_number(cell));
            (mentions(own.name, "date month") || own.distinct > 12)
                && numbers.all(|&cell| is_date(cell) && cell < "21")
        };
        own.mostly(is_date) && (format == DateFormat::COMPACT || are_months())
    };
    DateFormat::NUMERIC.into_iter().find(fits).map(|(format, _)| format)
}

/// pandas writes 2020 as `2020.0` in a column that has gaps.
fn whole<T: FromStr>(cell: &str) -> Option<T> {
    cell.strip_suffix(".0").unwrap_or(cell).parse().ok()
}

fn month_in(cell: &str) -> Option<u32> {
    let named = || Some(cell.parse::<Month>().ok()?.number_from_month());
    whole(cell).or_else(named).filter(|month| (1..=12).contains(month))
}

/// Finds a year that needs the month beside it, and perhaps the day, to tell its rows apart.
fn calendar(all: &[Profile]) -> Option<Time> {
    let named = |word| all.iter().find(|own| is_just(own.name, word) && !own.is_constant());
    let year =
        all.iter().find(|own| is_just(own.name, "year yr") && own.content == Content::Numbers)?;
    let month = named("month").filter(|own| own.mostly(|cell| month_in(cell).is_some()))?;
    let is_day = |own: &&Profile| own.values.iter().all(|day| (1.0..=31.0).contains(day));
    let day = named("day").filter(|own| own.content == Content::Numbers).filter(is_day);
    let day = day.map(|own| own.column);
    (order_of(&year.values) != Order::Strict).then_some(Time::Calendar {
        year: year.column,
        month: month.column,
        day,
    })
}

/// Returns the column that is named as the time or holds dates.
pub fn named<'a>(free: &[&'a Profile<'a>], all: &[Profile]) -> Option<&'a Profile<'a>> {
    let order = |own: &Profile| match own.content {
        // Whether the day or the month comes first matters only in the column that is taken.
        Content::Dates if own.distinct == own.cells.len() => Order::Strict,
        Content::Dates if !own.is_constant() => Order::Loose,
        Content::Dates => Order::Unordered,
        _ => order_of(&own.values),
    };
    // Ticks are also animals, and a number per day is no time.
    let is_other_thing = |own: &Profile| {
        mentions(own.name, "per")
            || (mentions(own.name, "tick")
                && order(own) == Order::Unordered
                && !own.is_constant()
                && !is_shuffled_count(&own.values))
    };
    let mut found: Vec<&Profile> = free.to_vec();
    found.retain(|own| match own.content {
        Content::Numbers => {
            (mentions(own.name, TIME) || mentions(own.name, OTHER_TIME))
                && !is_other_thing(own)
                && !mentions_species(own.name)
        }
        content => content == Content::Dates,
    });
    // A plain name beats one with other words, and a simulation's steps beat the calendar.
    let is_plain = |own: &Profile| is_time(own.name) || own.content == Content::Dates;
    let is_step = |own: &Profile| {
        is_just(own.name, TIME)
            && !is_just(own.name, CALENDAR)
            && !own.is_constant()
            && own.content == Content::Numbers
    };
    let is_usual = |own: &Profile| !is_just(own.name, OTHER_TIME) || own.content == Content::Dates;
    for is_better in [&is_plain as &dyn Fn(&Profile) -> bool, &is_step, &is_usual] {
        if found.iter().any(|own| is_better(own)) {
            found.retain(|own| is_better(own));
        }
    }
    let is_date = |own: &Profile| own.content == Content::Dates || mentions(own.name, "date");
    let rank =
        |own: &&&Profile| (own.name != "[step]", order(own), Reverse(own.distinct), is_date(own));
    let best = *found.iter().min_by_key(rank)?;
    let has_these_hours =
        |own: &&&Profile| own.content == Content::Dates && clock::is_hour_of(best, own);
    if let Some(date) = found.iter().find(has_these_hours) {
        return Some(date);
    }
    match calendar(all) {
        Some(Time::Calendar { year, day, .. })
            if (order(best) != Order::Strict || day.is_some())
                && is_just(best.name, "year month day") =>
        {
            found.into_iter().find(|own| own.column == year).or(Some(best))
        }
        _ => Some(best),
    }
}

/// Whether the values, once sorted, leave out no whole number.
fn is_shuffled_count(values: &[f64]) -> bool {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.windows(2).all(|pair| pair[1] - pair[0] == 1.0)
}

/// Returns a column that only its values show to be the time. Row numbers are the last resort.
pub fn unnamed<'a>(free: &[&'a Profile<'a>]) -> Option<&'a Profile<'a>> {
    let numbers = || free.iter().copied().filter(|own| own.content == Content::Numbers);
    let counts: Vec<&Profile> =
        numbers().filter(|own| !is_index(own.name) || own.name.is_empty()).collect();
    let first_unknown = counts.iter().find(|own| !mentions_species(own.name)).map(|own| own.column);
    let could_be_time = |own: &&Profile| {
        // A population can rise too, so an uneven column needs two others to be the counts.
        let is_in_place = counts.len() > 2 && Some(own.column) == first_unknown;
        let rises = own.values.is_sorted_by(|a, b| a < b);
        !mentions_species(own.name)
            && numbers().count() > 1
            && order_of(&own.values) != Order::Unordered
            && (own.rises_evenly()
                || (is_in_place && (rises || own.column == 0 || counts.len() == 3)))
    };
    let is_numbering = |own: &Profile| !own.name.is_empty() && is_index(own.name);
    numbers().filter(could_be_time).min_by_key(|own| {
        (
            is_numbering(own),
            own.name.is_empty() && own.column == 0 && own.is_row_numbers() && counts.len() > 3,
        )
    })
}
