//! The sums of a survey, worked through in a pupil's words.

use crate::stats::{
    Association, Recapture, density_times_area, simpson_complement, simpson_reciprocal,
};
use crate::text::{decimal, pluralise, with_commas};

/// With fewer recaptures, one more or one less moves the estimate by over a seventh.
const FEW_RECAPTURES: u32 = 7;
const FEW_COUNTED: u64 = 10;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Working {
    /// It is `None` if the sum has no answer, and then the meaning says why.
    pub value: Option<f64>,
    /// An answer within this of the value differs only by rounding.
    pub tolerance: f64,
    pub steps: Vec<String>,
    /// What the answer says, and how far to trust it.
    pub meaning: Vec<String>,
}

fn short(value: f64) -> String {
    if value < 1000.0 { decimal(value, 4) } else { whole(value) }
}

fn whole(value: f64) -> String {
    with_commas(value.round() as u64)
}

/// Such as `3 + 0 + 4`.
fn added(terms: impl Iterator<Item = String>) -> String {
    terms.collect::<Vec<_>>().join(" + ")
}

impl Working {
    fn new(value: f64, least_tolerance: f64, steps: Vec<String>) -> Self {
        let tolerance = least_tolerance.max(0.02 * value);
        Self { value: Some(value), tolerance, steps, meaning: Vec::new() }
    }

    fn impossible(reason: impl Into<String>) -> Self {
        Self { meaning: vec![reason.into()], ..Self::default() }
    }

    fn saying(mut self, is_said: bool, sentence: impl Into<String>) -> Self {
        self.meaning.extend(is_said.then(|| sentence.into()));
        self
    }

    /// Density times area, from the count in each quadrat. Areas are in cells.
    pub fn population(plural: &str, counts: &[u32], quadrat_area: u64, area: u64) -> Self {
        let counted: u64 = counts.iter().copied().map(u64::from).sum();
        let sampled = quadrat_area.saturating_mul(counts.len() as u64);
        let Some(value) = density_times_area(counted, sampled, area) else {
            return Self::impossible("Place a quadrat first.");
        };
        let density = short(counted as f64 / sampled as f64);
        let [total, sampled, area] = [counted, sampled, area].map(with_commas);
        let (quadrats, each) =
            (pluralise(counts.len() as u64, "quadrat"), pluralise(quadrat_area, "cell"));
        let steps = vec![
            format!("Area sampled = {quadrats} × {each} = {sampled}"),
            format!("Density = number counted ÷ area sampled = {total} ÷ {sampled} = {density}"),
            format!("Estimate = density × whole area = {density} × {area} = {}", whole(value)),
        ];
        let none = format!(
            "Finding no {plural} does not show that there are none. They may be rare, or in \
             clumps that the quadrats missed."
        );
        let few = "So few were counted that one more would change the estimate a lot. Use more \
                   quadrats, or larger ones.";
        Self::new(value, 0.5, steps)
            .saying(counted == 0, none)
            .saying((1..FEW_COUNTED).contains(&counted), few)
    }

    pub fn lincoln(study: Recapture) -> Self {
        let Recapture { marked, caught, recaptured } = study;
        let Some(value) = study.lincoln() else {
            return Self::impossible(match caught {
                0 => "Nothing was caught the second time, so there is no estimate. Catch again.",
                _ => {
                    "No marked animal was caught again, so the Lincoln index would divide by 0 and \
                     has no value. Either the population is much larger than the catches, or the \
                     marked animals have died or are somewhere else. Mark more, and catch more."
                }
            });
        };
        let steps = vec![
            format!("{recaptured} of the {caught} in the second catch had a mark."),
            format!("So the {marked} that were marked are about that share of the population."),
            format!("Estimate = {marked} × {caught} ÷ {recaptured} = {}", whole(value)),
        ];
        let few = format!(
            "With only {recaptured} recaptured, luck counts for a lot, and the Lincoln index tends \
             to be too high. Mark more, and catch more."
        );
        let chapman = format!(
            "Chapman's form corrects for small catches: ({marked} + 1) × ({caught} + 1) ÷ \
             ({recaptured} + 1) − 1 = {}.",
            whole(study.chapman())
        );
        let all = "Every animal in the second catch had a mark. Either nearly all are marked, or \
                   the marked ones have not yet mixed with the rest.";
        Self::new(value, 0.5, steps)
            .saying(recaptured == caught, all)
            .saying(recaptured < FEW_RECAPTURES.min(caught), few)
            .saying(true, chapman)
    }

    /// N(N − 1) / Σn(n − 1), from the total of each species.
    pub fn simpson_reciprocal(totals: &[u64]) -> Self {
        let Some(value) = simpson_reciprocal(totals) else {
            return Self::impossible(
                "No species was found twice, so the index would divide by 0. Use more quadrats.",
            );
        };
        let (all, found) = (totals.iter().sum::<u64>(), totals.iter().filter(|&&total| total > 0));
        let alike: f64 = found.clone().map(|&total| total as f64 * (total - 1) as f64).sum();
        let products = added(found.clone().map(|total| format!("{total} × {}", total - 1)));
        let steps = vec![
            format!("N = {} = {all}", added(found.map(u64::to_string))),
            format!("Σn(n − 1) = {products} = {}", whole(alike)),
            format!("Index = {all} × {} ÷ {} = {}", all - 1, whole(alike), decimal(value, 3)),
        ];
        let meaning = "It is 1 for a single species, and rises with more species and with more \
                       even numbers of them.";
        Self::new(value, 0.05, steps).saying(true, meaning)
    }

    /// 1 − Σ(n / N)², from the total of each species.
    pub fn simpson_complement(totals: &[u64]) -> Self {
        let Some(value) = simpson_complement(totals) else {
            return Self::impossible("Nothing was found, so there is no index. Use more quadrats.");
        };
        let (all, found) = (totals.iter().sum::<u64>(), totals.iter().filter(|&&total| total > 0));
        let squares = added(found.clone().map(|total| format!("({total} ÷ {all})²")));
        let steps = vec![
            format!("N = {} = {all}", added(found.map(u64::to_string))),
            format!("Σ(n ÷ N)² = {squares} = {:.3}", 1.0 - value),
            format!("Index = 1 − {:.3} = {value:.3}", 1.0 - value),
        ];
        let meaning = "It is the chance that two individuals picked at random are of different \
                       species: 0 for a single species, and nearer 1 for more diversity.";
        Self::new(value, 0.01, steps).saying(true, meaning)
    }

    /// The chi-squared test. `observed` has the quadrats with both, the first only, the second only
    /// and neither.
    pub fn association([first, second]: [&str; 2], observed: [[u32; 2]; 2]) -> Self {
        let Some(test) = Association::of(observed) else {
            return Self::impossible(
                "The test needs some quadrats with each species and some without. If one is in \
                 every quadrat, use smaller quadrats. If one is in none, use more.",
            );
        };
        let names = [
            ["Both".to_owned(), format!("Only {first}")],
            [format!("Only {second}"), "Neither".to_owned()],
        ];
        let all: u32 = observed.as_flattened().iter().sum();
        let step = |(row, column): (usize, usize)| {
            format!(
                "{}: O = {}, E = {} × {} ÷ {all} = {:.2}, (O − E)² ÷ E = {:.2}",
                names[row][column],
                observed[row][column],
                observed[row][0] + observed[row][1],
                observed[0][column] + observed[1][column],
                test.expected[row][column],
                test.terms[row][column]
            )
        };
        let terms = added(test.terms.as_flattened().iter().map(|term| format!("{term:.2}")));
        let mut steps = [(0, 0), (0, 1), (1, 0), (1, 1)].map(step).to_vec();
        steps.push(format!("χ² = {terms} = {:.2}", test.chi_square));
        let critical = "3.84, the critical value at p = 0.05 with 1 degree of freedom";
        let meaning = if !test.has_enough_counts() {
            "An expected count is under 5, so the test cannot be trusted either way. Use more \
             quadrats, of a size that finds each species about half the time."
                .to_owned()
        } else if test.chi_square > Association::CRITICAL_VALUE {
            let way = if f64::from(observed[0][0]) > test.expected[0][0] { "more" } else { "less" };
            format!(
                "That is over {critical}. So {first} and {second} are found together {way} often \
                 than chance would explain. The test does not say why."
            )
        } else {
            format!(
                "That is not over {critical}. So these quadrats give no evidence that {first} and \
                 {second} are associated."
            )
        };
        Self::new(test.chi_square, 0.1, steps).saying(true, meaning)
    }
}
