//! What a column's values show, judged by the table's first rows.

use std::collections::HashSet;

use greenfly::plot::figure::extent;

use crate::series::dates::{hours_in, is_date, is_day_and_month};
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
    /// At most one step in four goes back, as with runs that start at different times.
    Mostly,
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
    pub order: Order,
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
        let distinct = cells.iter().collect::<HashSet<_>>().len();
        // As decimals, such dates would be sorted by the day of the month.
        let lacks_years = is_just(name, "date datum")
            && cells.iter().all(|cell| is_day_and_month(cell))
            && (order_of(&values) > Order::Loose || cells.iter().any(|cell| cell.contains(".0")));
        let content = match cells.len() {
            0 => Content::Empty,
            _ if lacks_years => Content::Text,
            all if 2 * values.len() >= all => Content::Numbers,
            _ if cells.iter().all(|cell| is_season(cell)) => Content::Text,
            all if 2 * cells.iter().filter(|cell| is_date(cell)).count() >= all => Content::Dates,
            _ => Content::Text,
        };
        let order = match content {
            // Whether the day or the month comes first matters only in the column that is taken.
            Content::Dates if distinct == cells.len() => Order::Strict,
            Content::Dates if distinct > 1 => Order::Loose,
            Content::Numbers => order_of(&values),
            _ => Order::Unordered,
        };
        Self { column, name, content, cells, values, order, distinct }
    }

    /// Whether over three cells in four pass `test`. That allows for a footer or a typing mistake.
    pub fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        4 * self.cells.iter().filter(|cell| test(cell)).count() > 3 * self.cells.len()
    }

    pub fn is_numbers(&self) -> bool {
        self.content == Content::Numbers
    }

    pub fn is_constant(&self) -> bool {
        self.distinct == 1 && self.cells.len() > 1
    }

    /// Whether it counts up in ones from 0 or 1.
    pub fn is_row_numbers(&self) -> bool {
        self.values.len() > 2 && counts_up(&self.values)
    }

    pub fn rises_evenly(&self) -> bool {
        self.order < Order::Unordered && has_even_steps(&self.values)
    }

    /// Whether its values would rise evenly if the rows were sorted.
    pub fn is_even_when_sorted(&self) -> bool {
        let mut sorted = self.values.clone();
        sorted.sort_by(f64::total_cmp);
        has_even_steps(&sorted)
    }

    /// Whether its values could be calendar years, at most ten apart on average.
    pub fn is_years(&self) -> bool {
        let [first, last] = extent(self.values.iter().copied());
        let is_close = self.distinct > 2 && last - first < 10.0 * self.distinct as f64;
        first >= 1700.0 && last < 2200.0 && is_close
    }

    /// Whether it holds elapsed times such as `30:00`. A clock that passes midnight does not.
    pub fn is_elapsed(&self) -> bool {
        let hours: Vec<f64> = self.cells.iter().filter_map(|cell| hours_in(cell)).collect();
        let goes_on = hours.is_sorted() || hours.iter().any(|&hour| hour > 24.0);
        2 * hours.len() > self.cells.len() && self.distinct > 1 && goes_on
    }

    /// Whether its cells come in blocks or take turns in a fixed order, as labels do.
    pub fn is_regular(&self) -> bool {
        let blocks: Vec<&str> = self.cells.chunk_by(|a, b| a == b).map(|block| block[0]).collect();
        blocks.iter().zip(&blocks[self.distinct..]).all(|(earlier, later)| earlier == later)
    }

    /// Whether it numbers groups of rows from 0 or 1, in the order that they first appear.
    pub fn numbers_groups(&self) -> bool {
        let mut firsts = self.values.clone();
        firsts.dedup();
        firsts.truncate(self.distinct);
        self.is_regular() && counts_up(&firsts)
    }
}

fn counts_up(values: &[f64]) -> bool {
    matches!(values, [0.0 | 1.0, ..]) && values.windows(2).all(|pair| pair[1] == pair[0] + 1.0)
}

/// Whether most steps are the same step up.
fn has_even_steps(values: &[f64]) -> bool {
    let steps = values.windows(2).map(|pair| pair[1] - pair[0]);
    let mut steps: Vec<f64> = steps.filter(|&step| step != 0.0).collect();
    steps.sort_by(f64::total_cmp);
    let usual = steps.get(steps.len() / 2).copied().unwrap_or(0.0);
    let alike = steps.iter().filter(|&&step| (step - usual).abs() < usual / 100.0).count();
    alike >= 2 && 4 * alike >= 3 * steps.len()
}

pub fn order_of(values: &[f64]) -> Order {
    let steps_back = || values.windows(2).filter(|pair| pair[1] < pair[0]);
    let rises = values.windows(2).filter(|pair| pair[1] > pair[0]).count();
    let starts_low = values.iter().map(|value| value - values[0]).sum::<f64>() > 0.0;
    if values.is_sorted_by(|a, b| a < b) || values.is_sorted_by(|a, b| a > b) {
        Order::Strict
    } else if starts_low && steps_back().all(|pair| pair[1] <= values[0]) {
        Order::Loose
    } else if rises > 0 && 3 * steps_back().count() <= rises {
        Order::Mostly
    } else {
        Order::Unordered
    }
}

/// `2001-02` may be a winter and not a February.
fn is_season(cell: &str) -> bool {
    let years = cell.split_once(['-', '/']).map(|(a, b)| (a.parse::<u16>(), b.parse::<u16>()));
    matches!(years, Some((Ok(first), Ok(second))) if (first % 100 + 1) % 100 == second)
}
