//! A table from a file, cut to the times that are wanted, and fitted if that is asked for.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::arguments::{Arguments, Theory};
use crate::fit::{self, Fit};
use crate::series::{self, Moment, Table};
use greenfly::machine::OutOfMemory;
use greenfly::plot::figure::extent;
use greenfly::plot::ticks::date_label;
use greenfly::stats::Run;
use greenfly::terminal::exit::tell;
use greenfly::text::{decimal, display_path, pluralise, with_commas};

/// Each fit takes a moment and keeps its curve, so their number has a limit.
const MOST_FITTED_RUNS: usize = 200;

pub struct Input {
    pub path: PathBuf,
    pub table: Table,
    /// With `--fit`, there is one for each run, unless that run could not be fitted.
    pub fits: Vec<Option<Fit>>,
}

impl Input {
    pub fn read(path: PathBuf, arguments: &Arguments) -> Result<Self> {
        if path.is_dir() {
            bail!("{}: it is a folder; name the tables in it", display_path(&path));
        }
        let options = series::Options {
            columns: arguments.columns.clone(),
            decimal_mark: arguments.decimal,
            date_order: arguments.dates,
            sheet: arguments.sheet.clone(),
            ..series::Options::default()
        };
        let read = || {
            let mut table = series::read(File::open(&path)?, &options)?;
            table.notes.iter().for_each(|text| note(&path, text));
            keep_times(&mut table, arguments)?;
            Ok(table)
        };
        let table = read().map_err(with_memory_advice).with_context(|| display_path(&path))?;
        Ok(Self { path, table, fits: Vec::new() })
    }

    /// Fits each run, and returns why any could not be. The others can still be drawn.
    pub fn fit(&mut self, theory: Theory) -> Vec<anyhow::Error> {
        if let Err(error) = self.check_fit(theory) {
            return vec![error.context(display_path(&self.path))];
        }
        if theory == Theory::LotkaVolterra && !self.table.roles.are_known {
            let (prey, predator) = (&self.table.names[0], &self.table.names[1]);
            let text = format!(
                "nothing shows which is the prey, so the fit assumes that '{predator}' eats '{prey}'; \
                 give another order with --columns"
            );
            note(&self.path, &text);
        }
        let mut errors = Vec::new();
        for (index, (_, run)) in self.table.runs.iter().enumerate() {
            let place = self.run_name(index);
            let fit = match (theory, self.table.roles.pair) {
                (Theory::LotkaVolterra, Some(pair)) => fit::lotka_volterra(run, pair),
                _ => fit::logistic(run, 0),
            };
            for text in fit.iter().flat_map(|fit| warnings(fit, run)) {
                tell(format!("note: {place}: {text}"));
            }
            let advice = "choose other times with --from and --to, or other series with --columns";
            errors.extend(fit.as_ref().err().map(|fault| anyhow!("{place}: {fault}; {advice}")));
            self.fits.push(fit.ok());
        }
        errors
    }

    fn check_fit(&self, theory: Theory) -> Result<()> {
        ensure!(
            theory == Theory::Logistic || self.table.names.len() > 1,
            "lotka-volterra needs a prey and a predator, and it has one series; use --fit logistic"
        );
        ensure!(
            theory == Theory::Logistic || self.table.roles.pair.is_some(),
            "lotka-volterra needs a prey and a predator, and it holds measures; \
             fit the world's Table, or choose two series with --columns"
        );
        let runs = self.table.runs.len();
        ensure!(
            runs <= MOST_FITTED_RUNS,
            "it has {} runs, and --fit takes at most {MOST_FITTED_RUNS}; split the table",
            with_commas(runs as u64)
        );
        Ok(())
    }

    /// The file, and the run's label if it has several.
    pub fn run_name(&self, run: usize) -> String {
        match &self.table.runs[..] {
            [_] => display_path(&self.path),
            runs => format!("{} ({})", display_path(&self.path), runs[run].0),
        }
    }
}

pub fn note(path: &Path, text: &str) {
    tell(format!("note: {}: {text}", display_path(path)));
}

pub fn with_memory_advice(error: anyhow::Error) -> anyhow::Error {
    match error.is::<OutOfMemory>() {
        true => anyhow!("{error:#}; split the table, or allow the program more memory"),
        false => error,
    }
}

/// The first and last time of any of the table's runs.
pub fn span(table: &Table) -> [f64; 2] {
    extent(table.runs.iter().filter_map(|(_, run)| run.span()).flatten())
}

pub fn span_in_words(table: &Table) -> String {
    let words = |time| if table.time.has_dates() { date_label(time) } else { decimal(time, 10) };
    span(table).map(words).join(" to ")
}

fn keep_times(table: &mut Table, arguments: &Arguments) -> Result<()> {
    if arguments.from.is_none() && arguments.to.is_none() {
        return Ok(());
    }
    let span = |moment: &Option<Moment>, flag: &'static str| match moment {
        Some(moment) => moment.span_in(table).context(flag),
        None => Ok([f64::NEG_INFINITY, f64::INFINITY]),
    };
    let times = [span(&arguments.from, "--from")?[0], span(&arguments.to, "--to")?[1]];
    let before = span_in_words(table);
    table.runs.iter_mut().for_each(|(_, run)| run.keep_times(times));
    ensure!(
        table.runs.iter().any(|(_, run)| run.row_count() > 0),
        "no row is within --from and --to; its times go from {before}"
    );
    Ok(())
}

/// Returns what the user should know before trusting a fit.
fn warnings(fit: &Fit, run: &Run) -> Vec<String> {
    let mut warnings = Vec::new();
    if fit.zeros > 0 {
        let zeros = pluralise(fit.zeros as u64, "count");
        warnings.push(format!("the fit leaves out {zeros} of zero or less, as it uses logarithms"));
    }
    if fit.stride > 1 {
        warnings.push(format!(
            "the fit uses one row in {}, as the table is long",
            with_commas(fit.stride as u64)
        ));
    }
    let highest = run.summary(fit.series[0]).map_or(0.0, |summary| summary.max);
    if fit.is_poor() {
        warnings.push(format!(
            "the fit is poor (r_squared is {:.2}), so its parameters mean little; \
             a shorter stretch, chosen with --from and --to, may fit better",
            fit.r_squared
        ));
    } else if fit.parameters.iter().any(|&(name, value)| name == "K" && value > 2.0 * highest) {
        warnings.push("the counts never come near K, so they say little about it".to_owned());
    }
    warnings
}
