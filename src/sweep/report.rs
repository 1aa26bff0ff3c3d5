//! What a sweep found, and the text that tells the terminal.

use unicode_width::UnicodeWidthStr;

use super::findings::{Finding, Influence, MOST_LISTED};
use super::groups::Groupings;
use super::outcomes::Ending;
use super::plan::{Combination, Plan};
use super::quantity::Quantity;
use super::summary::Summary;
use super::words;
use crate::simulation::EngineKind;
use crate::stats::{LogRank, log_rank};
use crate::text::{decimal, pluralise, printable, with_commas};

/// The terminal's table has every combination of a sweep with no design, up to this many.
const MOST_PRINTED: usize = 10_000;

pub struct Report<'a> {
    pub plan: &'a Plan,
    /// There is a summary for each combination.
    pub summaries: Vec<Summary>,
    /// The endings in which a species dies out.
    pub losses: Vec<Ending>,
    pub groupings: Groupings,
    pub findings: Vec<Finding>,
    survival_test: Option<LogRank>,
}

impl<'a> Report<'a> {
    pub fn new(plan: &'a Plan, summaries: Vec<Summary>) -> Self {
        let groupings = Groupings::new(plan, &summaries);
        let findings = Finding::all(plan, &summaries, &groupings);
        let lifetimes = summaries.iter().map(|summary| &summary.losses().lifetimes);
        let survival_test = log_rank(&lifetimes.collect::<Vec<_>>());
        Self { plan, summaries, losses: Ending::losses(plan), groupings, findings, survival_test }
    }

    /// Adds up a count over all the combinations.
    pub fn total(&self, count: impl Fn(&Summary) -> u64) -> u64 {
        self.summaries.iter().map(count).sum()
    }

    pub fn runs(&self) -> u64 {
        self.total(|summary| summary.runs)
    }

    /// The number of runs that lost only a species that arises by mutation.
    pub fn mutant_losses(&self) -> u64 {
        self.total(|summary| summary.all_losses.runs() - summary.losses().runs())
    }

    /// The settings, with the one that matters most to this quantity first.
    pub fn ranking(&self, quantity: &Quantity) -> &[Influence] {
        self.findings
            .iter()
            .find(|finding| finding.quantity == *quantity)
            .map_or(&[], |finding| &finding.ranking)
    }

    /// Says what a reader must know before trusting the figures.
    pub fn warnings(&self) -> Vec<String> {
        let (runs, planned) = (self.runs(), self.plan.total_runs());
        let (old_cycles, mutant_losses) =
            (self.total(|summary| summary.old_cycles), self.mutant_losses());
        let warnings = [
            (runs < planned).then(|| {
                format!("This report has only {} of the sweep's {}.", with_commas(runs), pluralise(planned, "run"))
            }),
            (old_cycles > 0).then(|| format!(
                "The period and lag of {} come from an earlier greenfly, which often misread large \
                 worlds. To measure them again, run the sweep in a new folder.",
                pluralise(old_cycles, "run")
            )),
            self.early_stops(),
            self.unlike_engines(),
            (mutant_losses > 0).then(|| format!(
                "A species that arises only by mutation comes and goes, so the report does not count it \
                 as dying out. The CSV files do, in {}.",
                pluralise(mutant_losses, "more run")
            )),
        ];
        warnings.into_iter().flatten().collect()
    }

    fn early_stops(&self) -> Option<String> {
        let stopped = Some(self.total(Summary::stopped_early)).filter(|&runs| runs > 0)?;
        let mut text = format!(
            "{} of the {} stopped before turn {}, and a run's mean count covers only the turns that it lasted.",
            with_commas(stopped),
            pluralise(self.runs(), "run"),
            with_commas(self.plan.turns)
        );
        let without_means = self.runs() - self.total(Summary::runs_with_means);
        if without_means > 0 {
            text += &format!(
                " The mean counts leave out {} that stopped before the burn-in ended at turn {}.",
                pluralise(without_means, "run"),
                with_commas(self.plan.burn_in)
            );
        }
        if self.total(|summary| summary.stopped_with_life) > 0 {
            text += " A run stops when it lacks a species; --keep-going plays it on.";
        }
        Some(text)
    }

    /// The engines take the creatures in different orders, which can itself change a result.
    fn unlike_engines(&self) -> Option<String> {
        let engines = |combination: &Combination| {
            (combination.engine, combination.engine_change().filter(|&turn| turn < self.plan.turns))
        };
        let combinations = &self.plan.combinations;
        let first = engines(&combinations[0]);
        let is_intended = self.plan.varied.iter().any(|name| name == "engine");
        if is_intended || combinations.iter().all(|combination| engines(combination) == first) {
            return None;
        }
        let is_classic =
            |combination: &&Combination| engines(combination) == (EngineKind::Classic, None);
        let advice = "The two take the creatures in different orders, which can itself change a result. \
                      --engine general plays them all on one, and runs.csv names each run's engine.";
        Some(match combinations.iter().filter(is_classic).count() as u64 {
            0 => format!(
                "The combinations move from the classic engine to the general one at different turns. {advice}"
            ),
            classic => format!(
                "The classic engine played {} of the {}, and the general engine all or part of the rest. {advice}",
                with_commas(classic),
                pluralise(combinations.len() as u64, "combination")
            ),
        })
    }

    /// The log-rank test, in words.
    pub fn survival_comparison(&self) -> Option<String> {
        if self.plan.lacks_first_turns() && self.summaries.len() > 1 {
            return Some("Survival is not compared, because this folder does not say at which turns its saved worlds start. The sweep's own command adds that.".to_owned());
        }
        let test = self.survival_test?;
        if self.runs() < test.fewest_runs() * (test.degrees_of_freedom as u64 + 1) {
            return Some(format!(
                "Survival is not compared, because a log-rank test of these combinations needs {} of each.",
                pluralise(test.fewest_runs(), "run")
            ));
        }
        let verdict = if test.p < 0.05 {
            "Survival differs between the combinations"
        } else {
            "These runs show no clear difference in survival"
        };
        Some(format!(
            "{verdict} ({}log-rank test: chi-square {:.1}, df {}, p {}).",
            if test.is_approximate { "approximate " } else { "" },
            test.chi_square,
            test.degrees_of_freedom,
            if test.p < 0.0001 {
                "< 0.0001".to_owned()
            } else {
                format!("= {}", decimal(test.p, 2))
            },
        ))
    }

    #[cfg_attr(not(feature = "programs"), allow(dead_code, reason = "only a terminal shows it"))]
    pub fn as_text(&self) -> String {
        let count = self.summaries.len();
        let is_whole = self.plan.design.is_none() && count <= MOST_PRINTED;
        let printed = if is_whole { count } else { count.min(MOST_LISTED) };
        let rows = words::summary_table(self.plan, &self.summaries[..printed]);
        let rows: Vec<Vec<String>> =
            rows.iter().map(|row| row.iter().map(|cell| printable(cell)).collect()).collect();
        let widths: Vec<usize> = (0..rows[0].len())
            .map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0))
            .collect();
        let padded = |(cell, width): (&String, &usize)| {
            format!("{}{cell}", " ".repeat(width - cell.width()))
        };
        let mut lines: Vec<String> = rows
            .iter()
            .map(|row| row.iter().zip(&widths).map(padded).collect::<Vec<_>>().join("  "))
            .collect();
        lines.extend((printed < count).then(|| {
            format!(
                "These are the first {printed} of {} combinations; summary.csv has all.",
                with_commas(count as u64)
            )
        }));
        lines.push(format!(
            "\nBrackets hold 95% intervals. The sweep's seed is {}.",
            self.plan.seed
        ));
        lines.extend(self.sentences().iter().map(|sentence| printable(sentence)));
        lines.extend(self.survival_comparison().into_iter().chain(self.warnings()));
        lines.join("\n") + "\n"
    }
}
