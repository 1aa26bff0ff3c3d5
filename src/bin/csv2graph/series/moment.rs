//! A time that the user types, for a table whose times are numbers or dates.

use std::str::FromStr;

use anyhow::{Context, Result};

use super::Table;
use super::columns::Time;
use super::dates::{DateFormat, days_of, month_of};
use super::numbers::LARGEST;
use greenfly::text::whole_number;

#[derive(Clone, Debug)]
pub struct Moment {
    text: String,
    number: Option<f64>,
    /// The first day that the text names, and the day after its last.
    days: Option<[f64; 2]>,
}

impl FromStr for Moment {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let number = text.parse().ok().filter(|number: &f64| number.abs() <= LARGEST);
        let number = number.or(whole_number(text, 0..=u64::MAX).ok().map(|whole| whole as f64));
        let whole_year = |year: i32| Some([days_of(year, 1, 1)?, days_of(year, 12, 31)? + 1.0]);
        let date = DateFormat::ISO.parse(text).or(DateFormat::COMPACT.parse(text));
        let length = if text.contains(':') { 1e-8 } else { 1.0 };
        let days = text.parse().ok().and_then(whole_year).or(date.map(|day| [day, day + length]));
        let whole_month = |first: f64| {
            let is_next = |day: &f64| month_of(*day) != month_of(first);
            Some([first, (28..=31).map(|days| first + f64::from(days)).find(is_next)?])
        };
        let days = days.or(DateFormat::ISO_MONTH.parse(text).and_then(whole_month));
        match number.is_some() || days.is_some() {
            true => Ok(Self { text: text.to_owned(), number, days }),
            false => Err("must be a number, or a date such as 2024-03-31"),
        }
    }
}

impl Moment {
    /// Returns the first and last time that it stands for in a table.
    pub fn span_in(&self, table: &Table) -> Result<[f64; 2]> {
        let months = |days: [f64; 2]| Some([month_of(days[0])?, month_of(days[1].next_down())?]);
        let has_months = matches!(table.time, Time::Calendar { day: None, .. });
        let months = self.days.filter(|_| has_months).and_then(months);
        months.map_or_else(|| self.span(table.time.has_dates()), Ok)
    }

    /// Among dates, a day, a month or a year is all of it.
    fn span(&self, has_dates: bool) -> Result<[f64; 2]> {
        let days = self.days.map(|[first, after]| [first, after.next_down()]);
        let (span, advice) = match has_dates {
            true => (days, "dates, so give one such as 2024-03-31"),
            false => (self.number.map(|number| [number; 2]), "numbers, so give a number"),
        };
        span.with_context(|| format!("the times are {advice}, not {}", self.text))
    }

    /// Whether it comes after `other` in any table that both apply to.
    pub fn is_after(&self, other: &Self) -> bool {
        let is_after =
            |has_dates| Some(self.span(has_dates).ok()?[0] > other.span(has_dates).ok()?[1]);
        [false, true].into_iter().filter_map(is_after).reduce(|a, b| a && b).unwrap_or(false)
    }
}
