//! Finds the labels of runs and species: times repeat without them, and not with them.

use greenfly::text::clipped;

use super::counts;
use super::profile::{Content, Order, Profile, order_of};
use super::time::Times;
use crate::series::names::{GROUP, RUN, SPECIES, is_just, mentions, mentions_species};

pub struct Labels {
    /// The columns that tell runs apart, and the word that goes before their cells in a run's name.
    pub run: Vec<usize>,
    pub run_word: String,
    /// In a table with a row for each species, the column that names it.
    pub species: Option<usize>,
    /// Whether a column tells runs apart though it is not named as a run.
    pub is_inferred: bool,
    /// A column that would tell the runs apart, but could also be a count.
    pub unclear: Option<usize>,
}

/// Takes the labels out of `free`. `picked` is the number of series that `--columns` gave.
pub fn take(free: &mut Vec<&Profile>, times: &Times, picked: Option<usize>) -> Labels {
    let (times_repeat, start_again) = (times.repeats(&[]) > 0, times.only_start_again());
    // A count of seeds is no run, and in a Table a species may be called Seed.
    let is_run = |it: &mut &Profile| {
        let is_grouped = it.is_regular() && 2 * it.distinct <= it.cells.len();
        let is_series = times.is_table && Some(it.column) > times.column;
        is_just(it.name, RUN) && (it.distinct <= 1 || times_repeat || (is_grouped && !is_series))
    };
    // A seed may be written only in a run's first row, which is no run of its own.
    let is_filled = |it: &&Profile| 2 * it.cells.len() >= times.rows.len() || !start_again;
    let run = Vec::from_iter(free.extract_if(.., is_run).filter(is_filled).map(|it| it.column));

    let pair = counts::named_pair(free).unwrap_or_default();
    let species = species_column(free, times_repeat).filter(|species| {
        // One species' name over several columns of numbers is only a remark.
        let mut counts = counts::candidates(free, times);
        counts.retain(|it| it.column != species.column);
        let is_remark = species.distinct <= 1 && counts.len() > 1 && picked.is_none();
        picked < Some(2) && pair.is_empty() && !is_remark
    });
    let species = species.map(|it| it.column);

    let known: Vec<usize> = run.iter().copied().chain(species).collect();
    let is_label = |it: &Profile| {
        let by_values = it.content == Content::Text || times.is_setting(it) || it.numbers_groups();
        by_values || mentions(it.name, GROUP) || Some(it.column) < times.column
    };
    let mut possible = free.clone();
    possible.retain(|it| (2..=it.cells.len() / 2).contains(&it.distinct));
    possible.retain(|it| !pair.contains(&it.column) && (is_label(it) || it.is_regular()));
    if known.is_empty() && start_again {
        // The times already mark the runs, unless a numbering divides them further.
        possible.retain(|it| it.numbers_groups() && !times.is_setting(it) && !times.is_table);
    }
    // A few repeats are more likely a typing mistake, which must be reported.
    let are_few = 5 * times.repeats(&known) < times.rows.len();
    possible.retain(|_| !are_few);
    let clear: Vec<&Profile> = possible.iter().copied().filter(|it| is_label(it)).collect();
    let inferred = times.tell_apart(&known, &clear).or_else(|| times.tell_apart(&known, &possible));
    let inferred = inferred.unwrap_or_default();
    // A column is left in doubt only if it would otherwise be drawn.
    let is_unclear = |it: &&&Profile| inferred.contains(&it.column) && !is_label(it);
    let unclear = possible.iter().find(is_unclear).filter(|_| picked.is_none() && pair.is_empty());
    free.retain(|it| Some(it.column) != species && !inferred.contains(&it.column));
    let only = possible.iter().find(|it| inferred == [it.column] && !it.name.is_empty());
    Labels {
        run_word: clipped(only.filter(|_| run.is_empty()).map_or("run", |it| it.name)),
        run: [&run[..], &inferred].concat(),
        species,
        is_inferred: !inferred.is_empty(),
        unclear: unclear.map(|it| it.column),
    }
}

/// Finds the column that names each row's species, in a table with a row for each.
fn species_column<'a>(free: &[&'a Profile], times_repeat: bool) -> Option<&'a Profile<'a>> {
    let is_label = |it: &Profile| times_repeat || it.is_constant();
    // Numbers under `Animals` are counts, unless they are codes that tell a time's rows apart.
    let could_name = |it: &Profile| match it.content {
        Content::Numbers => free.len() > 1 && is_label(it),
        content => content != Content::Empty,
    };
    let by_name = free.iter().find(|it| is_just(it.name, SPECIES) && could_name(it));
    let mut texts = free.iter().filter(|it| it.content == Content::Text && is_label(it));
    let holds_species = |it: &Profile| it.cells.iter().all(|cell| mentions_species(cell));
    by_name.or(texts.find(|it| holds_species(it) && !mentions_species(it.name))).copied()
}

/// Returns the column of runs, if each row is a different run and so not a moment in one.
pub fn run_of_each_row(all: &[Profile], times: &Times) -> Option<usize> {
    let is_run = |it: &&Profile| is_just(it.name, "run runid replicate rep") && it.is_numbers();
    let run = all.iter().find(is_run).filter(|it| it.distinct == times.rows.len())?;
    // Outside BehaviorSpace, a time that goes one way shows that `run` only numbers the rows.
    let order = order_of(&Vec::from_iter(times.rows.iter().map(|row| row.0)));
    let is_one_run = run.name != "[run number]" && order == Order::Strict;
    (run.distinct > 1 && !is_one_run && !times.is_table).then_some(run.column)
}
