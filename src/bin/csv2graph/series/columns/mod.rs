//! Chooses the columns by their names and by what they hold: time rises, counts are numbers, and a
//! run's label repeats.

mod clock;
mod counts;
mod labels;
mod profile;
mod time;

use anyhow::{Result, bail, ensure};

pub use time::Time;

use super::choice::{ColumnChoice, MOST_SERIES, list_columns};
use super::dates::DateOrder;
use super::head::Head;
use super::names::{
    PREDATOR, PREY, RUN, SPECIES, is_index, is_just, is_time, mentions, mentions_species, words,
};
use counts::Counts;
use greenfly::text::{clipped, listed};
use labels::Times;
use profile::{Content, Profile};

/// How it is known which series are the prey and the predator.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Roles {
    /// They are the first two, by their names or by the user's choice.
    Known,
    /// The series stay in the order of a greenfly Table, whatever their roles.
    AsInTable,
    /// The numbers may tell.
    Unknown,
}

pub struct Columns {
    pub time: Time,
    pub time_name: String,
    pub series: Vec<usize>,
    pub names: Vec<String>,
    pub roles: Roles,
    /// In a table with a row for each species, the column that names it.
    pub species: Option<usize>,
    /// The species of such a table that the user chose. None stands for all.
    pub wanted_species: Vec<String>,
    /// The columns that tell runs apart, and the word that goes before their cells in a label.
    pub run: Vec<usize>,
    pub run_word: String,
    /// Whether other columns could have been taken, or their names did not say what they are.
    pub had_choice: bool,
}

pub fn choose(
    head: &Head,
    chosen: Option<&ColumnChoice>,
    dates: Option<DateOrder>,
) -> Result<Columns> {
    let all: Vec<Profile> = (0..head.width).map(|column| Profile::new(head, column)).collect();
    let names: Vec<&str> = all.iter().map(|own| own.name).collect();
    ensure!(
        !(names.contains(&"turns") && names.contains(&"outcome") && names.contains(&"replicate")
            || names.contains(&"mean_greenflies") && names.contains(&"ladybird_starve"))
            || chosen.is_some(),
        "it lists the runs of a sweep, not populations over time; \
         the sweep's graphs are in its report.html"
    );
    let mut free: Vec<&Profile> =
        all.iter().filter(|own| holds_results(head, &names, own.column)).collect();
    let first_named = free.iter().find(|own| !is_index(own.name) && !is_just(own.name, RUN));
    let table_time = first_named.copied().filter(|own| words(own.name).concat() == "timestep");

    let time_column = match chosen {
        Some(chosen) => chosen.time_in(&names)?.map(|column| &all[column]),
        None if head.is_netlogo_plot
            || (head.names.is_none() && head.width == 3 && all[0].content == Content::Numbers) =>
        {
            all.first()
        }
        None => table_time.or_else(|| time::named(&free, &all)).or_else(|| {
            time::unnamed(&without(&free, |own| {
                is_just(own.name, RUN) || is_just(own.name, SPECIES)
            }))
        }),
    };
    let time = time_column.map_or(Ok(Time::Rows), |own| Time::in_column(own, &all, head, dates))?;
    let (times, time_column) = (Times::new(head, time), time_column.map(|own| own.column));
    let picked = chosen.map(|chosen| chosen.series_in(&names, time_column));
    let picked_columns = picked.iter().flatten().flatten().copied().collect::<Vec<_>>();
    free.retain(|own| {
        !time.columns().contains(&own.column) && !picked_columns.contains(&own.column)
    });

    // In a Table, a plant or an animal may be called Seed.
    let is_run = |own: &Profile| {
        labels::is_run(own, &times)
            && (table_time.is_none()
                || times.repeat()
                || own.distinct <= 1
                || Some(own.column) < time_column)
    };
    let mut run: Vec<usize> = free.iter().filter(|own| is_run(own)).map(|own| own.column).collect();
    free.retain(|own| !run.contains(&own.column));
    // A seed may be written only in a run's first row, which is no run of its own.
    run.retain(|&column| {
        2 * all[column].cells.len() >= head.sample.len() || !times.only_start_again()
    });
    let pair = counts::named_pair(&free);
    let has_one_count = picked_columns.len() < 2 && pair.is_none();
    let species = counts::species_column(&free, times.repeat()).filter(|_| has_one_count);
    // One species' name over several columns of numbers is only a remark.
    let species = species.filter(|&column| {
        let others = counts::candidates(&without(&free, |own| own.column == column), time_column);
        all[column].distinct > 1 || others.len() < 2 || chosen.is_some()
    });
    free.retain(|own| Some(own.column) != species);
    let known: Vec<usize> = run.iter().copied().chain(species).collect();
    let unnamed = without(&free, |own| pair.iter().flatten().any(|&column| column == own.column));
    let further = labels::needed(&unnamed, &times, &known, time_column);
    free.retain(|own| !further.contains(&own.column));
    let run_word = match further[..] {
        [only] if run.is_empty() && !names[only].is_empty() => clipped(names[only]),
        _ => "run".to_owned(),
    };
    run.extend(&further);

    let long_count = species.and(counts::of_long_table(&counts::candidates(&free, time_column)));
    let mut wanted_species = Vec::new();
    let (series, roles) = match (picked, long_count, pair) {
        (Some(Err(_)), Some(count), _) => {
            wanted_species.extend(chosen.into_iter().flat_map(ColumnChoice::series).cloned());
            (vec![count], Roles::Known)
        }
        (Some(picked), ..) => {
            (picked?, if species.is_some() { Roles::Unknown } else { Roles::Known })
        }
        (None, Some(count), _) => (vec![count], Roles::Unknown),
        (None, ..) if table_time.is_some() => (every_series(&free, time_column), Roles::AsInTable),
        (None, _, Some(pair)) => (pair, Roles::Known),
        (None, ..) => {
            let Counts { columns, has_roles } = counts::without_pair(&free, time_column);
            (columns, if has_roles { Roles::Known } else { Roles::Unknown })
        }
    };
    check_count(&series, &names, time)?;

    let is_left_out = |own: &&Profile| {
        matches!(own.content, Content::Numbers | Content::Dates) && !series.contains(&own.column)
    };
    let is_clear = time_column.is_some_and(|column| is_time(names[column]) || head.is_netlogo_plot)
        && time.columns().len() < 2
        && species.is_none()
        && further.is_empty()
        && !free.iter().any(is_left_out)
        && (roles == Roles::AsInTable
            || series.iter().all(|&column| mentions_species(names[column])));
    let name = |column: usize, otherwise: &str| {
        if names[column].is_empty() { otherwise.to_owned() } else { clipped(names[column]) }
    };
    let series_name = |(index, &column): (usize, &usize)| match series.len() {
        2 => name(column, ["Prey", "Predator"][index]),
        _ => name(column, &format!("Column {}", column + 1)),
    };
    Ok(Columns {
        time_name: match time {
            Time::Calendar { day: Some(_), .. } => "Date".to_owned(),
            _ => time_column.map_or("Row".to_owned(), |column| name(column, "Time")),
        },
        names: series.iter().enumerate().map(series_name).collect(),
        had_choice: chosen.is_none() && !is_clear,
        time,
        series,
        roles,
        species,
        wanted_species,
        run,
        run_word,
    })
}

fn without<'a>(
    free: &[&'a Profile<'a>],
    is_taken: impl Fn(&Profile) -> bool,
) -> Vec<&'a Profile<'a>> {
    free.iter().copied().filter(|own| !is_taken(own)).collect()
}

/// NetLogo puts settings before BehaviorSpace's step, and a pen's colour beside its values.
fn holds_results(head: &Head, names: &[&str], column: usize) -> bool {
    match head.step_column {
        Some(step) => column >= step || names[column] == "[run number]",
        None => !head.is_netlogo_plot || column % 4 == 1,
    }
}

/// In a Table, whose header starts with `TimeStep`, every column of numbers is a series.
fn every_series(free: &[&Profile], time: Option<usize>) -> Vec<usize> {
    let is_series = |own: &&Profile| {
        let is_named = is_just(own.name, PREY) || is_just(own.name, PREDATOR);
        Some(own.column) > time && (own.content == Content::Numbers || is_named)
    };
    let mut series: Vec<&Profile> = free.iter().copied().filter(is_series).collect();
    if let [first, second] = series[..]
        && mentions(first.name, PREDATOR)
        && mentions(second.name, PREY)
    {
        series.reverse();
    }
    series.iter().map(|own| own.column).collect()
}

fn check_count(series: &[usize], names: &[&str], time: Time) -> Result<()> {
    match series.len() {
        0 => bail!(
            "it has no column of counts beside the time; its columns are {}",
            list_columns(names, 0..names.len())
        ),
        1..=MOST_SERIES => Ok(()),
        count => bail!(
            "it has {count} series, and at most {MOST_SERIES} can be drawn; choose among {}, as with {}",
            list_columns(names, series.iter().copied()),
            flag(time, &series[..2])
        ),
    }
}

/// The flag that chooses these columns, ready to paste.
pub fn flag(time: Time, series: &[usize]) -> String {
    let number = |column: &usize| (column + 1).to_string();
    let time = time.columns().first().map_or("-".to_owned(), number);
    format!("--columns={time},{}", series.iter().map(number).collect::<Vec<_>>().join(","))
}

impl Columns {
    /// Says which columns were taken, and how to take others. `names` are those of the series.
    pub fn note(&self, head: &Head, names: &[String]) -> String {
        let column = |column: usize| match head.names.as_ref().map(|names| &names[column]) {
            Some(name) if !name.is_empty() => format!("'{}'", clipped(name)),
            _ => format!("column {}", column + 1),
        };
        let list = |columns: &[usize]| {
            listed(&columns.iter().map(|&it| column(it)).collect::<Vec<_>>(), "and")
        };
        let mut taken = vec![match self.time {
            Time::Rows => "the rows' numbers as the time".to_owned(),
            Time::Calendar { day: None, .. } => {
                format!("{} as the time in years", list(&self.time.columns()))
            }
            time => format!("{} as the time", list(&time.columns())),
        }];
        let series: Vec<String> = match self.species {
            Some(species) => {
                taken.push(format!(
                    "{} as the count of each {}",
                    column(self.series[0]),
                    column(species)
                ));
                names.iter().map(|name| format!("'{name}'")).collect()
            }
            None => self.series.iter().map(|&it| column(it)).collect(),
        };
        match &series[..] {
            [prey, predator, others @ ..] if self.roles != Roles::AsInTable => {
                taken
                    .extend([format!("{prey} as the prey"), format!("{predator} as the predator")]);
                taken
                    .extend((!others.is_empty()).then(|| format!("{} as well", others.join(", "))));
            }
            _ => taken.push(format!("{} as the series", series.join(", "))),
        }
        taken.extend((!self.run.is_empty()).then(|| format!("{} as the run", list(&self.run))));
        let start = if head.names.is_none() { "it has no header; " } else { "" };
        format!(
            "{start}took {}; to change that, edit {}",
            listed(&taken, "and"),
            flag(self.time, &self.series)
        )
    }
}
