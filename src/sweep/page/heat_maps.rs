//! Heat maps of a quantity over two settings, with a panel for each choice of the others.

use std::collections::{BTreeMap, HashMap};

use super::comparisons::{GREY, too_many_short};
use crate::plot::Rgb;
use crate::plot::figure::extent;
use crate::plot::sheet::{HeatCell, HeatMap, Sheet};
use crate::sweep::groups::Grouping;
use crate::sweep::outcomes::Ending;
use crate::sweep::quantity::Quantity;
use crate::sweep::report::Report;
use crate::sweep::sample::Sample;
use crate::sweep::summary::Summary;
use crate::sweep::words;
use crate::text::{capitalise, with_commas};

const MOST_PANELS: usize = 24;
const MOST_ROWS: usize = 30;
const MOST_COLUMNS: usize = 20;
const PALEST: Rgb = Rgb(246, 246, 244);

/// It is `None` unless the sweep crosses at least two settings, and has two combinations to compare.
/// No cell pools combinations.
pub fn of_grid(report: &Report, quantity: &Quantity) -> Option<Sheet> {
    let mut groupings: Vec<&Grouping> = report.groupings.all.iter().collect();
    let samples = quantity.samples(&report.summaries);
    let comparable = samples.iter().filter(|sample| sample.is_comparable()).count();
    let panels_of = |groupings: &[&Grouping]| -> usize {
        groupings.iter().skip(2).map(|grouping| grouping.groups.len()).product()
    };
    if !report.groupings.is_crossed || groupings.len() < 2 || comparable < 2 {
        return None;
    }
    if panels_of(&groupings) > MOST_PANELS {
        groupings.sort_by_key(|grouping| std::cmp::Reverse(grouping.groups.len()));
    }
    let (rows, columns, others) = (groupings[0], groupings[1], &groupings[2..]);
    let [row_groups, column_groups] =
        [(rows, MOST_ROWS), (columns, MOST_COLUMNS)].map(|(grouping, most)| {
            words::spread_over(grouping.groups.len(), most).collect::<Vec<_>>()
        });

    // Each panel's combinations are kept by their row and column, under the other settings' groups.
    let mut panels: BTreeMap<Vec<usize>, HashMap<[usize; 2], &Summary>> = BTreeMap::new();
    for (index, summary) in report.summaries.iter().enumerate() {
        let key = others.iter().map(|grouping| grouping.group_of[index]).collect();
        let place = [rows.group_of[index], columns.group_of[index]];
        panels.entry(key).or_default().insert(place, summary);
    }
    let panels: Vec<_> = panels.into_iter().collect();
    let painter = Painter::new(report, quantity, &samples);
    let panel = |index: usize| {
        let (key, summaries) = &panels[index];
        let title = others.iter().zip(key).map(|(grouping, &group)| grouping.label(group));
        let places = row_groups
            .iter()
            .flat_map(|&row| column_groups.iter().map(move |&column| [row, column]));
        let cells =
            places.map(|place| summaries.get(&place).and_then(|summary| painter.cell(summary)));
        (
            capitalise(&title.collect::<Vec<_>>().join(", ")),
            cells.map(Option::unwrap_or_default).collect(),
        )
    };
    let labels = |grouping: &Grouping, groups: &[usize]| {
        groups.iter().map(|&group| grouping.groups[group].label.clone()).collect()
    };
    let map = HeatMap {
        row_title: rows.noun.clone(),
        column_title: columns.noun.clone(),
        rows: labels(rows, &row_groups),
        columns: labels(columns, &column_groups),
        panels: words::spread_over(panels.len(), MOST_PANELS).map(panel).collect(),
    };
    let (drawn, count) =
        (map.rows.len() * map.columns.len() * map.panels.len(), report.summaries.len());
    let mut subtitle = match quantity {
        Quantity::Extinction => "The colour shows which species died out most often, and its strength how often any did. \
             A * means that in some runs it was another.",
        _ => "A stronger colour is a higher value, on one scale for the whole figure.",
    }
    .to_owned();
    subtitle += &format!(" {}", quantity.caption(report.plan, &Sample::total(&samples)));
    if samples.iter().any(Sample::falls_short) {
        subtitle +=
            &format!(" A grey cell has no value, since {}.", too_many_short(report, quantity));
    }
    if drawn < count {
        subtitle += &format!(
            " An even spread of {} of the {} combinations is shown.",
            with_commas(drawn as u64),
            with_commas(count as u64)
        );
    }
    let title = format!("{}, by {} and {}", quantity.title(), rows.title(), columns.title());
    Some(
        Sheet::new(Sheet::FULL_WIDTH, &title, &subtitle)
            .with_legend(&painter.legend(report))
            .with_heat_map(&map),
    )
}

/// Gives each combination its colour and its words.
struct Painter<'a> {
    quantity: &'a Quantity,
    endings: Vec<Ending>,
    /// The value that gets the strongest colour. Zero gets the palest.
    highest: f64,
}

impl<'a> Painter<'a> {
    fn new(report: &Report, quantity: &'a Quantity, samples: &[Sample]) -> Self {
        let comparable = samples.iter().filter(|sample| sample.is_comparable());
        let values = comparable.filter_map(|sample| sample.values.mean());
        let highest =
            if quantity.is_share() { 100.0 } else { extent(values)[1].max(f64::MIN_POSITIVE) };
        Self { quantity, endings: report.losses.clone(), highest }
    }

    fn commonest_loss(&self, summary: &Summary) -> Option<&Ending> {
        let has_loss = *self.quantity == Quantity::Extinction && summary.losses().runs() > 0;
        self.endings
            .iter()
            .filter(|_| has_loss)
            .min_by_key(|ending| std::cmp::Reverse(summary.losses_by(ending)))
    }

    fn cell(&self, summary: &Summary) -> Option<HeatCell> {
        let sample = self.quantity.sample(summary);
        if sample.falls_short() {
            return Some(HeatCell { colour: Some(GREY), lines: vec!["-".to_owned()] });
        }
        let value = self.quantity.estimate(&sample)?.value;
        let bound = if sample.censored_runs > 0 { "≥ " } else { "" };
        let loss = self.commonest_loss(summary);
        let strongest = loss.map_or(self.quantity.colour(), Ending::colour);
        let colour = PALEST.towards(strongest, (value / self.highest) as f32);
        let who = loss.map(|ending| {
            let is_mixed = summary.losses_by(ending) < summary.losses().runs();
            ending.who().trim_end_matches(" species").to_owned() + if is_mixed { "*" } else { "" }
        });
        Some(HeatCell {
            colour: Some(colour),
            lines: [bound.to_owned() + &self.quantity.value_in_words(value)]
                .into_iter()
                .chain(who)
                .collect(),
        })
    }

    fn legend(&self, report: &Report) -> Vec<(String, Rgb)> {
        if *self.quantity != Quantity::Extinction {
            let labels = [0.0, self.highest].map(|value| self.quantity.value_in_words(value));
            return labels.into_iter().zip([PALEST, self.quantity.colour()]).collect();
        }
        let is_seen = |ending: &&Ending| {
            report.summaries.iter().any(|summary| self.commonest_loss(summary) == Some(*ending))
        };
        self.endings
            .iter()
            .filter(is_seen)
            .map(|ending| (format!("{} died out", ending.who()), ending.colour()))
            .collect()
    }
}
