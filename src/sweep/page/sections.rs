//! Chooses the figures that suit a sweep's shape, and puts first those that show a difference.

use anyhow::Result;
use serde::Serialize;

use super::{by_setting, comparisons, heat_maps, measures_over_time, over_time};
use crate::plot::sheet::Sheet;
use crate::sweep::findings::MOST_LISTED;
use crate::sweep::quantity::Quantity;
use crate::sweep::report::Report;
use crate::sweep::sample::Sample;
use crate::sweep::words;
use crate::text::{capitalise, with_commas};

/// The most combinations that get charts of their own.
const MOST_FOLDS: usize = 48;
/// Up to this many values of one setting are shown as rows, even if they are numbers.
const MOST_ROWS_OF_NUMBERS: usize = 8;

#[derive(Default, Serialize)]
pub struct Section {
    heading: &'static str,
    paragraphs: Vec<String>,
    figures: Vec<PageFigure>,
    folds: Vec<Fold>,
}

/// Figures that are hidden until their label is clicked.
#[derive(Serialize)]
struct Fold {
    label: String,
    figures: Vec<PageFigure>,
}

#[derive(Serialize)]
struct PageFigure {
    svg: String,
    /// The same picture as a `data:` address, so that it can be saved with no script.
    link: String,
    file_name: String,
    is_half_width: bool,
}

impl From<Sheet> for PageFigure {
    fn from(sheet: Sheet) -> Self {
        let (svg, mut link) = (sheet.to_svg(), "data:image/svg+xml;charset=utf-8,".to_owned());
        for byte in svg.bytes() {
            match byte {
                // Double quotes occur only round attributes, and single ones need no escaping.
                b'"' => link.push('\''),
                b'\n' => link.push(' '),
                b'%' | b'#' | b'<' | b'>' | b'&' | b'?' | 0x7f.. => link += &format!("%{byte:02X}"),
                _ => link.push(byte.into()),
            }
        }
        let title = sheet.title().to_lowercase();
        let words: Vec<&str> =
            title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let file_name = words.join("-").chars().take(100).collect::<String>() + ".svg";
        Self { svg, link, file_name, is_half_width: sheet.is_half_width() }
    }
}

fn page_figures(sheets: impl IntoIterator<Item = Sheet>) -> Vec<PageFigure> {
    sheets.into_iter().map(PageFigure::from).collect()
}

pub fn all(report: &Report) -> Result<Vec<Section>> {
    // The sections follow the opening sentences, and so do the figures within each.
    let mut quantities: Vec<&Quantity> =
        report.findings.iter().map(|finding| &finding.quantity).collect();
    let differences = report.differences();
    let place = |quantity: &Quantity| {
        let place = differences.iter().position(|(finding, _)| finding.quantity == *quantity);
        place.unwrap_or(usize::MAX)
    };
    quantities.sort_by_key(|quantity| place(quantity));
    let (survival, means): (Vec<&Quantity>, Vec<&Quantity>) =
        quantities.iter().partition(|quantity| quantity.is_of_survival());
    let (abundances, measures): (Vec<&Quantity>, Vec<&Quantity>) =
        means.iter().partition(|quantity| quantity.series().is_some());
    let mut results = [
        (&survival, extinction(report, &survival)?),
        (&abundances, abundance(report, &abundances)?),
        (&measures, compared_in_section(report, "What was measured", &measures)?),
    ];
    results
        .sort_by_key(|(quantities, _)| quantities.first().map_or(usize::MAX, |first| place(first)));
    let results = results.map(|(_, section)| section);
    let sections = [ranking(report)].into_iter().chain(results).chain([populations(report)?]);
    Ok(sections
        .filter(|section| !(section.figures.is_empty() && section.folds.is_empty()))
        .collect())
}

/// A short list of combinations is shown whole, and needs no view of each setting by itself.
fn is_shown_by_setting(report: &Report) -> bool {
    let (count, is_design) = (report.summaries.len(), report.plan.design.is_some());
    count > MOST_LISTED
        || (is_design && count > 3 && report.groupings.all.len() > 1)
        || is_one_range(report)
}

fn is_one_range(report: &Report) -> bool {
    matches!(&report.groupings.all[..], [only] if only.numbers.is_some() && only.groups.len() > MOST_ROWS_OF_NUMBERS)
}

fn ranking(report: &Report) -> Section {
    let ranked = report.findings.iter().filter(|finding| {
        !finding.ranking.is_empty() && finding.difference().is_some() && is_shown_by_setting(report)
    });
    Section {
        heading: "Which settings matter most",
        paragraphs: vec![
            "The longer its bar, the more of the differences in that outcome a setting explains by \
             itself. The rest comes from settings acting together, and from chance."
                .to_owned(),
        ],
        figures: page_figures(ranked.map(|finding| comparisons::ranking(report, finding))),
        ..Section::default()
    }
}

/// The figures that compare the combinations by one quantity.
fn compared(report: &Report, quantity: &Quantity) -> Result<Vec<Sheet>> {
    let mut sheets = Vec::new();
    let samples = quantity.samples(&report.summaries);
    let is_line_enough = is_one_range(report) && !samples.iter().any(Sample::falls_short);
    if samples.len() <= MOST_LISTED && !is_line_enough {
        sheets.push(comparisons::each_combination(report, quantity));
    }
    sheets.extend(heat_maps::of_grid(report, quantity));
    if is_shown_by_setting(report) {
        sheets.extend(by_setting::figures(report, quantity)?);
    }
    Ok(sheets)
}

fn compared_in_section(
    report: &Report,
    heading: &'static str,
    quantities: &[&Quantity],
) -> Result<Section> {
    let mut figures = Vec::new();
    for quantity in quantities {
        figures.extend(page_figures(compared(report, quantity)?));
        figures.extend(page_figures(measures_over_time::figure(report, quantity).transpose()?));
    }
    Ok(Section { heading, figures, ..Section::default() })
}

fn abundance(report: &Report, quantities: &[&Quantity]) -> Result<Section> {
    let heading = "How many there were";
    if report.summaries.len() > 1 || quantities.is_empty() {
        return compared_in_section(report, heading, quantities);
    }
    let figures = page_figures([comparisons::each_series(report, quantities)]);
    Ok(Section { heading, figures, ..Section::default() })
}

fn extinction(report: &Report, quantities: &[&Quantity]) -> Result<Section> {
    let count = report.summaries.len();
    let differs =
        |quantity| report.differences().iter().any(|(finding, _)| finding.quantity == quantity);
    // Survival curves, or a heat map of shares that differ, say as much as the mean lifetimes.
    let has_lifetimes = count > over_time::MOST_CURVES
        && !(report.groupings.is_crossed && differs(Quantity::Extinction));
    let mut sheets = Vec::new();
    for quantity in quantities.iter().filter(|quantity| has_lifetimes || quantity.is_share()) {
        match count {
            1 => sheets.push(comparisons::each_ending(report)),
            _ => sheets.extend(compared(report, quantity)?),
        }
    }
    if !quantities.is_empty() {
        sheets.push(over_time::survival_of_several(report)?);
    }
    Ok(Section {
        heading: "Which species died out, and when",
        figures: page_figures(sheets),
        ..Section::default()
    })
}

fn populations(report: &Report) -> Result<Section> {
    let (plan, count) = (report.plan, report.summaries.len());
    let mut section = Section { heading: "Populations over time", ..Section::default() };
    let traced: Vec<usize> = (0..count)
        .filter(|&index| plan.is_traced(index) && report.summaries[index].runs > 0)
        .collect();
    if traced.is_empty() {
        return Ok(section);
    }
    if count == 1 {
        section.figures = page_figures(over_time::populations_of_each(report, &traced)?);
        return Ok(section);
    }
    if count <= over_time::MOST_CURVES {
        section.figures = page_figures(over_time::populations_compared(report)?);
    }
    let most = if plan.design.is_some() { MOST_LISTED } else { MOST_FOLDS };
    let chosen: Vec<usize> =
        words::spread_over(traced.len(), most).map(|place| traced[place]).collect();
    section.paragraphs.push(match chosen.len() {
        some if some < count => format!(
            "Click a combination for its own charts, which share their axes. An even spread of {some} of the {} have them.",
            with_commas(count as u64)
        ),
        _ => "Click a combination below for its own charts, which share their axes.".to_owned(),
    });
    let has_survival_charts = count > over_time::MOST_CURVES
        && report.findings.iter().any(|finding| finding.quantity == Quantity::Extinction);
    let horizon = over_time::last_turn(&report.summaries);
    for (&index, populations) in chosen.iter().zip(over_time::populations_of_each(report, &chosen)?)
    {
        let survival = has_survival_charts
            .then(|| over_time::survival_of_one(report, index, horizon))
            .transpose()?;
        let figures = page_figures([populations].into_iter().chain(survival));
        section.folds.push(Fold { label: capitalise(&words::label(plan, index, ", ")), figures });
    }
    Ok(section)
}
