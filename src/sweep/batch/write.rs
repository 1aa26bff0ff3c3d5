//! Turns journals into the files that users read.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::folder::{JOURNAL_FILE, check_vacancy, report_files, store_plan, stored_plan};
use super::merge::Journals;
use super::shard::Shard;
use crate::machine::signals::StopFlag;
use crate::store::{Draft, cannot_write, prepare_folder};
use crate::sweep::columns::Columns;
use crate::sweep::page;
use crate::sweep::plan::Plan;
use crate::sweep::report::Report;
use crate::sweep::series::SeriesWriter;
use crate::sweep::summary::Summary;
use crate::text::{display_path, pluralise, with_commas};

const MOST_SHARDS_NAMED: usize = 20;

/// A report was not written, because it would have replaced a fuller one.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct FullerReport(String);

pub struct WrittenReport {
    /// What the sweep found, for the terminal.
    pub text: String,
    /// A sentence for each journal that is damaged or short of runs.
    pub faults: Vec<String>,
    pub files: Vec<PathBuf>,
}

/// Reports on sweep folders, after checking that they are the shards of one sweep.
pub fn join(
    folders: &[PathBuf],
    output: &Path,
    allow_missing: bool,
    stop: &StopFlag,
) -> Result<WrittenReport> {
    let mut first: Option<(&Path, Plan, Shard)> = None;
    let mut shards = BTreeMap::new();
    for folder in folders {
        let (plan, shard) = stored_plan(folder)?.with_context(|| {
            format!("{} is not a folder that `greenfly sweep` has run in", display_path(folder))
        })?;
        ensure!(
            folder.join(JOURNAL_FILE).exists(),
            "{} has no {JOURNAL_FILE}; if it was joined from shards, name the shards' folders",
            display_path(folder)
        );
        if let Some((first_folder, first_plan, first_shard)) = &first {
            check_same_sweep((folder, &plan, shard), (first_folder, first_plan, *first_shard))?;
        }
        if let Some((_, other)) = shards.insert(shard.number, (shard, &**folder)) {
            bail!(
                "shard {shard} is given twice: as {} and as {}",
                display_path(other),
                display_path(folder)
            );
        }
        // Shards can spell one command differently, and the order of the folders must not matter.
        if first.as_ref().is_none_or(|(_, _, first_shard)| shard.number < first_shard.number) {
            first = Some((folder, plan, shard));
        }
    }
    let (first_folder, plan, Shard { count, .. }) = first.context("no folder was named")?;
    let mut missing = (1..=count)
        .filter(|number| !shards.contains_key(number))
        .map(|number| format!("{number}/{count}"));
    let named = missing.by_ref().take(MOST_SHARDS_NAMED).collect::<Vec<_>>().join(", ");
    let more = if missing.next().is_some() { " and more" } else { "" };
    ensure!(
        allow_missing || named.is_empty(),
        "missing shards: {named}{more}; name their folders too, or use --partial to report without them"
    );
    let stored = check_vacancy(output, &plan)?.map(|(stored, _)| stored);
    let earlier = stored.as_ref().map(Plan::total_runs);
    let is_outdated =
        stored.is_some_and(|stored| stored.command != plan.command || stored.runs < plan.runs);
    let has_grown = earlier.is_some_and(|runs| runs < plan.total_runs());
    let has_journal = output.join(JOURNAL_FILE).exists();
    ensure!(
        !(has_grown && has_journal),
        "{} holds this sweep with a smaller --runs. It is left as it was; choose another folder with --output",
        display_path(output)
    );
    prepare_folder(output)?;
    if earlier.is_none() {
        // The plan marks the folder, so that only this sweep's report may replace this one.
        store_plan(output, &plan, Shard::WHOLE, Some(first_folder))?;
    }
    let journals = shards.into_values();
    let complete_runs = earlier.unwrap_or(plan.total_runs());
    let report = write_files(&plan, Journals::open(&plan, journals)?, output, complete_runs, stop)?;
    if is_outdated && !has_journal {
        store_plan(output, &plan, Shard::WHOLE, Some(first_folder))?;
    }
    Ok(report)
}

fn check_same_sweep(
    (folder, plan, shard): (&Path, &Plan, Shard),
    (first_folder, first_plan, first_shard): (&Path, &Plan, Shard),
) -> Result<()> {
    let [folder, first_folder] = [folder, first_folder].map(display_path);
    let other_count = (shard.count != first_shard.count).then_some("another number of shards");
    let other_runs = (plan.runs != first_plan.runs).then_some("another --runs");
    if let Some(difference) = first_plan.difference(plan).or(other_runs).or(other_count) {
        bail!(
            "{folder} (shard {shard}) is from a different sweep than {first_folder}: it has {difference}"
        );
    }
    let [ours, theirs] = [first_shard, shard].map(|shard| shard.first_runs.unwrap_or(plan.runs));
    ensure!(
        shard.is_dealt_like(first_shard, plan),
        "{folder} began with --runs {theirs} and {first_folder} with --runs {ours}, so they share \
         out the runs differently. Run shard {shard} in a new folder with --runs {ours}, and then \
         again with --runs {}",
        plan.runs
    );
    Ok(())
}

/// Reports on the journal of one folder, in that folder.
pub fn write_report(
    plan: &Plan,
    shard: Shard,
    folder: &Path,
    stop: &StopFlag,
) -> Result<WrittenReport> {
    write_files(plan, Journals::open(plan, [(shard, folder)])?, folder, plan.total_runs(), stop)
}

/// An earlier report in `output` is complete if it has `complete_runs` runs.
fn write_files(
    plan: &Plan,
    mut journals: Journals,
    output: &Path,
    complete_runs: u64,
    stop: &StopFlag,
) -> Result<WrittenReport> {
    let files: Vec<PathBuf> = report_files(plan).map(|name| output.join(name)).collect();
    let [runs_file, summary_file, page_file] = [0, 1, 2].map(|index| Draft::new(&files[index]));
    let (mut runs_file, mut summary_file, mut page_file) = (runs_file?, summary_file?, page_file?);
    let mut series_file = files.get(3).map(|path| Draft::new(path)).transpose()?;

    let mut summaries = Summary::for_each_combination(plan);
    let mut write_runs = |runs_out: &mut dyn Write, mut series_out: Option<&mut dyn Write>| {
        let (mut csv, columns) = (csv::Writer::from_writer(runs_out), Columns::of_runs(plan));
        columns.write_header(&mut csv)?;
        let mut series =
            series_out.as_mut().map(|out| SeriesWriter::start(plan, out)).transpose()?;
        while let Some(result) = journals.next_run()? {
            stop.check()?;
            let (_, combination) = plan.place_of(result.run);
            columns
                .write_row(&mut csv, combination, &result)
                .with_context(|| cannot_write(&files[0]))?;
            if let (Some(series), Some(out)) = (&mut series, &mut series_out) {
                series.write_run(out, &result).with_context(|| cannot_write(&files[3]))?;
            }
            summaries[combination].add(plan, result);
        }
        csv.flush().with_context(|| cannot_write(&files[0]))
    };
    runs_file.write(|runs_out| match &mut series_file {
        Some(file) => file.write(|series_out| write_runs(runs_out, Some(series_out))),
        None => write_runs(runs_out, None),
    })?;

    let (report, faults) = (Report::new(plan, summaries), journals.faults());
    if report.runs() < plan.total_runs() {
        let has_journal = output.join(JOURNAL_FILE).exists();
        check_loses_no_runs(
            &files[0],
            report.runs(),
            if has_journal { 0 } else { complete_runs },
            &faults,
        )?;
    }
    summary_file.write(|out| Columns::write_summaries(out, plan, &report.summaries))?;
    page_file.write(|out| Ok(out.write_all(page::html(&report)?.as_bytes())?))?;
    stop.check()?;
    let mut drafts = [runs_file, summary_file, page_file].into_iter().chain(series_file);
    drafts.try_for_each(|draft| draft.publish().map(drop))?;
    Ok(WrittenReport { text: report.as_text(), faults, files })
}

/// A `runs.csv` with at least `protected_runs` runs is never replaced by one with fewer.
fn check_loses_no_runs(
    path: &Path,
    runs: u64,
    protected_runs: u64,
    faults: &[String],
) -> Result<()> {
    let Ok(file) = File::open(path) else { return Ok(()) };
    let earlier =
        csv::Reader::from_reader(file).into_byte_records().map_while(Result::ok).count() as u64;
    if earlier > runs && earlier >= protected_runs {
        let message = format!(
            "{} has {} and a new report would have only {}, so the report there is left as it was. {}",
            display_path(path),
            pluralise(earlier, "run"),
            with_commas(runs),
            faults.join(" ")
        );
        bail!(FullerReport(message.trim_end().to_owned()));
    }
    Ok(())
}
