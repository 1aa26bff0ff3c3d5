//! A sweep's settings and results, as people read them.

use super::plan::Plan;
use super::summary::Summary;
use crate::model::garden::setting_for;
use crate::text::{decimal, percent, pluralise, with_commas};

/// A design's row is named by its values if it has no more than this many.
const MOST_VALUES_NAMED: usize = 3;

/// Chooses at most `most` of `count` indices, evenly spread from the first to the last.
pub fn spread_over(count: usize, most: usize) -> impl Iterator<Item = usize> {
    let chosen = count.min(most);
    (0..chosen)
        .map(move |place| (place as u64 * (count as u64 - 1) / (chosen as u64 - 1).max(1)) as usize)
}

/// A mean count, to three figures or to the nearest whole number.
pub fn amount(value: f64) -> String {
    if value < 99.95 { decimal(value, 3) } else { with_commas(value.round() as u64) }
}

/// Returns `name`, or the first of `name_2`, `name_3` and so on that is not taken.
pub fn unused_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut unused = name.to_owned();
    for number in 2_u64.. {
        if !is_taken(&unused) {
            break;
        }
        unused = format!("{name}_{number}");
    }
    unused
}

/// Cuts the long fractions of a sampled design to four figures.
pub fn short_value(value: &str) -> String {
    let digits = value.trim_end_matches('%');
    match digits.parse::<f64>() {
        Ok(number) if digits.contains('.') && digits.len() > 10 => {
            decimal(number, 4) + &value[digits.len()..]
        }
        _ => value.to_owned(),
    }
}

/// Names one of the settings that vary, as in `ladybird starving time`.
pub fn setting_noun(plan: &Plan, setting: usize) -> String {
    let (name, model) = (&plan.varied[setting], &plan.combinations[0].model);
    match model.find_setting(setting_for(name)).ok() {
        Some(id) if id.key == "count" => format!("starting {}", model.setting_noun(id)),
        Some(id) => model.setting_noun(id),
        None if name == "load" => "saved world".to_owned(),
        None => name.clone(),
    }
}

/// Such as `size 20x20` or `no event`.
pub fn assignment(noun: &str, value: &str) -> String {
    match (noun, value) {
        ("event", _) if value.eq_ignore_ascii_case("none") => "no event".to_owned(),
        ("event", _) => format!("the event “{value}”"),
        _ => format!("{noun} {value}"),
    }
}

/// Names a combination, as in `size 20x20, ladybird starving time 5`.
pub fn label(plan: &Plan, combination: usize, separator: &str) -> String {
    let values = &plan.combinations[combination].values;
    let long_design = plan.design.filter(|design| design.columns > MOST_VALUES_NAMED);
    let row = plan.design_row(combination).filter(|_| long_design.is_some());
    let named = long_design.map_or(0, |design| design.columns)..values.len();
    let parts = named
        .map(|setting| assignment(&setting_noun(plan, setting), &short_value(&values[setting])));
    row.map(|row| format!("design row {row}"))
        .into_iter()
        .chain(parts)
        .collect::<Vec<_>>()
        .join(separator)
}

fn share_in_words(summary: &Summary) -> String {
    let words = |share: crate::stats::Interval<f64>| {
        format!("{} ({} to {})", percent(share.value), percent(share.low), percent(share.high))
    };
    summary.losses().share().map_or("-".to_owned(), words)
}

fn median_in_words(summary: &Summary) -> String {
    let median = summary.losses().lifetimes.median();
    match (median.value, median.low, median.high) {
        _ if summary.runs == 0 => "-".to_owned(),
        (Some(value), Some(low), Some(high)) => {
            format!("{} ({} to {})", with_commas(value), with_commas(low), with_commas(high))
        }
        (Some(value), Some(low), None) => {
            format!("{} ({} or more)", with_commas(value), with_commas(low))
        }
        _ => format!("over {}", with_commas(summary.losses().lifetimes.last_turn())),
    }
}

/// Returns a header, and then a row for each summary. Intervals are in brackets.
pub fn summary_table(plan: &Plan, summaries: &[Summary]) -> Vec<Vec<String>> {
    let headings = ["runs", "died out", "median turns", "period"].map(str::to_owned);
    let rows = plan.combinations.iter().zip(summaries).map(|(combination, summary)| {
        let period = summary.cycle().map_or("-".to_owned(), |cycle| {
            format!("{:.1} (in {})", cycle[0], pluralise(summary.cycling_runs, "run"))
        });
        let results =
            [with_commas(summary.runs), share_in_words(summary), median_in_words(summary), period];
        combination.values.iter().map(|value| short_value(value)).chain(results).collect()
    });
    std::iter::once([&plan.varied[..], &headings].concat()).chain(rows).collect()
}
