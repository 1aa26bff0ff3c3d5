//! The values that each setting takes over a sweep, and the sentences that they give.

use std::collections::{HashMap, HashSet};

use crate::model::{Model, SettingId};
use crate::sweep::plan::Combination;
use crate::sweep::words;
use crate::text::listed;

/// A list of alternatives names no more than this many.
const MOST_NAMED: usize = 8;

/// Combinations that have the same species.
pub struct Family<'a> {
    pub combinations: Vec<&'a Combination>,
    pub model: &'a Model,
    /// Each setting's different values, in the order in which they first occur.
    values: HashMap<SettingId, Vec<String>>,
}

pub fn distinct(values: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = HashSet::new();
    values.filter(|value| !seen.contains(value) && seen.insert(value.clone())).collect()
}

/// Such as `a, b or c`, with only the first few of many.
pub fn alternatives(values: &[String]) -> String {
    let mut named = values[..values.len().min(MOST_NAMED)].to_vec();
    named
        .extend((values.len() > MOST_NAMED).then(|| format!("{} more", values.len() - MOST_NAMED)));
    listed(&named, "or")
}

/// A grid counts as its number of cells.
fn number(value: &str) -> Option<f64> {
    value.split('x').map(|part| part.parse::<f64>().ok()).product()
}

impl<'a> Family<'a> {
    pub fn new(combinations: Vec<&'a Combination>) -> Self {
        let model = &*combinations[0].model;
        let values_of =
            |id| (id, distinct(combinations.iter().map(|combination| combination.model.value(id))));
        Self { values: model.settings().map(values_of).collect(), combinations, model }
    }

    /// Puts a setting of the world, or of one series, into sentences. `sentence` is given a value,
    /// and returns nothing for one that needs no words. Numbers that vary share one sentence, and
    /// other values that vary each get their own.
    pub fn describe(
        &self,
        series: Option<usize>,
        key: &str,
        sentence: impl Fn(&str) -> String,
    ) -> String {
        let name =
            series.map_or(key.to_owned(), |series| format!("{}.{key}", self.model.name(series)));
        let Ok(id) = self.model.find_setting(&name) else { return String::new() };
        let values = &self.values[&id];
        if let [only] = &values[..] {
            return with_space(sentence(only));
        }
        let (mut numbers, others): (Vec<&String>, Vec<&String>) =
            values.iter().partition(|value| number(value).is_some());
        numbers.sort_by(|a, b| number(a).unwrap_or(0.0).total_cmp(&number(b).unwrap_or(0.0)));
        let range = match &numbers[..] {
            [] => None,
            [only] => Some((*only).clone()),
            [low, high] => {
                Some(format!("{} or {}", words::short_value(low), words::short_value(high)))
            }
            [low, .., high] => {
                Some(format!("{} to {}", words::short_value(low), words::short_value(high)))
            }
        };
        let cases = range
            .iter()
            .chain(others.iter().copied().take(MOST_NAMED))
            .map(|value| sentence(value));
        let marked = cases.filter(|text| !text.is_empty()).map(|text| {
            let remark = if others.is_empty() { "varied" } else { "in some combinations" };
            format!("{} ({remark}). ", text.trim_end_matches('.'))
        });
        marked.collect()
    }
}

fn with_space(sentence: String) -> String {
    if sentence.is_empty() { sentence } else { sentence + " " }
}
