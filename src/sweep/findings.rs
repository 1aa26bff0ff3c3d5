//! Decides what differed between a sweep's combinations, and by how much.

use super::groups::Groupings;
use super::plan::Plan;
use super::quantity::{HIGHEST_LEVEL, Quantity};
use super::sample::Sample;
use super::summary::Summary;
use crate::stats::Anova;

/// Up to this many combinations are shown one by one. More are shown by their settings.
pub const MOST_LISTED: usize = 24;
/// The chance of claiming any difference where there is none. All the tests share it equally.
const SIGNIFICANCE: f64 = 0.05;

/// What the runs say of one quantity.
pub struct Finding {
    pub quantity: Quantity,
    /// The settings, with the one that matters most first. It is empty if only one varies, or if
    /// any of their groups cannot be compared.
    pub ranking: Vec<Influence>,
    pub verdict: Verdict,
    /// The number of combinations that were left out, because their runs fell short.
    pub left_out: usize,
}

/// How much of a quantity's variation one setting explains by itself.
pub struct Influence {
    /// An index into the sweep's groupings.
    pub grouping: usize,
    pub anova: Anova,
}

pub enum Verdict {
    Differs(Difference),
    NoClearDifference,
    /// Fewer than two combinations are left to compare.
    NothingToCompare,
    TooFewRuns,
}

/// The highest and the lowest of some groups that differ by more than chance.
pub struct Difference {
    /// The index of the grouping whose groups they are. With none, they are combinations.
    pub grouping: Option<usize>,
    /// Whether that setting clearly explains more than any other.
    pub is_main_setting: bool,
    pub high: Extreme,
    pub low: Extreme,
    /// The number of groups that were compared.
    pub compared: usize,
    /// The gap as a share of the whole range, for shares and levels, or else of the higher value.
    pub gap: f64,
    pub size: Magnitude,
}

#[derive(Clone, Copy)]
pub struct Extreme {
    pub index: usize,
    pub mean: f64,
    pub sample: Sample,
}

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Magnitude {
    Small,
    Moderate,
    Large,
}

impl Finding {
    pub fn all(plan: &Plan, summaries: &[Summary], groupings: &Groupings) -> Vec<Self> {
        let quantities = Quantity::worth_showing(plan, summaries);
        // Each quantity has a test of its combinations, and one of each setting if there are several.
        let tests = quantities.len() * if groupings.all.len() > 1 { 2 } else { 1 };
        let finding =
            |quantity| Self::new(quantity, summaries, groupings, SIGNIFICANCE / tests as f64);
        quantities.into_iter().map(finding).collect()
    }

    fn new(quantity: Quantity, summaries: &[Summary], groupings: &Groupings, level: f64) -> Self {
        let samples = quantity.samples(summaries);
        let mut ranking = ranking(&samples, groupings).unwrap_or_default();
        let by_setting = ranking.first().and_then(|strongest| {
            let pooled = groupings.pooled(&groupings.all[strongest.grouping], &samples);
            let is_clear = quantity.p_value(&strongest.anova) < level / groupings.all.len() as f64;
            Some(Difference {
                grouping: Some(strongest.grouping),
                is_main_setting: ranking.get(1).is_some_and(|next| strongest.clearly_exceeds(next)),
                ..Difference::between(&quantity, &pooled).filter(|_| is_clear)?
            })
        });
        let comparable = || samples.iter().filter(|sample| sample.is_comparable());
        let overall = Anova::of(comparable().map(|sample| sample.values));
        let by_combination = overall
            .filter(|anova| quantity.p_value(anova) < level)
            .and_then(|_| Difference::between(&quantity, &samples));
        let verdict = match by_setting.or(by_combination) {
            Some(difference) => Verdict::Differs(difference),
            None if overall.is_some() || !ranking.is_empty() => Verdict::NoClearDifference,
            None if comparable().count() < 2 => Verdict::NothingToCompare,
            None => Verdict::TooFewRuns,
        };
        let is_by_setting = match &verdict {
            Verdict::Differs(difference) => difference.grouping.is_some(),
            _ => !ranking.is_empty(),
        };
        let left_out =
            samples.iter().filter(|sample| !is_by_setting && sample.falls_short()).count();
        ranking.retain(|_| groupings.all.len() > 1);
        Self { quantity, ranking, verdict, left_out }
    }

    pub fn difference(&self) -> Option<&Difference> {
        match &self.verdict {
            Verdict::Differs(difference) => Some(difference),
            _ => None,
        }
    }
}

/// It is `None` if a group of any setting falls short, since that setting could be the main one.
fn ranking(samples: &[Sample], groupings: &Groupings) -> Option<Vec<Influence>> {
    let mut ranking = Vec::new();
    for (index, grouping) in groupings.all.iter().enumerate() {
        let pooled = groupings.pooled(grouping, samples);
        if pooled.iter().any(Sample::falls_short) {
            return None;
        }
        let anova = Anova::of(pooled.iter().map(|sample| sample.values));
        ranking.extend(anova.map(|anova| Influence { grouping: index, anova }));
    }
    ranking.sort_by(|a, b| b.anova.explained().total_cmp(&a.anova.explained()));
    Some(ranking)
}

impl Influence {
    /// Whether this explains twice as much as `other`, with a lead of over four standard errors.
    fn clearly_exceeds(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|influence| influence.anova.explained());
        // The root of the share explained is a correlation, whose standard error is about this.
        let error = ((1.0 - ours) / self.anova.count()).sqrt();
        ours >= 2.0 * theirs && ours.sqrt() - theirs.sqrt() > 4.0 * error
    }
}

impl Difference {
    /// It is `None` if the few runs that fell short could account for the gap.
    fn between(quantity: &Quantity, samples: &[Sample]) -> Option<Self> {
        let comparable = samples.iter().enumerate().filter(|(_, sample)| sample.is_comparable());
        let groups: Vec<Extreme> = comparable
            .filter_map(|(index, &sample)| {
                Some(Extreme { index, mean: sample.values.mean()?, sample })
            })
            .collect();
        let high = *groups.iter().min_by(|a, b| b.mean.total_cmp(&a.mean))?;
        let low = *groups.iter().min_by(|a, b| a.mean.total_cmp(&b.mean))?;
        let (whole, [moderate, large]) = match quantity {
            _ if quantity.is_share() => (1.0, [0.1, 0.3]),
            _ if quantity.is_level() => (HIGHEST_LEVEL, [0.1, 0.3]),
            _ => (high.mean, [1.0 / 11.0, 1.0 / 3.0]),
        };
        let gap = (high.mean - low.mean) / whole;
        let size = match gap {
            _ if gap >= large => Magnitude::Large,
            _ if gap >= moderate => Magnitude::Moderate,
            _ => Magnitude::Small,
        };
        (gap > high.sample.short_share() + low.sample.short_share()).then_some(Self {
            grouping: None,
            is_main_setting: false,
            high,
            low,
            compared: groups.len(),
            gap,
            size,
        })
    }
}
