//! The columns that the user chooses.

use std::str::FromStr;

use anyhow::{Result, bail, ensure};

use super::names::is_same;
use greenfly::text::clipped;

/// The most series that a table is read with.
pub const MOST_SERIES: usize = 12;

/// The value of `--columns`: the time, and then each series.
#[derive(Clone, Debug)]
pub struct ColumnChoice(Vec<String>);

impl FromStr for ColumnChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts: Vec<String> = text.split(',').map(|part| part.trim().to_owned()).collect();
        let is_valid = (2..=MOST_SERIES + 1).contains(&parts.len())
            && parts.iter().all(|part| !part.is_empty() && part != "0");
        is_valid.then_some(Self(parts)).ok_or_else(|| {
            format!(
                "give the time and 1 to {MOST_SERIES} series, by name or by number from 1, \
                 such as Year,Hare,Lynx or 1,3,2"
            )
        })
    }
}

impl ColumnChoice {
    fn names(&self) -> impl Iterator<Item = &String> {
        self.0.iter().filter(|part| part.parse::<usize>().is_err() && *part != "-")
    }

    pub(super) fn has_names(&self) -> bool {
        self.names().next().is_some()
    }

    pub(super) fn is_named_in(&self, cells: &[String]) -> bool {
        let is_there = |name: &String| cells.iter().any(|cell| is_same(cell, name));
        self.has_names() && self.names().all(is_there)
    }

    pub(super) fn series(&self) -> &[String] {
        &self.0[1..]
    }

    /// Returns the time's column, or `None` if the rows are to be counted.
    pub(super) fn time_in(&self, names: &[&str]) -> Result<Option<usize>> {
        (self.0[0] != "-").then(|| find(&self.0[0], names)).transpose()
    }

    pub(super) fn series_in(&self, names: &[&str], time: Option<usize>) -> Result<Vec<usize>> {
        let mut series = Vec::new();
        for wanted in self.series() {
            let column = find(wanted, names)?;
            ensure!(
                time != Some(column) && !series.contains(&column),
                "--columns: column {} is given twice; the columns are {}",
                column + 1,
                list_columns(names, 0..names.len())
            );
            series.push(column);
        }
        Ok(series)
    }
}

fn find(wanted: &str, names: &[&str]) -> Result<usize> {
    let matching = |same: &dyn Fn(&str) -> bool| {
        (0..names.len()).filter(|&column| same(names[column])).collect::<Vec<_>>()
    };
    let mut found = matching(&|name| name == wanted);
    if found.is_empty() {
        found = matching(&|name| is_same(name, wanted));
    }
    match (&found[..], wanted.parse::<usize>()) {
        (_, Ok(number)) if (1..=names.len()).contains(&number) => Ok(number - 1),
        ([column], _) => Ok(*column),
        ([], _) => {
            let all = list_columns(names, 0..names.len());
            bail!("--columns: there is no column '{}'; the columns are {all}", clipped(wanted))
        }
        _ => bail!("--columns: choose between columns {} by number", list_columns(names, found)),
    }
}

pub fn list_columns(names: &[&str], columns: impl IntoIterator<Item = usize>) -> String {
    let item = |column: usize| format!("{} '{}'", column + 1, clipped(names[column]));
    let mut items: Vec<String> = columns.into_iter().take(21).map(item).collect();
    if items.len() > 20 {
        items[20] = "…".to_owned();
    }
    items.join(", ")
}
