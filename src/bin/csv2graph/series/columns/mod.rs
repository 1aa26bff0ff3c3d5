//! Decides which columns are the time, the labels and the counts, in that order. Each step judges
//! the columns that are still free by their values first, and by their names second.

mod clock;
mod counts;
mod labels;
mod profile;
mod time;
mod time_column;

use anyhow::{Result, bail, ensure};
use greenfly::text::{clipped, listed};

pub use counts::Basis;
pub use time::Time;

use super::Options;
use super::choice::{ColumnChoice, MOST_SERIES, list_columns};
use super::head::Head;
use super::names::{RUN, is_index, is_just, is_time, mentions_species, words};
use labels::Labels;
use profile::{Content, Profile};
use time::Times;

pub struct Columns {
    pub time: Time,
    pub time_name: String,
    pub series: Vec<usize>,
    pub names: Vec<String>,
    pub basis: Basis,
    pub labels: Labels,
    /// The species that the user chose in a table with a row for each. Empty means all.
    pub wanted_species: Vec<String>,
    /// Whether other columns could have been taken, or their names did not say what they are.
    pub had_choice: bool,
}

pub fn choose(head: &Head, options: &Options) -> Result<Columns> {
    let (chosen, dates) = (options.columns.as_ref(), options.date_order);
    let all: Vec<Profile> = (0..head.width).map(|column| Profile::new(head, column)).collect();
    let names: Vec<&str> = all.iter().map(|it| it.name).collect();
    let has = |wanted: &[&str]| wanted.iter().all(|name| names.contains(name));
    let is_sweep = has(&["turns", "outcome", "replicate"]) || has(&["runs", "extinct_share"]);
    ensure!(
        !is_sweep || chosen.is_some(),
        "it lists the runs of a sweep, not populations over time; \
         the sweep's graphs are in its report.html"
    );
    // NetLogo puts settings before BehaviorSpace's step, and a pen's colour beside its values.
    let holds_results = |it: &&Profile| match names.iter().position(|&name| name == "[step]") {
        Some(step) => it.column >= step || it.name == "[run number]",
        None => !head.is_netlogo_plot || it.column % 4 == 1,
    };
    let mut free: Vec<&Profile> = all.iter().filter(holds_results).collect();
    let first_named = free.iter().copied().find(|it| !is_index(it.name) && !is_just(it.name, RUN));
    let table_time = first_named.filter(|it| words(it.name).concat() == "timestep");
    let is_bare_table = head.names.is_none() && all.len() == 3 && all[0].is_numbers();

    let (time_column, is_time_unclear) = match chosen {
        Some(chosen) => (chosen.time_in(&names)?.map(|column| &all[column]), false),
        None if head.is_netlogo_plot || is_bare_table => (all.first(), false),
        None if table_time.is_some() => (table_time, false),
        None => time_column::find(&free, &all),
    };
    let time = time_column.map_or(Ok(Time::Rows), |it| Time::in_column(it, &all, head, dates))?;
    let times = Times::new(head, time, table_time.is_some());
    let picked = chosen.map(|chosen| chosen.series_in(&names, times.column));
    let picked_columns: Vec<usize> = picked.iter().flatten().flatten().copied().collect();
    free.retain(|it| !time.columns().contains(&it.column) && !picked_columns.contains(&it.column));

    let labels = labels::take(&mut free, &times, chosen.map(|_| picked_columns.len()));
    let long_count = labels.species.and_then(|_| counts::of_long_table(&free, &times));
    let mut wanted_species = Vec::new();
    let (series, basis) = match (picked, long_count) {
        (Some(Err(_)), Some(count)) => {
            wanted_species.extend(chosen.into_iter().flat_map(ColumnChoice::series).cloned());
            (vec![count], Basis::Pair)
        }
        (Some(picked), _) if labels.species.is_some() => (picked?, Basis::Numbers),
        (Some(picked), _) => (picked?, Basis::Pair),
        (None, Some(count)) => (vec![count], Basis::Numbers),
        (None, None) => counts::find(&free, &times, options.is_turned),
    };
    let (count, same_flag) = (series.len(), flag(time, &series));
    let list = list_columns(&names, 0..names.len());
    ensure!(count > 0, "it has no column of counts beside the time; its columns are {list}");
    ensure!(
        count <= MOST_SERIES,
        "it has {count} series, and at most {MOST_SERIES} can be drawn; choose among {}, as with {}",
        list_columns(&names, series.clone()),
        flag(time, &series[..2])
    );
    if let Some(column) = times.column.filter(|_| is_time_unclear) {
        let other_flag = flag(Time::Rows, &[&[column], &series[..]].concat());
        let name = quoted_name(head, column);
        bail!(
            "{name} could be the time or a count; use {same_flag} if it is the time, or else {other_flag}"
        );
    }
    if let Some(name) = labels.unclear.map(|column| quoted_name(head, column)) {
        bail!(
            "its times repeat, and {name} could be a count or label its runs; for runs, use {same_flag}"
        );
    }
    if let Some(run) = labels::run_of_each_row(&all, &times).filter(|_| chosen.is_none()) {
        let counts: Vec<usize> = series.iter().copied().filter(|&it| it != run).collect();
        bail!(
            "it has one row for each run, such as its final values, and no counts over time; \
             record every step, or draw the counts against the runs' numbers with {}",
            flag(Time::Number(run), &counts)
        );
    }

    let has_values = |it: &Profile| matches!(it.content, Content::Numbers | Content::Dates);
    let is_clear = time_column.is_some_and(|it| is_time(it.name) || head.is_netlogo_plot)
        && time.columns().len() < 2
        && labels.species.is_none()
        && free.iter().all(|it| !has_values(it) || series.contains(&it.column))
        && (times.is_table || series.iter().all(|&column| mentions_species(names[column])));
    let series_name = |&column: &usize| match names[column] {
        "" => format!("Column {}", column + 1),
        name => clipped(name),
    };
    Ok(Columns {
        time_name: match (time, time_column.map_or("Row", |it| it.name)) {
            (Time::Calendar { day: Some(_), .. }, _) => "Date".to_owned(),
            (_, "") => "Time".to_owned(),
            (_, name) => clipped(name),
        },
        names: series.iter().map(series_name).collect(),
        had_choice: (chosen.is_none() && !is_clear) || labels.is_inferred,
        time,
        series,
        basis,
        labels,
        wanted_species,
    })
}

/// Returns the flag that chooses these columns, ready to paste.
pub fn flag(time: Time, series: &[usize]) -> String {
    let number = |column: &usize| (column + 1).to_string();
    let time = time.columns().first().map_or("-".to_owned(), number);
    let series: Vec<String> = series.iter().take(MOST_SERIES).map(number).collect();
    format!("--columns={time},{}", series.join(","))
}

fn quoted_name(head: &Head, column: usize) -> String {
    match head.names.as_ref().map(|names| &names[column]) {
        Some(name) if !name.is_empty() => format!("'{}'", clipped(name)),
        _ => format!("column {}", column + 1),
    }
}

/// Lists columns by name, or by number if they have none.
pub fn in_words(head: &Head, columns: &[usize]) -> String {
    listed(&columns.iter().map(|&column| quoted_name(head, column)).collect::<Vec<_>>(), "and")
}

impl Columns {
    /// Says which columns were taken, and how to take others. `names` are those of the series, and
    /// `has_roles` is whether the first two are known to be a prey and its predator.
    pub fn note(&self, head: &Head, names: &[String], has_roles: bool) -> String {
        let (time, run) = (in_words(head, &self.time.columns()), &self.labels.run);
        let mut taken = vec![match self.time {
            Time::Rows => "the rows' numbers as the time".to_owned(),
            Time::Calendar { day: None, .. } => format!("{time} as the time in years"),
            _ => format!("{time} as the time"),
        }];
        let mut series: Vec<String> = self.series.iter().map(|&it| quoted_name(head, it)).collect();
        if let Some(species) = self.labels.species {
            let species = quoted_name(head, species);
            taken.push(format!("{} as the count of each {species}", series[0]));
            series = names.iter().map(|name| format!("'{name}'")).collect();
        }
        match &series[..] {
            [prey, predator, others @ ..] if has_roles && self.basis != Basis::Table => {
                taken.push(format!("{prey} as the prey"));
                taken.push(format!("{predator} as the predator"));
                taken.extend(others.first().map(|_| format!("{} as well", others.join(", "))));
            }
            _ => taken.push(format!("{} as the series", series.join(", "))),
        }
        taken.extend(run.first().map(|_| format!("{} as the run", in_words(head, run))));
        let start = if head.names.is_none() { "it has no header; " } else { "" };
        let flag = flag(self.time, &self.series);
        format!("{start}took {}; to change that, edit {flag}", listed(&taken, "and"))
    }
}
