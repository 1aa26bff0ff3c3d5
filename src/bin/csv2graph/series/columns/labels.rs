//! Finds the columns that tell runs apart: their cells repeat, and times do not within a run.

use std::collections::HashSet;

use super::profile::{Content, Order, Profile, order_of};
use super::time::Time;
use crate::series::head::Head;
use crate::series::names::{GROUP, RUN, is_just, mentions};

/// The times of the table's first rows.
pub struct Times<'a> {
    rows: Vec<(f64, &'a [String])>,
    /// It is `None` if the rows are counted.
    pub order: Option<Order>,
}

impl<'a> Times<'a> {
    pub fn new(head: &'a Head, time: Time) -> Self {
        let timed = |row: &'a Vec<String>| {
            Some((time.parse(|column| row.get(column).map(String::as_str))?.value(), &row[..]))
        };
        let rows: Vec<_> = head.sample.iter().filter_map(timed).collect();
        let times: Vec<f64> = rows.iter().map(|row| row.0).collect();
        Self { rows, order: (time != Time::Rows).then(|| order_of(&times)) }
    }

    /// Counts the rows whose time and cells in `columns` are those of an earlier row.
    fn repeats(&self, columns: &[usize]) -> usize {
        let keys = self.rows.iter().map(|(time, row)| {
            (time.to_bits(), columns.iter().map(|&column| row.get(column)).collect::<Vec<_>>())
        });
        self.rows.len() - keys.collect::<HashSet<_>>().len()
    }

    pub fn repeat(&self) -> bool {
        self.repeats(&[]) > 0
    }

    /// Whether the time only ever goes back to where it began, which marks runs without any label.
    pub fn only_start_again(&self) -> bool {
        let starts_again = |from: f64, to: f64| to == self.rows[0].0 && from > to;
        self.rows.windows(2).all(|pair| pair[1].0 > pair[0].0 || starts_again(pair[0].0, pair[1].0))
    }
}

/// Whether a column is named as a run's label and is used as one. A count of seeds is not.
pub fn is_run(own: &Profile, times: &Times) -> bool {
    let comes_in_blocks = own.changes() + 1 == own.distinct && 2 * own.distinct <= own.cells.len();
    is_just(own.name, RUN)
        && (own.distinct <= 1
            || comes_in_blocks
            || match times.order {
                Some(_) => times.repeat(),
                None => 2 * own.distinct <= own.cells.len(),
            })
}

/// Returns further labels, such as a site or a treatment, if times repeat without them and do not
/// with them. `known` has the columns of the runs and the species that are already found.
pub fn needed(
    free: &[&Profile],
    times: &Times,
    known: &[usize],
    time: Option<usize>,
) -> Vec<usize> {
    // A few repeats are more likely a slip, which must be reported.
    if 5 * times.repeats(known) < times.rows.len() || (known.is_empty() && times.only_start_again())
    {
        return Vec::new();
    }
    let is_group = |own: &Profile| mentions(own.name, GROUP);
    let could_label = |own: &&Profile| {
        (own.content == Content::Text || is_group(own) || Some(own.column) < time)
            && (2..=own.cells.len() / 2).contains(&own.distinct)
    };
    let candidates: Vec<&Profile> = free.iter().copied().filter(could_label).take(20).collect();
    let mut keys = known.to_vec();
    while let before @ 1.. = times.repeats(&keys) {
        let with = |own: &&Profile| {
            (times.repeats(&[&keys[..], &[own.column]].concat()), !is_group(own), own.column)
        };
        match candidates.iter().map(with).min() {
            Some((after, _, column)) if after < before => keys.push(column),
            _ => return Vec::new(),
        }
    }
    keys.split_off(known.len())
}
