//! A sweep's folder, which belongs to one plan and one shard of it.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::journal::Entries;
use super::plan_file;
use super::shard::Shard;
use crate::store::{cannot_write, prepare_folder, sync, write_whole};
use crate::sweep::plan::{Design, Plan};
use crate::text::display_path;

const PLAN_FILE: &str = "sweep.json";
pub const JOURNAL_FILE: &str = "sweep.journal";
/// The journal itself is not locked, since on Windows nobody else can read a locked file.
const LOCK_FILE: &str = ".sweep.lock";

/// The names of the files that are made from the journal.
pub fn report_files(plan: &Plan) -> impl Iterator<Item = &'static str> {
    let series = plan.series_step.map(|_| "series.csv");
    ["runs.csv", "summary.csv", "report.html"].into_iter().chain(series)
}

/// Reads the folder's plan. It is `None` if the folder holds no sweep.
pub fn stored_plan(folder: &Path) -> Result<Option<(Plan, Shard)>> {
    let path = folder.join(PLAN_FILE);
    let read = || -> Result<_> {
        let bytes = match fs::read(&path) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(None);
            }
            bytes => bytes?,
        };
        plan_file::read(&bytes).map(Some)
    };
    read().with_context(|| format!("cannot read {}", display_path(&path)))
}

/// Fails if writing this plan's files in the folder would replace anything else. It returns the plan
/// and the shard that are there already, which may have fewer runs.
pub fn check_vacancy(folder: &Path, plan: &Plan) -> Result<Option<(Plan, Shard)>> {
    let advice = "It is left as it was; choose another folder with --output";
    let stored = stored_plan(folder)?;
    let mut ours = HashSet::new();
    if let Some((stored, _)) = &stored {
        let more_runs = (stored.runs > plan.runs).then_some("a larger --runs");
        if let Some(difference) = plan.difference(stored).or(more_runs) {
            bail!(
                "{} holds a different sweep, with {difference}: `{}`. {advice}",
                display_path(folder),
                stored.command
            );
        }
        ours.extend(made_files(stored));
    }
    if let Some(name) =
        made_files(plan).find(|name| !ours.contains(name) && folder.join(name).exists())
    {
        bail!(
            "{} already has a {name} that is not from this sweep. {advice}",
            display_path(folder)
        );
    }
    Ok(stored)
}

fn made_files(plan: &Plan) -> impl Iterator<Item = String> {
    report_files(plan).map(String::from).chain(plan.copied_files())
}

/// Writes the plan, and the copies of the user's files that its command names. Maps and saved worlds
/// are taken from the copies in `shard_folder` if there is one, and otherwise from the user's files.
pub fn store_plan(
    folder: &Path,
    plan: &Plan,
    shard: Shard,
    shard_folder: Option<&Path>,
) -> Result<()> {
    write_whole(&folder.join(PLAN_FILE), |out| plan_file::write(out, plan, shard))?;
    for (index, text) in plan.model_files.iter().enumerate() {
        write_whole(&folder.join(Plan::model_file_name(index)), |out| {
            Ok(out.write_all(text.as_bytes())?)
        })?;
    }
    for (file, name) in plan.start_files.iter().zip(plan.start_file_names()) {
        let source =
            shard_folder.map_or_else(|| file.path.clone().into(), |shard| shard.join(&name));
        // A report needs only the plan and the journal, and may have been given no more.
        if shard_folder.is_none() || source.exists() {
            write_whole(&folder.join(name), |out| {
                let mut input = File::open(&source)
                    .with_context(|| format!("cannot read {}", display_path(&source)))?;
                Ok(io::copy(&mut input, out).map(drop)?)
            })?;
        }
    }
    plan.design.map_or(Ok(()), |design| {
        write_whole(&folder.join(Plan::DESIGN_FILE), |out| write_design(out, plan, design))
    })
}

/// Writes the values that were used, with each file's path replaced by its copy's name.
fn write_design(out: &mut dyn Write, plan: &Plan, design: Design) -> Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    let columns: Vec<Vec<String>> =
        (0..design.columns).map(|setting| plan.values_in_folder(setting)).collect();
    csv.write_record(&plan.varied[..design.columns])?;
    for combination in (0..plan.combinations.len()).step_by(plan.combinations.len() / design.rows) {
        csv.write_record(columns.iter().map(|values| &values[combination]))?;
    }
    Ok(csv.flush()?)
}

/// A folder that this program alone is running a sweep in.
pub struct Folder {
    /// The journal is open at the end of its last valid entry.
    journal: File,
    /// The header that the journal needs before its next record, if any.
    missing_header: Vec<u8>,
    _lock: File,
    path: PathBuf,
    is_new_plan: bool,
    is_new_folder: bool,
    pub shard: Shard,
    pub finished_runs: u64,
    /// Whether the journal had a damaged entry after those runs.
    pub was_damaged: bool,
}

impl Folder {
    pub fn open(folder: &Path, plan: &Plan, wanted: Shard) -> Result<Self> {
        // This gives the folder's shard, and whether the stored plan must be written again.
        let check = || -> Result<Option<(Shard, bool)>> {
            let Some((stored, shard)) = check_vacancy(folder, plan)? else { return Ok(None) };
            ensure!(
                (shard.number, shard.count) == (wanted.number, wanted.count),
                "{} holds shard {shard} of this sweep, not {wanted}; give each shard its own --output",
                display_path(folder)
            );
            // The report gives this plan's command, so the folder must have the copies that it names.
            let is_outdated = stored.has_older_format
                || stored.runs < plan.runs
                || (&stored.command, &stored.model_files, &stored.start_files)
                    != (&plan.command, &plan.model_files, &plan.start_files)
                || plan.copied_files().any(|name| !folder.join(name).exists());
            Ok(Some((shard.grown(&stored, plan), is_outdated)))
        };
        if !folder.join(LOCK_FILE).exists() {
            // A folder that is refused must not gain a lock file.
            check()?;
        }
        let is_new_folder = !folder.exists();
        prepare_folder(folder)?;
        let open = |path: &Path| {
            let file =
                File::options().read(true).write(true).create(true).truncate(false).open(path);
            file.with_context(|| cannot_write(path))
        };
        let lock = open(&folder.join(LOCK_FILE))?;
        // Some network file systems have no locks. The sweep goes on without one there.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!("another sweep is running in {}", display_path(folder));
        }
        // Only a check under the lock is sure to see a sweep that has just started.
        let stored = check()?;
        let (is_new_plan, (shard, is_outdated)) =
            (stored.is_none(), stored.unwrap_or((wanted, true)));
        let path = folder.join(JOURNAL_FILE);
        let mut journal = open(&path)?;
        ensure!(
            !is_new_plan || journal.metadata()?.len() == 0,
            "{} has lost its {PLAN_FILE}; choose another folder with --output",
            display_path(folder)
        );
        if is_outdated {
            store_plan(folder, plan, shard, None)?;
        }
        let (mut entries, mut finished_runs) = (Entries::new(&journal), 0);
        for run in shard.runs(plan) {
            let entry = entries.read_next(plan, |found| found == run);
            if entry.with_context(|| format!("cannot read {}", display_path(&path)))?.is_none() {
                break;
            }
            finished_runs += 1;
        }
        let (end, was_damaged) = (entries.bytes, entries.is_damaged);
        let missing_header = entries.missing_header(plan);
        journal
            .set_len(end)
            .and_then(|()| journal.seek(SeekFrom::Start(end)))
            .with_context(|| cannot_write(&path))?;
        let path = folder.to_owned();
        Ok(Self {
            journal,
            missing_header,
            _lock: lock,
            path,
            is_new_plan,
            is_new_folder,
            shard,
            finished_runs,
            was_damaged,
        })
    }

    /// After a failure before the first result, removes what was made, so that another sweep can run here.
    pub fn remove_if_unused(self, plan: &Plan) {
        let Self { path, is_new_plan: true, is_new_folder, finished_runs: 0, .. } = self else {
            return;
        };
        let sweep_files = [PLAN_FILE, JOURNAL_FILE, LOCK_FILE].map(String::from);
        for name in sweep_files.into_iter().chain(plan.copied_files()) {
            let _ = fs::remove_file(path.join(name));
        }
        if is_new_folder {
            let _ = fs::remove_dir(path);
        }
    }

    /// Waits until the journal is on the disk, so that no report outlives the runs in it.
    pub fn sync(&self) -> Result<()> {
        sync(&self.journal).with_context(|| cannot_write(&self.path.join(JOURNAL_FILE)))
    }

    /// Adds the entries that bring the journal up to `finished_runs`.
    pub(super) fn append(&mut self, entries: &[u8], finished_runs: u64) -> Result<()> {
        let header =
            if entries.is_empty() { Vec::new() } else { std::mem::take(&mut self.missing_header) };
        [&header[..], entries].iter().try_for_each(|bytes| self.journal.write_all(bytes)).context(
            "cannot write the sweep's journal; make room, and the same command will go on",
        )?;
        self.finished_runs = finished_runs;
        Ok(())
    }
}
