//! The sentences that open a report.

use super::findings::{Difference, Extreme, Finding, Magnitude, Verdict};
use super::outcomes::Ending;
use super::quantity::Quantity;
use super::report::Report;
use super::sample::Sample;
use super::summary::Summary;
use super::words;
use crate::model::Model;
use crate::text::{capitalise, decimal, listed, percent, pluralise, with_commas};

impl Report<'_> {
    /// The findings in plain words, with the largest difference first.
    pub fn sentences(&self) -> Vec<String> {
        if self.runs() == 0 {
            return vec!["No run has finished yet.".to_owned()];
        }
        let differences = self.differences();
        let mut sentences: Vec<String> = differences
            .iter()
            .map(|(finding, difference)| self.contrast(finding, difference))
            .collect();
        let untested = self.findings_with(|verdict| matches!(verdict, Verdict::TooFewRuns));
        let unchanged = self.findings_with(|verdict| matches!(verdict, Verdict::NoClearDifference));
        for findings in unchanged.chunk_by(|a, b| self.omission(a) == self.omission(b)) {
            let claim = format!("These runs show no clear difference in {}.", names(findings));
            sentences.push(
                [claim].into_iter().chain(self.omission(findings[0])).collect::<Vec<_>>().join(" "),
            );
        }
        if !untested.is_empty() {
            sentences.push(format!(
                "There are too few runs to tell a real difference in {} from chance; raise --runs.",
                names(&untested)
            ));
        }
        sentences.extend(self.findings.iter().filter_map(|finding| self.measured(finding)));
        sentences.push(self.extinctions());
        sentences.extend(differences.is_empty().then(|| self.averages()).flatten());
        let mut uncompared =
            self.findings_with(|verdict| matches!(verdict, Verdict::NothingToCompare));
        uncompared.retain(|finding| finding.left_out > 0 && self.summaries.len() > 1);
        let shortfall = |finding: &Finding| finding.quantity.shortfall(self.plan);
        for findings in uncompared.chunk_by(|a, b| shortfall(a) == shortfall(b)) {
            sentences.push(format!(
                "The report does not compare {}, because too many runs {}.",
                names(findings),
                shortfall(findings[0])
            ));
        }
        sentences
    }

    /// Says so, if a finding is not of all the combinations.
    fn omission(&self, finding: &Finding) -> Option<String> {
        (finding.left_out > 0).then(|| {
            let combinations = pluralise(finding.left_out as u64, "combination");
            format!(
                "This leaves out {combinations} in which runs {}.",
                finding.quantity.shortfall(self.plan)
            )
        })
    }

    /// The differences that are worth a sentence, from the largest down. Of those with one word for
    /// their size, an extinction comes first if it cut runs short, and otherwise after the means.
    pub fn differences(&self) -> Vec<(&Finding, &Difference)> {
        let mut differences: Vec<(&Finding, &Difference)> = self
            .findings
            .iter()
            .filter_map(|finding| Some((finding, finding.difference()?)))
            .collect();
        let has_early_stops = self.total(Summary::stopped_early) > 0;
        differences.sort_by(|(finding, difference), (other_finding, other)| {
            let rank = |finding: &Finding, difference: &Difference| {
                let quantity = &finding.quantity;
                (difference.size, quantity.is_of_survival() == has_early_stops, quantity.is_share())
            };
            let by_rank = rank(other_finding, other).cmp(&rank(finding, difference));
            by_rank.then(other.gap.total_cmp(&difference.gap))
        });
        // How often species died out and how soon would say the same thing twice.
        let mut has_survival = false;
        differences.retain(|(finding, _)| {
            !finding.quantity.is_of_survival() || !std::mem::replace(&mut has_survival, true)
        });
        differences
    }

    fn findings_with(&self, is_wanted: fn(&Verdict) -> bool) -> Vec<&Finding> {
        self.findings.iter().filter(|finding| is_wanted(&finding.verdict)).collect()
    }

    /// Sets the highest group against the lowest, and says how far that can be trusted.
    fn contrast(&self, finding: &Finding, difference: &Difference) -> String {
        let (quantity, &Difference { high, low, compared, .. }) = (&finding.quantity, difference);
        let grouping = difference.grouping.map(|index| &self.groupings.all[index]);
        let [high_label, low_label] = [high, low].map(|Extreme { index, .. }| match grouping {
            Some(grouping) => grouping.label(index),
            None => words::label(self.plan, index, " and "),
        });
        let (claim, unit) = claim_and_unit(quantity);
        let [high_value, low_value] = values_in_words(quantity, [high, low]);
        let mut sentences: Vec<String> = Vec::new();
        if let Some(grouping) = grouping.filter(|_| difference.is_main_setting) {
            sentences.push(format!(
                "{} mattered most to {}.",
                capitalise(&grouping.title()),
                quantity.in_words()
            ));
        }
        sentences.push(format!(
            "{claim} with {high_label} than with {low_label}: {high_value}{unit}, against {low_value}."
        ));
        sentences.push(format!("That is {}.", size_in_words(quantity, difference)));

        let differing_settings = (self.groupings.all.iter()).filter(|other| {
            grouping.is_none() && other.group_of[high.index] != other.group_of[low.index]
        });
        if grouping.is_some() && self.groupings.all.len() > 1 {
            sentences.push("Each is averaged over the other settings.".to_owned());
        }
        if compared > 2 {
            sentences.push(format!(
                "These are the highest and the lowest of the {} compared.",
                with_commas(compared as u64)
            ));
        }
        if differing_settings.count() > 1 {
            sentences.push(
                "They differ in several settings, so this does not say which mattered.".to_owned(),
            );
        }
        if let Some(grouping) = grouping.filter(|grouping| !grouping.companions.is_empty()) {
            sentences.push(format!(
                "The design changes {} along with it, so their effects cannot be told apart.",
                listed(&grouping.companions, "and")
            ));
        }
        let (shortfall, both) = (quantity.shortfall(self.plan), high.sample.merged(low.sample));
        sentences.extend(self.omission(finding));
        if both.short_runs > 0 {
            let [short, all] = [both.short_runs, both.runs].map(with_commas);
            sentences
                .push(format!("Of the {all} runs behind these two values, {short} {shortfall}."));
        }
        sentences.join(" ")
    }

    /// Says how many of all the runs lost a species, and which.
    fn extinctions(&self) -> String {
        let (runs, extinct) = (self.runs(), self.total(|summary| summary.losses().runs()));
        let count = |ending: &Ending| self.total(|summary: &Summary| summary.losses_by(ending));
        let mut losses: Vec<(&Ending, u64)> = self
            .losses
            .iter()
            .map(|ending| (ending, count(ending)))
            .filter(|&(_, runs)| runs > 0)
            .collect();
        losses.sort_by_key(|&(_, runs)| std::cmp::Reverse(runs));
        let start = format!("In {} of the {}", with_commas(extinct), pluralise(runs, "run"));
        let none = if self.mutant_losses() > 0 { "No species but mutants" } else { "No species" };
        match &losses[..] {
            [] if runs == 1 => format!("{none} died out in the one run."),
            [] => format!("{none} died out in any of the {}.", pluralise(runs, "run")),
            [(ending, _)] => format!("{start}, {} died out.", ending.who()),
            _ => {
                let parts = losses
                    .iter()
                    .map(|(ending, runs)| format!("{} in {}", ending.who(), with_commas(*runs)));
                format!(
                    "{start}, a species died out: {}.",
                    listed(&parts.collect::<Vec<_>>(), "and")
                )
            }
        }
    }

    /// States a measure that no difference has told of, if its runs lasted.
    fn measured(&self, finding: &Finding) -> Option<String> {
        let quantity = &finding.quantity;
        let Quantity::Measure(measure) = quantity else { return None };
        let total = Sample::total(&quantity.samples(&self.summaries));
        let is_stated = finding.difference().is_none() && finding.left_out == 0;
        let mean = total.values.mean().filter(|_| is_stated && total.is_comparable())?;
        let mut text = format!(
            "Averaged over {}, {} was {}{}.",
            pluralise(total.values.count, "run"),
            quantity.in_words(),
            quantity.value_in_words(mean),
            if measure.is_level() { ", on a scale from 0 to 15" } else { "" }
        );
        if total.short_runs > 0 {
            let [short, all] = [total.short_runs, total.runs].map(with_commas);
            text += &format!(" Of all {all}, {short} {}.", quantity.shortfall(self.plan));
        }
        Some(text)
    }

    /// Gives each series' mean over all the runs, where those lasted.
    fn averages(&self) -> Option<String> {
        let average = |Finding { quantity, .. }: &Finding| {
            let (series, total) =
                (quantity.series()?, Sample::total(&quantity.samples(&self.summaries)));
            let mean = total.values.mean().filter(|_| total.is_comparable())?;
            Some(format!("{} for {}", words::amount(mean), series.plural.to_lowercase()))
        };
        let averages: Vec<String> = self.findings.iter().filter_map(average).collect();
        let what = if self.plan.has_unlike_sizes() { "count per 100 cells" } else { "count" };
        (!averages.is_empty())
            .then(|| format!("The average {what} was {}.", listed(&averages, "and")))
    }
}

/// Such as `the mean count of rabbits or foxes`.
fn names(findings: &[&Finding]) -> String {
    let are_of_series =
        |a: &&Finding, b: &&Finding| a.quantity.series().and(b.quantity.series()).is_some();
    let phrases = findings.chunk_by(are_of_series).map(|findings| {
        let later = findings[1..]
            .iter()
            .filter_map(|finding| Some(finding.quantity.series()?.plural.to_lowercase()));
        listed(
            &[findings[0].quantity.in_words()].into_iter().chain(later).collect::<Vec<_>>(),
            "or",
        )
    });
    listed(&phrases.collect::<Vec<_>>(), "or")
}

/// The words for more of a quantity, and those that follow its value.
fn claim_and_unit(quantity: &Quantity) -> (String, &'static str) {
    match quantity {
        Quantity::Count(series) if series.letter == Model::PLANT_LETTER => (
            format!("The area of {} was greater", series.plural.to_lowercase()),
            " cells on average",
        ),
        Quantity::Count(series) => {
            (format!("There were more {}", series.plural.to_lowercase()), " on average")
        }
        Quantity::Density(series) => (
            format!("The density of {} was higher", series.plural.to_lowercase()),
            " per 100 cells on average",
        ),
        Quantity::Measure(_) => {
            (format!("{} was higher", capitalise(&quantity.in_words())), " on average")
        }
        Quantity::Lifetime => ("Species lasted longer".to_owned(), " turns on average"),
        Quantity::Extinction | Quantity::Ending(_) => {
            ("A species died out more often".to_owned(), " of runs")
        }
    }
}

/// The two values have figures enough to tell them apart.
fn values_in_words(quantity: &Quantity, extremes: [Extreme; 2]) -> [String; 2] {
    let scale = if quantity.is_share() { 100.0 } else { 1.0 };
    let values = extremes.map(|extreme| scale * extreme.mean);
    let sign = if quantity.is_share() { "%" } else { "" };
    let finer = (3..15).map(|digits| values.map(|value| decimal(value, digits) + sign));
    let usual = values.map(|value| quantity.value_in_words(value));
    let texts =
        [usual.clone()].into_iter().chain(finer).find(|[high, low]| high != low).unwrap_or(usual);
    std::array::from_fn(|side| match extremes[side].sample.censored_runs {
        0 => texts[side].clone(),
        _ => format!("at least {}", texts[side]),
    })
}

/// Such as `a small difference (6% more)`.
fn size_in_words(quantity: &Quantity, difference: &Difference) -> String {
    let Difference { high, low, gap, size, .. } = *difference;
    let word = match size {
        Magnitude::Small => "small",
        Magnitude::Moderate => "moderate",
        Magnitude::Large => "large",
    };
    let ratio = high.mean / low.mean;
    let amount = match ratio {
        _ if quantity.is_share() => format!(" ({} percentage points)", decimal(100.0 * gap, 2)),
        _ if quantity.is_level() => {
            format!(" ({} on the scale from 0 to 15)", decimal(high.mean - low.mean, 3))
        }
        // A ratio of lower bounds bounds nothing.
        _ if high.sample.censored_runs + low.sample.censored_runs > 0 => {
            " within the turns played".to_owned()
        }
        ..1.995 => format!(" ({} more)", percent(ratio - 1.0)),
        ..100.0 => format!(" ({} times as much)", decimal(ratio, 2)),
        _ => String::new(),
    };
    format!("a {word} difference{amount}")
}
