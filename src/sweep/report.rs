//! From journals to the three files that users read.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use unicode_width::UnicodeWidthStr;

use super::folder::{JOURNAL_FILE, check_vacancy, store_plan};
use super::journal::Entries;
use super::summary::Summary;
use super::{Plan, Shard, page, stored_plan, tables};
use crate::stats::log_rank;
use crate::store::{prepare_folder, write_whole};
use crate::text::{decimal, grouped, printable, shown};

pub const REPORT_FILES: [&str; 3] = ["runs.csv", "summary.csv", "report.html"];

pub struct Report {
    pub(super) plan: Plan,
    pub(super) summaries: Vec<Summary>,
    /// The log-rank test, in words.
    pub(super) comparison: Option<String>,
    pub files: [PathBuf; 3],
}

impl Report {
    pub fn runs(&self) -> u64 {
        self.summaries.iter().map(Summary::runs).sum()
    }

    /// Says so, if some of the plan's runs are not in the report.
    pub fn shortfall(&self) -> Option<String> {
        let (runs, planned) = (self.runs(), self.plan.total_runs());
        (runs < planned).then(|| {
            format!(
                "This report has only {} of the sweep's {} runs.",
                grouped(runs),
                grouped(planned)
            )
        })
    }

    pub fn as_text(&self) -> String {
        let rows = tables::for_people(&self.plan, &self.summaries);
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
        lines.push(format!(
            "\nBrackets hold 95% intervals. The sweep's seed is {}.",
            self.plan.seed
        ));
        lines.extend(self.comparison.clone().into_iter().chain(self.shortfall()));
        lines.join("\n") + "\n"
    }
}

/// Reports on sweep folders, after checking that they are the shards of one sweep.
pub fn join(folders: &[PathBuf], output: &Path, allow_missing: bool) -> Result<Report> {
    let mut first: Option<(&Path, Plan, u64)> = None;
    let mut shards = BTreeMap::new();
    for folder in folders {
        let stored = stored_plan(folder)?.filter(|_| folder.join(JOURNAL_FILE).exists());
        let (plan, shard) = stored.with_context(|| {
            format!("{} is not a folder that `greenfly sweep` has run in", shown(folder))
        })?;
        let (first, ours, count) = first.get_or_insert_with(|| (folder, plan.clone(), shard.count));
        if let Some(difference) =
            ours.difference(&plan).or((*count != shard.count).then_some("another number of shards"))
        {
            bail!(
                "{} (shard {shard}) is from a different sweep than {}: it has {difference}",
                shown(folder),
                shown(first)
            );
        }
        if let Some((other, _)) = shards.insert(shard.number, (folder.as_path(), plan.command)) {
            bail!("shard {shard} is given twice: as {} and as {}", shown(other), shown(folder));
        }
    }
    let (_, mut plan, count) = first.context("no folder was named")?;
    let mut missing = (1..=count)
        .filter(|number| !shards.contains_key(number))
        .map(|number| Shard { number, count }.to_string());
    let named = missing.by_ref().take(20).collect::<Vec<_>>().join(", ");
    let more = if missing.next().is_some() { " and more" } else { "" };
    ensure!(
        allow_missing || named.is_empty(),
        "missing shards: {named}{more}; name their folders too, or use --partial to report without them"
    );
    if let Some((_, (_, command))) = shards.first_key_value() {
        plan.command.clone_from(command);
    }
    let is_new = check_vacancy(output, &plan)?.is_none();
    prepare_folder(output)?;
    if is_new {
        // Marks the folder, so that only this sweep's report may replace this one.
        store_plan(output, &plan, Shard::WHOLE)?;
    }
    write_report(
        plan,
        shards.into_iter().map(|(number, (folder, _))| (Shard { number, count }, folder)),
        output,
    )
}

pub fn write_report<'a>(
    plan: Plan,
    shards: impl IntoIterator<Item = (Shard, &'a Path)>,
    output: &Path,
) -> Result<Report> {
    let (mut journals, mut count) = (BTreeMap::new(), 1);
    for (shard, folder) in shards {
        journals.insert(
            shard.number,
            Entries::new(Reopened { path: folder.join(JOURNAL_FILE), offset: 0 }),
        );
        count = shard.count;
    }
    let files = REPORT_FILES.map(|name| output.join(name));
    let mut summaries = vec![Summary::default(); plan.combinations.len()];
    write_whole(&files[0], |out| {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(tables::runs_header())?;
        for run in 0..plan.total_runs() {
            let number = Shard::number_for(&plan, run, count);
            let Some(journal) = journals.get_mut(&number) else { continue };
            if let Some(result) = journal
                .take(run)
                .with_context(|| format!("cannot read the journal of shard {number}"))?
            {
                csv.write_record(tables::runs_row(&plan, &result))?;
                summaries[plan.place_of(run).1].add(result);
            } else if journals.remove(&number).is_some() && journals.is_empty() {
                break;
            }
        }
        Ok(csv.flush()?)
    })?;
    write_whole(&files[1], |out| {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(tables::summary_header())?;
        for (combination, summary) in plan.combinations.iter().zip(&summaries) {
            csv.write_record(tables::summary_row(combination, summary))?;
        }
        Ok(csv.flush()?)
    })?;
    let report = Report { comparison: comparison(&summaries), plan, summaries, files };
    write_whole(&report.files[2], |out: &mut dyn Write| {
        Ok(out.write_all(page::html(&report)?.as_bytes())?)
    })?;
    Ok(report)
}

fn comparison(summaries: &[Summary]) -> Option<String> {
    let test = log_rank(&summaries.iter().map(|summary| &summary.lifetimes).collect::<Vec<_>>())?;
    let verdict = if test.p < 0.05 {
        "Survival differs between the combinations"
    } else {
        "These runs show no difference in survival"
    };
    Some(format!(
        "{verdict} ({}log-rank test: chi-square {:.1}, df {}, p {}).",
        if test.is_approximate { "approximate " } else { "" },
        test.chi_square,
        test.degrees_of_freedom,
        if test.p < 0.0001 { "< 0.0001".to_owned() } else { format!("= {}", decimal(test.p, 2)) },
    ))
}

/// A file opened afresh for each read: there may be more shards than files can be open at once.
struct Reopened {
    path: PathBuf,
    offset: u64,
}

impl std::io::Read for Reopened {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let mut file = File::open(&self.path)?;
        std::io::Seek::seek(&mut file, std::io::SeekFrom::Start(self.offset))?;
        file.read(buffer).inspect(|&length| self.offset += length as u64)
    }
}
