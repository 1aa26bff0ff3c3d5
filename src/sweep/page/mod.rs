//! `report.html`: one page, with no script and nothing to fetch. `page.html` is its template.

mod by_setting;
mod comparisons;
mod heat_maps;
mod measures_over_time;
mod odd;
mod over_time;
mod sections;

use anyhow::Result;
use serde::Serialize;
use tinytemplate::TinyTemplate;

use super::plan::StartFile;
use super::quantity::Quantity;
use super::report::Report;
use super::summary::Summary;
use super::words;
use crate::model::Model;
use crate::text::{html_text, listed, pluralise, with_commas};

const MOST_TABLE_ROWS: usize = 500;
const MOST_LAND_CELLS_SHOWN: u64 = 10_000;
const MOST_FILES_NAMED: usize = 8;

/// The template shows every field as text, unless it says otherwise.
#[derive(Serialize)]
struct Page<'a> {
    style: &'static str,
    title: String,
    sentences: Vec<String>,
    overview: String,
    warnings: Vec<String>,
    sections: Vec<sections::Section>,
    /// The first row is the header.
    table: Vec<Vec<TableCell>>,
    survival_comparison: Option<String>,
    is_table_long: bool,
    is_table_cut: bool,
    has_early_stops: bool,
    descriptions: Vec<odd::Description>,
    model_files: Vec<ModelFile>,
    turns: String,
    burn_in: String,
    is_comparison: bool,
    has_measures: bool,
    has_ranking: bool,
    is_sampled: bool,
    command: &'a str,
    /// The files in the sweep's folder that the command names.
    copied_files: String,
    /// Whether the command names maps, lands or saved worlds that the folder has no copy of.
    has_outside_files: bool,
    version: &'static str,
}

#[derive(Serialize)]
struct TableCell {
    text: String,
    /// A result's interval or count goes on a line of its own.
    brackets: String,
}

#[derive(Serialize)]
struct ModelFile {
    name: String,
    lines: Vec<String>,
}

pub fn html(report: &Report) -> Result<String> {
    let (plan, count) = (report.plan, report.summaries.len());
    let page = Page {
        style: include_str!("style.css"),
        title: title(report),
        sentences: report.sentences(),
        overview: overview(report),
        warnings: report.warnings(),
        sections: sections::all(report)?,
        table: table(report),
        survival_comparison: report.survival_comparison(),
        is_table_long: count > super::findings::MOST_LISTED,
        is_table_cut: count > MOST_TABLE_ROWS,
        has_early_stops: report.total(Summary::stopped_early) > 0,
        descriptions: odd::descriptions(report),
        model_files: model_files(report),
        turns: with_commas(plan.turns),
        burn_in: with_commas(plan.burn_in),
        is_comparison: count > 1,
        has_measures: !plan.measures.is_empty(),
        has_ranking: report.findings.iter().any(|finding| !finding.ranking.is_empty()),
        is_sampled: !report.groupings.is_crossed,
        command: &plan.command,
        copied_files: copied_files(report),
        has_outside_files: plan.start_files.is_empty()
            && plan.combinations.iter().any(|combination| {
                StartFile::FLAGS.iter().any(|flag| combination.start.contains(&format!("{flag} ")))
            }),
        version: env!("CARGO_PKG_VERSION"),
    };
    let mut templates = TinyTemplate::new();
    templates.set_default_formatter(&|value, out| {
        out.push_str(&html_text(value.as_str().unwrap_or_default()));
        Ok(())
    });
    templates.add_template("page", include_str!("page.html"))?;
    templates.add_template("figure", include_str!("figure.html"))?;
    Ok(templates.render("page", &page)?)
}

fn copied_files(report: &Report) -> String {
    let mut names: Vec<String> = report.plan.copied_files().collect();
    let more = names.drain(names.len().min(MOST_FILES_NAMED)..).count() as u64;
    names.extend((more > 0).then(|| pluralise(more, "more file")));
    listed(&names, "and")
}

fn title(report: &Report) -> String {
    let mut titles = report.plan.combinations.iter().map(|combination| &combination.model.title);
    let first =
        titles.next().filter(|&first| !first.is_empty() && titles.all(|title| title == first));
    let names = || {
        let plurals: Vec<String> =
            report.plan.series().iter().map(|series| series.plural.to_lowercase()).collect();
        crate::text::capitalise(&listed(&plurals, "and"))
    };
    first.cloned().unwrap_or_else(names) + ": a sweep"
}

fn overview(report: &Report) -> String {
    let plan = report.plan;
    let runs =
        format!("{} of up to {}", pluralise(report.runs(), "run"), pluralise(plan.turns, "turn"));
    let nouns: Vec<String> =
        (0..plan.varied.len()).map(|setting| words::setting_noun(plan, setting)).collect();
    if nouns.is_empty() {
        return format!("This report is from {runs}.");
    }
    let combinations = pluralise(plan.combinations.len() as u64, "combination");
    format!("This report is from {runs}, over {combinations} of {}.", listed(&nouns, "and"))
}

fn table(report: &Report) -> Vec<Vec<TableCell>> {
    let summaries = &report.summaries[..report.summaries.len().min(MOST_TABLE_ROWS)];
    let mut rows = words::summary_table(report.plan, summaries);
    let means = [Quantity::abundances(report.plan), Quantity::measures(report.plan)].concat();
    let heading = |quantity: &Quantity| match quantity {
        Quantity::Count(series) => format!("mean {}", series.plural.to_lowercase()),
        Quantity::Density(series) => format!("{} per 100 cells", series.plural.to_lowercase()),
        _ => quantity.title().to_lowercase(),
    };
    let has_early_stops = report.total(Summary::stopped_early) > 0;
    rows[0].push("lag".to_owned());
    rows[0].extend(has_early_stops.then(|| "stopped early".to_owned()));
    rows[0].extend(means.iter().map(heading));
    rows[0].extend(report.losses.iter().map(|ending| format!("{} died out", ending.who())));
    for (row, summary) in rows[1..].iter_mut().zip(summaries) {
        row.push(summary.cycle().map_or("-".to_owned(), |[_, lag]| format!("{lag:.1}")));
        row.extend(has_early_stops.then(|| with_commas(summary.stopped_early())));
        row.extend(
            means.iter().map(|quantity| quantity.estimate_in_words(&quantity.sample(summary))),
        );
        row.extend(report.losses.iter().map(|ending| with_commas(summary.losses_by(ending))));
    }
    let cell = |(column, mut text): (usize, String)| {
        let start = text.find('(').filter(|_| column >= report.plan.varied.len());
        TableCell { brackets: text.split_off(start.unwrap_or(text.len())), text }
    };
    rows.into_iter().map(|row| row.into_iter().enumerate().map(cell).collect()).collect()
}

/// The user's model files, or else the first combination written as one.
fn model_files(report: &Report) -> Vec<ModelFile> {
    let file = |name: String, text: &str| ModelFile {
        name,
        lines: text.lines().map(|line| line.replace('\t', "    ")).collect(),
    };
    let plan = report.plan;
    if plan.model_files.is_empty() {
        let whose = if plan.combinations.len() > 1 { "The first combination" } else { "The model" };
        let first = &plan.combinations[0];
        let mut model = Model::clone(&first.model);
        let large_land = model.land.take_if(|land| land.size.cells() > MOST_LAND_CELLS_SHOWN);
        let lack = match (first.start_checksum, large_land) {
            (Some(_), Some(_)) => ", without its starting grid or its land",
            (Some(_), None) => ", without its starting grid",
            (None, Some(_)) => ", without its land",
            (None, None) => "",
        };
        return vec![file(format!("{whose} as a model file{lack}"), &model.to_toml())];
    }
    let name = |index| {
        format!("{}, before the command changes its settings", super::Plan::model_file_name(index))
    };
    plan.model_files.iter().enumerate().map(|(index, text)| file(name(index), text)).collect()
}
