//! Groups a sweep's combinations by the value of one setting.

use std::collections::{HashMap, HashSet};

use super::plan::Plan;
use super::sample::{RUNS_PER_SHORT_RUN, Sample};
use super::summary::Summary;
use super::words;
use crate::stats::Moments;
use crate::text::listed;

/// A design's column of numbers with more values than this is divided into ranges. So is one that
/// repeats few values, as a single row cannot tell the setting's effect from the others'.
const MOST_VALUES: usize = 12;
const MOST_RANGES: usize = 10;

/// The ways to group a sweep's combinations, and how their runs may be pooled.
pub struct Groupings {
    /// There is one for each setting that has more than one value. Settings that always change
    /// together share one.
    pub all: Vec<Grouping>,
    /// Whether each value of a setting is tried once with every choice of the others.
    pub is_crossed: bool,
    pub pooling: Pooling,
}

/// What counts once in the mean of a group.
#[derive(Clone, Copy, PartialEq)]
pub enum Pooling {
    Runs,
    /// The combinations are a sample of the settings, or have unlike numbers of runs.
    Combinations,
    /// Some combinations have no runs yet, so the groups would differ in their other settings.
    Nothing,
}

pub struct Group {
    /// The group's value, or its range of values.
    pub label: String,
    /// The mean of its values, if they are numbers, and otherwise its index.
    pub position: f64,
}

pub struct Grouping {
    /// The setting's index among those that vary.
    pub setting: usize,
    /// Such as `ladybird starving time`.
    pub noun: String,
    /// The nouns of later settings that make the very same groups, so that no run can tell their
    /// effects from this one's.
    pub companions: Vec<String>,
    /// Groups of numbers are in rising order, and others in the plan's order.
    pub groups: Vec<Group>,
    /// The index of each combination's group.
    pub group_of: Vec<usize>,
    /// Each combination's value, if all are numbers.
    pub numbers: Option<Vec<f64>>,
}

impl Groupings {
    pub fn new(plan: &Plan, summaries: &[Summary]) -> Self {
        let by_value = distinct_groupings(plan, None);
        let is_crossed = is_crossed(plan, &by_value);
        let all = match plan.design {
            Some(design) if !is_crossed => distinct_groupings(plan, Some(design.rows)),
            _ => by_value,
        };
        let runs = || summaries.iter().map(|summary| summary.runs);
        let (fewest, most) = (runs().min().unwrap_or(0), runs().max().unwrap_or(0));
        let pooling = match fewest {
            _ if !is_crossed => Pooling::Combinations,
            _ if all.len() == 1 || (most - fewest) * RUNS_PER_SHORT_RUN <= most => Pooling::Runs,
            0 => Pooling::Nothing,
            _ => Pooling::Combinations,
        };
        Self { all, is_crossed, pooling }
    }

    /// Pools the combinations' samples into one for each of a setting's groups.
    pub fn pooled(&self, grouping: &Grouping, samples: &[Sample]) -> Vec<Sample> {
        let mut pooled = vec![Sample::default(); grouping.groups.len()];
        for (&group, &sample) in grouping.group_of.iter().zip(samples) {
            let values = match self.pooling {
                Pooling::Runs => sample.values,
                Pooling::Combinations => Moments::of(sample.values.mean().into_iter()),
                Pooling::Nothing => break,
            };
            pooled[group] = pooled[group].merged(Sample { values, ..sample });
        }
        pooled
    }
}

/// With `design_rows`, the design's columns of many numbers are divided into ranges.
fn distinct_groupings(plan: &Plan, design_rows: Option<usize>) -> Vec<Grouping> {
    let mut groupings: Vec<Grouping> = Vec::new();
    for setting in 0..plan.varied.len() {
        let grouping =
            Grouping::new(plan, setting, design_rows.filter(|_| plan.is_in_design(setting)));
        match groupings.iter_mut().find(|earlier| earlier.has_groups_of(&grouping)) {
            Some(earlier) => earlier.companions.push(grouping.noun),
            None => groupings.extend((grouping.groups.len() > 1).then_some(grouping)),
        }
    }
    groupings
}

fn is_crossed(plan: &Plan, groupings: &[Grouping]) -> bool {
    if plan.design.is_none() {
        return true;
    }
    // The rows of a random sample differ in every column, and so seem to be one setting's values.
    let is_sample = |grouping: &Grouping| {
        grouping.groups.len() > MOST_VALUES
            && grouping.numbers.is_some()
            && plan.is_in_design(grouping.setting)
    };
    let count = plan.combinations.len();
    let sizes = groupings.iter().map(|grouping| grouping.groups.len());
    let place = |combination: usize| {
        let step = |place, grouping: &Grouping| {
            place * grouping.groups.len() + grouping.group_of[combination]
        };
        groupings.iter().fold(0, step)
    };
    !groupings.iter().any(is_sample)
        && sizes.fold(1, usize::saturating_mul) == count
        && (0..count).map(place).collect::<HashSet<usize>>().len() == count
}

/// A square grid counts as its side, and a share as its percentage if all the values are shares.
fn number(value: &str, are_shares: bool) -> Option<f64> {
    let side = value.split_once('x').filter(|(width, height)| width == height);
    let digits =
        if are_shares { value.strip_suffix('%')? } else { side.map_or(value, |(width, _)| width) };
    digits.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

impl Grouping {
    fn new(plan: &Plan, setting: usize, design_rows: Option<usize>) -> Self {
        let values: Vec<&str> =
            plan.combinations.iter().map(|combination| &*combination.values[setting]).collect();
        let are_shares = values[0].ends_with('%');
        let mut grouping = Self {
            setting,
            noun: words::setting_noun(plan, setting),
            companions: Vec::new(),
            groups: Vec::new(),
            group_of: vec![0; values.len()],
            numbers: None,
        };
        match values.iter().map(|value| number(value, are_shares)).collect::<Option<Vec<f64>>>() {
            Some(numbers) => {
                grouping.group_numbers(&values, &numbers, design_rows);
                grouping.numbers = Some(numbers);
            }
            None => grouping.group_words(&values),
        }
        grouping
    }

    /// Such as `size`, or `fox movement (with rabbit movement)`.
    pub fn title(&self) -> String {
        match &self.companions[..] {
            [] => self.noun.clone(),
            [_] | [_, _] => format!("{} (with {})", self.noun, listed(&self.companions, "and")),
            more => format!("{} (with {} other settings)", self.noun, more.len()),
        }
    }

    /// Such as `size 20x20`.
    pub fn label(&self, group: usize) -> String {
        words::assignment(&self.noun, &self.groups[group].label)
    }

    fn has_groups_of(&self, other: &Self) -> bool {
        let mut partners = vec![None; self.groups.len()];
        let mut pairs = self.group_of.iter().zip(&other.group_of);
        self.groups.len() == other.groups.len()
            && pairs.all(|(&ours, theirs)| *partners[ours].get_or_insert(theirs) == theirs)
    }

    fn group_words(&mut self, values: &[&str]) {
        let mut indices = HashMap::new();
        for (group, value) in self.group_of.iter_mut().zip(values) {
            *group = *indices.entry(value).or_insert_with(|| {
                self.groups
                    .push(Group { label: (*value).to_owned(), position: self.groups.len() as f64 });
                self.groups.len() - 1
            });
        }
    }

    /// The ranges of a design's column hold about as many rows each.
    fn group_numbers(&mut self, values: &[&str], numbers: &[f64], design_rows: Option<usize>) {
        let mut order: Vec<usize> = (0..numbers.len()).collect();
        order.sort_by(|&a, &b| numbers[a].total_cmp(&numbers[b]));
        let ties: Vec<&[usize]> = order.chunk_by(|&a, &b| numbers[a] == numbers[b]).collect();
        let ranges = design_rows
            .filter(|rows| ties.len() > MOST_VALUES.min(rows / 2))
            .map(|rows| (rows / MOST_RANGES).clamp(2, MOST_RANGES));
        let least = ranges.map_or(1, |ranges| order.len() / ranges);
        let (mut start, mut end) = (0, 0);
        // A value that fills a range stays apart from its neighbours, or it could take them all in.
        let fills_range = |index: usize| ties.get(index).is_some_and(|tie| tie.len() >= least);
        for (index, tie) in ties.iter().enumerate() {
            end += tie.len();
            let left = order.len() - end;
            let must_end = left == 0 || fills_range(index) || fills_range(index + 1);
            if !must_end && (end - start < least || 2 * left < least) {
                continue;
            }
            let members = &order[start..end];
            members.iter().for_each(|&combination| self.group_of[combination] = self.groups.len());
            let [low, high] =
                [order[start], order[end - 1]].map(|index| words::short_value(values[index]));
            self.groups.push(Group {
                label: if low == high { low } else { format!("{low} to {high}") },
                position: members.iter().map(|&index| numbers[index]).sum::<f64>()
                    / members.len() as f64,
            });
            start = end;
        }
    }
}
