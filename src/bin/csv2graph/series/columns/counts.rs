//! Finds the series: columns of numbers, of which a named prey and predator come before all others.

use super::profile::{Content, Profile};
use crate::series::names::{
    COUNT, MEASUREMENT, PAIRS, PREDATOR, PREY, SPECIES, is_index, is_just, mentions,
    mentions_species,
};

/// A test for a column that may not be a count.
type Doubt<'a> = &'a dyn Fn(&Profile) -> bool;

pub struct Counts {
    pub columns: Vec<usize>,
    /// Whether names show the first two to be the prey and the predator.
    pub has_roles: bool,
}

/// Returns the columns that are named for a species of `list`, and are the likeliest to count it.
fn named<'a>(free: &[&'a Profile<'a>], list: &str) -> Vec<&'a Profile<'a>> {
    let mut found: Vec<&Profile> = free.to_vec();
    found.retain(|own| {
        mentions(own.name, list) && matches!(own.content, Content::Numbers | Content::Empty)
    });
    let rank = |own: &Profile| (is_just(own.name, list), own.content == Content::Numbers);
    let best = found.iter().map(|own| rank(own)).max();
    found.retain(|own| Some(rank(own)) == best);
    found
}

/// Returns the columns of a prey and a predator, if both are named. Any further ones follow them.
pub fn named_pair(free: &[&Profile]) -> Option<Vec<usize>> {
    [[PREY, PREDATOR]].into_iter().chain(PAIRS).find_map(|[prey, predator]| {
        let prey = named(free, prey);
        let mut others = free.to_vec();
        others.retain(|own| prey.iter().all(|taken| taken.column != own.column));
        let predators = named(&others, predator);
        let (prey, predators) = (prey.split_first()?, predators.split_first()?);
        let all = [prey.0, predators.0].into_iter().chain(prey.1).chain(predators.1);
        Some(all.map(|own| own.column).collect())
    })
}

/// Returns the columns of numbers that could be counts. `time` is the time's first column.
pub fn candidates<'a>(free: &[&'a Profile<'a>], time: Option<usize>) -> Vec<&'a Profile<'a>> {
    let mut found: Vec<&Profile> = free.to_vec();
    found.retain(|own| own.content == Content::Numbers);
    let is_numbering = |own: &Profile| {
        (is_index(own.name) && !own.name.is_empty())
            || (own.is_row_numbers() && Some(own.column) < time)
    };
    // Each doubt leaves columns out only if this many others remain.
    let doubts: [(Doubt, usize); 4] = [
        (&is_numbering, 1),
        (&|own| mentions(own.name, MEASUREMENT), 1),
        (&|own| own.name.is_empty(), 1),
        (&|own| own.is_constant(), 2),
    ];
    for (doubt, least) in doubts {
        let is_kept =
            |own: &&Profile| !doubt(own) || is_just(own.name, PREY) || is_just(own.name, PREDATOR);
        if found.iter().copied().filter(is_kept).count() >= least {
            found.retain(is_kept);
        }
    }
    found
}

/// Chooses the series of a table that has a column for each, but does not name both of a pair.
pub fn without_pair(free: &[&Profile], time: Option<usize>) -> Counts {
    let mut found = candidates(free, time);
    // A species' column full of mistakes must be reported, not passed over.
    if found.len() < 2 {
        let is_faulty = |own: &&&Profile| {
            own.content != Content::Numbers
                && (is_just(own.name, PREY) || is_just(own.name, PREDATOR))
        };
        let faulty = free.iter().find(is_faulty);
        found.extend(faulty.filter(|_| found.iter().all(|own| mentions_species(own.name))));
    }
    let mut has_roles = false;
    let known: Vec<usize> =
        (0..found.len()).filter(|&at| mentions_species(found[at].name)).collect();
    if let ([at], 2..) = (&known[..], found.len()) {
        let own = found.remove(*at);
        found.insert(usize::from(!mentions(own.name, PREY)), own);
        has_roles = true;
    }
    Counts { columns: found.iter().map(|own| own.column).collect(), has_roles }
}

/// Finds the column that names each row's species, in a table with a row for each.
pub fn species_column(free: &[&Profile], times_repeat: bool) -> Option<usize> {
    // Numbers under `Animals` are counts, unless they are codes that tell a time's rows apart.
    let could_name = |own: &Profile| match own.content {
        Content::Numbers => free.len() > 1 && (times_repeat || own.is_constant()),
        content => content != Content::Empty,
    };
    let by_name = free.iter().find(|own| is_just(own.name, SPECIES) && could_name(own));
    let by_content = free.iter().find(|own| {
        own.content == Content::Text
            && (times_repeat || own.is_constant())
            && !mentions_species(own.name)
            && own.cells.iter().all(|cell| mentions_species(cell))
    });
    by_name.or(by_content).map(|own| own.column)
}

/// Chooses the one column of counts in a table with a row for each species.
pub fn of_long_table(candidates: &[&Profile]) -> Option<usize> {
    let named = candidates.iter().find(|own| mentions(own.name, COUNT));
    named.or(candidates.last()).map(|own| own.column)
}
