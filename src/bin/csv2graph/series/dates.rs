//! Dates as people write them, read as days since the start of 1970.

use anyhow::{Result, bail};
use chrono::{Datelike, FixedOffset, NaiveDate, NaiveTime, Timelike};

use greenfly::text::clipped;

const DAY_SECONDS: f64 = 86_400.0;

/// The formats whose day and month cannot be mistaken for each other.
#[rustfmt::skip]
const CLEAR: [&str; 15] = [
    "%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d %B %Y", "%d-%B-%Y", "%B %d, %Y", "%B %d %Y",
    "%Y-%m", "%Y/%m", "%B %Y",
    "%d.%m.%y", "%d %B %y", "%d-%B-%y", "%B-%y",
];
const DAY_FIRST: [&str; 4] = ["%d/%m/%Y", "%d-%m-%Y", "%d/%m/%y", "%d-%m-%y"];
const MONTH_FIRST: [&str; 4] = ["%m/%d/%Y", "%m-%d-%Y", "%m/%d/%y", "%m-%d-%y"];
const CLOCKS: [&str; 4] = ["%I:%M:%S %p", "%I:%M %p", "%H:%M:%S%.f", "%H:%M"];

/// The value of `--dates`.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum DateOrder {
    #[value(name = "dmy", help = "31/12/2024")]
    DayFirst,
    #[value(name = "mdy", help = "12/31/2024")]
    MonthFirst,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DateFormat(&'static str);

impl DateFormat {
    pub const ISO: Self = Self(CLEAR[0]);
    pub const ISO_MONTH: Self = Self("%Y-%m");
    pub const COMPACT: Self = Self("%Y%m%d");
    /// These dates look like numbers. Each format has the length of its cells.
    pub const NUMERIC: [(Self, usize); 3] =
        [(Self::COMPACT, 8), (Self("%Y%m"), 6), (Self("%Y.%m"), 7)];

    /// A time of day may follow the date. A month without a day stands for its first.
    pub fn parse(self, cell: &str) -> Option<f64> {
        if !self.0.contains("%d") {
            let date = NaiveDate::parse_from_str(&format!("1 {cell}"), &format!("%d {}", self.0));
            return days(date.ok()?);
        }
        let (date, rest) = NaiveDate::parse_and_remainder(cell, self.0).ok()?;
        let seconds = match rest {
            "" => 0.0,
            _ => seconds_of_day(rest.strip_prefix(['T', ' '])?.trim())?,
        };
        Some(days(date)? + seconds / DAY_SECONDS)
    }

    /// Says what reading the column `name` in this format assumes.
    pub fn note(self, name: &str) -> Option<String> {
        if Self::NUMERIC.iter().any(|(format, _)| *format == self) {
            return Some(format!("took the numbers in '{name}' as dates, so times are in days"));
        }
        self.0.contains("%y").then(|| "took years of two digits to be from 1970 to 2069".to_owned())
    }

    /// Finds the format that reads the most of a column's cells.
    pub fn of_column(cells: &[&str], order: Option<DateOrder>) -> Result<Option<Self>> {
        let read = |format: Self| cells.iter().filter_map(|cell| format.parse(cell)).collect();
        let best = |formats: &[&'static str]| {
            let all = formats.iter().rev().map(|&format| (Self(format), read(Self(format))));
            all.max_by_key(|(_, days): &(Self, Vec<f64>)| days.len()).unwrap_or((Self::ISO, vec![]))
        };
        let (clear, day, month) = (best(&CLEAR), best(&DAY_FIRST), best(&MONTH_FIRST));
        if clear.1.len() >= day.1.len().max(month.1.len()) {
            return Ok((!clear.1.is_empty()).then_some(clear.0));
        }
        let score = |days: &[f64]| (days.len(), days.is_sorted() || days.iter().rev().is_sorted());
        Ok(Some(match order {
            Some(DateOrder::DayFirst) => day.0,
            Some(DateOrder::MonthFirst) => month.0,
            None if day.1 == month.1 || score(&day.1) > score(&month.1) => day.0,
            None if score(&month.1) > score(&day.1) => month.0,
            None => {
                let is_unclear = |cell: &&&str| day.0.parse(cell) != month.0.parse(cell);
                bail!(
                    "the date '{}' could have its day or its month first; \
                     say which with --dates dmy or --dates mdy",
                    clipped(cells.iter().find(is_unclear).unwrap_or(&""))
                )
            }
        }))
    }
}

/// Whether any format reads the cell.
pub fn is_date(cell: &str) -> bool {
    let mut formats = CLEAR.into_iter().chain(DAY_FIRST).chain(MONTH_FIRST);
    (6..40).contains(&cell.len())
        && cell.bytes().filter(u8::is_ascii_digit).count() > 1
        && formats.any(|format| DateFormat(format).parse(cell).is_some())
}

/// Whether the cell could be a day and a month without a year, such as `08.01`.
pub fn is_day_and_month(cell: &str) -> bool {
    NaiveDate::parse_from_str(&format!("{cell}.2000"), "%d.%m.%Y").is_ok()
}

/// Reads a time of day, or a number of hours, as a part of a day.
pub fn part_of_day(cell: &str) -> Option<f64> {
    let hours = cell.parse().ok().filter(|hours| (0.0..=24.0).contains(hours));
    Some(hours.map(|hours: f64| hours * 3600.0).or_else(|| seconds_of_day(cell))? / DAY_SECONDS)
}

/// Reads an elapsed time such as `30:00` or `30:00:15.5` as hours.
pub fn hours_in(cell: &str) -> Option<f64> {
    let (hours, rest) = cell.split_once(':')?;
    Some(f64::from(hours.parse::<u32>().ok()?) + seconds_of_day(&format!("0:{rest}"))? / 3600.0)
}

/// Returns the start of a day's month, in years with a fraction.
pub fn month_of(day: f64) -> Option<f64> {
    let date = NaiveDate::from_epoch_days(day.floor() as i32)?;
    Some(years_of(date.year(), date.month()))
}

pub fn years_of(year: i32, month: u32) -> f64 {
    f64::from(year) + f64::from(month - 1) / 12.0
}

pub fn days_of(year: i32, month: u32, day: u32) -> Option<f64> {
    days(NaiveDate::from_ymd_opt(year, month, day)?)
}

/// A year needs its four digits, or `01-02-03` would pass for a date in the year 1.
fn days(date: NaiveDate) -> Option<f64> {
    (1000..=9999).contains(&date.year()).then(|| date.to_epoch_days().into())
}

/// A time with an offset is converted to UTC.
fn seconds_of_day(text: &str) -> Option<f64> {
    let parse = |clock: &&str| NaiveTime::parse_and_remainder(text, clock).ok();
    let (time, zone) = CLOCKS.iter().find_map(parse)?;
    let offset = match zone.trim() {
        "" | "Z" | "UTC" => 0,
        zone => zone.parse::<FixedOffset>().ok()?.local_minus_utc(),
    };
    let whole = f64::from(time.num_seconds_from_midnight()) - f64::from(offset);
    Some(whole + f64::from(time.nanosecond()) / 1e9)
}
