//! What a column holds, judged by the table's first rows.

use std::collections::HashSet;

use crate::series::dates::{is_date, is_day_and_month};
use crate::series::head::Head;
use crate::series::names::is_just;
use crate::series::numbers::{self, is_missing};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    Empty,
    Numbers,
    Dates,
    Text,
}

/// How a column's values follow one another. The best for a time comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Order {
    /// Each is above the one before, or each is below.
    Strict,
    /// They rise, but may repeat or go back to the start, as with several runs or species.
    Loose,
    Unordered,
}

pub struct Profile<'a> {
    pub column: usize,
    pub name: &'a str,
    /// What most of its cells are. The others are reported when the rows are read.
    pub content: Content,
    /// Its cells, without the gaps.
    pub cells: Vec<&'a str>,
    /// The cells that are numbers.
    pub values: Vec<f64>,
    pub distinct: usize,
}

impl<'a> Profile<'a> {
    pub fn new(head: &'a Head, column: usize) -> Self {
        let cells = head.sample.iter().filter_map(|row| row.get(column));
        let cells = cells.map(|cell| cell.split(" #").next().unwrap_or_default().trim());
        let cells: Vec<&str> = cells.filter(|cell| !is_missing(cell)).collect();
        let values: Vec<f64> =
            cells.iter().filter_map(|cell| Some(numbers::parse(cell)?.value())).collect();
        let name = head.names.as_ref().map_or("", |names| &names[column]);
        // As decimals, such dates would be sorted by the day of the month.
        let lacks_years = is_just(name, "date datum")
            && cells.iter().all(|cell| is_day_and_month(cell))
            && (order_of(&values) == Order::Unordered
                || cells.iter().any(|cell| cell.contains(".0")));
        let content = match cells.len() {
            0 => Content::Empty,
            _ if lacks_years => Content::Text,
            all if 2 * values.len() >= all => Content::Numbers,
            all if 2 * cells.iter().filter(|cell| is_date(cell)).count() >= all
                && !cells.iter().all(|cell| is_season(cell)) =>
            {
                Content::Dates
            }
            _ => Content::Text,
        };
        let distinct = cells.iter().collect::<HashSet<_>>().len();
        Self { column, name, content, cells, values, distinct }
    }

    /// It allows for a footer or a slip, which is reported when the rows are read.
    pub fn mostly(&self, holds: impl Fn(&str) -> bool) -> bool {
        4 * self.cells.iter().filter(|cell| holds(cell)).count() > 3 * self.cells.len()
    }

    pub fn is_constant(&self) -> bool {
        self.distinct == 1 && self.cells.len() > 1
    }

    /// Whether it counts up in ones from 0 or 1.
    pub fn is_row_numbers(&self) -> bool {
        matches!(self.values[..], [0.0 | 1.0, _, _, ..])
            && self.values.windows(2).all(|pair| pair[1] == pair[0] + 1.0)
    }

    /// Whether most of its steps are the same step up.
    pub fn rises_evenly(&self) -> bool {
        let steps = self.values.windows(2).map(|pair| pair[1] - pair[0]);
        let mut steps: Vec<f64> = steps.filter(|&step| step != 0.0).collect();
        steps.sort_by(f64::total_cmp);
        let usual = steps.get(steps.len() / 2).copied().unwrap_or(0.0);
        let alike = steps.iter().filter(|&&step| (step - usual).abs() < usual / 100.0).count();
        alike >= 2 && 4 * alike >= 3 * steps.len()
    }

    /// The number of rows that differ from the row before.
    pub fn changes(&self) -> usize {
        self.cells.windows(2).filter(|pair| pair[0] != pair[1]).count()
    }
}

pub fn order_of(values: &[f64]) -> Order {
    let rises_or_restarts = |pair: &[f64]| pair[1] >= pair[0] || pair[1] <= values[0];
    if values.is_sorted_by(|a, b| a < b) || values.is_sorted_by(|a, b| a > b) {
        Order::Strict
    } else if values.windows(2).all(rises_or_restarts) && values.iter().any(|&it| it > values[0]) {
        Order::Loose
    } else {
        Order::Unordered
    }
}

/// `2001-02` may be a winter and not a February.
fn is_season(cell: &str) -> bool {
    let years = cell.split_once(['-', '/']).map(|(a, b)| (a.parse::<u16>(), b.parse::<u16>()));
    matches!(years, Some((Ok(first), Ok(second))) if (first % 100 + 1) % 100 == second)
}
