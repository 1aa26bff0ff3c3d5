//! How to read a row's time, and the times of the table's first rows.

use std::collections::HashSet;
use std::str::FromStr;

use chrono::Month;

use super::profile::Profile;
use crate::series::dates::{DateFormat, days_of, hours_in, part_of_day, years_of};
use crate::series::head::Head;
use crate::series::names::{GROUP, mentions};
use crate::series::numbers::{self, Number};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Time {
    /// There is no such column, so the rows are counted.
    Rows,
    Number(usize),
    /// Elapsed times such as `30:00`, which are read as hours.
    Hours(usize),
    /// The time of day may have a column of its own.
    Date {
        date: usize,
        format: DateFormat,
        clock: Option<usize>,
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
            Self::Number(column) | Self::Hours(column) => vec![column],
            Self::Date { date, clock, .. } => [date].into_iter().chain(clock).collect(),
            Self::Calendar { year, month, day } => [year, month].into_iter().chain(day).collect(),
        }
    }

    /// Whether the times are days since the start of 1970.
    pub fn has_dates(self) -> bool {
        matches!(self, Self::Date { .. } | Self::Calendar { day: Some(_), .. })
    }

    /// Returns the unit of a length of time, where the column's name does not give it.
    pub fn unit(self) -> Option<&'static str> {
        matches!(self, Self::Hours(_)).then_some("hours").or(self.has_dates().then_some("days"))
    }

    /// Says what was assumed in reading the column `name`.
    pub fn note(self, name: &str) -> Option<String> {
        match self {
            Self::Date { format, .. } => format.note(name),
            Self::Hours(_) => Some(format!("took '{name}' as hours:minutes; times are in hours")),
            _ => None,
        }
    }

    /// Reads a row's time. `cell` gives the row's cell in a column.
    pub fn parse<'a>(self, cell: impl Fn(usize) -> Option<&'a str>) -> Option<Number> {
        Some(Number::Plain(match self {
            Self::Rows => return None,
            Self::Number(column) => return numbers::parse(cell(column)?),
            Self::Hours(column) => hours_in(cell(column)?)?,
            Self::Date { date, format, clock: None } => format.parse(cell(date)?)?,
            Self::Date { date, format, clock: Some(clock) } => {
                format.parse(cell(date)?)? + part_of_day(cell(clock)?)?
            }
            Self::Calendar { year, month, day: None } => {
                years_of(whole(cell(year)?)?, month_in(cell(month)?)?)
            }
            Self::Calendar { year, month, day: Some(day) } => {
                days_of(whole(cell(year)?)?, month_in(cell(month)?)?, whole(cell(day)?)?)?
            }
        }))
    }
}

/// pandas writes 2020 as `2020.0` in a column that has gaps.
fn whole<T: FromStr>(cell: &str) -> Option<T> {
    cell.strip_suffix(".0").unwrap_or(cell).parse().ok()
}

pub fn month_in(cell: &str) -> Option<u32> {
    let named = || Some(cell.parse::<Month>().ok()?.number_from_month());
    whole(cell).or_else(named).filter(|month| (1..=12).contains(month))
}

/// The times of the table's first rows.
pub struct Times<'a> {
    /// It is empty if the rows are counted.
    pub rows: Vec<(f64, &'a [String])>,
    /// The time's first column.
    pub column: Option<usize>,
    /// Whether the header starts with `TimeStep`, as in the files that greenfly writes.
    pub is_table: bool,
}

impl<'a> Times<'a> {
    pub fn new(head: &'a Head, time: Time, is_table: bool) -> Self {
        let time_of = |row: &[String]| time.parse(|column| Some(row.get(column)?));
        let rows = head.sample.iter().filter_map(|row| Some((time_of(row)?.value(), &row[..])));
        Self { rows: rows.collect(), column: time.columns().first().copied(), is_table }
    }

    /// Counts the rows whose time and cells in `columns` are those of an earlier row.
    pub fn repeats(&self, columns: &[usize]) -> usize {
        let keys = self.rows.iter().map(|(time, row)| {
            (time.to_bits(), columns.iter().map(|&column| row.get(column)).collect::<Vec<_>>())
        });
        self.rows.len() - keys.collect::<HashSet<_>>().len()
    }

    /// Whether the time only ever goes back to where it began, which marks runs without any label.
    pub fn only_start_again(&self) -> bool {
        let starts_again = |from: f64, to: f64| to == self.rows[0].0 && from > to;
        self.rows.windows(2).all(|pair| pair[1].0 > pair[0].0 || starts_again(pair[0].0, pair[1].0))
    }

    /// Whether a column changes, but only where the time goes back, as a run's setting does.
    pub fn is_setting(&self, setting: &Profile) -> bool {
        let mut runs = self.rows.chunk_by(|a, b| a.0 < b.0);
        let column = setting.column;
        (2..=self.rows.len() / 3).contains(&setting.distinct)
            && runs.clone().count() <= self.rows.len() / 3
            && runs.all(|run| run.iter().all(|row| row.1.get(column) == run[0].1.get(column)))
    }

    /// Returns those of `candidates` that leave no time repeated, beside the `known` labels.
    pub fn tell_apart(&self, known: &[usize], candidates: &[&Profile]) -> Option<Vec<usize>> {
        let mut keys = known.to_vec();
        while let before @ 1.. = self.repeats(&keys) {
            let after = |it: &Profile| self.repeats(&[&keys[..], &[it.column]].concat());
            let rank =
                |it: &&Profile| (after(it), !mentions(it.name, GROUP), it.distinct, it.column);
            keys.push(candidates.iter().take(20).map(rank).min().filter(|it| it.0 < before)?.3);
        }
        Some(keys.split_off(known.len()))
    }
}
